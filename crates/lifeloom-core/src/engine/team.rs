//! Threads that share a list of blocks, for `tiles` and `bricks`.
//!
//! Each thread starts on its own stretch of the list, which is much the same from one pass to the next, and so is in
//! its cache. Then it helps with the others'.

use crate::os::Pool;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// A value with cache lines to itself, so that changing it does not slow the readers of its neighbours.
#[derive(Clone, Default)]
#[repr(align(128))]
pub(super) struct Apart<T>(pub T);

/// The blocks that a thread takes at a time, and the fewest that are worth a thread.
#[derive(Clone, Copy)]
pub(super) struct Portions {
    pub at_a_time: usize,
    pub least_for_a_thread: usize,
}

pub(super) struct Team<W> {
    pool: Pool,
    /// What each thread works with. They are cloned from the first as they are needed.
    workers: Vec<Apart<W>>,
}

impl<W: Clone + Send> Team<W> {
    pub fn new(threads: usize, worker: W) -> Self {
        Self { pool: Pool::new(threads), workers: vec![Apart(worker)] }
    }

    pub fn most_threads(&self) -> usize {
        self.pool.threads()
    }

    pub fn first(&self) -> &W {
        &self.workers[0].0
    }

    pub fn first_mut(&mut self) -> &mut W {
        &mut self.workers[0].0
    }

    pub fn workers(&mut self) -> impl Iterator<Item = &mut W> {
        self.workers.iter_mut().map(|worker| &mut worker.0)
    }

    /// Calls `work` once for each portion of `blocks`, with a thread's number and its worker.
    #[inline(always)]
    pub fn share(&mut self, blocks: &[u32], portions: Portions, work: impl Fn(usize, &mut W, &[u32]) + Sync) {
        let threads = (blocks.len() / portions.least_for_a_thread).min(self.pool.threads());
        if threads < 2 {
            return blocks.chunks(portions.at_a_time).for_each(|portion| work(0, self.first_mut(), portion));
        }
        while self.workers.len() < threads {
            self.workers.push(self.workers[0].clone());
        }
        let start = |stretch: usize| blocks.len() * stretch / threads;
        let next = Vec::from_iter((0..threads).map(|stretch| Apart(AtomicUsize::new(start(stretch)))));
        self.pool.side_by_side(&mut self.workers[..threads], |thread, Apart(worker)| {
            for stretch in (thread..threads).chain(0..thread) {
                let end = start(stretch + 1);
                while next[stretch].0.load(Relaxed) < end {
                    let first = next[stretch].0.fetch_add(portions.at_a_time, Relaxed).min(end);
                    work(thread, worker, &blocks[first..end.min(first + portions.at_a_time)]);
                }
            }
        });
    }
}

/// A slice of which each thread writes its own parts.
pub(super) struct SharedSlice<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: `part` gives each item to one thread at a time.
unsafe impl<T: Send> Sync for SharedSlice<'_, T> {}

impl<'a, T> SharedSlice<'a, T> {
    pub fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    pub fn as_mut_ptr(&self) -> *mut T {
        self.start
    }

    /// # Safety
    /// Nothing else uses these items while the result lives.
    #[inline(always)]
    #[allow(clippy::mut_from_ref, reason = "the caller sees that the parts are distinct")]
    pub unsafe fn part(&self, items: Range<usize>) -> &mut [T] {
        assert!(items.start <= items.end && items.end <= self.len);
        // SAFETY: the items are in the slice, and the caller has them to itself.
        unsafe { std::slice::from_raw_parts_mut(self.start.add(items.start), items.len()) }
    }
}
