//! Lays a graph's exact cover out in vectors, once for all puzzles that share the graph.
//!
//! Every tuple gets a *field*: a run of bits within one word, one *slot* for each of its cells. A cell has a slot in
//! each of its tuples, or a loose one if it is in none. The first is its *home*.
//!
//! ```text
//!            |  row 2  |  row 1  |      one word, high bit on the left
//! slots      | h g f e | d c b a |
//! tops       | 1 0 0 0 | 1 0 0 0 |      stands for the field's column of the exact cover
//! bodies     | 0 1 1 1 | 0 1 1 1 |      adding this carries into the top if any lower slot is set
//! ```
//!
//! With one such bitboard for each value, a few additions find every hidden single of the value at once, and OR-ing
//! the boards finds every naked single. A 9×9 sudoku or a 15×15 suguru takes one [`Block`] for each value.

use std::sync::Arc;

use crate::engine::vector::{Block, Kernel, Vector};
use crate::model::{Cell, Graph, Lists, Value, ValueSet};

/// A graph can put a cell in any number of tuples. Past this many, they only keep their values apart.
const MAX_SLOTS: u8 = 8;

#[derive(Debug)]
pub(super) struct Packing {
    pub graph: Arc<Graph>,
    /// The values that occur. Boards are indexed by a value's rank among them.
    pub values: ValueSet,
    pub value_of_rank: [Value; 64],
    /// Whether some clique has fewer candidates than cells.
    pub overfull: bool,
    pub has_one_slot_a_cell: bool,
    pub shapes: Vec<Shape>,
    /// The state before any clue: see [`Grid`](super::grid::Grid).
    pub blank: Vec<Block>,
    /// For each cell, the slots of the cell and of all that it sees, block by block.
    pub seen: Lists<Seen>,
    /// For each cell, its own slots, home first.
    pub own: Lists<Own>,
    /// For each cell, the `dirty` bits of the blocks that it sees.
    pub reach: Vec<u64>,
    /// One `dirty` bit stands for `1 << dirty_shift` blocks.
    pub dirty_shift: u32,
}

/// How one block is divided.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub bodies: Block,
    pub homes: Block,
    pub cell_of_slot: [u16; Block::BITS],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub slots: Block,
    pub block: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Own {
    pub slots: Block,
    /// The tops of the fields that hold these slots.
    pub tops: Block,
    pub block: usize,
}

/// A run of slots. Loose slots are fields of one cell that need no value.
struct Field<'a> {
    first_slot: usize,
    cells: &'a [Cell],
    needs: ValueSet,
}

pub(super) struct Pack<'a>(pub &'a Arc<Graph>);

impl Kernel for Pack<'_> {
    type Output = Packing;

    #[inline(always)]
    fn run<V: Vector>(self) -> Packing {
        let graph = self.0;
        let values: ValueSet = graph.domains().iter().copied().collect();
        let mut value_of_rank = [0; 64];
        values.iter().enumerate().for_each(|(rank, value)| value_of_rank[rank] = value);
        let every_cell: Vec<Cell> = (0..graph.len()).collect();
        let (fields, overfull) = lay_out(graph, &every_cell);
        let blocks = fields.last().map_or(0, |field| field.first_slot / Block::BITS + 1);
        let has_one_slot_a_cell = fields.iter().map(|field| field.cells.len()).sum::<usize>() == graph.len();
        let dirty_shift = blocks.div_ceil(64).next_power_of_two().trailing_zeros();

        let stride = 2 * values.len() + 1;
        let mut blank = vec![Block::default(); blocks * stride];
        let mut shapes = Vec::with_capacity(blocks);
        let (mut seen, mut own) = (Vec::new(), Vec::new());
        let (mut all_seen, mut all_own) = (Vec::new(), Vec::new());
        let mut reach = vec![u64::from(blocks == 1); graph.len()];
        let mut homed = vec![false; graph.len()];
        let mut scratch = vec![[Block::default(); 3]; graph.len()];
        for (block, fields) in
            fields.chunk_by(|a, b| a.first_slot / Block::BITS == b.first_slot / Block::BITS).enumerate()
        {
            let blank = &mut blank[block * stride..][..stride];
            shapes.push(divide(fields, values, graph.domains(), blank, &mut homed, &mut scratch));
            spread::<V>(graph, &mut scratch);
            if blocks == 1 {
                // Every cell has slots here, so there is nothing to sort.
                all_own.extend(scratch.iter().map(|&[slots, tops, _]| Own { slots, tops, block }));
                all_seen.extend(scratch.iter().map(|&[_, _, slots]| Seen { slots, block }));
                break;
            }
            for (cell, masks) in scratch.iter_mut().enumerate() {
                let [slots, tops, sees] = std::mem::take(masks);
                if !V::load(&slots).is_zero() {
                    own.push((cell, Own { slots, tops, block }));
                }
                if !V::load(&sees).is_zero() {
                    seen.push((cell, Seen { slots: sees, block }));
                    reach[cell] |= 1 << (block >> dirty_shift);
                }
            }
        }
        let (seen, own) = match blocks {
            1 => (Lists::of_one_each(all_seen), Lists::of_one_each(all_own)),
            _ => (Lists::gather(graph.len(), seen.iter().copied()), Lists::gather(graph.len(), own.iter().copied())),
        };
        Packing {
            graph: graph.clone(),
            values,
            value_of_rank,
            overfull,
            has_one_slot_a_cell,
            shapes,
            blank,
            seen,
            own,
            reach,
            dirty_shift,
        }
    }
}

