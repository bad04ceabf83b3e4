//! `sugu count`.

use std::num::NonZeroU64;

use clap::Args;
use sugu::render::TerminalBoard;

use super::{in_words, plain_reason};
use crate::cli::batch::{self, Outcome, Style};
use crate::cli::exit::Exit;
use crate::cli::options::{BatchOptions, positive};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sugu count layout.json
  sugu count --limit 1000 --json book.txt")]
pub struct Count {
    /// Stop at N solutions
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    limit: Option<NonZeroU64>,

    #[command(flatten)]
    batch: BatchOptions,
}

impl Count {
    pub fn run(self) -> Exit {
        batch::run(
            &self.batch,
            || self.batch.work.solver(),
            |solver, puzzle, limits, job| {
                let tally = solver.count(puzzle.model(), self.limit.map(NonZeroU64::get), limits);
                let (count, stopped, engine) = (tally.found().to_string(), tally.stopped(), solver.effort().engine());
                let status = if stopped.is_some() { "at-least" } else { "exact" };
                let reason = if count == "0" && stopped.is_none() { plain_reason(puzzle) } else { None };
                match (job.style, stopped) {
                    (Style::Json, _) => {
                        let mut record = job.record(status, puzzle);
                        record.field("engine", engine.name()).field("count", count).raw("part", puzzle.part());
                        record.optional("stopped", stopped.map(|stop| stop.to_string())).optional("reason", reason);
                    }
                    (Style::Lines, None) => job.line(&count, puzzle, &reason.unwrap_or_default()),
                    (Style::Lines, Some(stop)) => {
                        job.line(&format!("{count}+"), puzzle, &format!("at least: {}", in_words(stop)))
                    }
                    (Style::Boards { .. }, _) => {
                        let solutions = format!("{count} solution{}", if count == "1" { "" } else { "s" });
                        match stopped {
                            None => {
                                job.heading(puzzle, format_args!("exactly {solutions}, counted by the {engine} engine"))
                            }
                            Some(stop) => job.heading(puzzle, format_args!("at least {solutions}, {}", in_words(stop))),
                        }
                        job.draw(TerminalBoard::new(puzzle));
                        reason.into_iter().for_each(|reason| job.say(format_args!("  {reason}")));
                    }
                }
                Outcome(status, stopped.map_or(Exit::Done, Exit::from))
            },
        )
    }
}
