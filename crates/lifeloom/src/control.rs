//! Progress and cancellation, shared between a long job and whoever watches it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// Why a job ended before it was done. Its state is whole, and can be saved or continued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Control::cancel`] was called.
    Cancelled,
    /// Going on would pass the memory limit.
    Memory,
}

/// A handle on a long job. Clones share their state, so another thread can watch or cancel.
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    done: AtomicU64,
}

impl Control {
    /// A handle with no work done, not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the job to stop as soon as its state is whole.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The work finished so far, in the job's own unit, such as generations.
    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    pub(crate) fn report(&self, more: u64) {
        let _ = self.0.done.fetch_update(Relaxed, Relaxed, |done| Some(done.saturating_add(more)));
    }
}
