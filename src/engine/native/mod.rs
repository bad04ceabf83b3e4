//! Our own bit-parallel search of the exact cover: a kernel for the 9×9 sudoku, and a general search for the rest.

mod classic;
mod general;

use std::sync::Arc;

use classic::Classic;
use general::General;

use super::search::{Effort, Engine, Search};
use super::watch::Watch;
use super::{EngineKind, VectorPath, Verdict};
use crate::limits::Stop;
use crate::model::{Candidate, Graph, Model, Solution, Value, ValueSet};

/// The work between two looks at the clock, about a quarter of a millisecond: for the general search in the units of
/// its `cost_of_guess`, and for the kernel in guesses.
const GENERAL_SLICE: u64 = 40_000;
const CLASSIC_SLICE: u64 = 1500;

/// Why a search returned to its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pause {
    /// It found the last of the solutions asked for.
    Found,
    Exhausted,
    OutOfGuesses,
}

/// Which solutions a search has yet to find.
pub(super) enum Remainder {
    /// Those that hold no whole set of these.
    Except(Vec<Vec<Candidate>>),
    /// Those that keep to one of these lists of each cell's candidates.
    Within(Vec<Vec<ValueSet>>),
}

/// Owns the memory of a search, which the next puzzle reuses.
#[derive(Debug)]
pub(super) struct Native {
    vectors: VectorPath,
    general: General,
    classic: Classic,
    /// The last graph that the kernel took, and whether it allows every value everywhere.
    classic_graph: Option<(Arc<Graph>, bool)>,
    on_kernel: bool,
}

impl Native {
    pub fn new(vectors: VectorPath) -> Self {
        Self {
            vectors,
            general: General::default(),
            classic: Classic::default(),
            classic_graph: None,
            on_kernel: false,
        }
    }

    /// If the kernel takes this graph: whether it allows every value everywhere.
    fn for_kernel(&mut self, graph: &Arc<Graph>) -> Option<bool> {
        if !self.classic_graph.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, graph)) {
            let is_plain =
                classic::is_classic(graph).then(|| graph.domains().iter().all(|values| values.len() == 9))?;
            self.classic_graph = Some((graph.clone(), is_plain));
        }
        self.classic_graph.as_ref().map(|&(_, is_plain)| is_plain)
    }

    pub fn start(&mut self, model: &Model) {
        let plain = self.for_kernel(model.graph());
        self.on_kernel = plain.is_some();
        match plain {
            Some(plain) => self.classic.start(model, plain),
            None => self.general.start(model, self.vectors),
        }
    }

    pub fn on_kernel(&self) -> bool {
        self.on_kernel
    }

    /// Searches on for one slice of time at most, and counts `solutions` down as it finds them.
    pub fn run_slice(&mut self, solutions: &mut u64) -> Pause {
        match self.on_kernel {
            true => self.classic.run(self.vectors, CLASSIC_SLICE, solutions),
            false => self.general.run(self.vectors, GENERAL_SLICE / self.general.cost_of_guess() + 1, solutions),
        }
    }

    /// The last solution, just after [`Pause::Found`].
    pub fn values(&self) -> &[Value] {
        if self.on_kernel { &self.classic.values } else { &self.general.values }
    }

    pub fn guesses(&self) -> u64 {
        if self.on_kernel { self.classic.guesses } else { self.general.guesses }
    }

    /// Valid after [`Pause::OutOfGuesses`].
    pub fn remainder(&self) -> Remainder {
        if self.on_kernel {
            Remainder::Within(self.classic.unexplored())
        } else {
            Remainder::Except(self.general.explored())
        }
    }
}

impl Engine for Native {
    fn search<'a>(&'a mut self, model: &'a Model, watch: Watch<'a>) -> Box<dyn Search + 'a> {
        self.start(model);
        Box::new(NativeSearch { native: self, watch })
    }

    fn check_easy(&mut self, models: &[&Model]) -> Vec<Option<Verdict>> {
        let models: Vec<_> = models.iter().map(|&model| Some((model, self.for_kernel(model.graph())?))).collect();
        self.classic.check_crowd(self.vectors, &models)
    }
}

struct NativeSearch<'a> {
    native: &'a mut Native,
    watch: Watch<'a>,
}

impl Search for NativeSearch<'_> {
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop> {
        while self.native.run_slice(solutions) == Pause::OutOfGuesses {
            self.watch.check()?;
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
