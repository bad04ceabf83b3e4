//! The kernel for the graph of a 9×9 sudoku.
//!
//! Eight branches of the search are propagated side by side, one in each lane of a vector. A lane that stalls makes a
//! guess and leaves the other branch on a stack, from which idle lanes are refilled. A proof has to visit every branch
//! anyway, so nothing is wasted.
//!
//! Invariant: the grids in the busy lanes and on the stack have no solution in common, and together they have all
//! those that are still to be found.

mod grid;
mod propagate;

pub(super) use grid::is_classic;
use grid::{CELLS, Cells, Grid, fork};
use propagate::{WORDS, census, pass};

use super::Pause;
use crate::engine::vector::{Kernel, Lanes, Vector, VectorPath};
use crate::model::{Model, Value, ValueSet, bits};

const ALL_LANES: u32 = (1 << Lanes::COUNT) - 1;

#[derive(Debug)]
pub(super) struct Classic {
    lanes: [Lanes; WORDS],
    busy: u32,
    stack: Vec<Grid>,
    pub values: [Value; CELLS],
    pub guesses: u64,
}

impl Default for Classic {
    fn default() -> Self {
        Self { lanes: Default::default(), busy: 0, stack: Vec::with_capacity(512), values: [0; CELLS], guesses: 0 }
    }
}

impl Classic {
    /// `plain` says that the graph allows every value everywhere.
    pub fn start(&mut self, model: &Model, plain: bool) {
        (self.busy, self.guesses) = (0, 0);
        self.stack.clear();
        self.stack.push(grid::grid_of(model, plain));
    }

    /// Searches on for about `guesses` guesses and at most `solutions` solutions, which it counts down.
    pub fn run(&mut self, vectors: VectorPath, guesses: u64, solutions: &mut u64) -> Pause {
        vectors.run(Run { until: self.guesses.saturating_add(guesses), search: self, solutions })
    }

    /// The candidates of each part of the search that is still to do.
    pub fn unexplored(&self) -> Vec<Vec<ValueSet>> {
        let in_lanes = bits(self.busy.into()).map(|lane| self.take(lane));
        in_lanes.chain(self.stack.iter().copied()).map(|grid| grid::candidates(&grid)).collect()
    }

    #[inline(always)]
    fn take(&self, lane: usize) -> Grid {
        let mut grid = [0; WORDS];
        for (word, lanes) in grid.iter_mut().zip(&self.lanes) {
            *word = lanes.0[lane % Lanes::COUNT];
        }
        grid
    }

    #[inline(always)]
    fn refill(&mut self) {
        for lane in bits((ALL_LANES & !self.busy).into()) {
            let Some(grid) = self.stack.last() else { return };
            for (lanes, &word) in self.lanes.iter_mut().zip(grid) {
                lanes.0[lane % Lanes::COUNT] = word;
            }
            self.stack.truncate(self.stack.len() - 1);
            self.busy |= 1 << lane;
        }
    }

    #[inline(always)]
    fn search<V: Vector>(&mut self, until: u64, solutions: &mut u64) -> Pause {
        loop {
            self.refill();
            if self.busy == 0 {
                return Pause::Exhausted;
            }
            if self.guesses >= until {
                return Pause::OutOfGuesses;
            }
            let pass = pass::<V>(&mut self.lanes);
            self.busy &= !pass.failed;
            let stalled = self.busy & !pass.changed;
            if stalled == 0 {
                continue;
            }
            let census = census::<V>(&self.lanes);
            for lane in bits(stalled.into()) {
                let lane = lane % Lanes::COUNT;
                let cells = |size: usize| -> Cells {
                    let stack = |stack: usize| u64::from(census[stack][size].0[lane]);
                    [stack(0) | stack(1) << 32, stack(2)]
                };
                let (open, wide) = (cells(0), cells(1));
                if open == [0, 0] {
                    self.busy &= !(1 << lane);
                    *solutions -= 1;
                    if *solutions == 0 {
                        grid::write_values(&self.take(lane), &mut self.values);
                        return Pause::Found;
                    }
                    continue;
                }
                self.stack.push(self.take(lane));
                let Some(grid) = self.stack.last_mut() else { continue };
                let fork = fork(grid, open, [open[0] & !wide[0], open[1] & !wide[1]]);
                grid[fork.word] &= !fork.second;
                self.lanes[fork.word].0[lane] &= !fork.first;
                self.guesses += 1;
            }
        }
    }
}

struct Run<'a> {
    search: &'a mut Classic,
    until: u64,
    solutions: &'a mut u64,
}

impl Kernel for Run<'_> {
    type Output = Pause;

    #[inline(always)]
    fn run<V: Vector>(self) -> Pause {
        self.search.search::<V>(self.until, self.solutions)
    }
}