#[inline(always)]
fn lay_out<'a>(graph: &'a Graph, every_cell: &'a [Cell]) -> (Vec<Field<'a>>, bool) {
    let mut fields = Vec::with_capacity(graph.groups().len());
    let mut next: usize = 0;
    let mut add = |cells: &'a [Cell], needs: ValueSet| {
        if next % 64 + cells.len() > 64 {
            next = next.next_multiple_of(64);
        }
        fields.push(Field { first_slot: next, cells, needs });
        next += cells.len();
    };
    let mut slots = vec![0; graph.len()];
    let mut overfull = false;
    for cells in graph.main_cliques().iter().filter(|cells| !cells.is_empty()) {
        let needs: ValueSet = cells.iter().map(|&cell| graph.domains()[cell]).collect();
        overfull |= needs.len() < cells.len();
        if needs.len() == cells.len() && cells.iter().all(|&cell| slots[cell] < MAX_SLOTS) {
            cells.iter().for_each(|&cell| slots[cell] += 1);
            add(cells, needs);
        }
    }
    every_cell.chunks(1).filter(|cell| slots[cell[0]] == 0).for_each(|cell| add(cell, ValueSet::EMPTY));
    (fields, overfull)
}

/// Fills in one block's blank state, and each cell's slots and tops in `scratch`.
#[inline(always)]
fn divide(
    fields: &[Field],
    values: ValueSet,
    domains: &[ValueSet],
    blank: &mut [Block],
    homed: &mut [bool],
    scratch: &mut [[Block; 3]],
) -> Shape {
    let mut shape = Shape { bodies: Block::default(), homes: Block::default(), cell_of_slot: [0; Block::BITS] };
    for field in fields {
        let first = field.first_slot % Block::BITS;
        let top = first + field.cells.len() - 1;
        let (word, whole) = (first / 64, u64::MAX >> (64 - field.cells.len()) << (first % 64));
        shape.bodies.0[word] |= whole & whole >> 1;
        blank[0].0[word] |= whole;
        let mut common = values;
        for (slot, &cell) in (first..).zip(field.cells) {
            shape.cell_of_slot[slot] = cell as u16;
            shape.homes.0[word] |= u64::from(!std::mem::replace(&mut homed[cell], true)) << (slot % 64);
            scratch[cell][0].set(slot);
            scratch[cell][1].set(top);
            common &= domains[cell];
        }
        // The cells of a field mostly have one domain, and then a value's places are set all at once.
        for (value, [places, needs]) in values.iter().zip(blank[1..].as_chunks_mut().0) {
            places.0[word] |= whole * u64::from(common.contains(value));
            needs.0[word] |= u64::from(field.needs.contains(value)) << (top % 64);
        }
        for (slot, &cell) in (first..).zip(if common == field.needs && !common.is_empty() { &[] } else { field.cells })
        {
            (domains[cell] - common).iter().for_each(|value| blank[1 + 2 * values.rank(value)].set(slot));
        }
    }
    shape
}

/// From each cell's slots in one block, works out the slots there that each cell sees.
#[inline(always)]
fn spread<V: Vector>(graph: &Graph, scratch: &mut [[Block; 3]]) {
    for masks in scratch.iter_mut() {
        masks[2] = masks[0];
    }
    for group in graph.groups().iter() {
        let mut slots = V::zero();
        for &cell in group {
            slots = slots | V::load(&scratch[cell][0]);
        }
        for &cell in group {
            scratch[cell][2] = (V::load(&scratch[cell][2]) | slots).block();
        }
    }
    for &[a, b] in graph.pairs() {
        scratch[a][2] = (V::load(&scratch[a][2]) | V::load(&scratch[b][0])).block();
        scratch[b][2] = (V::load(&scratch[b][2]) | V::load(&scratch[a][0])).block();
    }
}
