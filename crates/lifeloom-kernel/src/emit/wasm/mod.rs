//! The WebAssembly back end. Each program is a small module of its own, which shares this one's memory.

mod assemble;
mod linked;
mod load;

use super::{EmitFailure, Program};
use crate::circuit::Circuit;
use crate::linked::LinkedPorts;
use crate::ports::Ports;
use std::sync::Arc;

pub(super) fn generate(circuit: &Circuit, ports: &Ports) -> Result<Arc<dyn Program>, EmitFailure> {
    Ok(Arc::new(load::Loaded::new(&assemble::module(&assemble::function(circuit, ports)), assemble::TURNS_PER_VECTOR)?))
}

pub(super) fn generate_linked(circuit: &Circuit, ports: &LinkedPorts) -> Result<Arc<dyn Program>, EmitFailure> {
    Ok(Arc::new(load::Loaded::new(&assemble::module(&linked::function(circuit, ports)), 1)?))
}
