//! The engines: interchangeable ways to step a set of cells.

use crate::control::{Control, Stop};
use crate::law::Law;
use crate::pattern::Pattern;
use crate::space::Space;
use num_bigint::BigUint;

/// What every engine is built from, as `Engine::new(&Setup, &Pattern) -> Result<Self>`.
/// The pattern is known to lie inside the space.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub law: Law,
    pub space: Space,
    pub threads: usize,
    /// The bytes that the engine may hold.
    pub memory: u64,
    pub backend: lifeloom_kernel::Backend,
}

/// How far a call to [`Stepper::step`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stepped {
    pub generations: u64,
    pub stop: Option<Stop>,
}

/// An engine. It holds the cells that differ from the background, and its owner tracks the background.
pub(crate) trait Stepper: Send {
    /// Steps from a state whose background is `background`. Progress goes to `control`, which is
    /// checked often enough to stop within some milliseconds, always on a whole generation.
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped;

    fn population(&self) -> BigUint;

    fn pattern(&self) -> Pattern;

    /// The back end that steps cells, if the engine runs a compiled kernel.
    fn kernel(&self) -> Option<lifeloom_kernel::Backend> {
        None
    }

    /// The cells that flipped in the last generation, if the engine lists them.
    fn flips(&self) -> Option<Pattern> {
        None
    }
}
