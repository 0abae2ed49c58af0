//! One jump of a power of two generations, and the threads that share it.
//!
//! The cache can grow or be collected only while no thread is using it. So when it is full, every thread drops its work,
//! and afterwards they start again from the root. That is cheap, since all that was finished is remembered.

use super::cache::{NodeCache, Share};
use super::evolve::{Work, Worker, Workspace};
use super::interner::Id;
use super::leaf::Leaf;
use super::node::{NodeKey, Quarters, UNKNOWN};
use crate::control::{Control, Stop};
use crate::law::Background;
use std::sync::OnceLock;
use std::time::Duration;

/// The recursion goes as deep as the root's level. Past this it gets a stack of its own, on one thread.
const SHALLOW_LEVELS: u32 = 128;
const STACK_BYTES_PER_LEVEL: usize = 16 << 10;
/// A jump starts on one thread, and wakes the others after so many polls. Tests have only short jumps.
const POLLS_ALONE: usize = if cfg!(test) { 1 } else { 16 };
/// How long a thread stands aside when it finds little of its own to do.
const REST: Duration = Duration::from_micros(100);

/// Why the threads drop their work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pause {
    Finished,
    Full,
    /// The jump is long enough to share.
    NeedsThreads,
    Stopped(Stop),
}

/// A jump of 2^`exponent` generations.
pub(super) struct Jump<'a> {
    pub exponent: u32,
    /// A square of level `l` can be stepped 2^(`l` - `lag`) generations before its edge reaches its middle.
    pub lag: u32,
    pub background: Background,
    /// Which background the jump starts on. A full pace is an even number, so every round starts on it too.
    pub parity: usize,
    /// How many are at work.
    pub threads: usize,
    control: &'a Control,
    could_use_more_threads: bool,
    pause: OnceLock<Pause>,
}

impl<'a> Jump<'a> {
    pub fn new(exponent: u32, lag: u32, background: Background, parity: usize, control: &'a Control) -> Self {
        Self {
            exponent,
            lag,
            background,
            parity,
            threads: 1,
            control,
            could_use_more_threads: false,
            pause: OnceLock::new(),
        }
    }

    /// Whether a square of `level` steps less than it could.
    #[inline(always)]
    pub fn is_slowed(&self, level: u32) -> bool {
        self.exponent + self.lag < level
    }

    /// Tells apart the results that one square can have: by the length of a slowed jump, and by the background.
    #[inline(always)]
    pub fn pace(&self, level: u32) -> u32 {
        let slowed_to = if self.is_slowed(level) { self.exponent + 1 } else { 0 };
        2 * slowed_to + self.parity as u32
    }

    /// Tells the thread numbered `worker` whether to go on. It has asked so many times, and done some `recent` work.
    pub fn poll(&self, worker: usize, polls: usize, recent: Work) -> Result<(), Pause> {
        // Where there is too little to share, following another thread only takes its nodes out of its cache.
        if worker > 0 && 2 * recent.repeats > recent.results && self.pause.get().is_none() {
            crate::os::sleep(REST);
        }
        match self.pause.get() {
            Some(&pause) => Err(pause),
            None if self.control.is_cancelled() => Err(Pause::Stopped(Stop::Cancelled)),
            None if self.could_use_more_threads && polls >= POLLS_ALONE => Err(Pause::NeedsThreads),
            None => Ok(()),
        }
    }

    /// The result of the square with these `children`, which is pinned, and larger than a base node.
    pub fn result<L: Leaf>(
        mut self,
        cache: &mut NodeCache<L>,
        workspaces: &mut Vec<Workspace<L>>,
        children: Quarters,
        level: u32,
    ) -> Result<Id, Stop> {
        let root = cache.add_node(NodeKey::new(children, level == L::BASE_LEVEL, self.pace(level)));
        cache.pinned.push(root);
        let mut may_share = level <= SHALLOW_LEVELS;
        let mut is_long = false;
        while cache.node(root).result() == UNKNOWN {
            let most = if may_share { cache.most_threads() } else { 1 };
            self.threads = if is_long { most } else { 1 };
            self.could_use_more_threads = self.threads < most;
            let outcome = match self.work(cache, workspaces, root, level) {
                // A small cache fills before a thread has done enough to poll.
                Pause::Full => {
                    is_long |= cache.collections > 0;
                    cache.make_room().and(if self.control.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) })
                }
                Pause::Stopped(stop) => Err(stop),
                pause => {
                    is_long |= pause == Pause::NeedsThreads;
                    Ok(())
                }
            };
            cache.unpin_work();
            match outcome {
                // One thread has less unfinished work to keep.
                Err(Stop::Memory) if self.threads > 1 => (may_share, cache.collections) = (false, 0),
                outcome => outcome?,
            }
        }
        Ok(cache.node(root).result())
    }

    /// Sets the threads to work until one has a reason to pause.
    fn work<L: Leaf>(
        &mut self,
        cache: &mut NodeCache<L>,
        workspaces: &mut Vec<Workspace<L>>,
        root: Id,
        level: u32,
    ) -> Pause {
        while workspaces.len() < self.threads {
            workspaces.push(Workspace::new(workspaces[0].stepper.clone()));
            cache.shares.push(Share::default());
        }
        let parts = cache.shares.iter_mut().zip(workspaces).zip(0..self.threads);
        let worker = |((share, workspace), number)| Worker::new(self, &cache.tables, share, workspace, number);
        let mut workers = Vec::from_iter(parts.map(worker));
        let run = |worker: &mut Worker<L>| {
            if self.pause.get().is_none() {
                let _ = self.pause.set(worker.run(root, level).err().unwrap_or(Pause::Finished));
            }
        };
        if level <= SHALLOW_LEVELS {
            cache.pool.for_each(&mut workers, run);
        } else {
            crate::os::with_stack(level as usize * STACK_BYTES_PER_LEVEL, || run(&mut workers[0]));
        }
        // No thread ran if there was no stack to be had.
        self.pause.take().unwrap_or(Pause::Stopped(Stop::Memory))
    }
}
