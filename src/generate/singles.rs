//! Naked and hidden singles without words, and a random search built on them.
//!
//! The engines are free to find any solution first, and which one may depend on the processor. What a seed makes must
//! not, so the generator chooses values here, and asks engines only questions that have one answer.

use crate::limits::{Limits, Stop};
use crate::model::{Cell, Model, Value, ValueSet};
use crate::random::Random;

pub(super) struct Singles<'a> {
    model: &'a Model,
    /// The values of each group that is a tuple, and none for the others.
    tuples: Vec<ValueSet>,
    /// Cells whose one value has yet to leave the cells that they see.
    placed: Vec<Cell>,
    /// Tuples in which a candidate has gone, each listed once.
    changed: Vec<usize>,
    is_changed: Vec<bool>,
}

impl<'a> Singles<'a> {
    /// Only the model's graph and what it allows matter, not its clues.
    pub fn new(model: &'a Model) -> Self {
        let values = |group: &[Cell]| {
            Some(group.iter().map(|&cell| model.allowed(cell)).collect::<ValueSet>())
                .filter(|values| values.len() == group.len())
        };
        let tuples: Vec<ValueSet> =
            model.graph().groups().iter().map(|group| values(group).unwrap_or_default()).collect();
        Self { model, is_changed: vec![false; tuples.len()], tuples, placed: Vec::new(), changed: Vec::new() }
    }

    /// The candidates that singles leave, unless they meet a contradiction.
    pub fn candidates(&mut self, clues: &[Value]) -> Option<Vec<ValueSet>> {
        let model = self.model;
        let mut candidates: Vec<ValueSet> = model.cells().map(|cell| model.allowed(cell)).collect();
        let neighbours = model.graph().neighbours();
        let given = || {
            clues.iter().enumerate().filter(|(_, clue)| **clue != 0).map(|(cell, &clue)| (cell, ValueSet::only(clue)))
        };
        for (cell, clue) in given() {
            candidates[cell] &= clue;
            neighbours[cell].iter().for_each(|&other| candidates[other] -= clue);
        }
        if candidates.contains(&ValueSet::EMPTY) {
            return None;
        }
        self.placed.extend(model.cells().filter(|&cell| clues[cell] == 0 && candidates[cell].single().is_some()));
        self.changed.extend(0..self.tuples.len());
        self.is_changed.fill(true);
        self.settle(&mut candidates).then_some(candidates)
    }

    #[inline]
    fn narrow(&mut self, candidates: &mut [ValueSet], cell: Cell, left: ValueSet) -> Option<()> {
        candidates[cell] = left;
        self.placed.extend(left.single().map(|_| cell));
        for &group in &self.model.graph().groups_of()[cell] {
            self.changed.extend((!std::mem::replace(&mut self.is_changed[group], true)).then_some(group));
        }
        (!left.is_empty()).then_some(())
    }

    fn settle(&mut self, candidates: &mut [ValueSet]) -> bool {
        let is_sound = self.propagate(candidates).is_some();
        self.placed.clear();
        self.changed.drain(..).for_each(|group| self.is_changed[group] = false);
        is_sound
    }

    fn propagate(&mut self, candidates: &mut [ValueSet]) -> Option<()> {
        let graph = self.model.graph();
        loop {
            while let Some(cell) = self.placed.pop() {
                let value = candidates[cell];
                for &other in &graph.neighbours()[cell] {
                    if candidates[other].meets(value) {
                        self.narrow(candidates, other, candidates[other] - value)?;
                    }
                }
            }
            let Some(group) = self.changed.pop() else { return Some(()) };
            self.is_changed[group] = false;
            let (cells, mut once, mut twice) = (&graph.groups()[group], ValueSet::EMPTY, ValueSet::EMPTY);
            cells.iter().for_each(|&cell| (once, twice) = (once | candidates[cell], twice | once & candidates[cell]));
            (self.tuples[group] - once).is_empty().then_some(())?;
            for &cell in cells {
                let hidden = candidates[cell] & (self.tuples[group] - twice);
                if !hidden.is_empty() && hidden != candidates[cell] {
                    self.narrow(candidates, cell, ValueSet::only(hidden.single()?))?;
                }
            }
        }
    }

    /// A random solution that agrees with `clues`, if one is found before `patience` guesses have failed.
    pub fn complete(
        &mut self,
        clues: &[Value],
        mut patience: usize,
        random: &mut Random,
        limits: &Limits,
    ) -> Result<Option<Vec<Value>>, Stop> {
        // Guesses further back than this are never undone, which bounds the memory.
        const DEPTH: usize = 48;
        let Some(mut candidates) = self.candidates(clues) else { return Ok(None) };
        let mut guesses = std::collections::VecDeque::new();
        for step in 1u64.. {
            if step.is_multiple_of(64) {
                limits.check()?;
            }
            let start = random.below(candidates.len());
            let open = (start..candidates.len()).chain(0..start).filter(|&cell| candidates[cell].len() > 1);
            let Some(cell) = open.min_by_key(|&cell| candidates[cell].len()) else { break };
            let value: ValueSet =
                candidates[cell].iter().nth(random.below(candidates[cell].len())).into_iter().collect();
            guesses.drain(..guesses.len().saturating_sub(DEPTH));
            guesses.push_back((candidates.clone(), cell, candidates[cell] - value));
            let (mut cell, mut values) = (cell, value);
            while !(self.narrow(&mut candidates, cell, values).is_some() & self.settle(&mut candidates)) {
                let Some(last) = guesses.pop_back().filter(|_| patience > 0) else { return Ok(None) };
                ((candidates, cell, values), patience) = (last, patience - 1);
            }
        }
        Ok(Some(values(&candidates)))
    }
}

/// The value of each cell that has one candidate, and 0 for the others.
pub(super) fn values(candidates: &[ValueSet]) -> Vec<Value> {
    candidates.iter().map(|values| values.single().unwrap_or(0)).collect()
}
