//! The questions that can be put to any engine.

use super::auto::Auto;
use super::cover::Cover;
use super::native::Native;
use super::sat::Sat;
use super::search::{Effort, Engine, Search};
use super::watch::{SPREAD, Watch};
use super::{EngineKind, VectorPath, conquer, parallel, symmetry};
use crate::limits::{Limits, Stop};
use crate::model::{Cell, Model, Solution, ValueSet};

/// Whether a puzzle has exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// This solution and no other.
    Unique(Solution),
    /// Two different solutions. There may be more.
    Multiple(Solution, Solution),
    /// No solution.
    None,
    /// The search was stopped before it could tell.
    Unknown(Stop),
}

impl Verdict {
    /// `unique`, `multiple`, `none` or `unknown`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unique(_) => "unique",
            Self::Multiple(..) => "multiple",
            Self::None => "none",
            Self::Unknown(_) => "unknown",
        }
    }

    /// What is wrong with this verdict on `model`, by the rules themselves or beside an `other` that is trusted.
    pub(crate) fn fault(&self, model: &Model, other: &Self) -> Option<String> {
        let shown = match self {
            Self::Unique(solution) => vec![solution],
            Self::Multiple(first, second) if first == second => return Some("it shows one solution twice".into()),
            Self::Multiple(first, second) => vec![first, second],
            _ => Vec::new(),
        };
        if let Some(violation) = shown.iter().find_map(|solution| model.audit(solution.values()).pop()) {
            return Some(format!("in its solution, {violation}"));
        }
        match (self, other) {
            (Self::Unknown(_), _) | (_, Self::Unknown(_)) | (Self::Multiple(..), Self::Multiple(..)) => None,
            _ if self == other => None,
            (Self::Unique(_), Self::Unique(_)) => Some("its only solution is a different one".into()),
            _ => Some(format!("it says {}, not {}", self.name(), other.name())),
        }
    }
}

/// The solutions met by enumeration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    found: u64,
    stopped: Option<Stop>,
}

impl Tally {
    /// The number of solutions, unless the search was stopped.
    pub fn exact(&self) -> Option<u64> {
        self.stopped.is_none().then_some(self.found)
    }

    /// There are at least this many.
    pub fn at_least(&self) -> u64 {
        self.found
    }

    /// Why the search ended early, if it did.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}

/// Searches models with one engine. Keep one for a run of puzzles: it reuses its memory, and its work on their layout.
///
/// ```
/// use sugu::engine::EngineKind;
/// use sugu::{Limits, Solver};
///
/// let puzzle = sugu::format::parse(r#"{"kind": "latin", "clues": [[1, 0, 0], [0, 0, 0], [0, 0, 0]]}"#)?;
/// let mut solver = Solver::with_engine(EngineKind::Sat);
/// assert_eq!(solver.check(puzzle.model(), &Limits::none()).name(), "multiple");
/// assert_eq!(solver.solutions(puzzle.model(), &Limits::none()).count(), 4);
/// # Ok::<(), sugu::format::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    recipe: Recipe,
    engine: Box<dyn Engine>,
    effort: Effort,
}

/// How to make another solver like this one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    kind: EngineKind,
    vectors: VectorPath,
}

impl Recipe {
    pub fn solver(self) -> Solver {
        let engine: Box<dyn Engine> = match self.kind {
            EngineKind::Auto => Box::new(Auto(Native::new(self.vectors))),
            EngineKind::Native => Box::new(Native::new(self.vectors)),
            EngineKind::Sat => Box::new(Sat),
            EngineKind::Cover => Box::new(Cover),
        };
        Solver { recipe: self, engine, effort: Effort::new(self.kind, None) }
    }
}

/// What a search for some number of solutions brought in.
pub(super) struct Haul {
    pub found: u64,
    /// The first of them, if they were to be kept.
    pub kept: [Option<Solution>; 2],
    pub stopped: Option<Stop>,
    pub effort: Effort,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the engine [`EngineKind::Auto`].
    pub fn new() -> Self {
        Self::with_engine(EngineKind::Auto)
    }

    /// A solver with the given engine.
    pub fn with_engine(kind: EngineKind) -> Self {
        Recipe { kind, vectors: VectorPath::best() }.solver()
    }

    /// Forces the native engine onto a vector path. One that the processor lacks falls back to the portable path.
    #[must_use]
    pub fn vectors(self, vectors: VectorPath) -> Self {
        Recipe { vectors, ..self.recipe }.solver()
    }

    /// The engine that it was made with.
    pub fn engine(&self) -> EngineKind {
        self.recipe.kind
    }

    /// Finds a solution, if there is one.
    ///
    /// # Errors
    /// If the search was stopped before it could tell.
    pub fn solve(&mut self, model: &Model, limits: &Limits) -> Result<Option<Solution>, Stop> {
        let reduced = symmetry::reduce(model);
        match self.haul(reduced.as_ref().map_or(model, |reduced| &reduced.model), 1, true, limits) {
            Haul { kept: [None, _], stopped: Some(stop), .. } => Err(stop),
            Haul { kept: [solution, _], .. } => Ok(solution),
        }
    }

    /// Proves a puzzle unique, or shows that it is not.
    pub fn check(&mut self, model: &Model, limits: &Limits) -> Verdict {
        let haul = match symmetry::reduce(model) {
            None => self.haul(model, 2, true, limits),
            Some(reduced) => {
                let mut haul = self.haul(&reduced.model, 1, true, limits);
                haul.kept[1] = haul.kept[0].as_ref().map(|solution| reduced.twin(solution));
                haul
            }
        };
        match (haul.kept, haul.stopped) {
            ([Some(first), Some(second)], _) => Verdict::Multiple(first, second),
            (_, Some(stop)) => Verdict::Unknown(stop),
            ([Some(only), _], _) => Verdict::Unique(only),
            _ => Verdict::None,
        }
    }

