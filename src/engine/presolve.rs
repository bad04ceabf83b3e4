//! Places the singles before a model is compiled, which leaves the outside solvers a far smaller problem.
//!
//! This is deliberately plain, and shares nothing with the native engine, so that the engines can check each other.

use crate::model::{Cell, Model, ValueSet};

/// Each cell's candidates once no naked or hidden single is left, or nothing if that leads to a contradiction.
///
/// The value of a cell with one candidate is gone from every cell that it sees.
pub(super) fn presolve(model: &Model) -> Option<Vec<ValueSet>> {
    let graph = model.graph();
    let mut candidates = model.all_candidates();
    let mut placed: Vec<Cell> = model.cells().filter(|&cell| candidates[cell].len() <= 1).collect();
    loop {
        while let Some(cell) = placed.pop() {
            let value = ValueSet::only(candidates[cell].single()?);
            for &other in &graph.neighbours()[cell] {
                if !(candidates[other] & value).is_empty() {
                    candidates[other] -= value;
                    if candidates[other].is_empty() || candidates[other].single().is_some() {
                        placed.push(other);
                    }
                }
            }
        }
        for clique in graph.main_cliques().iter() {
            let (mut once, mut twice) = (ValueSet::EMPTY, ValueSet::EMPTY);
            for &cell in clique {
                twice |= once & candidates[cell];
                once |= candidates[cell];
            }
            if once.len() < clique.len() {
                return None;
            }
            for &cell in if once.len() == clique.len() { clique } else { &[] } {
                let hidden = candidates[cell] - twice;
                if !hidden.is_empty() && candidates[cell].single().is_none() {
                    candidates[cell] = ValueSet::only(hidden.single()?);
                    placed.push(cell);
                }
            }
        }
        if placed.is_empty() {
            return Some(candidates);
        }
    }
}
