//! One file a command.

mod check;
mod count;
mod solve;

use clap::Subcommand;
use sugu::{Puzzle, Stop};

use super::exit::Exit;

#[derive(Subcommand)]
pub enum Command {
    /// Prove that a puzzle has exactly one solution, and audit a stated one
    Check(check::Check),
    /// Find a solution, or list them all
    Solve(solve::Solve),
    /// Count solutions
    Count(count::Count),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Check(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
        }
    }
}

/// Why a puzzle has no solution, if its clues alone show it.
fn plain_reason(puzzle: &Puzzle) -> Option<String> {
    puzzle.model().audit_clues().first().map(ToString::to_string)
}

fn in_words(stop: Stop) -> &'static str {
    match stop {
        Stop::Limit => "stopped at the limit",
        Stop::Interrupt => "interrupted",
        _ => "out of time",
    }
}
