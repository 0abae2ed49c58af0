//! A square, a pace to step it at, and what comes of that.

use super::interner::{EMPTY, Id, Item, mix};
use bytemuck::{Zeroable, cast};
use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// North-west, north-east, south-west, south-east.
pub(super) type Quarters = [Id; 4];

/// A result that has not been worked out.
pub(super) const UNKNOWN: Id = Id::MAX;

/// The result has been reused since the last collection.
pub(super) const USEFUL: u32 = 1;
/// Some thread has begun to work the result out.
pub(super) const CLAIMED: u32 = 2;
/// These two are only hints. If threads race to change them, some work is repeated, and no cell is wrong.
pub(super) const HINTS: u32 = USEFUL | CLAIMED;
const BASE: u32 = 4;
const FLAG_BITS: u32 = 3;

#[derive(Clone, Copy)]
pub(super) struct NodeKey {
    children: Quarters,
    /// The pace, above the flags.
    kind: u32,
}

impl NodeKey {
    /// Squares in a tree have the usual pace, 0.
    #[inline(always)]
    pub fn new(children: Quarters, is_base: bool, pace: u32) -> Self {
        // There is one empty node, for every level and pace.
        let kind = if children == [EMPTY; 4] { 0 } else { pace << FLAG_BITS | if is_base { BASE } else { 0 } };
        Self { children, kind }
    }
}

#[derive(Zeroable)]
#[repr(C)]
pub(super) struct CachedNode {
    pub children: Quarters,
    result: AtomicU32,
    kind: AtomicU32,
}

impl CachedNode {
    /// The middle of the square, after stepping.
    #[inline(always)]
    pub fn result(&self) -> Id {
        self.result.load(Acquire)
    }

    #[inline(always)]
    pub fn set_result(&self, result: Id) {
        self.result.store(result, Release);
    }

    #[inline(always)]
    pub fn is_base(&self) -> bool {
        self.is(BASE)
    }

    #[inline(always)]
    pub fn is(&self, flag: u32) -> bool {
        self.kind.load(Relaxed) & flag != 0
    }

    /// Sets a `hint` if that `is_wanted`, and says whether this changed it. If not, the write goes to `elsewhere`. That
    /// spares a branch that cannot be predicted, and leaves a much-read node in every core's cache.
    #[inline(always)]
    pub fn hint_if(&self, hint: u32, is_wanted: bool, elsewhere: &AtomicU32) -> bool {
        let kind = self.kind.load(Relaxed);
        let changes = is_wanted & (kind & hint == 0);
        select_unpredictable(changes, &self.kind, elsewhere).store(kind | hint, Relaxed);
        changes
    }

    pub fn clear(&self, hints: u32) {
        self.kind.store(self.kind.load(Relaxed) & !hints, Relaxed);
    }
}

impl Item for CachedNode {
    type Key = NodeKey;

    #[inline(always)]
    fn new(key: &NodeKey) -> Self {
        Self { children: key.children, result: UNKNOWN.into(), kind: key.kind.into() }
    }

    #[inline(always)]
    fn key(&self) -> NodeKey {
        NodeKey { children: self.children, kind: self.kind.load(Relaxed) & !HINTS }
    }

    #[inline(always)]
    fn hash(key: &NodeKey) -> u64 {
        /// Any odd number with well-mixed bits would do.
        const SPREAD: u64 = 0x2545_f491_4f6c_dd1d;
        let [north, south]: [u64; 2] = cast(key.children);
        mix(north ^ u64::from(key.kind).wrapping_mul(SPREAD), south)
    }

    #[inline(always)]
    fn has(&self, key: &NodeKey) -> bool {
        self.children == key.children && self.kind.load(Relaxed) & !HINTS == key.kind
    }
}
