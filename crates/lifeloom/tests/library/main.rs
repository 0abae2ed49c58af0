//! The library, tested through its public interface.

mod agreement;
mod known;
mod random;
mod support;
mod world;
