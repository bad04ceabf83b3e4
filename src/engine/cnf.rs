//! Compiles a model to conjunctive normal form, plainly enough to be audited by eye. Nothing is propagated first.

use crate::model::{Candidate, Cell, Lists, Model, Solution, ValueSet, pairs_in};

/// The most clauses in a [`Cnf`]. A 64×64 sudoku has 32 million.
pub const MAX_CLAUSES: usize = 40_000_000;

/// A formula that would have more than [`MAX_CLAUSES`] clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the formula would have more clauses than the limit of {MAX_CLAUSES}")]
#[non_exhaustive]
pub struct TooManyClauses;

/// Why a run of clauses holds.
#[derive(Clone, Debug)]
pub(super) enum Reason {
    Clues,
    NotAllowed,
    SomeValue,
    OneValue,
    Seeing,
    Tuple(Vec<Cell>),
    Forbidden,
}

/// A formula with exactly one model for each solution of a sugu. No clause is empty.
///
/// Literals are as in DIMACS: variables count from 1, and a negative literal denies its variable.
///
/// ```
/// use sugu::engine::Cnf;
/// use sugu::model::Candidate;
///
/// let puzzle = sugu::format::parse(r#"{"kind": "latin", "clues": [[1, 0], [0, 0]]}"#)?;
/// let cnf = Cnf::compile(puzzle.model())?;
/// let clue = cnf.variable(Candidate::new(0, 1)).unwrap();
/// assert!(cnf.clauses().any(|clause| clause == [clue]));
/// assert_eq!(cnf.candidate(clue), Some(Candidate::new(0, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cnf {
    pub(super) model: Model,
    /// Ascending: variable `n` is at `n - 1`.
    pub(super) candidates: Vec<Candidate>,
    clauses: Lists<i32>,
    /// Each with the number of its first clause.
    pub(super) reasons: Vec<(usize, Reason)>,
}

impl Cnf {
    /// The formula of a model, with a variable for every value that a cell is allowed, and its clues as unit clauses.
    ///
    /// # Errors
    /// If it would be too large.
    pub fn compile(model: &Model) -> Result<Self, TooManyClauses> {
        Self::admit(model)?;
        let domains = domains(model);
        let (mut candidates, mut first) = (Vec::new(), Vec::new());
        for cell in model.cells() {
            first.push(candidates.len() as i32 + 1);
            candidates.extend(domains[cell].iter().map(|value| Candidate::new(cell, value)));
        }
        let variable = |cell: Cell, value| first[cell] + domains[cell].rank(value) as i32;
        let mut cnf = Self { model: model.clone(), candidates, clauses: Lists::default(), reasons: Vec::new() };

        cnf.begin(Reason::Clues);
        for cell in model.cells() {
            model.clue(cell).into_iter().for_each(|clue| cnf.clauses.push([variable(cell, clue)]));
        }
        cnf.begin(Reason::NotAllowed);
        for cell in model.cells() {
            (domains[cell] - model.allowed(cell)).iter().for_each(|value| cnf.clauses.push([-variable(cell, value)]));
        }
        cnf.begin(Reason::SomeValue);
        model.cells().for_each(|cell| cnf.clauses.push(domains[cell].iter().map(|value| variable(cell, value))));
        cnf.begin(Reason::OneValue);
        for cell in model.cells() {
            let end = first[cell] + domains[cell].len() as i32;
            (first[cell]..end).for_each(|a| (a + 1..end).for_each(|b| cnf.clauses.push([-a, -b])));
        }
        cnf.begin(Reason::Seeing);
        for (a, b) in pairs(model) {
            (domains[a] & domains[b])
                .iter()
                .for_each(|value| cnf.clauses.push([-variable(a, value), -variable(b, value)]));
        }
        for (cells, values) in model.graph().cliques().iter().filter_map(|clique| tuple_in(clique, &domains)) {
            cnf.begin(Reason::Tuple(cells.to_vec()));
            for value in values.iter() {
                let places = cells.iter().filter(|&&cell| domains[cell].contains(value));
                cnf.clauses.push(places.map(|&cell| variable(cell, value)));
            }
        }
        Ok(cnf)
    }

    /// Whether the formula would be within the limit, at a small part of the cost of compiling it.
    pub(crate) fn admit(model: &Model) -> Result<(), TooManyClauses> {
        let domains = domains(model);
        let within_cells: usize = domains.iter().map(|values| pairs_in(values.len())).sum();
        let between_cells: usize = pairs(model).map(|(a, b)| (domains[a] & domains[b]).len()).sum();
        if within_cells + between_cells > MAX_CLAUSES { Err(TooManyClauses) } else { Ok(()) }
    }

    fn begin(&mut self, reason: Reason) {
        self.reasons.pop_if(|(first, _)| *first == self.clauses.len());
        self.reasons.push((self.clauses.len(), reason));
    }

    /// Adds the clause that some cell differs from `solution`.
    pub(crate) fn forbid(&mut self, solution: &Solution) {
        let candidates = solution.values().iter().enumerate().map(|(cell, &value)| Candidate::new(cell, value));
        let clause: Vec<i32> = candidates.filter_map(|candidate| Some(-self.variable(candidate)?)).collect();
        self.begin(Reason::Forbidden);
        self.clauses.push(clause);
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

    /// The variable of a candidate, if it has one.
    pub fn variable(&self, candidate: Candidate) -> Option<i32> {
        self.candidates.binary_search(&candidate).ok().map(|at| at as i32 + 1)
    }
}

/// The values that get a variable. So do a clue that is not allowed and a cell without values, and are then denied.
fn domains(model: &Model) -> Vec<ValueSet> {
    let domain = |cell| Some(model.allowed(cell) | ValueSet::only(model.clues()[cell])).filter(|set| !set.is_empty());
    model.cells().map(|cell| domain(cell).unwrap_or(ValueSet::only(1))).collect()
}

fn pairs(model: &Model) -> impl Iterator<Item = (Cell, Cell)> {
    model.cells().flat_map(|a| model.seen_by(a).iter().filter(move |&&b| a < b).map(move |&b| (a, b)))
}

/// The clique with its values, if it is a tuple. Of one with too few values, a part that is a tuple and leaves none of
/// them to a further cell, which spares a solver the pigeonhole principle.
fn tuple_in<'a>(mut cells: &'a [Cell], domains: &[ValueSet]) -> Option<(&'a [Cell], ValueSet)> {
    loop {
        let values: ValueSet = cells.iter().map(|&cell| domains[cell]).collect();
        if values.len() >= cells.len() {
            return (values.len() == cells.len() && cells.len() > 1).then_some((cells, values));
        }
        cells = &cells[..values.len()];
    }
}
