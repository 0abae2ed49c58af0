//! Six items' numbers, each with a byte of its hash, in half a cache line.
//!
//! Readers take no lock. A writer takes the first free slot by swapping its number in, and then shows the slot to
//! readers by changing the tags. Only the taker of a slot can count it, so the tags need no swap.

use super::interner::{EMPTY, Id};
use bytemuck::Zeroable;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

const SLOTS: usize = 6;
/// The lowest and the highest bit of each slot's byte in the tags.
const LOW_BITS: u64 = 0x0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;
/// Where the tags count the items.
const COUNT_SHIFT: u32 = 56;

#[derive(Zeroable)]
#[repr(C, align(32))]
pub(super) struct Bucket {
    tags: AtomicU64,
    ids: [AtomicU32; SLOTS],
}

/// A bucket's tags at one moment.
#[derive(Clone, Copy)]
pub(super) struct Tags(u64);

impl Tags {
    /// A byte of the hash that did not choose the bucket. It is never 0, which is an unused slot, nor 1, which
    /// could falsely match an unused slot.
    #[inline(always)]
    fn tag(hash: u64) -> u64 {
        (hash >> 24 & 0xff).max(2)
    }

    /// The top bit of each byte that may hold the tag of `hash`.
    #[inline(always)]
    pub fn matches(self, hash: u64) -> u64 {
        let tag_in_every_slot = Self::tag(hash) * LOW_BITS;
        let difference = self.0 ^ tag_in_every_slot;
        // Subtracting 1 turns on the top bit of a byte of 0. Its borrow may do the same to a byte of 1 above it,
        // and such a false match costs only a comparison.
        let turned_on = difference.wrapping_sub(LOW_BITS) & !difference;
        turned_on & HIGH_BITS
    }

    #[inline(always)]
    fn count(self) -> usize {
        (self.0 >> COUNT_SHIFT) as usize
    }

    #[inline(always)]
    pub fn is_full(self) -> bool {
        self.count() >= SLOTS
    }
}

impl Bucket {
    #[inline(always)]
    pub fn tags(&self) -> Tags {
        Tags(self.tags.load(Acquire))
    }

    /// The number in the first slot that matches, or in the last slot if none does.
    #[inline(always)]
    pub fn first(&self, matches: u64) -> Id {
        self.ids[(matches.trailing_zeros() as usize / 8).min(SLOTS - 1)].load(Relaxed)
    }

    /// Adds `id` to a bucket that was `seen` to have room, and calls `prepare` before any reader can find it.
    /// False if another thread has added something since. Unless the bucket `is_shared`, none can have.
    #[inline(always)]
    pub fn add(&self, seen: Tags, hash: u64, id: Id, is_shared: bool, prepare: impl FnOnce()) -> bool {
        let slot = &self.ids[seen.count()];
        if !is_shared {
            slot.store(id, Relaxed);
        } else if slot.compare_exchange(EMPTY, id, Relaxed, Relaxed).is_err() {
            std::hint::spin_loop();
            return false;
        }
        prepare();
        self.tags.store(seen.0 + (Tags::tag(hash) << (8 * seen.count()) | 1 << COUNT_SHIFT), Release);
        true
    }
}
