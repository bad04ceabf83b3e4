//! `sugu solve`.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::num::NonZeroU64;
use std::time::{Duration, Instant};

use clap::Args;
use sugu::engine::Cnf;
use sugu::model::Violation;
use sugu::render::{Ink, TerminalBoard};
use sugu::{Limits, Puzzle, Solution, Solver};

use super::{plain_reason, stopped};
use crate::cli::batch::{self, Job, Outcome, Style};
use crate::cli::exit::{Exit, complain};
use crate::cli::options::{BatchOptions, positive};

/// Solutions that come slowly are written as they come, and those that come quickly in bulk.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

const OUTSIDE: &str = "outside";

#[derive(Args)]
#[command(after_help = "\
Examples:
  sugu solve puzzle.json
  sugu solve --limit 10 --json layout.json")]
pub struct Solve {
    /// List every solution
    #[arg(long)]
    all: bool,

    /// List at most N solutions
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,

    /// Instead of searching, read what an outside SAT solver answered to `convert --to cnf`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["all", "limit", "engine"])]
    sat_answer: Option<OsString>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Solve {
    pub fn run(self) -> Exit {
        if let Some(file) = &self.sat_answer {
            return self.read_back(file);
        }
        let most = self.limit.map_or(if self.all { u64::MAX } else { 1 }, NonZeroU64::get);
        batch::run(
            &self.batch,
            || self.batch.work.solver(),
            |solver, puzzle, limits, job| list(solver, puzzle, most, limits, job),
        )
    }

    fn read_back(&self, file: &OsStr) -> Exit {
        let ((name, stream), mut answer) = (crate::cli::input::open(file), String::new());
        if let Err(error) = stream.take(sugu::format::MAX_TEXT as u64).read_to_string(&mut answer) {
            complain(format_args!("{name}: cannot read: {error}"));
            return Exit::BadInput;
        }
        let read = |puzzle: &Puzzle| -> Result<_, Box<dyn std::error::Error>> {
            Ok(Cnf::compile(puzzle.model())?.read_answer(&answer)?)
        };
        batch::run(
            &self.batch,
            || (),
            |(), puzzle, _, job| match read(puzzle) {
                Ok(Some(solution)) => {
                    show(puzzle, &solution, None, OUTSIDE, job);
                    Outcome("solved", Exit::Done)
                }
                Ok(None) => impossible(puzzle, OUTSIDE, job),
                Err(error) => job.fail(puzzle, format_args!("{name}: {error}")),
            },
        )
    }
}

fn list(solver: &mut Solver, puzzle: &Puzzle, most: u64, limits: &Limits, job: &mut Job) -> Outcome {
    let mut solutions = solver.solutions(puzzle.model(), limits);
    let mut flushed = (most > 1).then(Instant::now);
    for number in 1..=most {
        let (next, engine) = (solutions.next(), solutions.effort().engine().name());
        match next {
            Some(Ok(solution)) => show(puzzle, &solution, (most > 1).then_some(number), engine, job),
            Some(Err(stop)) => return stopped(puzzle, stop, job),
            None if number == 1 => return impossible(puzzle, engine, job),
            None => break,
        }
        if let Some(limits) = job.restart_in_turn() {
            drop(solutions);
            return list(solver, puzzle, most, &limits, job);
        }
        job.stream();
        if let Some(flushed) = flushed.as_mut().filter(|flushed| flushed.elapsed() > FLUSH_EVERY) {
            job.flush();
            *flushed = Instant::now();
        }
    }
    Outcome("solved", Exit::Done)
}

fn show(puzzle: &Puzzle, solution: &Solution, number: Option<u64>, engine: &str, job: &mut Job) {
    let values = solution.values();
    match job.style {
        Style::Json => {
            _ = job.record("solved", puzzle).field("engine", engine).values("solution", puzzle.layout(), values)
        }
        Style::Lines if values.iter().all(|&value| value < 10) => {
            job.line(&values.iter().map(|&value| char::from(b'0' + value)).collect::<String>(), puzzle, "");
        }
        Style::Lines => job.line(&values.iter().map(u8::to_string).collect::<Vec<_>>().join(","), puzzle, ""),
        Style::Boards { .. } => {
            let what = number.map_or("a solution".into(), |number| format!("solution {number}"));
            job.heading(puzzle, format_args!("{what}, found by the {engine} engine"));
            job.draw(TerminalBoard::new(puzzle).values(values));
        }
    }
}

fn impossible(puzzle: &Puzzle, engine: &str, job: &mut Job) -> Outcome {
    match job.style {
        Style::Json => _ = job.record("none", puzzle).field("engine", engine).optional("reason", plain_reason(puzzle)),
        Style::Lines => job.line("none", puzzle, &plain_reason(puzzle).unwrap_or_default()),
        Style::Boards { .. } => draw_impossible(puzzle, engine, job),
    }
    Outcome("none", Exit::Negative)
}

pub(super) fn draw_impossible(puzzle: &Puzzle, engine: &str, job: &mut Job) {
    let clashes = puzzle.model().audit_clues();
    match engine {
        OUTSIDE => job.heading(puzzle, "no solution, as the outside solver says; that is not checked"),
        _ => job.heading(puzzle, format_args!("no solution, proved by the {engine} engine")),
    }
    job.draw(TerminalBoard::new(puzzle).ink(clashes.iter().flat_map(Violation::cells).copied(), Ink::Marked));
    clashes.iter().take(10).for_each(|clash| job.say(format_args!("  {clash}")));
}
