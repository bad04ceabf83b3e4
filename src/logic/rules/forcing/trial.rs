//! Follows an assumption through naked and hidden singles, remembering why each candidate went, so that a
//! contradiction can be traced back to just the events that it needs.

use crate::logic::Position;
use crate::model::{Candidate, Cell, Lists, Value, ValueSet};

/// Why a value is placed, or a candidate goes.
#[derive(Clone)]
pub(super) enum Event {
    Assumed(Candidate),
    Naked(Candidate),
    Hidden(Candidate, usize),
    /// A candidate goes, because assuming it fails.
    Refuted(Refutation),
}

#[derive(Clone, Copy)]
pub(super) enum Contradiction {
    EmptyCell(Cell),
    Homeless(Value, usize),
}

#[derive(Clone)]
pub(super) struct Refutation {
    pub assumption: Candidate,
    /// Only those that the contradiction needs, after the assumption.
    pub events: Vec<Event>,
    pub contradiction: Contradiction,
    /// The earlier events that it relies on.
    premises: Vec<usize>,
    /// Events at all depths.
    pub size: usize,
    /// 1 if no assumption is nested in it.
    pub depth: usize,
}

pub(super) struct Trial<'a> {
    position: &'a Position,
    /// Of the cells that are open in the position and not yet placed here.
    pub candidates: Vec<ValueSet>,
    placed: Vec<Value>,
    /// The open cells that each cell sees.
    neighbours: Lists,
    /// The tight houses of each cell.
    houses_of: Lists,
    /// The open cells of each house.
    houses: Lists,
    events: Vec<Event>,
    /// Each cell that lost candidates, with what it had before.
    undo: Vec<(Cell, ValueSet)>,
    /// For each open candidate that is gone, the event that took it.
    taken_by: Vec<usize>,
    first_of_cell: Vec<usize>,
}

/// A point to come back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    events: usize,
    undo: usize,
}

