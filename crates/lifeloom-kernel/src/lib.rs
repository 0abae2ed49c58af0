//! Boolean circuits to machine code. This crate knows nothing of automata, and has no stable interface.
//!
//! ```text
//! Circuit ─minimise→ Circuit ─fuse→ Netlist ─schedule, allocate registers→ Tape ─emit, check→ Kernel
//! ```

#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "some of the tape is only for the native back ends"))]

mod adder;
mod allocate;
mod backend;
mod circuit;
mod diagram;
mod emit;
mod fuse;
mod kernel;
mod lanes;
mod linked;
mod logic;
mod machine;
mod netlist;
mod ports;
mod recent;
mod schedule;
mod tape;
mod ternary;

pub use adder::Adder;
pub use backend::Backend;
pub use circuit::{Circuit, Signal};
pub use diagram::{Diagram, DiagramBuilder};
pub use emit::{CacheLine, LoopBody, LoopInput, warn, warning};
pub use kernel::Kernel;
pub use lanes::Lane;
pub use linked::{LINKS, LinkedInput, LinkedKernel, LinkedOutput, LinkedPorts, Records, Report};
pub use logic::{Draft, MAX_CASES, Specification, minimise};
pub use machine::estimate_cycles;
pub use ports::{Ports, VECTOR_WORDS};
pub use recent::Recent;
