//! Threads for the engines.

use rayon::ThreadPool;
use rayon::prelude::*;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};
use std::{process, thread};

/// How many threads can run at once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Threads that share the items of a slice. They start when they are first needed, and if they cannot, the caller's
/// thread does the work.
pub(crate) struct Pool {
    threads: usize,
    /// With the process that they belong to. A forked copy of it has none of them.
    started: OnceLock<Option<(u32, ThreadPool)>>,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        /// More would only cost memory, and time to start.
        const MOST_THREADS: usize = 256;
        Self { threads: threads.clamp(1, MOST_THREADS), started: OnceLock::new() }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    fn started(&self) -> Option<&ThreadPool> {
        let start = || Some((process::id(), rayon::ThreadPoolBuilder::new().num_threads(self.threads).build().ok()?));
        let (owner, pool) = (self.threads > 1).then(|| self.started.get_or_init(start).as_ref())??;
        (*owner == process::id()).then_some(pool)
    }

    /// Gives each item, with its number, a thread of its own, for work that is brief and ends at about the same time.
    /// The caller takes the first, and stays awake for the others, since waking it could take as long as the work.
    pub fn side_by_side<T: Send>(&self, items: &mut [T], work: impl Fn(usize, &mut T) + Sync) {
        self.share(items, work, side_by_side);
    }

    #[inline]
    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        self.share(items, |_, item| work(item), in_any_order);
    }

    /// A `schedule` knows the items only by number, so that rayon's code is compiled once, and not for every type.
    #[inline]
    fn share<T: Send>(
        &self,
        items: &mut [T],
        work: impl Fn(usize, &mut T) + Sync,
        schedule: fn(&ThreadPool, usize, Job),
    ) {
        let Some(pool) = (items.len() > 1).then(|| self.started()).flatten() else {
            return items.iter_mut().enumerate().for_each(|(number, item)| work(number, item));
        };
        let items = Vec::from_iter(items.iter_mut().map(Mutex::new));
        schedule(pool, items.len(), &|number| work(number, &mut items[number].lock().expect("each has one user")));
    }
}

type Job<'a> = &'a (dyn Fn(usize) + Sync);

fn side_by_side(pool: &ThreadPool, count: usize, job: Job) {
    // Each job holds a count of this until it ends, even by a panic.
    let at_work = Arc::new(());
    pool.in_place_scope(|scope| {
        for number in 1..count {
            let at_work = at_work.clone();
            scope.spawn(move |_| {
                job(number);
                drop(at_work);
            });
        }
        job(0);
        while Arc::strong_count(&at_work) > 1 {
            thread::yield_now();
        }
    });
}

fn in_any_order(pool: &ThreadPool, count: usize, job: Job) {
    pool.install(|| (0..count).into_par_iter().with_max_len(1).for_each(job));
}

/// Runs `work` on a stack of `bytes`. `None` if there is no such stack to be had.
pub(crate) fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work).ok()?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
