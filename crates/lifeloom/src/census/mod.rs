//! Finding out what patterns are: naming one, and counting what soups leave.

mod object;

pub use object::{Kind, Object};
