//! What every engine provides. Finding, proving, counting and listing are built on it once, in the solver.

use super::watch::Watch;
use super::{EngineKind, Verdict};
use crate::limits::Stop;
use crate::model::{Model, Solution};

/// An exhaustive search method. It may keep memory and compiled graphs from one puzzle to the next.
pub(super) trait Engine: std::fmt::Debug + Send {
    fn search<'a>(&'a mut self, model: &'a Model, watch: Watch<'a>) -> Box<dyn Search + 'a>;

    /// Verdicts on whichever of these models the engine gains by checking together.
    fn check_easy(&mut self, models: &[&Model]) -> Vec<Option<Verdict>> {
        vec![None; models.len()]
    }
}

/// A walk through the solutions of one model that meets each exactly once.
pub(super) trait Search {
    /// Passes solutions, counting `solutions` down from above zero, until it is zero or there are no more.
    ///
    /// Once the solutions have run out or an error was returned, the search must not be advanced again.
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop>;

    /// The solution that last brought the count to zero.
    fn solution(&self) -> Solution;

    fn effort(&self) -> Effort;
}

/// Who answered, and how hard it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    engine: EngineKind,
    guesses: Option<u64>,
    used_sat: bool,
}

impl Effort {
    pub(super) fn new(engine: EngineKind, guesses: Option<u64>) -> Self {
        Self { engine, guesses, used_sat: engine == EngineKind::Sat }
    }

    pub(super) fn with_sat(self, used_sat: bool) -> Self {
        Self { used_sat, ..self }
    }

    /// Whether SAT was at work, even if it gave no answer.
    pub(super) fn used_sat(&self) -> bool {
        self.used_sat
    }

    /// The effort of two parts of one search. If SAT answered for either, it counts as SAT's.
    pub(super) fn together(self, other: Self) -> Self {
        let engine = if other.engine == EngineKind::Sat { other.engine } else { self.engine };
        Self {
            engine,
            guesses: self.guesses.zip(other.guesses).map(|(a, b)| a + b),
            used_sat: self.used_sat | other.used_sat,
        }
    }

    /// The engine that gave the answer. For [`EngineKind::Auto`], the one that it settled on.
    pub fn engine(&self) -> EngineKind {
        self.engine
    }

    /// The guesses of the native engine, if it ran. The others do not report theirs.
    pub fn guesses(&self) -> Option<u64> {
        self.guesses
    }
}
