//! The census where cells have coordinates. It assumes no neighbourhood, symmetry or dimension.

mod analyser;
mod cluster;
mod code;
mod cycle;
mod emitter;
mod enclosure;
mod identify;
mod pieces;
mod recode;
mod replay;
mod replicator;
mod scratch;
mod soup;
#[cfg(test)]
mod tests;
mod track;

pub(super) use analyser::LatticeAnalyser;
pub(super) use code::Namer;
pub(super) use enclosure::Enclosure;
pub(super) use identify::identify;
pub(crate) use pieces::{Piece, Separator};
pub(crate) use recode::Recoder;
pub(super) use scratch::ScratchWorld;
pub(super) use soup::SAMPLE_INTERVAL;
pub use soup::cropped_seed;
