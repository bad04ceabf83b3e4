//! The rules of every kind and variant, as groups and seeing pairs. A new variant is added here.

use std::collections::HashSet;
use std::sync::Arc;

use super::board::{Board, Place, place_name};
use super::{Kind, Plan, PuzzleError, Variant};
use crate::model::{Cell, Graph, Lists, ModelError, ValueSet};

/// What a group is on its board.
#[derive(Clone, Copy, Debug)]
pub(super) enum House {
    Row,
    Column,
    Box(usize),
    Region,
    Diagonal,
    Window,
    Disjoint,
    /// One of the plan's own groups.
    Extra(usize),
}

/// Half of each piece's moves: seeing is mutual.
const KING: [(usize, isize); 4] = [(0, 1), (1, -1), (1, 0), (1, 1)];
const KNIGHT: [(usize, isize); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

/// Turns a plan that has passed its checks into a board and its graph.
pub(super) fn build(plan: Plan) -> Result<(Arc<Board>, Graph), PuzzleError> {
    let mut board = Board::new(plan);
    Graph::admit(board.places.len(), 0)?;
    let plan = &board.plan;
    let mut domains = vec![ValueSet::up_to(plan.size); board.places.len()];
    let mut groups = Groups::new(&board);
    plan.grids.iter().for_each(|&corner| groups.add_grid(corner));
    for region in regions(plan).iter() {
        groups.add(House::Region, region.iter().copied());
        region.iter().for_each(|&cell| domains[cell] = ValueSet::up_to(region.len()));
    }
    plan.groups.iter().enumerate().try_for_each(|(number, places)| groups.add_extra(number, places))?;

    let mut pairs = Vec::new();
    if plan.kind == Kind::Suguru || plan.variants.contains(&Variant::AntiKing) {
        add_moves(&board, KING, &mut pairs);
    }
    if plan.variants.contains(&Variant::AntiKnight) {
        add_moves(&board, KNIGHT, &mut pairs);
    }
    let Groups { houses, cells, .. } = groups;
    board.houses = houses;
    let board = Arc::new(board);
    Ok((board.clone(), Graph::new(domains, cells, pairs, true, board)?))
}

fn regions(plan: &Plan) -> Lists {
    let labels = plan.regions.iter().flatten().copied();
    Lists::gather(labels.clone().max().map_or(0, |last| last + 1), labels.zip(0..))
}

#[inline(always)]
fn add_moves(board: &Board, moves: [(usize, isize); 4], pairs: &mut Vec<[Cell; 2]>) {
    // Each pair is written whether it exists or not, since a branch at every edge and hole costs more.
    let (cells, columns, mut end) = (board.cells(), board.columns(), pairs.len());
    pairs.resize(end + moves.len() * board.places.len(), [0; 2]);
    for (cell, &(row, column)) in board.places.iter().enumerate() {
        for (down, across) in moves {
            let column = column.wrapping_add_signed(across);
            let at = if column < columns { (row + down) * columns + column } else { usize::MAX };
            let other = cells.get(at).copied().flatten();
            pairs[end] = [cell, other.unwrap_or(0)];
            end += usize::from(other.is_some());
        }
    }
    pairs.truncate(end);
}

struct Groups<'a> {
    board: &'a Board,
    houses: Vec<House>,
    cells: Lists,
    /// Overlapping grids share boxes, which are listed once.
    box_corners: HashSet<Place>,
}

impl<'a> Groups<'a> {
    fn new(board: &'a Board) -> Self {
        let cells = board.places.len();
        let (houses, cells) = (Vec::with_capacity(cells / 2), Lists::with_capacity(cells / 2, 3 * cells));
        Self { board, houses, cells, box_corners: HashSet::new() }
    }

    fn add(&mut self, house: House, cells: impl IntoIterator<Item = Cell>) {
        self.houses.push(house);
        self.cells.push(cells);
    }

    fn add_grid(&mut self, (top, left): Place) {
        let (board, plan) = (self.board, &self.board.plan);
        let size = plan.size;
        // Every house of a grid has `size` cells; `nth` gives them in reading order.
        let add = |groups: &mut Self, house: House, nth: &dyn Fn(usize) -> Place| {
            groups.add(house, (0..size).map(nth).filter_map(|(row, column)| board.cell_at(top + row, left + column)));
        };
        (0..size).for_each(|row| add(self, House::Row, &|i| (row, i)));
        (0..size).for_each(|column| add(self, House::Column, &|i| (i, column)));
        if plan.variants.contains(&Variant::Diagonal) {
            add(self, House::Diagonal, &|i| (i, i));
            add(self, House::Diagonal, &|i| (i, size - 1 - i));
        }
        let Some((tall, wide)) = plan.box_shape else { return };
        for number in 0..size {
            let (row, column) = (number / tall * tall, number % tall * wide);
            if plan.grids.len() == 1 || self.box_corners.insert((top + row, left + column)) {
                add(self, House::Box(number), &|i| (row + i / wide, column + i % wide));
            }
        }
        if plan.variants.contains(&Variant::Windoku) {
            for row in (1..size - tall).step_by(tall + 1) {
                for column in (1..size - wide).step_by(wide + 1) {
                    add(self, House::Window, &|i| (row + i / wide, column + i % wide));
                }
            }
        }
        if plan.variants.contains(&Variant::Disjoint) {
            for at in 0..size {
                add(self, House::Disjoint, &|i| (i / tall * tall + at / wide, i % tall * wide + at % wide));
            }
        }
    }

    fn add_extra(&mut self, number: usize, places: &[Place]) -> Result<(), PuzzleError> {
        let cell = |&(row, column): &Place| {
            self.board
                .cell_at(row, column)
                .ok_or_else(|| PuzzleError::NoSuchCell { group: number + 1, name: place_name((row, column)) })
        };
        let mut cells = places.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        cells.sort_unstable();
        if let Some(twice) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(ModelError::SeesItself(place_name(self.board.places[twice[0]])).into());
        }
        self.add(House::Extra(number), cells);
        Ok(())
    }
}
