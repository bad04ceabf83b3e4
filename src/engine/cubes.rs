//! Cuts a model into *cubes*: models that share no solution, and together have all of its solutions.

use std::collections::BinaryHeap;

use super::presolve::presolve;
use crate::limits::{Limits, Stop};
use crate::model::{Cell, Model, ValueSet};

/// The cells that are tried before each cut, times the cells of the model.
const LOOKAHEAD: usize = 16_000;

/// About `count` cubes, largest first, or fewer if singles settle the rest. The result depends on nothing else.
///
/// The largest cube is cut again and again, at the cell that takes the most candidates from its worst branch
/// (Heule, Kullmann, Wieringa and Biere, "Cube and conquer", 2011).
pub(crate) fn cubes(model: &Model, count: usize, limits: &Limits) -> Result<Vec<Model>, Stop> {
    let mut heap: BinaryHeap<_> = presolve(model).map(sized).into_iter().collect();
    let tries = (LOOKAHEAD / model.cell_count() * 8 / count.max(8)).clamp(1, 64);
    while heap.len() < count && heap.peek().is_some_and(|(freedom, _)| *freedom > 0) {
        let Some((_, candidates)) = heap.pop() else { break };
        let mut open: Vec<Cell> = model.cells().filter(|&cell| candidates[cell].len() > 1).collect();
        let open_around =
            |cell: Cell| model.seen_by(cell).iter().filter(|&&other| candidates[other].meets(candidates[cell])).count();
        open.sort_by_cached_key(|&cell| (candidates[cell].len(), std::cmp::Reverse(open_around(cell))));
        let mut best: Option<Vec<(u64, Vec<ValueSet>)>> = None;
        for &cell in open.iter().take(tries) {
            limits.check()?;
            let lower: ValueSet = candidates[cell].iter().take(candidates[cell].len() / 2).collect();
            let branch = |values: ValueSet| {
                let mut narrowed = candidates.clone();
                narrowed[cell] &= values;
                presolve(&model.with_allowed(narrowed)).map(sized)
            };
            let branches: Vec<_> = [lower, lower.others()].into_iter().filter_map(branch).collect();
            let cost = |branches: &[(u64, _)]| (branches.len(), branches.iter().map(|(freedom, _)| *freedom).max());
            best = best.filter(|best| cost(best) <= cost(&branches)).or(Some(branches));
        }
        heap.extend(best.into_iter().flatten());
    }
    Ok(heap.into_sorted_vec().into_iter().rev().map(|(_, candidates)| model.with_allowed(candidates)).collect())
}

/// With the logarithm of the number of ways to pick candidates, in fixed point so that it is the same everywhere.
fn sized(candidates: Vec<ValueSet>) -> (u64, Vec<ValueSet>) {
    let log = |values: &ValueSet| u64::from((values.len().max(1) as u64).pow(8).ilog2());
    (candidates.iter().map(log).sum(), candidates)
}
