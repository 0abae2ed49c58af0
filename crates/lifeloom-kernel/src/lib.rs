//! Boolean circuits to machine code. This crate knows nothing of automata, and has no stable interface.
//!
//! ```text
//! Circuit ─minimise→ Circuit ─schedule, allocate registers→ Tape ─emit→ Kernel
//! ```

mod adder;
mod allocate;
mod backend;
mod circuit;
mod emit;
mod kernel;
mod logic;
mod schedule;
mod tape;

pub use adder::Adder;
pub use backend::Backend;
pub use circuit::{Circuit, Signal};
pub use kernel::{Kernel, Ports, VECTOR_WORDS, estimate_cycles};
pub use logic::{Draft, MAX_CASES, Specification, minimise};
