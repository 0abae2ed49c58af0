//! Finding out what patterns are: naming one, and counting what soups leave.

mod analyser;
mod cluster;
mod code;
mod cycle;
mod dish;
mod emitter;
mod examine;
mod identify;
mod names;
mod object;
mod split;
#[cfg(test)]
mod tests;
mod track;

pub use identify::{Identity, identify};
pub use object::{Kind, Object};
