//! A sparse map of blocks of cells, each linked to its neighbours. `tiles` and `bricks` both stand on it.
//!
//! The map gives blocks their numbers, finds them by position, keeps their links true, and reuses the numbers of those
//! that it sweeps away. The blocks themselves lie in a [`BlockStore`], laid out as its engine's hot loops want them.

mod index;
#[cfg(test)]
mod tests;

use index::{BlockPosition, PositionIndex};

/// Block 0 is always empty, and stands for every block that does not exist. Its links mean nothing.
pub(super) const NOWHERE: u32 = 0;

/// An engine's blocks, by number. A new store holds only the block [`NOWHERE`].
pub(super) trait BlockStore {
    type Position: BlockPosition;

    /// Whether [`block_bytes`](Self::block_bytes) allows for a block's share of the index.
    const BYTES_INCLUDE_INDEX: bool;

    /// The memory that one block is taken to need.
    fn block_bytes(&self) -> u64;

    /// How many blocks may be added after a sweep, beyond as many again as it left, before the next sweep.
    fn blocks_between_sweeps(&self) -> usize;

    /// How many links a block has. The first direction is opposite to the last, and so on inwards.
    fn directions(&self) -> usize;

    /// The position one step away, unless that is outside the space.
    fn neighbour(&self, position: Self::Position, direction: usize) -> Option<Self::Position>;

    fn position(&self, block: u32) -> Self::Position;

    /// Puts an empty block at `position`. The map then sets its link in each direction that stays in the space.
    fn place(&mut self, block: u32, position: Self::Position);

    fn link(&self, from: u32, direction: usize) -> u32;

    fn set_link(&mut self, from: u32, direction: usize, to: u32);

    /// Adds empty blocks at the end, or drops the last, to leave `count`.
    fn resize(&mut self, count: usize);

    /// Empties every block.
    fn erase_cells(&mut self);
}

pub(super) struct BlockMap<S: BlockStore> {
    pub store: S,
    index: PositionIndex<S::Position>,
    /// By number. False of [`NOWHERE`], and of the vacant.
    is_in_use: Vec<bool>,
    /// The numbers of blocks that were swept away.
    vacant: Vec<u32>,
    /// The count of blocks at which the next sweep is due.
    sweep_at: usize,
}

impl<S: BlockStore> BlockMap<S> {
    pub fn new(store: S) -> Self {
        Self { store, index: PositionIndex::new(), is_in_use: vec![false], vacant: Vec::new(), sweep_at: 0 }
    }

    /// How many blocks exist.
    pub fn count(&self) -> usize {
        self.index.count()
    }

    /// The blocks that exist, in the order that they lie in memory.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + '_ {
        self.is_in_use.iter().zip(0..).filter(|&(&is_in_use, _)| is_in_use).map(|(_, block)| block)
    }

    #[inline]
    pub fn bytes(&self) -> u64 {
        let index = if S::BYTES_INCLUDE_INDEX { 0 } else { self.index.bytes() };
        self.count() as u64 * self.store.block_bytes() + index
    }

    /// The block at `position`, or [`NOWHERE`].
    #[inline]
    pub fn get(&self, position: S::Position) -> u32 {
        self.index.get(position)
    }

    #[inline]
    pub fn get_or_add(&mut self, position: S::Position) -> u32 {
        match self.get(position) {
            NOWHERE => self.add(position),
            block => block,
        }
    }

    /// The block one step from `block`, which is added if need be. [`NOWHERE`] if that is outside the space.
    pub fn get_or_add_neighbour(&mut self, block: u32, direction: usize) -> u32 {
        let there = self.store.neighbour(self.store.position(block), direction);
        there.map_or(NOWHERE, |there| self.get_or_add(there))
    }

    fn add(&mut self, position: S::Position) -> u32 {
        let block = self.vacant.pop().unwrap_or_else(|| {
            self.is_in_use.push(false);
            self.store.resize(self.is_in_use.len());
            self.is_in_use.len() as u32 - 1
        });
        self.is_in_use[block as usize] = true;
        self.index.insert(position, block);
        self.store.place(block, position);
        let mut find = self.index.finder();
        for direction in 0..self.store.directions() {
            if let Some(there) = self.store.neighbour(position, direction) {
                let other = find(there);
                self.store.set_link(block, direction, other);
                // `NOWHERE` is linked back like any other block, which spares a branch.
                self.store.set_link(other, opposite(direction, self.store.directions()), block);
            }
        }
        block
    }

    /// The block must be empty.
    pub fn remove(&mut self, block: u32) {
        for direction in 0..self.store.directions() {
            let other = self.store.link(block, direction);
            self.store.set_link(other, opposite(direction, self.store.directions()), NOWHERE);
        }
        self.index.remove(self.store.position(block));
        self.is_in_use[block as usize] = false;
        self.vacant.push(block);
    }

    /// Removes every cell. Up to `worth_keeping` empty blocks stay, since the next pattern will probably need them.
    pub fn clear(&mut self, worth_keeping: usize) {
        if self.is_in_use.len() <= worth_keeping {
            return self.store.erase_cells();
        }
        self.store.resize(1);
        self.is_in_use.truncate(1);
        self.vacant.clear();
        self.index.clear();
        self.sweep_at = 0;
    }

    /// Now and then, sweeps away the blocks that `unneeded` lists, which must be empty. Returns whether the rest fit
    /// in `memory`.
    #[inline]
    pub fn make_room(&mut self, memory: u64, unneeded: impl FnOnce(&Self) -> Vec<u32>) -> bool {
        // Numbers must fit in 32 bits even if one step gives every block a new neighbour in every direction.
        let most_blocks = u32::MAX / (self.store.directions() as u32 + 1);
        let limit = memory.min(u64::from(most_blocks) * self.store.block_bytes());
        let is_sweep_due = self.count() >= self.sweep_at || self.bytes() > limit;
        !is_sweep_due || self.sweep(limit, unneeded)
    }

    #[inline(never)]
    fn sweep(&mut self, limit: u64, unneeded: impl FnOnce(&Self) -> Vec<u32>) -> bool {
        // A map that was over the limit must get well under it, or every step would sweep.
        let slack = if self.bytes() > limit { limit / 16 } else { 0 };
        for block in unneeded(self) {
            self.remove(block);
        }
        self.sweep_at = 2 * self.count() + self.store.blocks_between_sweeps();
        self.bytes() <= limit - slack
    }
}

/// The direction that leads back, out of so many `directions`.
#[inline(always)]
pub(super) fn opposite(direction: usize, directions: usize) -> usize {
    directions - 1 - direction
}
