//! Compiles a model to conjunctive normal form, by way of its exact-cover matrix.
//!
//! A primary column gives one long clause. Any two rows that share a column give one clause against holding both.

use super::Matrix;
use crate::model::{Candidate, Lists, Model};

/// A formula with exactly one model for each solution of a sugu.
///
/// Literals are as in DIMACS: variables count from 1, and a negative literal denies its variable.
///
/// ```
/// use sugu::engine::Cnf;
/// use sugu::model::Candidate;
///
/// let puzzle = sugu::format::parse(r#"{"kind": "latin", "clues": [[1, 0], [0, 0]]}"#)?;
/// let cnf = Cnf::compile(puzzle.model());
/// let clue = cnf.variable(Candidate::new(0, 1)).unwrap();
/// assert!(cnf.clauses().any(|clause| clause == [clue]));
/// assert_eq!(cnf.candidate(clue), Some(Candidate::new(0, 1)));
/// # Ok::<(), sugu::format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cnf {
    /// Ascending: variable `n` is at `n - 1`.
    candidates: Vec<Candidate>,
    clauses: Lists<i32>,
}

impl Cnf {
    /// The formula of a model, with a variable for every value that a cell is allowed, and its clues as unit clauses.
    pub fn compile(model: &Model) -> Self {
        let allowed: Vec<_> = model.cells().map(|cell| model.allowed(cell)).collect();
        let matrix = Matrix::of_all_cells(model, &allowed);
        let mut clauses = Lists::default();
        for (cell, clue) in model.cells().filter_map(|cell| Some((cell, model.clue(cell)?))) {
            clauses.push(matrix.row(Candidate::new(cell, clue)).map(literal));
        }
        let Ok(()) = encode(&matrix, |clause| {
            clauses.push(clause.iter().copied());
            Ok::<(), std::convert::Infallible>(())
        });
        Self { candidates: matrix.rows().to_vec(), clauses }
    }

    /// The number of variables.
    pub fn variable_count(&self) -> usize {
        self.candidates.len()
    }

    /// The clauses.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = &[i32]> {
        self.clauses.iter()
    }

    /// The cell and value that a variable stands for.
    pub fn candidate(&self, variable: i32) -> Option<Candidate> {
        self.candidates.get(usize::try_from(variable).ok()?.checked_sub(1)?).copied()
    }

    /// The variable of a candidate, if the cell is allowed that value.
    pub fn variable(&self, candidate: Candidate) -> Option<i32> {
        self.candidates.binary_search(&candidate).ok().map(literal)
    }
}

/// The literal that says that a row is in the solution.
pub(super) fn literal(row: usize) -> i32 {
    row as i32 + 1
}

/// Hands each clause of a matrix to `add`, until that fails.
pub(super) fn encode<E>(matrix: &Matrix, mut add: impl FnMut(&[i32]) -> Result<(), E>) -> Result<(), E> {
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
