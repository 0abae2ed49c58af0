//! Leaves of 4 by 4 cells, a byte each, for tables whose circuits are large.
//!
//! Such a table makes every cell costly to step, while its patterns have few different small squares. So it pays to
//! remember results down to 8 by 8 cells, and to look up what is left.

use super::cache::NodeCache;
use super::interner::{Id, Interner, mix};
use super::leaf::{BLOCK_LEVEL, Block, Leaf};
use super::node::Quarters;
use crate::engine::Setup;
use crate::error::Result;
use crate::law::{Logic, StateTable};
use crate::pattern::State;
use bytemuck::{Pod, Zeroable, cast};
use lifeloom_kernel::Backend;
use std::array::from_fn;
use std::sync::Arc;

const SIDE: usize = 4;
const BASE_SIDE: usize = 2 * SIDE;

/// By row, then column.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(16))]
pub(super) struct ByteLeaf([[State; SIDE]; SIDE]);

#[derive(Clone)]
pub(super) struct TableStepper {
    table: Arc<StateTable>,
    /// For each of the table's offsets, how far it moves an index into a base node's cells.
    jumps: Vec<isize>,
}

impl TableStepper {
    /// The next generation of the cells that are at least `margin` from the edge.
    fn step(&self, cells: &[State; BASE_SIDE * BASE_SIDE], margin: usize) -> [State; BASE_SIDE * BASE_SIDE] {
        let mut next = [0; BASE_SIDE * BASE_SIDE];
        for y in margin..BASE_SIDE - margin {
            for at in y * BASE_SIDE + margin..(y + 1) * BASE_SIDE - margin {
                next[at] = self.table.diagram.value(|level| cells[at.wrapping_add_signed(self.jumps[level])]);
            }
        }
        next
    }
}

impl Leaf for ByteLeaf {
    const LEVEL: u32 = SIDE.ilog2();
    type Stepper = TableStepper;

    #[inline(always)]
    fn hash(&self) -> u64 {
        let [top, bottom]: [u64; 2] = cast(self.0);
        mix(top, bottom)
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    /// The law is a table of range 1.
    fn stepper(setup: &Setup) -> Result<TableStepper> {
        let Logic::Table(table) = &setup.law.logic else { unreachable!("only tables get these leaves") };
        let jumps = table.offsets.iter().map(|&[x, y, ..]| y as isize * BASE_SIDE as isize + x as isize).collect();
        Ok(TableStepper { table: table.clone(), jumps })
    }

    fn backend(_: &TableStepper) -> Option<Backend> {
        None
    }

    fn step(
        stepper: &mut TableStepper,
        leaves: &Interner<Self>,
        squares: &[Quarters],
        backgrounds: impl Iterator<Item = bool>,
        middles: &mut Vec<Self>,
    ) {
        let generations = backgrounds.count();
        for square in squares {
            let quarters = square.map(|id| &leaves.get(id).0);
            let rows: [[State; SIDE]; 2 * BASE_SIDE] =
                from_fn(|half| quarters[half / BASE_SIDE * 2 + half % 2][half / 2 % SIDE]);
            let mut cells = cast(rows);
            for still_to_come in (0..generations).rev() {
                cells = stepper.step(&cells, SIDE / 2 - still_to_come);
            }
            middles.push(Self(from_fn(|y| from_fn(|x| cells[(y + SIDE / 2) * BASE_SIDE + x + SIDE / 2]))));
        }
    }

    fn store(block: &Block, cache: &mut NodeCache<Self>) -> Id {
        let quarters = from_fn(|quarter| {
            let state = |bit: usize| {
                block.iter().rev().fold(0, |state, plane| state << 1 | (plane[quarter] >> bit & 1) as State)
            };
            let leaves = from_fn(|leaf| cache.add_leaf(&Self(from_fn(|y| from_fn(|x| state(bit_of(leaf, x, y)))))));
            cache.join(leaves, Self::BASE_LEVEL)
        });
        cache.join(quarters, BLOCK_LEVEL)
    }

    fn fetch(id: Id, cache: &NodeCache<Self>) -> Block {
        let mut block = Block::default();
        for (quarter, base) in cache.node(id).children.into_iter().enumerate() {
            for (leaf, id) in cache.node(base).children.into_iter().enumerate() {
                for (at, &state) in cache.tables.leaves.get(id).0.as_flattened().iter().enumerate() {
                    for plane in crate::pattern::set_bits(state.into()) {
                        block[plane as usize][quarter] |= 1 << bit_of(leaf, at % SIDE, at / SIDE);
                    }
                }
            }
        }
        block
    }
}

/// Where a cell of a base node's `leaf` lies in that quarter of a [`Block`].
fn bit_of(leaf: usize, x: usize, y: usize) -> usize {
    (leaf / 2 * SIDE + y) * BASE_SIDE + leaf % 2 * SIDE + x
}
