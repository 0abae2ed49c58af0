//! Long calls. They release the GIL, report progress and stop at Ctrl-C.

use crate::Outcome;
use lifeloom::Control;
use pyo3::prelude::*;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

const GLANCE: Duration = Duration::from_millis(50);

/// A callable that is given the work done so far.
pub type Progress<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// Does `work` on another thread, since only this one can run Python's signal handlers.
pub fn patiently<T: Send>(
    py: Python,
    progress: Progress,
    work: impl FnOnce(&Control) -> lifeloom::Result<T> + Send,
) -> Outcome<T> {
    let control = &Control::new();
    let (sender, receiver) = mpsc::channel();
    let receiver = Mutex::new(receiver);
    let wait = || py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(GLANCE));
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().spawn_scoped(scope, move || sender.send(work(control)).is_ok());
        worker.map_err(PyErr::from)?;
        let mut interruption = None;
        loop {
            match wait() {
                Ok(result) => return interruption.map_or_else(|| Ok(result?), |error: PyErr| Err(error.into())),
                // The scope passes the worker's panic on, and PyO3 makes an exception of it.
                Err(RecvTimeoutError::Disconnected) => return Err(lifeloom::Error::system("the work failed").into()),
                Err(RecvTimeoutError::Timeout) if interruption.is_some() => {}
                Err(RecvTimeoutError::Timeout) => {
                    let report = || progress.map_or(Ok(()), |progress| progress.call1((control.done(),)).map(drop));
                    interruption = py.check_signals().and_then(|()| report()).err().inspect(|_| control.cancel());
                }
            }
        }
    })
}
