//! A set that gives each distinct item a lasting 32-bit number, for many threads at once.
//!
//! Items lie in order of creation, so those made together share cache lines. They are found through
//! [buckets](super::bucket), so a search seldom reads more than one bucket and one item. Each thread numbers its new
//! items from a [`Reserve`] of its own. Growing and forgetting need the set to themselves.

use super::bucket::Bucket;
use super::marks::Marks;
use crate::engine::team::Apart;
use crate::os::{Pages, Pool};
use crate::pattern::set_bits;
use bytemuck::Zeroable;
use std::cell::UnsafeCell;
use std::io;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub(super) type Id = u32;

/// The item of all zeros, which is always there.
pub(super) const EMPTY: Id = 0;
pub(super) const MAX_CAPACITY: usize = Id::MAX as usize - 1;
/// Enough for the work on one square, or for a batch of leaves.
pub(super) const LEAST_HEADROOM: usize = 32;

/// The items for each bucket in a full interner.
const LOAD: usize = 4;

pub(super) trait Item: Zeroable + Send + Sync {
    /// The part of an item that tells it from others, and never changes.
    type Key: Copy;

    fn new(key: &Self::Key) -> Self;
    fn key(&self) -> Self::Key;
    fn hash(key: &Self::Key) -> u64;
    fn has(&self, key: &Self::Key) -> bool;
}

/// Mixes two words into one, by folding their product. The constants are arbitrary odd numbers with well-mixed bits.
#[inline(always)]
pub(super) fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd6e8_feb8_6659_fd93);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// Unused numbers that belong to one thread.
#[derive(Default)]
pub(super) struct Reserve {
    /// The next to be used is the last.
    ids: Vec<Id>,
    /// Where more come from: words of the marks, with 64 numbers each.
    words: Range<usize>,
    /// How many other threads may be adding items too.
    pub other_threads: usize,
}

pub(super) struct Interner<T> {
    items: Pages<UnsafeCell<T>>,
    buckets: Pages<Bucket>,
    /// The numbers that are in use, or listed in a reserve.
    kept: Marks,
    /// The words of those marks below this belong to reserves.
    words_reserved: Apart<AtomicUsize>,
    is_full: AtomicBool,
}

// SAFETY: an item is written only by the thread whose reserve has its number, before a bucket shows that number.
unsafe impl<T: Item> Sync for Interner<T> {}

impl<T: Item> Interner<T> {
    /// The last byte is for marks.
    pub const BYTES_PER_ITEM: usize = size_of::<T>() + size_of::<Bucket>() / LOAD + 1;

    pub fn new(capacity: usize) -> io::Result<Self> {
        let mut interner = Self {
            items: Pages::new(capacity)?,
            buckets: Pages::new(capacity.div_ceil(LOAD))?,
            kept: Marks::new(capacity),
            words_reserved: Apart::default(),
            is_full: false.into(),
        };
        interner.index(&Pool::new(1));
        Ok(interner)
    }

    pub fn capacity(&self) -> usize {
        self.items.len()
    }

    pub fn bytes(&self) -> usize {
        self.capacity() * Self::BYTES_PER_ITEM
    }

    /// The item that was given this number.
    #[inline(always)]
    pub fn get(&self, id: Id) -> &T {
        // SAFETY: an item is not written again while its number is in use.
        unsafe { &*self.items[id as usize].get() }
    }

    #[inline(always)]
    pub fn prefetch(&self, id: Id) {
        self.items.prefetch(id as usize);
    }

