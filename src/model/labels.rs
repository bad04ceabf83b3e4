//! What people call the parts of a graph. Labels are for messages and never change a solution.

use super::Cell;

/// The part that a group plays on its board, which decides the names that solvers give to deductions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Row,
    Column,
    /// A box or a region: a group with a border drawn around it.
    Region,
    Other,
}

pub(crate) trait Labels: std::fmt::Debug + Send + Sync {
    fn cell(&self, cell: Cell) -> String;

    /// A phrase such as "row 6", for a declared group.
    fn group(&self, group: usize, cells: &[Cell]) -> String;

    fn role(&self, _group: usize) -> Role {
        Role::Other
    }

    /// Completes "A and B …" for two cells that see each other without sharing a group.
    fn relation(&self, _a: Cell, _b: Cell) -> &'static str {
        "see each other"
    }

    /// Why `cell` never holds a value outside its domain of `size` values, if the board has words for that.
    fn domain(&self, _cell: Cell, _size: usize) -> Option<String> {
        None
    }
}

/// The labels of a bare graph: the names of its cells.
#[derive(Debug)]
pub(crate) struct Names(pub Vec<String>);

impl Labels for Names {
    fn cell(&self, cell: Cell) -> String {
        self.0[cell].clone()
    }

    fn group(&self, group: usize, _: &[Cell]) -> String {
        format!("group {}", group + 1)
    }
}
