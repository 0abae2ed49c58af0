//! Shortening a law's offsets to suit a small field, whose halo is as deep as the law reaches.

use crate::engine::Setup;
use crate::law::{Group, Member};
use crate::space::Space;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// A setup that gives the same cells, and reaches little further than the space's sides.
pub(super) fn folded(setup: &Setup) -> Cow<'_, Setup> {
    let mut folded = Cow::Borrowed(setup);
    for (number, group) in setup.law.groups.iter().enumerate().filter(|_| setup.law.tiling.has_offsets()) {
        if let Some(members) = shortened_members(group, &setup.space) {
            folded.to_mut().law.groups[number].members = members;
        }
    }
    folded
}

/// Members that land on one cell add their weights. `None` if nothing moves, or a sum is too large.
fn shortened_members(group: &Group, space: &Space) -> Option<Vec<Member>> {
    group.members.iter().find(|member| space.shortened(member.offset) != member.offset)?;
    let mut weights = BTreeMap::new();
    for member in &group.members {
        let weight = weights.entry(space.shortened(member.offset)).or_insert(0i32);
        *weight = weight.checked_add(member.weight)?;
    }
    Some(
        weights
            .into_iter()
            .filter(|&(_, weight)| weight != 0)
            .map(|(offset, weight)| Member { offset, weight })
            .collect(),
    )
}
