//! The model as CNF, solved by `varisat`. Each solution is forbidden by a clause before the next is sought.
//!
//! `varisat` has no interrupt, but it gives up when its proof cannot be written. So a search that may have to stop
//! writes its proof to a [`Hook`], which throws the bytes away and fails when told to. The solver cannot be used
//! after that.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use varisat::{ExtendFormula, Lit, ProofFormat};

use super::lookahead::Choice;
use super::native::Remainder;
use super::presolve::presolve_with_pointing;
use super::search::{Effort, Engine, Search};
use super::watch::Watch;
use super::{EngineKind, Matrix};
use crate::limits::Stop;
use crate::model::{Candidate, Model, Solution, Value, ValueSet};

#[derive(Debug)]
pub(super) struct Sat;

impl Engine for Sat {
    fn search<'a>(&'a mut self, model: &'a Model, watch: Watch<'a>) -> Box<dyn Search + 'a> {
        watch.start_learning();
        Box::new(SatSearch { model, watch: Rc::new(watch), formula: None })
    }
}

struct SatSearch<'a> {
    model: &'a Model,
    watch: Rc<Watch<'a>>,
    formula: Option<Formula<'a>>,
}

impl Search for SatSearch<'_> {
    fn advance(&mut self, solutions: &mut u64) -> Result<(), Stop> {
        let (watch, shared) = (&*self.watch, self.watch.clone());
        let formula = match &mut self.formula {
            Some(formula) => formula,
            unbuilt => unbuilt.insert(Formula::new(
                self.model,
                watch,
                watch.can_stop().then_some(move || shared.check().is_ok()),
            )?),
        };
        while *solutions > 0 {
            watch.check()?;
            match formula.next_solution() {
                Some(true) => *solutions -= 1,
                Some(false) => break,
                None => return watch.check().and(Err(Stop::Interrupt)),
            }
        }
        Ok(())
    }

    fn solution(&self) -> Solution {
        Solution::new(self.formula.as_ref().map(|formula| formula.values.clone()).unwrap_or_default())
    }

    fn effort(&self) -> Effort {
        Effort::new(EngineKind::Sat, None)
    }
}

/// A model loaded into `varisat`.
pub(super) struct Formula<'a> {
    /// None if no solution is left.
    solver: Option<varisat::Solver<'a>>,
    matrix: Matrix,
    candidates: Vec<ValueSet>,
    solving: Rc<Cell<bool>>,
    /// The last solution.
    pub values: Vec<Value>,
    /// Whether that solution has yet to be forbidden.
    fresh: bool,
}

