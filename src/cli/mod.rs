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

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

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
    let mut sugu = Arguments::command();
    let matches = sugu.get_matches_mut();
    let arguments = refuse_hidden(&mut sugu, &matches).and_then(|()| Arguments::from_arg_matches(&matches));
    arguments.unwrap_or_else(|error| error.exit()).command.run().into()
}

/// A command hides those of the shared options whose promise it cannot keep.
fn refuse_hidden(sugu: &mut clap::Command, matches: &ArgMatches) -> Result<(), clap::Error> {
    let Some((name, given)) = matches.subcommand() else { return Ok(()) };
    let Some(command) = sugu.find_subcommand_mut(name) else { return Ok(()) };
    let hidden = command.get_arguments().filter(|argument| argument.is_hide_set()).map(|argument| argument.get_id());
    match hidden
        .cloned()
        .collect::<Vec<_>>()
        .iter()
        .find(|id| given.value_source(id.as_str()) == Some(ValueSource::CommandLine))
    {
        Some(id) => Err(command.error(ErrorKind::UnknownArgument, format!("--{id} does not apply to `{name}`"))),
        None => Ok(()),
    }
}
