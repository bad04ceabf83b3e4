//! Our own bit-parallel search of the exact cover.

mod branching;
mod general;
mod grid;
mod packing;

use general::General;

use super::search::{Effort, Engine, Search};
use super::{EngineKind, VectorPath};
use crate::limits::{Limits, Stop};
use crate::model::{Candidate, Cell, Model, Solution, Value};

/// The work between two looks at the clock: well under a millisecond.
const SLICE: u64 = 40_000;

/// A step on the way from the root of the search: a value being tried, or one whose solutions have all been found.
#[derive(Clone, Copy, Debug)]
struct Guess {
    cell: Cell,
    value: Value,
    holds: bool,
}

/// Why a search returned to its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    /// It found the last of the solutions asked for.
    Found,
    Exhausted,
    OutOfGuesses,
}

/// Owns the memory of a search, which the next puzzle reuses.
#[derive(Debug)]
pub(super) struct Native {
    vectors: VectorPath,
    general: General,
}

impl Native {
    pub fn new(vectors: VectorPath) -> Self {
        Self { vectors, general: General::default() }
    }

    pub fn start(&mut self, model: &Model) {
        self.general.start(model, self.vectors);
    }

    /// Searches on for one slice of time at most, and counts `solutions` down as it finds them.
    pub fn run_slice(&mut self, solutions: &mut u64) -> Pause {
        let guesses = SLICE / self.general.cost_of_guess() + 1;
        self.general.run(self.vectors, guesses, solutions)
    }

    /// The last solution, just after [`Pause::Found`].
    pub fn values(&self) -> &[Value] {
        &self.general.values
    }

    pub fn guesses(&self) -> u64 {
        self.general.guesses
    }

    /// After [`Pause::OutOfGuesses`]: sets of candidates such that every solution found so far, and no other,
    /// holds all of some set.
    pub fn explored(&self) -> impl Iterator<Item = Vec<Candidate>> {
        let mut trying = Vec::new();
        self.general.path.iter().filter_map(move |guess| {
            let candidate = Candidate::new(guess.cell, guess.value);
            if guess.holds {
                trying.push(candidate);
            }
            (!guess.holds).then(|| trying.iter().copied().chain([candidate]).collect())
        })
    }
}

impl Engine for Native {
    fn search<'a>(&'a mut self, model: &'a Model, limits: &'a Limits) -> Box<dyn Search + 'a> {
        self.start(model);
        Box::new(NativeSearch { native: self, limits })
    }
}

struct NativeSearch<'a> {
    native: &'a mut Native,
    limits: &'a Limits,
}

impl Search for NativeSearch<'_> {
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop> {
        while self.native.run_slice(solutions) == Pause::OutOfGuesses {
            self.limits.check()?;
        }
        Ok(())
    }

    fn solution(&self) -> Solution {
        Solution::new(self.native.values().to_vec())
    }

    fn effort(&self) -> Effort {
        Effort::new(EngineKind::Native, Some(self.native.guesses()))
    }
}