impl<'a> Formula<'a> {
    /// While solving, `go_on` is asked about once a millisecond.
    pub fn new(model: &Model, watch: &Watch, go_on: Option<impl FnMut() -> bool + 'a>) -> Result<Self, Stop> {
        let presolved = presolve_with_pointing(model);
        let possible = presolved.is_some();
        let candidates = presolved.unwrap_or_default();
        let any_open = candidates.iter().any(|values| values.single().is_none());
        let no_cliques = Default::default();
        let matrix =
            Matrix::of_open_cells(if any_open { model.graph().cliques() } else { &no_cliques }, &candidates, watch)?;
        let solving = Rc::new(Cell::new(false));

        let mut solver = varisat::Solver::new();
        if let Some(go_on) = go_on.filter(|_| any_open) {
            solver.write_proof(Hook { go_on, solving: solving.clone() }, ProofFormat::Varisat);
        }
        let (mut lits, mut clauses) = (Vec::new(), 0u32);
        encode(&matrix, |clause| {
            lits.clear();
            lits.extend(clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)));
            solver.add_clause(&lits);
            clauses += 1;
            if clauses % 4096 == 0 { watch.check() } else { Ok(()) }
        })?;
        let values = candidates.iter().map(|values| values.single().unwrap_or(0)).collect();
        Ok(Self { solver: possible.then_some(solver), matrix, candidates, solving, values, fresh: false })
    }

    /// Forbids the solutions that hold all of `candidates`.
    pub fn forbid(&mut self, candidates: impl IntoIterator<Item = Candidate>) {
        let Some(solver) = &mut self.solver else { return };
        let mut clause = Vec::new();
        for candidate in candidates {
            if !self.candidates[candidate.cell()].contains(candidate.value()) {
                return;
            }
            clause.extend(self.matrix.row(candidate).map(|row| Lit::from_dimacs(-literal(row) as isize)));
        }
        solver.add_clause(&clause);
    }

    /// Leaves only the solutions that the native engine has yet to find.
    pub fn keep_to(&mut self, remainder: Remainder) {
        let cubes = match remainder {
            Remainder::Except(explored) => return explored.into_iter().for_each(|candidates| self.forbid(candidates)),
            Remainder::Within(cubes) => cubes,
        };
        let Some(solver) = &mut self.solver else { return };
        let mut choices = Vec::new();
        for cube in cubes.iter().filter(|cube| cube.iter().zip(&self.candidates).all(|(a, &b)| a.meets(b))) {
            let chosen = solver.new_lit();
            for (row, candidate) in self.matrix.rows().iter().enumerate() {
                if !cube[candidate.cell()].contains(candidate.value()) {
                    solver.add_clause(&[!chosen, Lit::from_index(row, false)]);
                }
            }
            choices.push(chosen);
        }
        solver.add_clause(&choices);
    }

    pub fn matrix(&self) -> &Matrix {
        &self.matrix
    }

    /// Keeps to a cube from now on, in the place of any before it.
    pub fn assume(&mut self, cube: &[Choice]) {
        let lits: Vec<Lit> = cube.iter().map(|&(row, is_taken)| Lit::from_index(row, is_taken)).collect();
        self.solver.iter_mut().for_each(|solver| solver.assume(&lits));
    }

    /// Once no solution is left in a cube: whether none is left outside it either.
    pub fn is_exhausted(&self) -> bool {
        self.solver.as_ref().is_none_or(|solver| solver.failed_core().is_some_and(<[Lit]>::is_empty))
    }

    pub fn forbid_solution(&mut self, values: &[Value]) {
        self.forbid(values.iter().enumerate().map(|(cell, &value)| Candidate::new(cell, value)));
    }

    /// Whether there is another solution. None if `go_on` said no, and then the formula must be dropped.
    pub fn next_solution(&mut self) -> Option<bool> {
        if std::mem::take(&mut self.fresh) {
            self.forbid_solution(&self.values.clone());
        }
        let Some(solver) = &mut self.solver else { return Some(false) };
        self.solving.set(true);
        let outcome = solver.solve();
        let undisturbed = self.solving.replace(false);
        self.fresh = outcome.ok().filter(|_| undisturbed)?;
        for lit in solver.model().into_iter().flatten().filter(|lit| lit.is_positive()) {
            if let Some(row) = self.matrix.rows().get(lit.index()) {
                self.values[row.cell()] = row.value();
            }
        }
        Some(self.fresh)
    }
}

struct Hook<F> {
    go_on: F,
    /// A failure at any other time would only surface later, as a panic.
    solving: Rc<Cell<bool>>,
}

impl<F: FnMut() -> bool> io::Write for Hook<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.solving.get() && !(self.go_on)() {
            self.solving.set(false);
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The literal that says that a row is in the solution.
fn literal(row: usize) -> i32 {
    row as i32 + 1
}

/// Hands each clause of a matrix to `add`, until that fails: one for each primary column, and one against any two rows
/// that share a column.
fn encode<E>(matrix: &Matrix, mut add: impl FnMut(&[i32]) -> Result<(), E>) -> Result<(), E> {
    let mut clause = Vec::new();
    for column in matrix.columns().filter(|column| column.is_primary()) {
        clause.clear();
        clause.extend(column.rows().iter().copied().map(literal));
        add(&clause)?;
    }
    let mut excluded_by = vec![usize::MAX; matrix.rows().len()];
    for (row, columns) in matrix.columns_of_rows().iter().enumerate() {
        for &other in columns.iter().flat_map(|&column| matrix.column(column).rows()) {
            if other > row && std::mem::replace(&mut excluded_by[other], row) != row {
                add(&[-literal(row), -literal(other)])?;
            }
        }
    }
    Ok(())
}
