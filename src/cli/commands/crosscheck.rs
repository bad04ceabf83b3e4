//! `sugu crosscheck`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use clap::Args;
use sugu::compare::crosscheck;
use sugu::{Limits, Threads};

use crate::cli::batch::Progress;
use crate::cli::exit::{Exit, complain};
use crate::cli::files::deliver;
use crate::cli::interrupt;
use crate::cli::options::{positive, thread_count};

#[derive(Args)]
#[command(after_help = "\
A puzzle on which they disagree is written to standard error as a document, and the exit status is 4.

Example:
  sugu crosscheck --count 1000000 --seed 1")]
pub struct Crosscheck {
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    count: u64,

    /// The seed of the puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// No progress bar
    #[arg(long, short)]
    quiet: bool,
}

impl Crosscheck {
    pub fn run(self) -> Exit {
        let limits =
            Limits::none().with_cancel(interrupt::cancel()).with_threads(Threads::new(thread_count(self.threads)));
        let (progress, tally) = (Progress::new(self.quiet, Some(self.count)), Mutex::new(BTreeMap::<_, u64>::new()));
        let outcome = crosscheck(self.seed, self.count, &limits, |found| {
            for fault in &found.disagreements {
                progress.around_output(|| {
                    complain(format_args!(
                        "DISAGREEMENT, a bug in sugu: {fault}: {}",
                        sugu::format::to_json(&found.puzzle)
                    ))
                });
            }
            let verdict = if found.disagreements.is_empty() { found.verdict.name() } else { "disagree" };
            *tally
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry((found.puzzle.layout().kind().name(), verdict))
                .or_default() += 1;
            progress.advance(1, 1);
        });
        progress.finish();
        let tally = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut table = format!("{:8}{:>10}{:>10}{:>10}{:>10}\n", "kind", "none", "unique", "multiple", "disagree");
        for kind in sugu::puzzle::Kind::ALL.iter().map(|kind| kind.name()) {
            let counts = ["none", "unique", "multiple", "disagree"]
                .map(|verdict| format!("{:>10}", tally.get(&(kind, verdict)).unwrap_or(&0)));
            table += &format!("{kind:8}{}\n", counts.concat());
        }
        let exit = if tally.keys().any(|&(_, verdict)| verdict == "disagree") { Exit::Failure } else { Exit::Done };
        exit.max(outcome.map_or_else(Exit::from, |()| Exit::Done)).max(deliver(None, table.as_bytes()))
    }
}
