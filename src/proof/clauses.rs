//! Reads a formula, and checks that each clause holds in every solution of the puzzle but the stated one.
//!
//! Comments say what the variables mean and which tuple a clause speaks of. A false comment can only get a true formula
//! rejected, since each clause is checked under the meaning that they give it.

use std::collections::{HashMap, HashSet};

use crate::model::{Candidate, Cell, Lists, Model, Value, ValueSet};

pub(super) struct Auditor<'a> {
    model: &'a Model,
    solution: Option<&'a [Value]>,
    cells: HashMap<String, Cell>,
    variables: Vec<Candidate>,
    /// The clique that was named last.
    clique: Vec<Cell>,
    announced: Option<usize>,
    clauses: Lists<i32>,
}

impl<'a> Auditor<'a> {
    /// `solution` must obey the rules.
    pub fn new(model: &'a Model, solution: Option<&'a [Value]>) -> Self {
        let cells = model.cells().map(|cell| (model.cell_name(cell), cell)).collect();
        Self {
            model,
            solution,
            cells,
            variables: Vec::new(),
            clique: Vec::new(),
            announced: None,
            clauses: Lists::default(),
        }
    }

    pub fn take(&mut self, line: &str) -> Result<(), String> {
        if let Some(rest) = line.strip_prefix("c var ") {
            self.variables
                .push(self.variable(rest).ok_or("this is not the next variable, a value and a cell of the puzzle")?);
        } else if let Some(rest) = line.strip_prefix("c tuple ") {
            self.clique = self.clique(rest).ok_or("these are not cells that all see each other")?;
        } else if let Some(rest) = line.strip_prefix("p cnf ") {
            let counts = rest.split_once(' ').filter(|(variables, _)| variables.parse() == Ok(self.variables.len()));
            self.announced = Some(
                counts.and_then(|(_, clauses)| clauses.parse().ok()).ok_or("the header does not fit the variables")?,
            );
        } else if !line.starts_with('c') && !line.is_empty() {
            let literals: Vec<i32> =
                line.split_whitespace().map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
            let clause = literals.strip_suffix(&[0]).ok_or("this is not a clause")?;
            let meanings = |sign: i32| -> Option<Vec<Candidate>> {
                let signed = clause.iter().filter(|&&literal| literal.signum() != -sign);
                signed
                    .map(|literal| self.variables.get((literal.unsigned_abs() as usize).checked_sub(1)?).copied())
                    .collect()
            };
            let (held, denied) = meanings(1).zip(meanings(-1)).ok_or("this clause has a variable with no meaning")?;
            if !self.follows(&held, &denied) {
                return Err("this clause does not follow from the puzzle".into());
            }
            self.clauses.push(clause.iter().copied());
        }
        Ok(())
    }

    /// The number of variables, and the clauses.
    pub fn finish(self) -> Result<(usize, Lists<i32>), String> {
        match self.announced {
            Some(count) if count == self.clauses.len() => Ok((self.variables.len(), self.clauses)),
            Some(count) => Err(format!("it has {} clauses, but its header says {count}", self.clauses.len())),
            None => Err("it is cut off before its header".into()),
        }
    }

    fn variable(&self, text: &str) -> Option<Candidate> {
        let (number, rest) = text.split_once(' ')?;
        let (value, name) = rest.split_once(' ')?;
        let cell = *self.cells.get(&serde_json::from_str::<String>(name).ok()?)?;
        (number.parse() == Ok(self.variables.len() + 1)).then_some(Candidate::new(cell, value.parse().ok()?))
    }

    fn clique(&self, text: &str) -> Option<Vec<Cell>> {
        let names: Vec<String> = serde_json::from_str(text).ok()?;
        let cells: Vec<Cell> = names.iter().map(|name| self.cells.get(name).copied()).collect::<Option<_>>()?;
        (0..cells.len()).all(|at| cells[..at].iter().all(|&other| self.model.sees(cells[at], other))).then_some(cells)
    }

    /// Whether every other solution holds one of `held`, or lacks one of `denied`.
    fn follows(&self, held: &[Candidate], denied: &[Candidate]) -> bool {
        let model = self.model;
        let clashes = match *denied {
            [only] => !model.candidates(only.cell()).contains(only.value()),
            [a, b] if a.cell() == b.cell() => a.value() != b.value(),
            [a, b] => a.value() == b.value() && model.sees(a.cell(), b.cell()),
            _ => false,
        };
        clashes
            || held
                .first()
                .is_some_and(|&first| self.fills_cell(first.cell(), held) || self.fills_tuple(first.value(), held))
            || self.forbids_solution(denied)
    }

    /// A cell holds one of its candidates. For a clue there is just one.
    fn fills_cell(&self, cell: Cell, held: &[Candidate]) -> bool {
        self.model.candidates(cell).iter().all(|value| held.contains(&Candidate::new(cell, value)))
    }

    /// A clique with no more values than cells holds each of them somewhere.
    fn fills_tuple(&self, value: Value, held: &[Candidate]) -> bool {
        let values: ValueSet = self.clique.iter().map(|&cell| self.model.allowed(cell)).collect();
        let mut places = self.clique.iter().filter(|&&cell| self.model.allowed(cell).contains(value));
        values.len() < self.clique.len()
            || values.len() == self.clique.len()
                && values.contains(value)
                && places.all(|&cell| held.contains(&Candidate::new(cell, value)))
    }

    /// Another solution differs from the stated one in a cell that has a choice.
    fn forbids_solution(&self, denied: &[Candidate]) -> bool {
        let denied: HashSet<&Candidate> = denied.iter().collect();
        let mut open = self.model.cells().filter(|&cell| self.model.candidates(cell).len() > 1);
        self.solution.is_some_and(|solution| open.all(|cell| denied.contains(&Candidate::new(cell, solution[cell]))))
    }
}
