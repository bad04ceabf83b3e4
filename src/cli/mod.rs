//! Arguments in, records and drawings out. No solving happens here.

mod batch;
mod commands;
mod exit;
mod files;
mod input;
mod interrupt;
mod memory;
mod options;
mod record;

use std::process::ExitCode;

use clap::Parser;

/// Prove, count and explain sudoku, its variants, multi-sudoku and suguru.
#[derive(Parser)]
#[command(name = "sugu", version, propagate_version = true, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

const AFTER_HELP: &str = "\
Examples:
  sugu check puzzle.txt              Prove a puzzle unique
  sugu check --json < book.txt       A verdict for each puzzle of a collection
  sugu hint puzzle.txt               The next logical step
  sugu generate --kind suguru        Make a puzzle
  sugu play                          Solve by hand in the browser
  sugu count --timeout 10 grid.txt   Count solutions, for at most ten seconds

Exit status:
  0 done, 1 a negative answer, 2 bad input or usage, 3 out of time,
  4 a failure to write or engines that disagree, 130 interrupted";

pub fn main() -> ExitCode {
    Arguments::parse().command.run().into()
}
