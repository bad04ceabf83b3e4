//! Open cells that can be filled without regard to the others.

use crate::model::{Cell, Lists, Model, ValueSet};

/// Its cells are numbered from 0, in the order of the model.
#[derive(Default)]
pub(super) struct Component {
    pub cells: Vec<Cell>,
    pub candidates: Vec<ValueSet>,
    /// Only cells with a candidate in common count as neighbours.
    pub neighbours: Lists,
    pub cliques: Lists,
}

/// `candidates` must have lost the value of every cell that has only one.
pub(super) fn components(model: &Model, candidates: &[ValueSet]) -> Vec<Component> {
    let linked = |cell: Cell| {
        model.seen_by(cell).iter().copied().filter(move |&other| candidates[other].meets(candidates[cell]))
    };
    // Each open cell's component, and its number there.
    let mut homes: Vec<Option<(usize, usize)>> = vec![None; model.cell_count()];
    let mut components = Vec::new();
    for first in model.cells().filter(|&cell| candidates[cell].len() > 1) {
        if homes[first].is_some() {
            continue;
        }
        homes[first] = Some((components.len(), 0));
        let (mut cells, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            cells.push(cell);
            waiting.extend(linked(cell).filter(|&other| homes[other].replace((components.len(), 0)).is_none()));
        }
        cells.sort_unstable();
        cells.iter().enumerate().for_each(|(number, &cell)| homes[cell] = Some((components.len(), number)));
        let mut neighbours = Lists::default();
        cells.iter().for_each(|&cell| neighbours.push(linked(cell).filter_map(|other| Some(homes[other]?.1))));
        let candidates = cells.iter().map(|&cell| candidates[cell]).collect();
        components.push(Component { cells, candidates, neighbours, cliques: Lists::default() });
    }
    for clique in model.graph().main_cliques().iter() {
        let mut open: Vec<_> = clique.iter().filter_map(|&cell| homes[cell]).collect();
        open.sort_unstable();
        for part in open.chunk_by(|a, b| a.0 == b.0).filter(|part| part.len() > 2) {
            components[part[0].0].cliques.push(part.iter().map(|&(_, number)| number));
        }
    }
    components
}
