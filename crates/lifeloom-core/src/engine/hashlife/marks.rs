//! A set of items' numbers, a bit each, which many threads can add to.

use super::interner::{EMPTY, Id};
use crate::os::Pool;
use crate::pattern::set_bits;
use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

pub(super) struct Marks {
    words: Vec<AtomicU64>,
}

impl Marks {
    /// Room for the numbers below `capacity`, of which only [`EMPTY`] is marked.
    pub fn new(capacity: usize) -> Self {
        let marks = Self { words: bytemuck::zeroed_vec(capacity.div_ceil(64)) };
        marks.add(EMPTY, false);
        marks
    }

    pub fn grow(&mut self, capacity: usize) {
        self.words.resize_with(capacity.div_ceil(64), AtomicU64::default);
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).map_or(0, |word| word.load(Relaxed))
    }

    #[inline(always)]
    pub fn has(&self, id: Id) -> bool {
        self.word(id as usize / 64) >> (id % 64) & 1 == 1
    }

    /// Whether it is new. Unless the set `is_shared`, no other thread may be adding to it.
    #[inline(always)]
    pub fn add(&self, id: Id, is_shared: bool) -> bool {
        let (word, bit) = (&self.words[id as usize / 64], 1 << (id % 64));
        let before = word.load(Relaxed);
        if !is_shared {
            word.store(before | bit, Relaxed);
        }
        before & bit == 0 && (!is_shared || word.fetch_or(bit, Relaxed) & bit == 0)
    }

    /// Adds the `bits` of one word, which no other thread is changing, and gives those that are new.
    pub fn add_word(&self, index: usize, bits: u64) -> u64 {
        let before = self.word(index);
        self.words[index].store(before | bits, Relaxed);
        bits & !before
    }

    pub fn remove(&mut self, id: Id) {
        *self.words[id as usize / 64].get_mut() &= !(1 << (id % 64));
    }

    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.load(Relaxed).count_ones() as usize).sum()
    }

    /// Shares the numbers out, and calls `visit` with a few at a time. It is also told whether other threads are at work.
    pub fn visit(&self, pool: &Pool, visit: &(dyn Fn(&[Id], bool) + Sync)) {
        /// Less is not worth another thread.
        const WORDS_PER_PART: usize = 512;
        let words = self.words.len();
        let part = |first: usize| first..words.min(first + WORDS_PER_PART);
        let mut parts: Vec<Range<usize>> = (0..words).step_by(WORDS_PER_PART).map(part).collect();
        let is_shared = pool.threads() > 1 && parts.len() > 1;
        pool.for_each(&mut parts, |part| {
            let mut ids = Vec::with_capacity(64);
            for index in part.clone() {
                ids.clear();
                ids.extend(set_bits(self.word(index)).map(|bit| 64 * index as Id + bit));
                visit(&ids, is_shared);
            }
        });
    }
}
