//! What the recursion needs of its smallest squares, whichever way they hold their cells.

use super::cache::NodeCache;
use super::interner::{Id, Interner, Item};
use super::node::Quarters;
use crate::engine::Setup;
use crate::error::Result;
use crate::pattern::MAX_PLANES;
use lifeloom_kernel::Backend;

/// Cells pass between a pattern and the cache in *blocks*, which are squares of this level.
pub(super) const BLOCK_LEVEL: u32 = 4;

/// For each plane, a block's four quarters of 8 by 8 cells, a byte a row.
pub(super) type Block = [[u64; 4]; MAX_PLANES];

pub(super) trait Leaf: bytemuck::Pod + Send + Sync {
    /// It is at most [`BLOCK_LEVEL`].
    const LEVEL: u32;
    /// The level of *base nodes*, whose children are leaves. The recursion ends there.
    const BASE_LEVEL: u32 = Self::LEVEL + 1;

    /// What steps base nodes.
    type Stepper: Clone + Send;

    fn hash(&self) -> u64;

    fn same(&self, other: &Self) -> bool;

    fn stepper(setup: &Setup) -> Result<Self::Stepper>;

    fn backend(stepper: &Self::Stepper) -> Option<Backend>;

    /// Adds to `middles` those of `squares`, which are of `leaves` and fit in a batch. They are first stepped once on
    /// each of the `backgrounds`.
    fn step(
        stepper: &mut Self::Stepper,
        leaves: &Interner<Self>,
        squares: &[Quarters],
        backgrounds: impl Iterator<Item = bool>,
        middles: &mut Vec<Self>,
    );

    /// The square that has these cells. The cache must have room.
    fn store(block: &Block, cache: &mut NodeCache<Self>) -> Id;

    /// The cells of a square of [`BLOCK_LEVEL`].
    fn fetch(id: Id, cache: &NodeCache<Self>) -> Block;
}

impl<L: Leaf> Item for L {
    type Key = Self;

    #[inline(always)]
    fn new(key: &Self) -> Self {
        *key
    }

    #[inline(always)]
    fn key(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn hash(key: &Self) -> u64 {
        Leaf::hash(key)
    }

    #[inline(always)]
    fn has(&self, key: &Self) -> bool {
        self.same(key)
    }
}
