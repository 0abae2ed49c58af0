//! Leaves of 16 by 16 cells, laid out so that four interleave into one of the kernel's squares.

use super::cache::NodeCache;
use super::interner::{Id, Interner, mix};
use super::leaf::{BLOCK_LEVEL, Block, Leaf};
use super::node::Quarters;
use crate::engine::Setup;
use crate::engine::window::{Square, SquareBatch, SquareKernels};
use crate::error::Result;
use bytemuck::{Pod, Zeroable, cast};
use lifeloom_kernel::Backend;
use std::array::from_fn;

/// Row y is `[y % 4][y / 4]`, with x rising from bit 0.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct LeafPlane([[u16; 4]; 4]);

/// The planes that the rule does not need are empty.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct BitLeaf<const PLANES: usize>([LeafPlane; PLANES]);

#[derive(Clone)]
pub(super) struct KernelStepper {
    kernels: SquareKernels,
    /// The planes of one generation, and then those of the next.
    batches: Vec<SquareBatch>,
}

impl<const PLANES: usize> Leaf for BitLeaf<PLANES> {
    const LEVEL: u32 = BLOCK_LEVEL;
    type Stepper = KernelStepper;

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.0.iter().fold(0, |hash: u64, plane| {
            let [a, b, c, d]: [u64; 4] = cast(plane.0);
            // Rotating keeps equal halves, and equal planes, from cancelling.
            hash.rotate_left(13) ^ mix(a, b) ^ mix(c, d).rotate_left(29)
        })
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(true, |same, (ours, theirs)| same & (ours.0 == theirs.0))
    }

    fn stepper(setup: &Setup) -> Result<KernelStepper> {
        Ok(KernelStepper {
            kernels: SquareKernels::new(&setup.law, setup.backend, [0, 1])?,
            batches: vec![SquareBatch::EMPTY; 2 * PLANES],
        })
    }

    fn backend(stepper: &KernelStepper) -> Option<Backend> {
        Some(stepper.kernels.backend())
    }

    #[inline(always)]
    fn step(
        KernelStepper { kernels, batches }: &mut KernelStepper,
        leaves: &Interner<Self>,
        squares: &[Quarters],
        backgrounds: impl Iterator<Item = bool>,
        middles: &mut Vec<Self>,
    ) {
        for (plane, batch) in batches[..PLANES].iter_mut().enumerate() {
            for (index, &[nw, ne, sw, se]) in squares.iter().enumerate() {
                let leaf = |id: Id| &leaves.get(id).0[plane];
                batch.set(index, &LeafPlane::square([leaf(nw), leaf(ne), leaf(sw), leaf(se)]));
            }
        }
        let mut present = 0;
        for background in backgrounds {
            kernels.step(batches, present, PLANES - present, squares.len(), background);
            present = PLANES - present;
        }
        for index in 0..squares.len() {
            let mut leaf = Self::zeroed();
            for (plane, batch) in leaf.0.iter_mut().zip(&batches[present..][..PLANES]) {
                *plane = LeafPlane::centre(&batch.get(index));
            }
            middles.push(leaf);
        }
    }

    fn store(block: &Block, cache: &mut NodeCache<Self>) -> Id {
        cache.add_leaf(&Self(from_fn(|plane| LeafPlane::from_quarters(block[plane]))))
    }

    fn fetch(id: Id, cache: &NodeCache<Self>) -> Block {
        from_fn(|plane| cache.tables.leaves.get(id).0.get(plane).map_or([0; 4], LeafPlane::quarters))
    }
}

impl LeafPlane {
    /// From four 8 by 8 squares, a byte a row.
    fn from_quarters(quarters: [u64; 4]) -> Self {
        let bytes = quarters.map(u64::to_le_bytes);
        let row = |y: usize| u16::from_le_bytes([bytes[y / 8 * 2][y % 8], bytes[y / 8 * 2 + 1][y % 8]]);
        Self(from_fn(|vector| from_fn(|lane| row(vector + 4 * lane))))
    }

    fn quarters(&self) -> [u64; 4] {
        let byte = |y: usize, side: usize| self.0[y % 4][y / 4].to_le_bytes()[side];
        from_fn(|quarter| u64::from_le_bytes(from_fn(|y| byte(quarter / 2 * 8 + y, quarter % 2))))
    }

    /// The square with these quarters.
    #[inline(always)]
    fn square([nw, ne, sw, se]: [&Self; 4]) -> Square {
        let mut square = [[0; 8]; 4];
        for (vector, rows) in square.iter_mut().enumerate() {
            for lane in 0..4 {
                rows[lane] = u32::from(nw.0[vector][lane]) | u32::from(ne.0[vector][lane]) << 16;
                rows[lane + 4] = u32::from(sw.0[vector][lane]) | u32::from(se.0[vector][lane]) << 16;
            }
        }
        square
    }

    /// The middle of a square: rows 8 to 23, which are lanes 2 to 5, and the same columns.
    #[inline(always)]
    fn centre(square: &Square) -> Self {
        let mut leaf = Self::zeroed();
        for (lanes, rows) in leaf.0.iter_mut().zip(square) {
            for (lane, row) in lanes.iter_mut().zip(&rows[2..6]) {
                *lane = (row >> 8) as u16;
            }
        }
        leaf
    }
}
