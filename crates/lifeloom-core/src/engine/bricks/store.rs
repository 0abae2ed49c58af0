//! A brick, and how the map of blocks keeps bricks.

use super::shape::{BrickPosition, BrickShape, Directions, Sheet};
use crate::engine::blocks::{BlockStore, NOWHERE};
use std::sync::atomic::AtomicBool;

/// Where a brick has cells in one generation.
#[derive(Clone, Copy, Default)]
pub(super) struct Occupancy {
    /// A bit for each sheet that has cells.
    pub sheets: u64,
    /// The bricks that read those cells.
    pub readers: Directions,
}

/// All the bricks' cells at one time.
#[derive(Default)]
pub(super) struct BrickCells {
    pub occupancy: Vec<Occupancy>,
    /// By brick, then plane, then w, then z.
    pub sheets: Vec<Sheet>,
}

pub(super) struct BrickStore {
    pub shape: BrickShape,
    pub positions: Vec<BrickPosition>,
    pub is_woken: Vec<AtomicBool>,
    pub present: BrickCells,
    /// The generation before, which the next is written over.
    pub past: BrickCells,
    /// By brick, then direction.
    links: Vec<u32>,
}

/// A brick's sheets, its links, itself and its share of the index, with as much again for spare capacity.
pub(super) fn brick_bytes(shape: &BrickShape) -> u64 {
    let sheets = 2 * shape.planes * shape.sheets() * size_of::<Sheet>();
    let links = shape.directions * size_of::<u32>();
    let itself = size_of::<BrickPosition>() + 2 * size_of::<Occupancy>();
    2 * (sheets + links + 2 * itself) as u64
}

impl BrickStore {
    pub fn new(shape: BrickShape) -> Self {
        let mut store = Self {
            shape,
            positions: Vec::new(),
            is_woken: Vec::new(),
            present: BrickCells::default(),
            past: BrickCells::default(),
            links: Vec::new(),
        };
        store.resize(1);
        store
    }

    /// Where the sheets of a brick's first plane start.
    #[inline(always)]
    pub fn first_sheet(&self, brick: u32) -> usize {
        brick as usize * self.shape.planes * self.shape.sheets()
    }

    #[inline(always)]
    pub fn links(&self, brick: u32) -> &[u32] {
        &self.links[brick as usize * self.shape.directions..][..self.shape.directions]
    }
}

impl BlockStore for BrickStore {
    type Position = BrickPosition;
    const BYTES_INCLUDE_INDEX: bool = true;

    #[inline]
    fn block_bytes(&self) -> u64 {
        brick_bytes(&self.shape)
    }

    fn blocks_between_sweeps(&self) -> usize {
        4 * self.shape.directions
    }

    #[inline]
    fn directions(&self) -> usize {
        self.shape.directions
    }

    #[inline]
    fn neighbour(&self, position: BrickPosition, direction: usize) -> Option<BrickPosition> {
        let step = self.shape.step(direction);
        Some(std::array::from_fn(|axis| position[axis] + step[axis]))
    }

    #[inline]
    fn position(&self, brick: u32) -> BrickPosition {
        self.positions[brick as usize]
    }

    #[inline]
    fn place(&mut self, brick: u32, position: BrickPosition) {
        self.positions[brick as usize] = position;
    }

    #[inline]
    fn link(&self, from: u32, direction: usize) -> u32 {
        self.links(from)[direction]
    }

    #[inline]
    fn set_link(&mut self, from: u32, direction: usize, to: u32) {
        self.links[from as usize * self.shape.directions + direction] = to;
    }

    fn resize(&mut self, count: usize) {
        self.positions.resize(count, BrickPosition::default());
        self.is_woken.resize_with(count, AtomicBool::default);
        for cells in [&mut self.present, &mut self.past] {
            cells.occupancy.resize(count, Occupancy::default());
            cells.sheets.resize(count * self.shape.planes * self.shape.sheets(), Sheet::default());
        }
        self.links.resize(count * self.shape.directions, NOWHERE);
    }

    fn erase_cells(&mut self) {
        let sheets_in_a_brick = self.first_sheet(1);
        for cells in [&mut self.present, &mut self.past] {
            for (occupancy, sheets) in cells.occupancy.iter_mut().zip(cells.sheets.chunks_exact_mut(sheets_in_a_brick))
            {
                if std::mem::take(occupancy).sheets != 0 {
                    sheets.fill(Sheet::default());
                }
            }
        }
    }
}
