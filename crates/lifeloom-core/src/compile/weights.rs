//! Rescaling a law's counts, so that its adders are smaller and its cells the same.

use super::decision::Count;
use crate::law::{Counts, Law, Logic};
use std::borrow::Cow;

/// The law with each group's common factor divided out of its weights.
pub(super) fn in_lowest_terms(law: &Law) -> Cow<'_, Law> {
    let mut reduced = Cow::Borrowed(law);
    for (number, group) in law.groups.iter().enumerate() {
        let factor = group.members.iter().fold(0, |factor, member| num_integer::gcd(factor, i64::from(member.weight)));
        if factor > 1 {
            divide(reduced.to_mut(), number, factor);
        }
    }
    reduced
}

/// Adders give one bit for all the high counts that a law treats alike. Where it is the low counts that are alike, this
/// negates the group, so that the adders count down from its highest.
pub(super) fn with_short_counts(law: &Law) -> Cow<'_, Law> {
    let mut best = Cow::Borrowed(law);
    for (number, group) in law.groups.iter().enumerate() {
        if group.members.len() > 1 && group.members.iter().all(|member| member.weight != i32::MIN) {
            let mut negated = best.clone().into_owned();
            divide(&mut negated, number, -1);
            if Count::new(&negated, number, 0).width < Count::new(law, number, 0).width {
                best = Cow::Owned(negated);
            }
        }
    }
    best
}

/// Divides a group's weights, and the counts that the law asks of it, by a `factor` that the weights all have.
fn divide(law: &mut Law, group: usize, factor: i64) {
    let (lowest, highest) = law.groups[group].extremes();
    law.groups[group].members.iter_mut().for_each(|member| member.weight = (i64::from(member.weight) / factor) as i32);
    let lists = match &mut law.logic {
        Logic::Clauses(clauses) => Vec::from_iter(clauses.iter_mut().map(|clause| &mut clause.conditions)),
        Logic::Transitions(transitions) => {
            transitions.iter_mut().map(|transition| &mut transition.conditions).collect()
        }
        Logic::Table(_) => Vec::new(),
    };
    for condition in lists.into_iter().flatten().filter(|condition| condition.group == group) {
        let possible = condition.counts.ranges().iter().map(|&(from, to)| (from.max(lowest), to.min(highest)));
        let divided = possible.filter(|(from, to)| from <= to).map(|(from, to)| {
            let (from, to) = if factor < 0 { (to, from) } else { (from, to) };
            (num_integer::div_ceil(from, factor), num_integer::div_floor(to, factor))
        });
        condition.counts = Counts::from_ranges(divided);
    }
}
