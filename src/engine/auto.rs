//! The one place that chooses between engines.
//!
//! The native engine starts, and goes on alone while its *credit* lasts: about the time that SAT would take to load the
//! formula, and for each solution about what SAT would have spent on it. When that runs out, SAT takes over what is still
//! unexplored, and the native engine goes on beside it with a share of the time, in case it was about to finish. Work
//! is counted, not timed, so on one thread the same puzzle always takes the same course.
//!
//! Invariant: every solution is met once. SAT is kept to what the native engine has not explored, and the native engine
//! passes over what SAT has found.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::native::{Native, Pause};
use super::sat::Formula;
use super::search::{Effort, Engine, Search};
use super::watch::Watch;
use super::{EngineKind, MAX_CLAUSES, Verdict};
use crate::limits::Stop;
use crate::model::{Model, Solution, Value, pairs_in};

/// Credit is counted in clauses of the formula. A slice of the native engine takes as long as loading this many.
const SLICE_COST: u64 = 1500;
/// The least first credit, for what SAT costs however small the formula is.
const LEAST_CREDIT: u64 = 12 * SLICE_COST;
/// Finding one more solution takes SAT about this part of the time that it takes to load.
const SOLUTIONS_PER_LOAD: u64 = 16;

/// The native engine's share, in slices for every eight times that SAT asks whether to go on. The kernel is faster than
/// SAT on nearly all that it cannot do at once, and the general search on little.
pub(super) const GENERAL_SHARE: u32 = 1;
const KERNEL_SHARE: u32 = 128;

#[derive(Debug)]
pub(super) struct Auto(pub Native);

impl Engine for Auto {
    fn search<'a>(&'a mut self, model: &'a Model, watch: Watch<'a>) -> Box<dyn Search + 'a> {
        Box::new(AutoSearch::new(&mut self.0, model, watch))
    }

    fn check_easy(&mut self, models: &[&Model]) -> Vec<Option<Verdict>> {
        self.0.check_easy(models)
    }
}

/// The native side of the race.
struct Runner<'a> {
    native: &'a mut Native,
    watch: Watch<'a>,
    found_by_sat: BTreeSet<Vec<Value>>,
    /// What the native engine reached while SAT was running.
    arrived: Option<Pause>,
}

impl Runner<'_> {
    fn run_slice(&mut self, solutions: &mut u64) -> Pause {
        if self.found_by_sat.is_empty() {
            return self.native.run_slice(solutions);
        }
        loop {
            let pause = self.native.run_slice(&mut 1);
            if pause != Pause::Found {
                return pause;
            }
            if !self.found_by_sat.remove(self.native.values()) {
                *solutions -= 1;
                return pause;
            }
        }
    }
}

struct AutoSearch<'a> {
    model: &'a Model,
    runner: Rc<RefCell<Runner<'a>>>,
    /// Present from the hand-over until the native engine next gets somewhere.
    formula: Option<Box<Formula<'a>>>,
    /// Since the native engine last went on alone.
    slices: u64,
    solutions: u64,
    clauses: Option<u64>,
    answered_by: EngineKind,
    /// Whether the general search has run out of credit, and has got nowhere since.
    gave_up: bool,
}

/// About how many clauses a model's formula has.
fn clauses(model: &Model) -> u64 {
    let (graph, open) = (model.graph(), |&cell: &usize| model.clue(cell).is_none());
    let in_groups = graph.groups().iter().map(|group| pairs_in(group.iter().copied().filter(open).count()));
    let pairs = in_groups.sum::<usize>() + graph.pairs().iter().filter(|pair| pair.iter().all(open)).count();
    let (cells, candidates) =
        model.cells().filter(open).fold((0, 0), |(cells, sum), cell| (cells + 1, sum + model.allowed(cell).len()));
    // Clues take candidates from the open cells in about the proportion in which they fill the board.
    let width = (candidates * cells).div_ceil((cells * model.cell_count()).max(1)) as u64;
    pairs as u64 * width + cells as u64 * width * width / 2
}

impl<'a> AutoSearch<'a> {
    fn new(native: &'a mut Native, model: &'a Model, watch: Watch<'a>) -> Self {
        native.start(model);
        let runner = Rc::new(RefCell::new(Runner { native, watch, found_by_sat: BTreeSet::new(), arrived: None }));
        Self {
            model,
            runner,
            formula: None,
            slices: 0,
            solutions: 0,
            clauses: None,
            answered_by: EngineKind::Native,
            gave_up: false,
        }
    }

    fn is_out_of_credit(&mut self) -> bool {
        if self.slices * SLICE_COST < LEAST_CREDIT {
            return false;
        }
        let clauses = *self.clauses.get_or_insert_with(|| clauses(self.model));
        let earned = self.solutions.saturating_mul(SLICE_COST + clauses / SOLUTIONS_PER_LOAD);
        clauses <= MAX_CLAUSES as u64 && self.slices * SLICE_COST >= earned.saturating_add(LEAST_CREDIT + clauses)
    }

