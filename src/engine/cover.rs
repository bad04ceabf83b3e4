//! The model as an exact-cover matrix, solved by `dancing-links`.
//!
//! That solver has no interrupt, but it calls back into the problem at every step. Once time is up, the callback
//! unwinds out of the solver, which is then dropped. Where panics abort, it can only be stopped between solutions.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use dancing_links::ExactCover;

use super::presolve::presolve_with_pointing;
use super::search::{Effort, Engine, Search};
use super::watch::Watch;
use super::{EngineKind, Matrix};
use crate::limits::Stop;
use crate::model::{Lists, Model, Solution, Value, ValueSet};

#[derive(Debug)]
pub(super) struct Cover;

impl Engine for Cover {
    fn search<'a>(&'a mut self, model: &'a Model, watch: Watch<'a>) -> Box<dyn Search + 'a> {
        let Some(candidates) = presolve_with_pointing(model) else {
            return Box::new(CoverSearch { stage: Stage::Ended, values: Vec::new(), watch });
        };
        let values: Vec<Value> = candidates.iter().map(|values| values.single().unwrap_or(0)).collect();
        let stage = if values.contains(&0) { Stage::Open(model, candidates) } else { Stage::Full };
        Box::new(CoverSearch { stage, values, watch })
    }
}

struct Problem<'a> {
    matrix: Matrix,
    rows: Vec<usize>,
    columns: Vec<usize>,
    columns_of_rows: Lists,
    /// For each row, a bit for each of its columns' numbers modulo 64.
    sieves: Vec<u64>,
    watch: Watch<'a>,
    calls: Cell<usize>,
}

impl<'a> Problem<'a> {
    fn new(matrix: Matrix, watch: &Watch<'a>) -> Self {
        let (rows, columns) = ((0..matrix.rows().len()).collect(), (0..matrix.columns().len()).collect());
        let columns_of_rows = matrix.columns_of_rows();
        Self {
            sieves: columns_of_rows
                .iter()
                .map(|columns| columns.iter().fold(0, |all, at| all | 1 << (at % 64)))
                .collect(),
            columns_of_rows,
            matrix,
            rows,
            columns,
            watch: watch.clone(),
            calls: Cell::new(0),
        }
    }

    #[inline]
    fn watch_clock(&self, calls: usize) {
        self.calls.set(self.calls.get() + calls);
        if self.calls.get() > 1 << 14 {
            self.look_at_clock();
        }
    }

    #[cold]
    fn look_at_clock(&self) {
        self.calls.set(0);
        if cfg!(panic = "unwind")
            && let Err(stop) = self.watch.check()
        {
            // Unlike a panic, this does not run the hook that prints.
            resume_unwind(Box::new(stop));
        }
    }
}

impl ExactCover for Problem<'_> {
    type Possibility = usize;
    type Constraint = usize;

    fn satisfies(&self, &row: &usize, column: &usize) -> bool {
        // Set-up asks this for every row and column, so it is the hot spot of a small problem.
        if *column == 0 {
            self.watch_clock(self.columns.len());
        }
        self.sieves[row] >> (column % 64) & 1 != 0 && self.columns_of_rows[row].contains(column)
    }

    fn is_optional(&self, &column: &usize) -> bool {
        self.watch_clock(1);
        !self.matrix.is_primary(column)
    }

    fn possibilities(&self) -> &[usize] {
        &self.rows
    }

    fn constraints(&self) -> &[usize] {
        &self.columns
    }
}

type Dancer<'a> = dancing_links::Solver<'a, Problem<'a>>;

self_cell::self_cell!(
    struct Dance<'a> {
        owner: Problem<'a>,
        #[not_covariant]
        dependent: Dancer,
    }
);

enum Stage<'a> {
    /// Singles filled the board. `dancing-links` would find no cover of a matrix with no columns.
    Full,
    Open(&'a Model, Vec<ValueSet>),
    Dancing(Dance<'a>),
    Ended,
}

struct CoverSearch<'a> {
    stage: Stage<'a>,
    values: Vec<Value>,
    watch: Watch<'a>,
}

impl CoverSearch<'_> {
    fn next_solution(&mut self) -> Result<bool, Stop> {
        let mut dance = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Full => return Ok(true),
            Stage::Ended => return Ok(false),
            Stage::Open(model, candidates) => {
                let matrix = Matrix::of_open_cells(model.graph().cliques(), &candidates, &self.watch)?;
                Dance::new(Problem::new(matrix.without_needless_columns(), &self.watch), |problem| problem.solver())
            }
            Stage::Dancing(dance) => dance,
        };
        let found = dance.with_dependent_mut(|problem, dancer| {
            let rows = dancer.next_solution()?.into_iter().map(|&row| problem.matrix.rows()[row]);
            rows.for_each(|row| self.values[row.cell()] = row.value());
            Some(())
        });
        self.stage = Stage::Dancing(dance);
        Ok(found.is_some())
    }
}

impl Search for CoverSearch<'_> {
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop> {
        let walk = AssertUnwindSafe(|| {
            while *solutions > 0 && self.next_solution()? {
                *solutions -= 1;
                if *solutions > 0 {
                    self.watch.check()?;
                }
            }
            Ok(())
        });
        catch_unwind(walk).unwrap_or_else(|payload| Err(*payload.downcast().unwrap_or_else(|bug| resume_unwind(bug))))
    }

    fn solution(&self) -> Solution {
        Solution::new(self.values.clone())
    }

    fn effort(&self) -> Effort {
        Effort::new(EngineKind::Cover, None)
    }
}
