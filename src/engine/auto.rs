//! The one place that chooses between engines.
//!
//! The native engine starts, and goes on alone while its *credit* lasts: a little to begin with, and for each
//! solution about what SAT would have spent on it. When that runs out, SAT takes over what is still unexplored, and
//! the native engine goes on beside it with a small share of the time, in case it was about to finish. Work is
//! counted, not timed, so the same puzzle always takes the same course.
//!
//! Invariant: every solution is met once. SAT is forbidden what the native engine has explored, and the native engine
//! passes over what SAT has found.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use super::EngineKind;
use super::native::{Native, Pause};
use super::sat::Formula;
use super::search::{Effort, Engine, Search};
use crate::limits::{Limits, Stop};
use crate::model::{Model, Solution, Value};

/// The native engine's first credit, in slices: about what loading a small formula takes.
const CREDIT: u64 = 16;
/// The native engine gets a slice each time that SAT has asked this often whether to go on.
const SAT_TURNS: u32 = 8;

#[derive(Debug)]
pub(super) struct Auto(pub Native);

impl Engine for Auto {
    fn search<'a>(&'a mut self, model: &'a Model, limits: &'a Limits) -> Box<dyn Search + 'a> {
        Box::new(AutoSearch::new(&mut self.0, model, limits))
    }
}

/// The native side of the race.
struct Runner<'a> {
    native: &'a mut Native,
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
    limits: &'a Limits,
    runner: Rc<RefCell<Runner<'a>>>,
    /// Present from the hand-over until the native engine next gets somewhere.
    formula: Option<Formula<'a>>,
    credit: u64,
    answered_by: EngineKind,
}

impl<'a> AutoSearch<'a> {
    fn new(native: &'a mut Native, model: &'a Model, limits: &'a Limits) -> Self {
        native.start(model);
        let runner = Rc::new(RefCell::new(Runner { native, found_by_sat: BTreeSet::new(), arrived: None }));
        Self { model, limits, runner, formula: None, credit: CREDIT, answered_by: EngineKind::Native }
    }

    fn hand_over(&self) -> Result<Formula<'a>, Stop> {
        let (runner, limits, mut turns) = (self.runner.clone(), self.limits, 0u32);
        let go_on = move || {
            turns += 1;
            let mut runner = runner.borrow_mut();
            if turns.is_multiple_of(SAT_TURNS) {
                runner.arrived = Some(runner.run_slice(&mut 1)).filter(|&pause| pause != Pause::OutOfGuesses);
            }
            runner.arrived.is_none() && limits.check().is_ok()
        };
        let mut formula = Formula::new(self.model, limits, Some(go_on))?;
        let runner = self.runner.borrow();
        runner.native.explored().for_each(|explored| formula.forbid(explored));
        runner.found_by_sat.iter().for_each(|values| formula.forbid_solution(values));
        Ok(formula)
    }

    /// One turn of whichever engine is on. False if there are no more solutions.
    fn take_turn(&mut self, solutions: &mut u64) -> Result<bool, Stop> {
        let Some(formula) = &mut self.formula else {
            let wanted = *solutions;
            let pause = self.runner.borrow_mut().run_slice(solutions);
            self.credit = self.credit.saturating_add(wanted - *solutions);
            if pause == Pause::OutOfGuesses {
                self.credit -= 1;
                if self.credit == 0 {
                    self.formula = Some(self.hand_over()?);
                }
            }
            return Ok(pause != Pause::Exhausted);
        };
        let outcome = formula.next_solution();
        let mut runner = self.runner.borrow_mut();
        let found = if let Some(pause) = runner.arrived.take() {
            (self.formula, self.credit, self.answered_by) = (None, CREDIT, EngineKind::Native);
            pause == Pause::Found
        } else {
            let Some(found) = outcome else { return self.limits.check().and(Err(Stop::Interrupt)) };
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
            self.limits.check()?;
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
        Effort::new(self.answered_by, Some(self.runner.borrow().native.guesses()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::VectorPath;
    use crate::puzzle::{Plan, Puzzle, Variant};

    #[test]
    fn no_solution_is_lost_or_repeated_wherever_sat_takes_over() {
        let mut clues = vec![0; 36];
        clues[..3].copy_from_slice(&[1, 2, 3]);
        let puzzle = Puzzle::new(Plan::sudoku(6).variant(Variant::AntiKing).build().unwrap(), clues).unwrap();
        let limits = Limits::none();
        for every in [1, 7, 100] {
            let mut native = Native::new(VectorPath::best());
            let mut search = AutoSearch::new(&mut native, puzzle.model(), &limits);
            let mut found = BTreeSet::new();
            let mut by_sat = 0;
            loop {
                let mut wanted = 1;
                search.advance(&mut wanted).unwrap();
                if wanted > 0 {
                    break;
                }
                assert!(found.insert(search.solution()), "a solution came twice");
                by_sat += usize::from(search.formula.is_some());
                if found.len() % every == 0 && search.formula.take().is_none() {
                    // `explored` is only whole at a guess, so the last solution is forbidden by itself.
                    let mut formula = search.hand_over().unwrap();
                    formula.forbid_solution(search.solution().values());
                    search.formula = Some(formula);
                }
            }
            // 74,160 fillings, over the 120 ways to choose the three clues.
            assert_eq!(found.len(), 618);
            assert!(by_sat > 0);
        }
    }
}
