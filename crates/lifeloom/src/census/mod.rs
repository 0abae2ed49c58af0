//! Finding out what patterns are: naming one, and counting what soups leave.

mod code;
mod names;
mod object;

pub use object::{Kind, Object};
