//! `sugu hint`.

use clap::{Args, ValueEnum};
use sugu::logic::{Explanation, Step};
use sugu::render::TerminalBoard;
use sugu::tutor::{Obstacle, Tutor};
use sugu::{Limits, Puzzle};

use super::steps::{self, Left, announce, obstructed, why_stuck};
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
        let nudges = self.nudges(&steps);
        // The rules may still remove candidates where they place nothing.
        let left = (status == "stuck").then(|| explainer.rate(position.clone(), limits)).transpose()?;
        let left = left.as_ref().map(Explanation::end);
        if job.style == Style::Json {
            let mut record = job.record(status, puzzle);
            record.field("verdict", verdict.name()).optional("left", left.map(Left));
            match self.reveal {
                Reveal::Step => record.field("steps", steps::records(puzzle.model(), &steps)),
                _ => record.field("nudges", nudges),
            };
        } else if let Some(left) = left {
            announce(status, puzzle, &why_stuck(&verdict, left), job);
            if job.style != Style::Lines {
                job.draw(TerminalBoard::new(puzzle).position(left, true));
            }
        } else {
            announce(status, puzzle, "", job);
            match self.reveal {
                Reveal::Step => steps::tell(puzzle, position, &steps, !self.all, job),
                _ => nudges.iter().for_each(|nudge| job.say(format_args!("  {nudge}"))),
            }
        }
        Ok(Outcome(status, Exit::Done))
    }

    /// A sentence for each step, but for the single that the others leave.
    fn nudges(&self, steps: &[Step]) -> Vec<String> {
        let mut nudges = Vec::new();
        for step in &steps[..steps.len() - usize::from(!self.all && steps.len() > 1)] {
            let nudge = match self.reveal {
                Reveal::Where => format!("Look at {}.", step.place()),
                _ => format!("Look at {}. The technique: {}.", step.place(), step.name()),
            };
            if !nudges.contains(&nudge) {
                nudges.push(nudge);
            }
        }
        nudges
    }
}