    /// Checks many puzzles at once, which for easy 9×9 sudokus is several times as fast as one by one.
    ///
    /// It spends under a millisecond on each, and gives no verdict on those that it leaves to [`check`](Self::check).
    /// The verdicts that it gives are the native engine's.
    pub fn check_easy<'a>(&mut self, models: impl IntoIterator<Item = &'a Model>) -> Vec<Option<Verdict>> {
        self.engine.check_easy(&models.into_iter().collect::<Vec<_>>())
    }

    /// Counts solutions one by one, up to `limit` if there is one.
    pub fn count(&mut self, model: &Model, limit: Option<u64>, limits: &Limits) -> Tally {
        let Haul { found, stopped, .. } = self.haul(model, limit.unwrap_or(u64::MAX), false, limits);
        Tally { found, stopped }
    }

    /// Lists every solution once, each found only when it is asked for, on the caller's thread.
    pub fn solutions<'a>(&'a mut self, model: &'a Model, limits: &'a Limits) -> Solutions<'a> {
        let search = self.engine.search(model, Watch::new(limits, false));
        Solutions { search, limits, listed: 0, ended: false, effort: &mut self.effort }
    }

    /// Seeks up to `wanted` solutions. To `keep` them, there must be no more than two.
    pub(super) fn haul(&mut self, model: &Model, wanted: u64, keep: bool, limits: &Limits) -> Haul {
        let mut search = self.engine.search(model, Watch::new(limits, true));
        let (mut found, mut kept, mut outcome) = (0, [None, None], Ok(()));
        while found < wanted {
            let asked = if keep { 1 } else { wanted };
            let mut left = asked;
            outcome = search.advance(&mut left);
            found += asked - left;
            if left > 0 {
                break;
            }
            kept[usize::from(found > 1)] = keep.then(|| search.solution());
        }
        let stopped = outcome.err().or((found == wanted).then_some(Stop::Limit));
        let mut haul = Haul { found, kept, stopped, effort: search.effort() };
        drop(search);
        if outcome == Err(SPREAD) {
            let runner = (self.recipe.kind == EngineKind::Auto).then(|| Native::new(self.recipe.vectors));
            haul = match keep && haul.effort.used_sat() {
                true => conquer::haul(model, wanted, runner, haul, limits),
                false => parallel::haul(self.recipe, model, wanted, keep, haul, limits),
            };
        }
        self.effort = haul.effort;
        haul
    }

    /// For each cell, the values that it has in some solution.
    ///
    /// # Errors
    /// If the search was stopped before it could tell.
    pub fn possible_values(&mut self, model: &Model, limits: &Limits) -> Result<Vec<ValueSet>, Stop> {
        let mut possible = vec![ValueSet::EMPTY; model.cell_count()];
        let first: Vec<Solution> = self.solutions(model, limits).take(2).collect::<Result<_, _>>()?;
        first.iter().for_each(|solution| note(&mut possible, solution));
        if first.len() > 1 {
            self.extend_possible(model, &mut possible, limits)?;
        }
        Ok(possible)
    }

    /// Adds to values that occur in some solution, until they are all that do.
    pub(crate) fn extend_possible(
        &mut self,
        model: &Model,
        possible: &mut [ValueSet],
        limits: &Limits,
    ) -> Result<(), Stop> {
        let mut model = model.clone();
        for cell in model.cells() {
            while !(model.candidates(cell) - possible[cell]).is_empty() {
                limits.check()?;
                match self.solve(&model.narrowed(cell, possible[cell].others()), limits)? {
                    Some(solution) => note(possible, &solution),
                    None => model = model.narrowed(cell, possible[cell]),
                }
            }
        }
        Ok(())
    }

    /// Whether a model would have no further solution without the clue in `cell`.
    pub(crate) fn can_spare(&mut self, model: &Model, cell: Cell, limits: &Limits) -> Result<bool, Stop> {
        let mut other = model.narrowed(cell, model.candidates(cell).others());
        other.put_clue(cell, 0);
        limits.check()?;
        Ok(self.solve(&other, limits)?.is_none())
    }

    /// The effort of the last search.
    pub fn effort(&self) -> Effort {
        self.effort
    }
}

fn note(possible: &mut [ValueSet], solution: &Solution) {
    possible.iter_mut().zip(solution.values()).for_each(|(values, &value)| *values |= ValueSet::only(value));
}

/// The solutions of a model. If the search is stopped, the last item says why.
pub struct Solutions<'a> {
    search: Box<dyn Search + 'a>,
    limits: &'a Limits,
    listed: u64,
    ended: bool,
    effort: &'a mut Effort,
}

impl Solutions<'_> {
    /// The effort so far.
    pub fn effort(&self) -> Effort {
        self.search.effort()
    }
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution, Stop>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        // Where solutions come thick and fast, no engine works long enough on one to look at the clock itself.
        let in_time = if self.listed < 2 { Ok(()) } else { self.limits.check() };
        let mut wanted = 1;
        let outcome = in_time.and_then(|()| self.search.advance(&mut wanted));
        self.listed += 1;
        self.ended = wanted > 0;
        if self.ended { outcome.err().map(Err) } else { Some(Ok(self.search.solution())) }
    }
}

impl Drop for Solutions<'_> {
    fn drop(&mut self) {
        *self.effort = self.search.effort();
    }
}

impl std::fmt::Debug for Solutions<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").field("effort", &self.effort()).finish_non_exhaustive()
    }
}
