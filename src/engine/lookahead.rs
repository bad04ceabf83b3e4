//! Cuts an exact cover into cubes that suit clause learning, one at a time as they are needed.
//!
//! Each cut is at the row that leaves the most short columns whether it is taken or not, as lookahead SAT solvers choose
//! (Heule, Kullmann, Wieringa and Biere, "Cube and conquer", 2011). Invariant: every solution lies in exactly one cube.

use super::Matrix;
use crate::model::Lists;
use crate::random::Random;

/// The rows that are tried for each cut. On sparse 25×25 sudokus, 10 give most of the gain and 400 no more than 40.
const TRIES: usize = 32;
/// What it is worth to leave a primary column with so many rows.
const WORTH: [f32; 6] = [0.0, 0.0, 1.0, 0.3, 0.1, 0.03];

/// A row, and whether it is in the solution.
pub(super) type Choice = (usize, bool);

pub(super) struct Lookahead {
    matrix: Matrix,
    columns_of: Lists,
    depth: usize,
    waiting: Vec<Node>,
    random: Random,
}

/// Some choices, and what singles make of them.
#[derive(Clone)]
struct Node {
    choices: Vec<Choice>,
    is_taken: Vec<Option<bool>>,
    /// The rows of each column that are not ruled out.
    left: Vec<u32>,
    /// Of the last choice.
    worth: f32,
}

impl Lookahead {
    /// At most `count` cubes, rounded up to a power of two.
    pub fn new(matrix: Matrix, count: usize) -> Self {
        let left = matrix.columns().map(|column| column.rows().len() as u32).collect();
        let root = Node { choices: Vec::new(), is_taken: vec![None; matrix.rows().len()], left, worth: 0.0 };
        let (columns_of, depth) = (matrix.columns_of_rows(), count.next_power_of_two().ilog2() as usize);
        Self { matrix, columns_of, depth, waiting: vec![root], random: Random::new(0, 0) }
    }

    /// Nothing if the choice leaves a primary column with no row.
    fn choose(&self, parent: &Node, choice: Choice) -> Option<Node> {
        let (mut node, mut forced) = (Node { worth: 0.0, ..parent.clone() }, vec![choice]);
        node.choices.push(choice);
        while let Some((row, is_taken)) = forced.pop() {
            match node.is_taken[row].replace(is_taken) {
                Some(known) if known == is_taken => continue,
                Some(_) => return None,
                None => {}
            }
            for &column in &self.columns_of[row] {
                let others = self.matrix.column(column).rows().iter().copied();
                let others = others.filter(|&other| other != row && node.is_taken[other] != Some(false));
                if is_taken {
                    forced.extend(others.map(|other| (other, false)));
                } else if self.matrix.is_primary(column) {
                    node.left[column] -= 1;
                    node.worth += WORTH.get(node.left[column] as usize).unwrap_or(&0.01);
                    match node.left[column] {
                        0 => return None,
                        1 => forced.extend(others.map(|other| (other, true))),
                        _ => {}
                    }
                }
            }
        }
        Some(node)
    }

    /// The branches that singles do not refute. Nothing if no column has a choice of rows.
    fn cut(&mut self, node: &Node) -> Option<[Option<Node>; 2]> {
        let open = || (0..node.left.len()).filter(|&column| self.matrix.is_primary(column) && node.left[column] > 1);
        let fewest = open().map(|column| node.left[column]).min()?;
        let shortest = open().filter(|&column| node.left[column] == fewest);
        let mut rows: Vec<usize> = shortest.flat_map(|column| self.matrix.column(column).rows()).copied().collect();
        rows.retain(|&row| node.is_taken[row].is_none());
        self.random.shuffle(&mut rows);
        let worth = |branches: &[Option<Node>; 2]| -> f32 {
            branches.iter().map(|branch| 0.1 + branch.as_ref().map_or(0.0, |branch| branch.worth)).product()
        };
        let cuts = rows.iter().take(TRIES).map(|&row| [false, true].map(|is_taken| self.choose(node, (row, is_taken))));
        cuts.max_by(|a, b| worth(a).total_cmp(&worth(b)))
    }
}

impl Iterator for Lookahead {
    type Item = Vec<Choice>;

    fn next(&mut self) -> Option<Vec<Choice>> {
        loop {
            let node = self.waiting.pop()?;
            match (node.choices.len() < self.depth).then(|| self.cut(&node)).flatten() {
                Some(branches) => self.waiting.extend(branches.into_iter().flatten()),
                None => return Some(node.choices),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Plan, Puzzle};
    use crate::{Limits, Solver};

    #[test]
    fn every_solution_lies_in_exactly_one_cube() {
        let suguru = Plan::suguru(3, 4, [0, 0, 1, 1, 0, 0, 1, 1, 0, 2, 2, 1].map(Some));
        for (plan, count) in [(Plan::sudoku(4), 8), (Plan::latin(4), 1 << 12), (suguru, 16)] {
            let puzzle = Puzzle::empty(plan.build().unwrap());
            let (matrix, limits, mut solver) = (Matrix::compile(puzzle.model()), Limits::none(), Solver::new());
            let cubes: Vec<_> = Lookahead::new(matrix.clone(), count).collect();
            let solutions: Vec<_> = solver.solutions(puzzle.model(), &limits).map(Result::unwrap).collect();
            assert!((2..=count).contains(&cubes.len()) && solutions.len() > 1);
            for solution in solutions {
                let holds = |&(row, is_taken): &Choice| {
                    (solution.values()[matrix.rows()[row].cell()] == matrix.rows()[row].value()) == is_taken
                };
                assert_eq!(cubes.iter().filter(|cube| cube.iter().all(holds)).count(), 1);
            }
        }
    }
}
