//! Progress and cancellation, shared between a long job and whoever watches it.

use crate::os::Instant;
use easy_ext::ext;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

/// Why a job ended before it was done. Its state is whole, and can be saved or continued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Control::cancel`] was called.
    Cancelled,
    /// Going on would pass the memory limit.
    Memory,
    /// The graphics card stopped working. The world has gone back to the last generation that was copied from it.
    DeviceLost,
}

/// A handle on a long job. Clones share their state, so another thread can watch or cancel.
#[derive(Clone, Debug, Default)]
pub struct Control {
    shared: Arc<Shared>,
    deadline: Option<Instant>,
    unreported: bool,
}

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
        self.shared.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called, or the deadline has passed.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// The work finished so far, in the job's own unit, such as generations.
    pub fn done(&self) -> u64 {
        self.shared.done.load(Relaxed)
    }

    /// A handle on the same job that also counts as cancelled from `deadline` on.
    #[must_use]
    pub fn until(&self, deadline: Instant) -> Self {
        Self { deadline: Some(self.deadline.map_or(deadline, |sooner| sooner.min(deadline))), ..self.clone() }
    }
}

/// The side of a [`Control`] that the job itself uses.
#[ext(ControlExt)]
#[doc(hidden)]
pub impl Control {
    /// A handle for work that may be thrown away, and so is no progress.
    fn unreported(&self) -> Self {
        Self { unreported: true, ..self.clone() }
    }

    /// A handle for work that is lost if it is cut short, and so must not end at every deadline.
    fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    #[inline]
    fn report(&self, more: u64) {
        if !self.unreported {
            let _ = self.shared.done.fetch_update(Relaxed, Relaxed, |done| Some(done.saturating_add(more)));
        }
    }
}
