//! `sugu hint`.

use clap::{Args, ValueEnum};
use sugu::logic::Step;
use sugu::render::TerminalBoard;
use sugu::tutor::{Obstacle, Tutor};
use sugu::{Limits, Puzzle};

use super::steps::{self, announce, obstructed, why_stuck};
use crate::cli::batch::{self, Job, Outcome, Style};
use crate::cli::exit::Exit;
use crate::cli::options::{BatchOptions, RuleOptions};

#[derive(Args)]
#[command(after_help = "\
The player's position is the document's `entries` and `notes`.

Examples:
  sugu hint game.json
  sugu hint --reveal where game.json
  sugu hint --all --rules tuple,fish game.json")]
pub struct Hint {
    /// Instead of the way to one placement, a simplest step for every candidate that one step can decide
    #[arg(long)]
    all: bool,

    /// How much to give away
    #[arg(long, value_enum, default_value_t = Reveal::Step)]
    reveal: Reveal,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    batch: BatchOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Reveal {
    /// Only where to look
    Where,
    /// Also the technique
    Technique,
    /// Everything
    Step,
}

impl Hint {
    pub fn run(self) -> Exit {
        batch::run(
            &self.batch,
            || self.rules.tutor(&self.batch),
            |tutor, puzzle, limits, job| {
                self.answer(tutor, puzzle, limits, job).unwrap_or_else(|obstacle| obstructed(puzzle, &obstacle, job))
            },
        )
    }

    fn answer(&self, tutor: &mut Tutor, puzzle: &Puzzle, limits: &Limits, job: &mut Job) -> Result<Outcome, Obstacle> {
        let (position, verdict) = tutor.position(puzzle, limits)?;
        let explainer = tutor.explainer();
        let steps = if self.all { explainer.all_steps(&position, limits) } else { explainer.hint(&position, limits) }?;
        let status = match steps.is_empty() {
            false => "hint",
            true if position.open_cells() == 0 => "solved",
            true => "stuck",
        };
        let nudges = &steps[..if self.all { steps.len() } else { steps.len().min(1) }];
        if job.style == Style::Json {
            let mut record = job.record(status, puzzle);
            record.field("verdict", verdict.name());
            match self.reveal {
                Reveal::Step => record.field("steps", steps::records(puzzle.model(), &steps)),
                _ => record.field("nudges", nudges.iter().map(|step| self.nudge(step)).collect::<Vec<_>>()),
            };
        } else if status == "stuck" {
            announce(status, puzzle, &why_stuck(&verdict, &position), job);
            if job.style != Style::Lines {
                job.draw(TerminalBoard::new(puzzle).position(&position, true));
            }
        } else {
            announce(status, puzzle, "", job);
            match self.reveal {
                Reveal::Step => steps::tell(puzzle, position, &steps, !self.all, job),
                _ => nudges.iter().for_each(|step| job.say(format_args!("  {}", self.nudge(step)))),
            }
        }
        Ok(Outcome(status, Exit::Done))
    }

    fn nudge(&self, step: &Step) -> String {
        match self.reveal {
            Reveal::Where => format!("Look at {}.", step.place()),
            _ => format!("Look at {}. The technique: {}.", step.place(), step.name()),
        }
    }
}