    fn hand_over(&self, share: u32) -> Result<Box<Formula<'a>>, Stop> {
        let (shared, runner, mut owed) = (self.runner.clone(), self.runner.borrow(), 0);
        let go_on = move || {
            let mut runner = shared.borrow_mut();
            owed += share;
            while owed >= 8 && runner.arrived.is_none() {
                owed -= 8;
                runner.arrived = Some(runner.run_slice(&mut 1)).filter(|&pause| pause != Pause::OutOfGuesses);
            }
            runner.arrived.is_none() && runner.watch.check().is_ok()
        };
        let mut formula = Formula::new(self.model, &runner.watch, Some(go_on))?;
        formula.keep_to(runner.native.remainder());
        runner.found_by_sat.iter().for_each(|values| formula.forbid_solution(values));
        Ok(Box::new(formula))
    }

    /// One turn of whichever engine is on. False if there are no more solutions.
    fn take_turn(&mut self, solutions: &mut u64) -> Result<bool, Stop> {
        let Some(formula) = &mut self.formula else {
            let wanted = *solutions;
            let pause = self.runner.borrow_mut().run_slice(solutions);
            self.solutions += wanted - *solutions;
            if pause == Pause::OutOfGuesses {
                self.slices += 1;
                if self.is_out_of_credit() {
                    self.gave_up = !self.runner.borrow().native.on_kernel();
                    if self.gave_up {
                        self.runner.borrow().watch.start_learning();
                    }
                    self.formula = Some(self.hand_over(if self.gave_up { GENERAL_SHARE } else { KERNEL_SHARE })?);
                }
            }
            return Ok(pause != Pause::Exhausted);
        };
        let outcome = formula.next_solution();
        let mut runner = self.runner.borrow_mut();
        let found = if let Some(pause) = runner.arrived.take() {
            (self.formula, self.slices, self.solutions, self.answered_by) = (None, 0, 0, EngineKind::Native);
            self.gave_up = false;
            pause == Pause::Found
        } else {
            let Some(found) = outcome else { return runner.watch.check().and(Err(Stop::Interrupt)) };
            runner.found_by_sat.extend(found.then(|| formula.values.clone()));
            self.answered_by = EngineKind::Sat;
            found
        };
        *solutions -= u64::from(found);
        Ok(found)
    }
}

impl Search for AutoSearch<'_> {
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop> {
        while self.take_turn(solutions)? && *solutions > 0 {
            let Runner { native, watch, .. } = &*self.runner.borrow();
            // Backtracking and learning spread in different ways, and the credit will soon show which a proof needs.
            let is_undecided =
                *solutions == 1 && !self.gave_up && !native.on_kernel() && self.clauses <= Some(MAX_CLAUSES as u64);
            if is_undecided { watch.check_limits() } else { watch.check() }?;
        }
        Ok(())
    }

    fn solution(&self) -> Solution {
        Solution::new(match &self.formula {
            Some(formula) => formula.values.clone(),
            None => self.runner.borrow().native.values().to_vec(),
        })
    }

    fn effort(&self) -> Effort {
        Effort::new(self.answered_by, Some(self.runner.borrow().native.guesses())).with_sat(self.gave_up)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Solver, VectorPath};
    use crate::limits::Limits;
    use crate::puzzle::{Plan, Puzzle, Variant};

    #[test]
    fn no_solution_is_lost_or_repeated_wherever_sat_takes_over() {
        let limits = Limits::none();
        let mut clues = vec![0; 36];
        clues[..3].copy_from_slice(&[1, 2, 3]);
        let general = Puzzle::new(Plan::sudoku(6).variant(Variant::AntiKing).build().unwrap(), clues).unwrap();
        let clues = (0..81).map(|cell| if cell < 27 { 0 } else { ((cell / 9 * 3 + cell / 27 + cell) % 9 + 1) as u8 });
        let classic = Puzzle::new(Plan::sudoku(9).build().unwrap(), clues.collect()).unwrap();
        for (puzzle, every) in [(&general, 1), (&general, 7), (&general, 100), (&classic, 50)] {
            let mut native = Native::new(VectorPath::best());
            let mut search = AutoSearch::new(&mut native, puzzle.model(), Watch::new(&limits, false));
            let (mut found, mut by_sat) = (BTreeSet::new(), 0);
            loop {
                let mut wanted = 1;
                search.advance(&mut wanted).unwrap();
                if wanted > 0 {
                    break;
                }
                assert!(found.insert(search.solution()), "a solution came twice");
                by_sat += usize::from(search.formula.is_some());
                if found.len() % every == 0 && search.formula.take().is_none() {
                    // The general search's remainder is only exact at a guess, so the last solution is forbidden too.
                    let mut formula = search.hand_over(1).unwrap();
                    formula.forbid_solution(search.solution().values());
                    search.formula = Some(formula);
                }
            }
            let expected = Solver::with_engine(EngineKind::Cover).count(puzzle.model(), None, &limits).at_least();
            assert_eq!(found.len() as u64, expected);
            assert!(by_sat > 0 && expected > 500);
        }
    }
}
