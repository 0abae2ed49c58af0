//! The bricks that exist, and which of them are awake.

use super::shape::{BrickShape, Directions, each_direction};
use super::store::BrickStore;
use crate::engine::blocks::{BlockMap, NOWHERE};
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct BrickField {
    pub map: BlockMap<BrickStore>,
    /// Those for the next generation, each once.
    pub woken: Vec<u32>,
}

impl BrickField {
    pub fn new(shape: BrickShape) -> Self {
        Self { map: BlockMap::new(BrickStore::new(shape)), woken: Vec::new() }
    }

    #[inline(always)]
    pub fn shape(&self) -> &BrickShape {
        &self.map.store.shape
    }

    pub fn is_asleep(&self) -> bool {
        self.woken.is_empty()
    }

    /// Wakes the bricks in `directions` from `brick`, adding those that are missing.
    #[inline]
    pub fn wake(&mut self, brick: u32, directions: Directions) {
        for direction in each_direction(directions) {
            let mut other = self.map.store.links(brick)[direction];
            if other == NOWHERE {
                other = self.map.get_or_add_neighbour(brick, direction);
            }
            if !std::mem::replace(self.map.store.is_woken[other as usize].get_mut(), true) {
                self.woken.push(other);
            }
        }
    }

    /// Replaces `awake` with the bricks that were woken since the last call.
    pub fn take_woken(&mut self, awake: &mut Vec<u32>) {
        awake.clear();
        std::mem::swap(awake, &mut self.woken);
        awake.iter().for_each(|&brick| *self.map.store.is_woken[brick as usize].get_mut() = false);
    }

    pub fn clear(&mut self) {
        /// Each is a brick with all its neighbours.
        const NEIGHBOURHOODS_WORTH_KEEPING: usize = 3;
        self.take_woken(&mut Vec::new());
        self.map.clear(NEIGHBOURHOODS_WORTH_KEEPING * self.shape().directions);
    }

    /// Sweeps away empty bricks now and then. Returns whether the rest fit in `memory`.
    pub fn make_room(&mut self, memory: u64) -> bool {
        // An empty brick that sleeps comes back as it was when it is next woken.
        let is_unneeded = |store: &BrickStore, brick: usize| {
            let is_empty = [&store.present, &store.past].iter().all(|cells| cells.occupancy[brick].sheets == 0);
            is_empty && !store.is_woken[brick].load(Relaxed)
        };
        self.map
            .make_room(memory, |map| map.numbers().filter(|&brick| is_unneeded(&map.store, brick as usize)).collect())
    }
}