impl<'a> Trial<'a> {
    pub fn new(position: &'a Position) -> Self {
        let cells = position.open.len();
        let (mut neighbours, mut houses, mut first_of_cell, mut count) =
            (Lists::default(), Lists::default(), Vec::new(), 0);
        for (cell, values) in position.open.iter().enumerate() {
            neighbours.push(
                position.model().seen_by(cell).iter().copied().filter(|&other| position.open[other].meets(*values)),
            );
            first_of_cell.push(count);
            count += values.len();
        }
        for house in 0..position.sight.houses {
            let tight = position.is_tight(house);
            houses.push(position.open_in(house).filter(|_| tight));
        }
        let (candidates, placed, houses_of) = (position.open.clone(), vec![0; cells], houses.transposed(cells));
        Self {
            position,
            candidates,
            placed,
            neighbours,
            houses_of,
            houses,
            events: Vec::new(),
            undo: Vec::new(),
            taken_by: vec![0; count],
            first_of_cell,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { events: self.events.len(), undo: self.undo.len() }
    }

    /// How many cells have lost candidates since `mark`, with repeats.
    pub fn progress_since(&self, mark: Mark) -> usize {
        self.undo.len() - mark.undo
    }

    pub fn back_to(&mut self, mark: Mark) {
        self.events.truncate(mark.events);
        for (cell, before) in self.undo.drain(mark.undo..).rev() {
            (self.candidates[cell], self.placed[cell]) = (before, 0);
        }
    }

    /// Records an event, and then all singles that follow, nearest first.
    pub fn follow(&mut self, event: Event) -> Result<(), Contradiction> {
        let mut next = self.undo.len();
        self.record(event)?;
        // Each entry of `undo` is a change whose effects have to be looked at. What the cell has lost by now may be
        // more than that change took, which does no harm.
        while let Some(&(cell, before)) = self.undo.get(next) {
            next += 1;
            if let Some(value) = self.candidates[cell].single() {
                self.record(Event::Naked(Candidate::new(cell, value)))?;
            }
            let lost = before - self.candidates[cell] - ValueSet::only(self.placed[cell]);
            for i in 0..self.houses_of[cell].len() {
                self.hidden_singles(self.houses_of[cell][i], lost)?;
            }
        }
        Ok(())
    }

    fn hidden_singles(&mut self, house: usize, values: ValueSet) -> Result<(), Contradiction> {
        let (mut once, mut twice) = (ValueSet::EMPTY, ValueSet::EMPTY);
        for &cell in &self.houses[house] {
            twice |= once & self.candidates[cell] | ValueSet::only(self.placed[cell]);
            once |= self.candidates[cell];
        }
        for value in (values - twice).iter() {
            let place = self.houses[house].iter().find(|&&cell| self.candidates[cell].contains(value));
            let &cell = place.ok_or(Contradiction::Homeless(value, house))?;
            self.record(Event::Hidden(Candidate::new(cell, value), house))?;
        }
        Ok(())
    }

    fn record(&mut self, event: Event) -> Result<(), Contradiction> {
        let (candidate, holds) = match &event {
            Event::Assumed(placed) | Event::Naked(placed) | Event::Hidden(placed, _) => (*placed, true),
            Event::Refuted(refutation) => (refutation.assumption, false),
        };
        self.events.push(event);
        let (cell, value) = (candidate.cell(), ValueSet::only(candidate.value()));
        if !holds {
            return self.take(cell, value);
        }
        let _ = self.take(cell, self.candidates[cell]);
        self.placed[cell] = candidate.value();
        for i in 0..self.neighbours[cell].len() {
            let other = self.neighbours[cell][i];
            if self.candidates[other].meets(value) {
                self.take(other, value)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&mut self, cell: Cell, values: ValueSet) -> Result<(), Contradiction> {
        self.undo.push((cell, self.candidates[cell]));
        self.candidates[cell] -= values;
        for value in values.iter() {
            self.taken_by[self.first_of_cell[cell] + self.position.open[cell].rank(value)] = self.events.len() - 1;
        }
        if self.candidates[cell].is_empty() { Err(Contradiction::EmptyCell(cell)) } else { Ok(()) }
    }

    /// Traces a contradiction back to the assumption that was made at `mark`.
    pub fn refutation(&self, mark: Mark, assumption: Candidate, contradiction: Contradiction) -> Refutation {
        let mut needed = vec![false; self.events.len()];
        let position = self.position;
        let need = |needed: &mut [bool], cell: Cell, value: Value| {
            needed[self.taken_by[self.first_of_cell[cell] + position.open[cell].rank(value)]] = true;
        };
        let cell_lost = |needed: &mut [bool], cell: Cell, but: Value| {
            position.open[cell].iter().filter(|&value| value != but).for_each(|value| need(needed, cell, value));
        };
        let house_lost = |needed: &mut [bool], house: usize, value: Value, but: Option<Cell>| {
            position
                .holders(value, &self.houses[house])
                .filter(|&cell| Some(cell) != but)
                .for_each(|cell| need(needed, cell, value));
        };
        match contradiction {
            Contradiction::EmptyCell(cell) => cell_lost(&mut needed, cell, 0),
            Contradiction::Homeless(value, house) => house_lost(&mut needed, house, value, None),
        }
        let (mut events, mut size, mut depth) = (Vec::new(), 1, 1);
        for at in (mark.events + 1..self.events.len()).rev() {
            match &self.events[at] {
                _ if !needed[at] => continue,
                Event::Assumed(_) => {}
                Event::Naked(placed) => cell_lost(&mut needed, placed.cell(), placed.value()),
                Event::Hidden(placed, house) => house_lost(&mut needed, *house, placed.value(), Some(placed.cell())),
                Event::Refuted(inner) => {
                    inner.premises.iter().for_each(|&premise| needed[premise] = true);
                    (size, depth) = (size + inner.size, depth.max(inner.depth + 1));
                }
            }
            size += 1;
            events.push(self.events[at].clone());
        }
        events.reverse();
        let premises = (0..mark.events).filter(|&at| needed[at]).collect();
        Refutation { assumption, events, contradiction, premises, size, depth }
    }
}
