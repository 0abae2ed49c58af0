//! Cellular automata with any neighbour groups, compiled to vector code.

mod batch;
mod census;
mod compile;
mod control;
mod cpu;
mod database;
mod encoding;
mod engine;
mod error;
mod format;
mod geometry;
#[doc(hidden)]
pub mod internal;
mod law;
mod markup;
mod pattern;
mod render;
mod rule;
mod settings;
mod space;
mod start;
mod study;
mod survey;
mod tiling;
mod world;

pub use census::{Census, Entry, Identity, Kind, Object, Report, Store, Tally, identify};
pub use compile::gate_count;
pub use control::{Control, Stop};
pub use engine::Engine;
pub use error::{Error, ErrorKind, Location, Result};
pub use format::{Document, Format, OutputFile, Overrides, read_rule};
pub use geometry::{Bounds, Cell};
pub use pattern::Pattern;
pub use render::{Animation, Palette, Picture};
pub use rule::{CatalogueEntry, Rule};
pub use settings::Settings;
pub use space::Space;
pub use start::{Soup, Soups, Symmetry, polyomino};
pub use world::World;
