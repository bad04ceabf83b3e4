//! Reading, compiling, proving and counting, with the engines side by side in each group.

#![allow(missing_docs, reason = "criterion's macros declare functions")]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use sugu::engine::{Cnf, EngineKind, Matrix};
use sugu::format::{parse, to_json};
use sugu::{Limits, Solver};

const PUZZLES: [&str; 6] = ["suguru", "suguru-12x12", "sudoku", "jigsaw", "sudoku-16x16", "samurai"];

fn text(name: &str) -> String {
    let read = |end| std::fs::read_to_string(format!("{}/instances/{name}.{end}", env!("CARGO_MANIFEST_DIR")));
    to_json(&parse(&read("txt").or_else(|_| read("json")).expect("an instance")).expect("a puzzle"))
}

fn compiling(criterion: &mut Criterion) {
    for name in PUZZLES {
        let (text, mut group) = (text(name), criterion.benchmark_group(format!("compile/{name}")));
        let puzzle = parse(&text).expect("a puzzle");
        group.bench_function("model", |bencher| bencher.iter(|| parse(black_box(&text))));
        group.bench_function("matrix", |bencher| bencher.iter(|| Matrix::compile(puzzle.model())));
        group.bench_function("cnf", |bencher| bencher.iter(|| Cnf::compile(puzzle.model())));
    }
}

fn on_every_engine<T>(
    criterion: &mut Criterion,
    job: &str,
    names: &[&str],
    run: impl Fn(&mut Solver, &sugu::Model) -> T,
) {
    let mut group = criterion.benchmark_group(job);
    for name in names {
        let puzzle = parse(&text(name)).expect("a puzzle");
        for &engine in EngineKind::ALL {
            let mut solver = Solver::with_engine(engine);
            group.bench_function(BenchmarkId::new(*name, engine), |bencher| {
                bencher.iter(|| run(&mut solver, puzzle.model()))
            });
        }
    }
}

fn proving(criterion: &mut Criterion) {
    on_every_engine(criterion, "prove", &PUZZLES, |solver, model| solver.check(model, &Limits::none()));
}

fn counting(criterion: &mut Criterion) {
    on_every_engine(criterion, "count", &["empty-4x4", "ambiguous"], |solver, model| {
        solver.count(model, None, &Limits::none())
    });
}

criterion_group!(benches, compiling, proving, counting);
criterion_main!(benches);
