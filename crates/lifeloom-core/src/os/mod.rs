//! All that the core asks of an operating system: memory, threads, files and the time.
//!
//! `hosted` answers on an ordinary computer. `bare` gives the same names in WebAssembly, which has one thread and
//! no files. `scripts/check-wasm` refuses any other use of threads, files or `std`'s clock.

#[cfg(target_family = "wasm")]
mod bare;
#[cfg(not(target_family = "wasm"))]
mod hosted;

#[cfg(target_family = "wasm")]
use bare as system;
#[cfg(not(target_family = "wasm"))]
use hosted as system;
pub(crate) use system::{
    Pages, Pool, ScratchFile, folders_in_variable, open_file, read_if_file, scratch_file, scratch_place, sleep,
    with_stack,
};
pub use system::{cores, memory_allowance};
pub use web_time::Instant;
