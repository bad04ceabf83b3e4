//! Generating, beside rating and counting what is generated.

#![allow(missing_docs, reason = "criterion's macros declare functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use sugu::count::Counter;
use sugu::generate::Order;
use sugu::logic::Level;
use sugu::puzzle::{Kind, NamedKind};
use sugu::tutor::Tutor;
use sugu::{Limits, Puzzle};

fn generating(criterion: &mut Criterion) {
    let suguru = |side| Order::new(Kind::Suguru).size(side, side);
    let orders = [
        ("sudoku", Order::new(Kind::Sudoku)),
        ("sudoku-medium", Order::new(Kind::Sudoku).level(Level::Medium)),
        ("sudoku-expert", Order::new(Kind::Sudoku).level(Level::Expert)),
        ("sudoku-16x16-medium", Order::new(Kind::Sudoku).size(16, 16).level(Level::Medium)),
        ("samurai-medium", Order::new("samurai".parse::<NamedKind>().expect("a board")).level(Level::Medium)),
        ("suguru-10x10-hard", suguru(10).level(Level::Hard)),
        ("suguru-15x15-medium", suguru(15).level(Level::Medium)),
    ];
    for (name, order) in orders {
        let (mut group, mut seeds) = (criterion.benchmark_group(name), 0..);
        let make = |seed| order.make(seed, &Limits::none()).expect("a puzzle");
        let (puzzle, mut tutor) = (make(0), Tutor::default());
        group.sample_size(20).bench_function("generate", |bencher| bencher.iter(|| seeds.next().map(make)));
        group.bench_function("rate", |bencher| bencher.iter(|| tutor.rate(&puzzle, &Limits::none())));
    }
}

fn sweeping(criterion: &mut Criterion) {
    let layout =
        Order::new(Kind::Suguru).size(7, 7).max_region(6).make(0, &Limits::none()).expect("a puzzle").layout().clone();
    let empty = Puzzle::new(layout, vec![0; 49]).expect("as many clues as cells");
    criterion.bench_function("count/empty-7x7-suguru", |bencher| {
        bencher.iter(|| Counter::default().count(empty.model(), None, &Limits::none()))
    });
}

criterion_group!(benches, generating, sweeping);
criterion_main!(benches);
