//! RLE, with Golly's `#CXRLE` line and grid suffixes.
//!
//! A Golly rule string loses a rule's groups, and a wide rule may have none. So the rule's text goes in
//! comments, which Golly skips:
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=40
//! #C lifeloom-rule: group near = disc(2); birth near=7-9;
//! #C lifeloom-rule: survive near=6-12
//! x = 3, y = 3, rule = Lifeloom:T64,64
//! bo$2bo$3o!
//! ```

mod cells;
mod preamble;
mod write;

pub(super) use preamble::is_header;
pub(super) use write::write;

use super::{Document, Overrides};
use crate::error::Result;
use preamble::Preamble;

/// Starts each comment that holds a part of the rule's text.
const RULE_COMMENT: &str = "lifeloom-rule:";

/// Stands in the header for a rule that has no Golly string. With no rule there, Golly would run Life.
const RULE_IN_COMMENT: &str = "Lifeloom";

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<Document> {
    let preamble = Preamble::scan(text)?;
    let mut warnings = Vec::new();
    let rule = preamble.rule(overrides, &mut warnings)?;
    let space = preamble.space(overrides)?;
    let pattern = cells::decode(&preamble, &space, &mut warnings)?;
    let Preamble { generation, name, author, comments, .. } = preamble;
    Ok(Document { pattern, rule, space, generation, name, author, comments, warnings })
}
