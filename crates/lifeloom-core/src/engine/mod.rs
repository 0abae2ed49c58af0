//! The engines: interchangeable ways to step a set of cells.

mod as_plane;
pub(crate) mod auto;
mod blocks;
mod bricks;
pub mod changes;
mod dense;
mod fold;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(not(feature = "gpu"))]
#[path = "gpu/absent.rs"]
mod gpu;
mod hashlife;
mod reference;
mod setup;
mod step_loop;
mod stepper;
mod table;
mod team;
mod tiles;
mod wide;
mod window;

use crate::error::{Error, Result};
use crate::pattern::Pattern;
pub use auto::steady_engine;
use easy_ext::ext;
pub use lifeloom_kernel::warning as kernel_warning;
use setup::zeroed;
pub use setup::{Estimate, Setup};
use std::fmt;
use std::str::FromStr;
pub use stepper::{BlockGrid, Loss, Stepped, Stepper};

/// A way to step a world. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever engine is cheapest, reviewed as the world runs.
    #[default]
    Auto,
    /// Slow and obvious: the oracle that the others are tested against.
    Reference,
    /// Visits only the cells near a change.
    Changes,
    /// Steps every cell with compiled vector code.
    Dense,
    /// Steps only the parts of the plane, or of a large field, that have not settled.
    Tiles,
    /// Remembers what becomes of every square, and so leaps through regular patterns.
    HashLife,
    /// Steps every cell on a graphics card. It needs the Cargo feature `gpu`.
    Gpu,
}

/// An engine with its cells loaded.
pub struct Running {
    pub engine: Engine,
    pub stepper: Box<dyn Stepper>,
}

/// Every engine that a user can choose, `auto` first.
pub fn all() -> impl Iterator<Item = Engine> {
    std::iter::once(Engine::Auto).chain(table::ENGINES.iter().map(|entry| entry.engine))
}

/// What Lifeloom's own crates ask of an engine, beyond the public API.
#[ext(EngineExt)]
#[doc(hidden)]
pub impl Engine {
    /// What this engine would cost if `flips` cells flipped in each generation, or why it cannot run.
    fn estimate(self, setup: &Setup, flips: u64) -> Result<Estimate> {
        match table::entry(self) {
            Some(entry) => entry.estimate(setup, flips),
            None => auto::choose(setup, flips)?.estimate(setup, flips),
        }
    }

    /// Loads `pattern` into this engine, or into the one that `Auto` picks.
    fn start(self, setup: &Setup, pattern: &Pattern) -> Result<Running> {
        match table::entry(self) {
            Some(entry) => entry.start(setup, pattern),
            None => auto::start(setup, pattern),
        }
    }
}

impl Engine {
    fn name(self) -> &'static str {
        table::entry(self).map_or("auto", |entry| entry.name)
    }

    /// Whether it takes a quadtree as it is, with no need to list the cells.
    pub(crate) fn holds_trees(self) -> bool {
        table::entry(self).is_some_and(|entry| entry.holds_trees)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        all().find(|engine| engine.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = Vec::from_iter(all().map(Self::name)).join(", ");
            Error::bad_input(format!("there is no engine `{name}`; the engines are {names}"))
        })
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
