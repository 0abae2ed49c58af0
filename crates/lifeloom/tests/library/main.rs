//! The library, tested through its public interface.

mod agreement;
mod grids;
mod known;
mod random;
mod support;
mod world;
