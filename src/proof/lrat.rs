//! Replays an LRAT proof (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017), without its RAT steps.
//!
//! A line `ID LITERALS 0 HINTS 0` adds a clause. With all its literals taken as false, each hint in turn must force a
//! literal, until one is false altogether. A line `ID d IDS 0` forgets clauses.

use std::collections::HashMap;

use crate::model::Lists;

pub(super) struct Checker {
    /// Numbered from 1.
    formula: Lists<i32>,
    lemmas: HashMap<u64, Vec<i32>>,
    /// For each literal, the last line on which it was false.
    false_on: Vec<[u64; 2]>,
    line: u64,
    is_refuted: bool,
}

impl Checker {
    pub fn new(variables: usize, formula: Lists<i32>) -> Self {
        Self { formula, lemmas: HashMap::new(), false_on: vec![[0; 2]; variables + 1], line: 0, is_refuted: false }
    }

    pub fn is_refuted(&self) -> bool {
        self.is_refuted
    }

    pub fn take(&mut self, line: &str) -> Result<(), String> {
        let malformed = || "this is not a step of a proof".to_owned();
        let mut words = line.split_whitespace().peekable();
        let id: u64 = words.next().and_then(|word| word.parse().ok()).ok_or_else(malformed)?;
        let forgets = words.next_if_eq(&"d").is_some();
        let numbers: Vec<i64> = words.map(str::parse).collect::<Result<_, _>>().map_err(|_| malformed())?;
        match numbers.split(|&number| number == 0).collect::<Vec<_>>()[..] {
            // Keeping a clause of the formula is sound, and costs nothing.
            [ids, []] if forgets => ids.iter().for_each(|&id| _ = self.lemmas.remove(&(id as u64))),
            [literals, hints, []] if !forgets && id > self.formula.len() as u64 => {
                let known = |&literal: &i64| {
                    i32::try_from(literal).ok().filter(|_| literal.unsigned_abs() < self.false_on.len() as u64)
                };
                let clause: Vec<i32> =
                    literals.iter().map(known).collect::<Option<_>>().ok_or("this step has an unknown variable")?;
                self.derive(&clause, hints).ok_or("this step does not follow from its hints")?;
                self.is_refuted |= clause.is_empty();
                self.lemmas.insert(id, clause);
            }
            _ => return Err(malformed()),
        }
        Ok(())
    }

    fn derive(&mut self, clause: &[i32], hints: &[i64]) -> Option<()> {
        self.line += 1;
        let place = |literal: i32| (literal.unsigned_abs() as usize, usize::from(literal < 0));
        clause
            .iter()
            .map(|&literal| place(literal))
            .for_each(|(variable, sign)| self.false_on[variable][sign] = self.line);
        for &hint in hints {
            let hinted = match usize::try_from(hint).ok()?.checked_sub(1)? {
                at if at < self.formula.len() => &self.formula[at],
                _ => self.lemmas.get(&(hint as u64))?,
            };
            let mut open = hinted
                .iter()
                .map(|&literal| place(literal))
                .filter(|&(variable, sign)| self.false_on[variable][sign] != self.line);
            let Some((variable, sign)) = open.next() else { return Some(()) };
            if open.any(|other| other != (variable, sign)) {
                return None;
            }
            self.false_on[variable][1 - sign] = self.line;
        }
        None
    }
}
