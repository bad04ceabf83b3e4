//! One hard proof on several threads. Each loads the whole formula and solves cubes under assumptions, so that what it
//! learns in one cube serves it in all later ones.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::EngineKind;
use super::auto::GENERAL_SHARE;
use super::lookahead::Lookahead;
use super::native::{Native, Pause};
use super::sat::Formula;
use super::search::Effort;
use super::solver::Haul;
use super::watch::Watch;
use crate::limits::{Cancel, Limits, Stop};
use crate::model::{Model, Solution, Value};

const CUBES_PER_THREAD: usize = 64;

struct Conquest<'a> {
    model: &'a Model,
    wanted: usize,
    cube_count: usize,
    /// Made from the matrix of the first formula that is ready. All have the same.
    cubes: Mutex<Option<Lookahead>>,
    found: Mutex<Vec<Solution>>,
    /// Triggered when `found` is the answer.
    settled: Cancel,
    settled_by: OnceLock<EngineKind>,
    limits: Limits,
}

/// Seeks one or two solutions. A `runner` gets a small share of one thread for the whole model, as under `auto`.
pub(super) fn haul(model: &Model, wanted: u64, runner: Option<Native>, so_far: Haul, limits: &Limits) -> Haul {
    let (settled, runner) = (Cancel::new(), Mutex::new(runner));
    let conquest = Conquest {
        model,
        wanted: wanted.min(2) as usize,
        cube_count: CUBES_PER_THREAD * limits.thread_count(),
        cubes: Mutex::default(),
        found: Mutex::new(so_far.kept.into_iter().flatten().collect()),
        limits: limits.alone().with_cancel(settled.clone()),
        settled,
        settled_by: OnceLock::new(),
    };
    let outcomes = limits.on_all_threads(|| {
        let runner = runner.lock().unwrap_or_else(PoisonError::into_inner).take();
        conquest.work(runner)
    });
    let found = conquest.found.into_inner().unwrap_or_else(PoisonError::into_inner);
    let stopped = outcomes.into_iter().find_map(Result::err).filter(|_| !conquest.settled.is_cancelled());
    Haul {
        found: found.len() as u64,
        kept: [found.first().cloned(), found.get(1).cloned()],
        stopped: stopped.or((found.len() == conquest.wanted).then_some(Stop::Limit)),
        effort: so_far
            .effort
            .together(Effort::new(conquest.settled_by.into_inner().unwrap_or(EngineKind::Sat), Some(0))),
    }
}

impl Conquest<'_> {
    fn work(&self, mut runner: Option<Native>) -> Result<(), Stop> {
        runner.iter_mut().for_each(|native| native.start(self.model));
        let mut owed = 0;
        let go_on = move || {
            owed = (owed + GENERAL_SHARE) % 8;
            if let Some(native) = runner.as_mut().filter(|_| owed < GENERAL_SHARE && !self.settled.is_cancelled()) {
                match native.run_slice(&mut 1) {
                    Pause::Found => self.note(native.values(), EngineKind::Native),
                    Pause::Exhausted => self.settle(EngineKind::Native),
                    Pause::OutOfGuesses => {}
                }
            }
            self.limits.check().is_ok()
        };
        let mut formula = Formula::new(self.model, &Watch::new(&self.limits, false), Some(go_on))?;
        loop {
            let mut cubes = self.cubes.lock().unwrap_or_else(PoisonError::into_inner);
            let next = cubes.get_or_insert_with(|| Lookahead::new(formula.matrix().clone(), self.cube_count)).next();
            drop(cubes);
            let Some(cube) = next else { return Ok(()) };
            formula.assume(&cube);
            while formula.next_solution().ok_or_else(|| self.limits.check().err().unwrap_or(Stop::Interrupt))? {
                self.note(&formula.values, EngineKind::Sat);
                self.limits.check()?;
            }
            if formula.is_exhausted() {
                self.settle(EngineKind::Sat);
            }
            self.limits.check()?;
        }
    }

    fn note(&self, values: &[Value], by: EngineKind) {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if found.len() < self.wanted && found.iter().all(|known| known.values() != values) {
            found.push(Solution::new(values.to_vec()));
        }
        if found.len() == self.wanted {
            self.settle(by);
        }
    }

    fn settle(&self, by: EngineKind) {
        self.settled_by.get_or_init(|| by);
        self.settled.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Threads;
    use crate::engine::{Solver, VectorPath};
    use crate::puzzle::{Plan, Puzzle};
    use crate::random::Random;

    #[test]
    fn finds_as_many_solutions_as_one_thread_does() {
        let (limits, mut random, mut seen) = (Limits::none().with_threads(Threads::new(3)), Random::new(2, 0), [0; 3]);
        let layout = Plan::latin(7).build().unwrap();
        for round in 0..300 {
            let (blanks, slips) = (20 + random.below(15), random.below(3) / 2);
            let mut clues: Vec<Value> = (0..49).map(|cell| (cell / 7 + cell) % 7 + 1).collect();
            let order = random.order(49);
            order[..blanks].iter().for_each(|&cell| clues[cell] = 0);
            order[..slips].iter().for_each(|&cell| clues[cell] = 1 + random.below(7) as Value);
            let puzzle = Puzzle::new(layout.clone(), clues).unwrap();
            let so_far =
                Haul { found: 0, kept: [None, None], stopped: None, effort: Effort::new(EngineKind::Sat, None) };
            let haul =
                haul(puzzle.model(), 2, (round % 2 == 0).then(|| Native::new(VectorPath::best())), so_far, &limits);
            let expected = Solver::new().count(puzzle.model(), Some(2), &Limits::none());
            assert_eq!((haul.found, haul.stopped), (expected.at_least(), expected.stopped()));
            assert!(haul.kept.iter().flatten().all(|solution| puzzle.model().audit(solution.values()).is_empty()));
            seen[haul.found as usize] += 1;
        }
        assert!(seen.iter().all(|&times| times > 20), "{seen:?}");
    }
}
