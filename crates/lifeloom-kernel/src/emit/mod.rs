//! The back ends. Each turns a circuit into a [`Program`].

mod check;
mod lookup;
#[cfg(not(target_family = "wasm"))]
mod native;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_family = "wasm")]
mod wasm;
mod wgsl;

pub(crate) use lookup::Lookup;
pub use wgsl::{LoopBody, LoopInput};

use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::linked::LinkedPorts;
use crate::ports::Ports;

use std::sync::{Arc, OnceLock};
use std::{fmt, io};

pub(crate) trait Program: Send + Sync {
    fn scratch_words(&self) -> usize;

    /// # Safety
    /// `vectors` is not 0, and that many vectors are valid at every input port from `source` or `auxiliary`, and every
    /// output port from `target`. `scratch` has `scratch_words` words, and is aligned to 64 bytes.
    ///
    /// A linked program counts records in place of vectors, and has the contract of [`LinkedKernel::run`](crate::LinkedKernel::run).
    /// Its `auxiliary` is the lists, and its scratch is as [`new_scratch`](Self::new_scratch) made it.
    unsafe fn run(
        &self,
        source: *const u64,
        target: *mut u64,
        vectors: usize,
        scratch: *mut u64,
        auxiliary: *const u64,
    );

    /// What the scratch starts with.
    fn constants(&self) -> &[u32] {
        &[]
    }

    fn new_scratch(&self) -> Vec<CacheLine> {
        let mut scratch = vec![CacheLine([0; 16]); self.scratch_words().div_ceil(8)];
        for (line, words) in scratch.iter_mut().zip(self.constants().chunks(16)) {
            line.0[..words.len()].copy_from_slice(words);
        }
        scratch
    }
}

/// Memory that a register of any width can be loaded from at once.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct CacheLine([u32; 16]);

/// Why generated code is not used.
#[derive(Debug)]
enum EmitFailure {
    Unavailable,
    TooFar,
    Refused(io::Error),
    NoRoomToCheck,
    Mismatch,
}

impl fmt::Display for EmitFailure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unavailable => write!(out, "this processor lacks its instructions"),
            Self::TooFar => write!(out, "its addresses are too far apart"),
            Self::Refused(error) => write!(out, "the system refused executable memory: {error}"),
            Self::NoRoomToCheck => write!(out, "there was no memory to check it in"),
            Self::Mismatch => write!(out, "it disagreed with the interpreter, which is a bug in Lifeloom"),
        }
    }
}

static WARNING: OnceLock<String> = OnceLock::new();

/// Why slower code first took over from generated code in this process, if it has.
pub fn warning() -> Option<&'static str> {
    WARNING.get().map(String::as_str)
}

/// Gives that reason, unless there is one already.
pub fn warn(reason: impl FnOnce() -> String) {
    WARNING.get_or_init(reason);
}

pub(crate) fn emit(circuit: &Circuit, ports: &Ports, backend: Backend) -> (Arc<dyn Program>, Backend) {
    let generated = match backend {
        Backend::Portable => return (Arc::new(portable::Interpreter::new(circuit, ports)), backend),
        #[cfg(not(target_family = "wasm"))]
        _ if backend.is_available() => {
            // SAFETY: the code is assembled for these ports, by a back end that this processor has.
            native::assemble(circuit, ports, backend).and_then(|code| unsafe { native::load(&code) })
        }
        #[cfg(target_family = "wasm")]
        Backend::Wasm => wasm::generate(circuit, ports),
        _ => Err(EmitFailure::Unavailable),
    };
    // SAFETY: the program was just made for these ports.
    unsafe { adopt(generated, circuit, ports, backend) }
}

/// A linked program that has passed its check. There is no interpreter to take over, so the caller needs another way.
pub(crate) fn emit_linked(circuit: &Circuit, ports: &LinkedPorts, backend: Backend) -> Option<Arc<dyn Program>> {
    let program = match backend {
        #[cfg(not(target_family = "wasm"))]
        _ if backend.is_available() => {
            // SAFETY: the code is assembled by a back end that this processor has.
            unsafe { native::load(&native::assemble_linked(circuit, ports, backend)?) }.ok()?
        }
        #[cfg(target_family = "wasm")]
        Backend::Wasm => wasm::generate_linked(circuit, ports).ok()?,
        _ => return None,
    };
    // SAFETY: the program was just made for these ports, and this back end.
    let verdict =
        unsafe { check::check_linked(&*program, circuit, ports, crate::machine::Machine::of(backend).lanes()) };
    if let Err(failure) = &verdict {
        warn(|| format!("not using one of the fastest {} kernels: {failure}", backend.name()));
    }
    verdict.ok().map(|()| program)
}

/// `generated` if it computes `circuit`, and the interpreter otherwise.
///
/// # Safety
/// The program was made for `ports`.
unsafe fn adopt(
    generated: Result<Arc<dyn Program>, EmitFailure>,
    circuit: &Circuit,
    ports: &Ports,
    backend: Backend,
) -> (Arc<dyn Program>, Backend) {
    // SAFETY: the caller's contract is that of `check`.
    match generated.and_then(|program| unsafe { check::check(&*program, circuit, ports) }.map(|()| program)) {
        Ok(program) => (program, backend),
        Err(failure) => {
            warn(|| format!("using the slower portable kernel in place of {}: {failure}", backend.name()));
            emit(circuit, ports, Backend::Portable)
        }
    }
}
