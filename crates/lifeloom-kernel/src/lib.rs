//! Boolean circuits to machine code. This crate knows nothing of automata.

mod backend;

pub use backend::Backend;
