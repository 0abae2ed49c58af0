//! What Lifeloom's own front ends need beyond the public API. Any release may change it.

pub use crate::render::shades;
pub use crate::rule::explain::{Explanation, Tally, explain};
pub use crate::rule::mutate::mutate;
pub use crate::rule::outline::{Outline, OutlineClause, OutlineGroup, editable_text};
pub use crate::rule::showcase::Showcase;