    /// The first bucket to search. Scaling the top half of the hash is much faster than taking a remainder.
    #[inline(always)]
    fn home(buckets: &[Bucket], hash: u64) -> usize {
        (((hash >> 32) * buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn after(buckets: &[Bucket], bucket: usize) -> usize {
        if bucket + 1 == buckets.len() { 0 } else { bucket + 1 }
    }

    /// The first step of a search: hashes the key, and sends for its bucket.
    #[inline(always)]
    fn prefetch_bucket(&self, key: &T::Key) -> u64 {
        let hash = T::hash(key);
        self.buckets.prefetch(Self::home(&self.buckets, hash));
        hash
    }

    /// The second step: sends for the item that the bucket suggests.
    #[inline(always)]
    fn prefetch_item(&self, hash: u64) {
        let bucket = &self.buckets[Self::home(&self.buckets, hash)];
        self.prefetch(bucket.first(bucket.tags().matches(hash)));
    }

    /// The last step: the item's number, which is taken from the `reserve` if it is new.
    #[inline(always)]
    fn number(&self, key: &T::Key, hash: u64, reserve: &mut Reserve) -> Id {
        let buckets = &*self.buckets;
        let mut place = Self::home(buckets, hash);
        loop {
            let bucket = &buckets[place];
            let tags = bucket.tags();
            let mut matches = tags.matches(hash);
            while matches != 0 {
                let id = bucket.first(matches);
                if self.get(id).has(key) {
                    return id;
                }
                matches &= matches - 1;
            }
            if tags.is_full() {
                place = Self::after(buckets, place);
                continue;
            }
            let id = *reserve.ids.last().expect("room was made");
            // SAFETY: the number is in this thread's reserve, and no bucket shows it yet.
            let write = || unsafe { self.items[id as usize].get().write(T::new(key)) };
            if bucket.add(tags, hash, id, reserve.other_threads > 0, write) {
                reserve.ids.pop();
                return id;
            }
        }
    }

    #[inline(always)]
    pub fn intern(&self, key: &T::Key, reserve: &mut Reserve) -> Id {
        self.number(key, T::hash(key), reserve)
    }

    /// Sets `ids` to the numbers of the items with the `key` of each of `sources`. Each step is taken for all before
    /// the next, so that their waits for memory overlap. `hashes` is only a place to work.
    #[inline(always)]
    pub fn intern_all<S>(
        &self,
        sources: &[S],
        key: impl Fn(&S) -> T::Key,
        reserve: &mut Reserve,
        hashes: &mut Vec<u64>,
        ids: &mut Vec<Id>,
    ) {
        hashes.resize(sources.len(), 0);
        ids.resize(sources.len(), EMPTY);
        for (hash, source) in hashes.iter_mut().zip(sources) {
            *hash = self.prefetch_bucket(&key(source));
        }
        hashes.iter().for_each(|&hash| self.prefetch_item(hash));
        for ((id, source), &hash) in ids.iter_mut().zip(sources).zip(&*hashes) {
            *id = self.number(&key(source), hash, reserve);
        }
    }

    /// The numbers that each of so many `threads` keeps in reserve for its work in hand.
    pub fn headroom(&self, threads: usize) -> usize {
        const ONE_ITEM_IN: usize = 128;
        const MOST_SQUARES_AT_ONCE: usize = 32;
        (self.capacity() / ONE_ITEM_IN / threads).clamp(LEAST_HEADROOM, MOST_SQUARES_AT_ONCE * LEAST_HEADROOM)
    }

    /// Sees that the `reserve` has `least` numbers. If there are too few left, the interner [is full](Self::is_full).
    #[inline(always)]
    pub fn top_up(&self, reserve: &mut Reserve, least: usize) -> bool {
        reserve.ids.len() >= least || self.hand_out(reserve, least)
    }

    #[inline(never)]
    fn hand_out(&self, reserve: &mut Reserve, least: usize) -> bool {
        /// A thread takes this share of its part at a time. It is then seldom waiting for the same fresh page as another.
        const ONE_WORD_IN: usize = 32;
        let all_words = self.capacity().div_ceil(64);
        // The numbers in hand are lower than the new ones, and are used first.
        reserve.ids.reverse();
        while reserve.ids.len() < 2 * least - LEAST_HEADROOM {
            let Some(word) = reserve.words.next() else {
                let words = all_words.div_ceil(ONE_WORD_IN * (1 + reserve.other_threads));
                let first = self.words_reserved.0.fetch_add(words, Relaxed);
                if first >= all_words {
                    break;
                }
                reserve.words = first..all_words.min(first + words);
                continue;
            };
            let inside = u64::MAX >> (64 - (self.capacity() - 64 * word).min(64));
            let start = 64 * word as Id;
            match self.kept.add_word(word, inside) {
                u64::MAX => reserve.ids.extend(start..start + 64),
                free => reserve.ids.extend(set_bits(free).map(|bit| start + bit)),
            }
        }
        reserve.ids.reverse();
        let has_enough = reserve.ids.len() >= least;
        if !has_enough {
            self.is_full.store(true, Relaxed);
        }
        has_enough
    }

    pub fn is_full(&self) -> bool {
        self.is_full.load(Relaxed)
    }

    /// Takes back the numbers in all the `reserves`.
    pub fn recall<'a>(&mut self, reserves: impl Iterator<Item = &'a mut Reserve>) {
        *self.words_reserved.0.get_mut() = 0;
        for reserve in reserves {
            reserve.words = 0..0;
            reserve.ids.drain(..).for_each(|id| self.kept.remove(id));
        }
    }

    /// The numbers in use. The reserves have just been [recalled](Self::recall).
    pub fn held(&self) -> &Marks {
        &self.kept
    }

    /// Forgets every item that is not marked. The reserves have just been [recalled](Self::recall).
    pub fn keep(&mut self, marks: Marks, pool: &Pool) {
        const BUCKETS_PER_PART: usize = 1 << 16;
        self.kept = marks;
        let mut parts = Vec::from_iter(self.buckets.chunks_mut(BUCKETS_PER_PART));
        pool.for_each(&mut parts, |part| bytemuck::fill_zeroes(part));
        self.index(pool);
    }

    /// A failure leaves the interner as it was. The reserves have just been [recalled](Self::recall).
    pub fn grow(&mut self, capacity: usize, pool: &Pool) -> io::Result<()> {
        let buckets = Pages::new(capacity.div_ceil(LOAD))?;
        self.items.grow(capacity)?;
        self.buckets = buckets;
        self.kept.grow(capacity);
        self.index(pool);
        Ok(())
    }

    /// Fills the empty buckets.
    fn index(&mut self, pool: &Pool) {
        *self.is_full.get_mut() = false;
        let buckets = &*self.buckets;
        let add = |id: Id, hash: u64, is_shared: bool| {
            let mut place = Self::home(buckets, hash);
            loop {
                let tags = buckets[place].tags();
                if tags.is_full() {
                    place = Self::after(buckets, place);
                } else if buckets[place].add(tags, hash, id, is_shared, || ()) {
                    break;
                }
            }
        };
        // Its slot looks free until it is counted, so no other thread may be there.
        add(EMPTY, T::hash(&self.get(EMPTY).key()), false);
        self.kept.visit(pool, &|ids, is_shared| {
            let ids = ids.strip_prefix(&[EMPTY]).unwrap_or(ids);
            let mut hashes = [0; 64];
            hashes.iter_mut().zip(ids).for_each(|(hash, &id)| *hash = self.prefetch_bucket(&self.get(id).key()));
            ids.iter().zip(hashes).for_each(|(&id, hash)| add(id, hash, is_shared));
        });
    }
}
