//! The back ends. Each turns a tape into a [`Program`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::kernel::Ports;
use std::sync::Arc;

pub(crate) trait Program: Send + Sync {
    fn scratch_words(&self) -> usize;

    /// # Safety
    /// `vectors` is not 0, and that many vectors are valid at every input port from `source` or `guide`, and every
    /// output port from `target`. `scratch` has `scratch_words` words, and is aligned to 64 bytes.
    unsafe fn run(&self, source: *const u64, target: *mut u64, vectors: usize, scratch: *mut u64, guide: *const u64);
}

pub(crate) fn emit(circuit: &Circuit, ports: &Ports, backend: Backend) -> (Arc<dyn Program>, Backend) {
    let native: Option<Arc<dyn Program>> = match backend {
        #[cfg(target_arch = "x86_64")]
        Backend::Avx2 if backend.is_available() => avx2::Code::new(circuit, ports).map(|code| Arc::new(code) as _),
        _ => None,
    };
    match native {
        Some(program) => (program, backend),
        None => (Arc::new(portable::Interpreter::new(circuit, ports)), Backend::Portable),
    }
}
