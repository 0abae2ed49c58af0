//! The back ends that write a processor's own code. Every assembler builds on every processor.

pub(super) mod avx2;
pub(super) mod avx512;
pub(super) mod code;
mod linked;
pub(super) mod neon;
pub(super) mod neon_linked;
mod x86;
mod x86_linked;

use super::{EmitFailure, Program};
use crate::backend::{Backend, has_sha3};
use crate::circuit::Circuit;
use crate::linked::LinkedPorts;
use crate::ports::Ports;
use code::{MachineCode, Native};
use std::sync::Arc;

pub(super) fn assemble(circuit: &Circuit, ports: &Ports, backend: Backend) -> Result<MachineCode, EmitFailure> {
    let code = match backend {
        Backend::Avx2 => avx2::assemble(circuit, ports),
        Backend::Avx512 => avx512::assemble(circuit, ports),
        Backend::Neon => neon::assemble(circuit, ports, has_sha3()),
        Backend::Wasm | Backend::Portable => return Err(EmitFailure::Unavailable),
    };
    code.ok_or(EmitFailure::TooFar)
}

/// `None` if the back end lacks one of the circuit's shuffles, or the loop is too long.
pub(super) fn assemble_linked(circuit: &Circuit, ports: &LinkedPorts, backend: Backend) -> Option<MachineCode> {
    match backend {
        Backend::Avx2 => avx2::assemble_linked(circuit, ports),
        Backend::Avx512 => avx512::assemble_linked(circuit, ports),
        Backend::Neon => neon_linked::assemble(circuit, ports, has_sha3()),
        Backend::Wasm | Backend::Portable => None,
    }
}

/// # Safety
/// This processor has the instructions in `code`.
pub(super) unsafe fn load(code: &MachineCode) -> Result<Arc<dyn Program>, EmitFailure> {
    // SAFETY: the contract is the caller's.
    Ok(Arc::new(unsafe { Native::load(code) }.map_err(EmitFailure::Refused)?))
}
