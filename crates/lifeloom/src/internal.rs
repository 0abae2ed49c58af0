//! What Lifeloom's own front ends need beyond the public API. Any release may change it.

pub use crate::batch::{Ledger, Series};
pub use crate::census::{CensusOptions, Report, identity_json, object_json};
pub use crate::compile::gate_count;
pub use crate::database::{copy as copy_store, provenance::Graphs};
pub use crate::encoding::printable;
pub use crate::format::{OutputFile, read_rule};
pub use crate::memory::allowance as memory_allowance;
pub use crate::pattern::bitmap::{bitmap, pattern_from_bitmap};
pub use crate::placement::check_inside;
pub use crate::render::{scene, shades};
pub use crate::rule::explain::{Explanation, Tally, explain};
pub use crate::rule::mutate::mutate;
pub use crate::rule::outline::{Outline, OutlineClause, OutlineGroup, editable_text};
pub use crate::rule::showcase::Showcase;
pub use crate::study::{Births, BirthsOptions, Edges, EdgesOptions, Findings, Spaces, SpacesOptions, Study};
pub use crate::survey::{Class, Ranking, Survey, SurveyOptions, Verdict};

/// The string under which Golly steps cells as `rule` does on `space`. In three dimensions it is for 3D.lua.
pub fn golly_string(rule: &crate::Rule, space: &crate::Space) -> Option<String> {
    rule.golly_on(space)
}

/// Why the portable kernel first took over from generated code in this process, if it has.
pub fn kernel_warning() -> Option<String> {
    lifeloom_kernel::warning().map(str::to_owned)
}

/// Parses the name of a space, and refuses one that would open a file.
pub fn space_without_files(name: &str) -> crate::Result<crate::Space> {
    crate::Space::parse_without_files(name)
}

/// The graph of an edge list that is in no file.
pub fn graph_of(edges: &[u8]) -> crate::Result<crate::Space> {
    crate::Space::from_edge_list("edges.csv", edges)
}

/// Where objects of `space` are studied: the same cells, without edges.
pub fn without_edges(space: &crate::Space) -> crate::Space {
    space.without_edges()
}

/// Whether `space` is a hyperbolic plane, whose cells' numbers say nothing of a box round them.
pub fn is_hyperbolic(space: &crate::Space) -> bool {
    space.hyperbolic().is_some()
}

/// Whether `space` is a lattice of one dimension, whose pictures are space-time diagrams.
pub fn is_line(space: &crate::Space) -> bool {
    space.is_line()
}

/// The cells of `document` moved by `step`, if that keeps their shape.
pub fn translated(document: &crate::Document, step: crate::Cell) -> crate::Result<crate::Pattern> {
    let space = &document.space;
    if space.mesh.is_some() || space.tiling.translation(step) != step {
        return Err(crate::Error::bad_input(format!("that step does not carry the cells of {space} onto like cells")));
    }
    Ok(document.pattern.translated(step))
}

/// The memory that `pattern` takes.
pub fn pattern_bytes(pattern: &crate::Pattern) -> u64 {
    pattern.bytes()
}

/// The most memory that `soup` would take in `space`.
pub fn soup_bytes(soup: &crate::Soup, space: &crate::Space) -> crate::Result<u128> {
    soup.bytes(space)
}

/// The central part of `soup` that a census tried alone, for an entry whose crop is `side`.
pub fn cropped_seed(soup: &crate::Pattern, side: i64) -> crate::Pattern {
    crate::census::cropped_seed(soup, side)
}
