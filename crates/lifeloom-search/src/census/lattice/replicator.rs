//! Recognising replicators: patterns that turn into copies of themselves, which cancel in pairs where they coincide.
//!
//! If a pattern becomes n copies in a period, it is n copies again after two periods and after four, since the copies
//! in between cancel. The populations alone show that, so most patterns are never looked at.
//!
//! Copies of many states must cancel in the same way, by the exclusive or of their states.

use super::analyser::LatticeAnalyser;
use super::cluster::{clusters, sort_for_reading};
use super::emitter::distance;
use super::track::mismatch;
use crate::census::live::{LiveCell, listed, pattern_of};
use crate::census::object::{Kind, Object};
use lifeloom_core::geometry::{Cell, difference};
use lifeloom_core::law::Background;
use lifeloom_core::pattern::Pattern;
use lifeloom_core::space::SpaceExt;

/// The latest generation at which copying is taken to start, and its longest period.
const MAX_START: u64 = 256;
const MAX_PERIOD: u64 = 256;
/// The most starts and periods that are tried for one run.
const MAX_SUGGESTIONS: usize = 8;
/// The most cells of a replicator, and the most copies that it makes.
const MAX_CELLS: u64 = 1024;
const MAX_COPIES: u64 = 81;
/// A replicator must follow its rule for this many periods, or for the fewer if it has grown past the population.
/// A pattern wider than it spreads in a period needs as many times longer, up to the most.
const TRIAL_PERIODS: u64 = 64;
const LEAST_TRIAL_PERIODS: u64 = 8;
const MAX_TRIAL_PERIODS: u64 = 256;
const TRIAL_POPULATION: u64 = 1 << 14;
/// The ends of a run are searched for a lone copy for this many periods, and this many of them are tried.
const SEARCHED_PERIODS: u64 = 8;
const MAX_TRIES: usize = 24;
/// A cluster at the edge of a soup is run alone for this long, if it has no more cells than this, and keeps small.
const EDGE_GENERATIONS: u64 = 240;
const MAX_EDGE_CELLS: usize = 64;
const MAX_EDGE_POPULATION: u64 = 256;
/// Such a cluster is sought this many reaches round the outermost cell.
const EDGE_RADIUS: i64 = 24;

/// When some cells may start to copy themselves, and how long that takes.
pub(super) struct Copying {
    pub start: u64,
    pub period: u64,
}

impl Copying {
    /// What the populations of a run allow, the earliest first. The run starts at an even generation.
    pub fn suggested_by(populations: &[u64], background: Background) -> Vec<Self> {
        let evens = |first: u64, last: u64| (first..=last).step_by(background.period() as usize);
        let at = |generation: u64| populations.get(generation as usize).copied();
        let is_plausible = |&Self { start, period }: &Self| {
            let (Some(one @ 1..=MAX_CELLS), Some(all)) = (at(start), at(start + period)) else { return false };
            let is_copies = all.is_multiple_of(one) && (2..=MAX_COPIES).contains(&(all / one));
            is_copies && at(start + 2 * period) == Some(all) && at(start + 4 * period) == Some(all)
        };
        let length = populations.len() as u64;
        let all = evens(0, MAX_START.min(length)).flat_map(|start| {
            evens(background.period(), MAX_PERIOD.min(length / 4)).map(move |period| Self { start, period })
        });
        all.filter(is_plausible).take(MAX_SUGGESTIONS).collect()
    }
}

/// The replicator that `cells` are one or more copies of, if they copy themselves in `period`.
///
/// It is the smallest that is ever alone at an end of their run, so it does not depend on the phase or the copies given.
pub(super) fn replicator(analyser: &mut LatticeAnalyser, cells: &[LiveCell], period: u64) -> Option<Object> {
    if !copies_itself(analyser, cells, period) {
        return None;
    }
    let stride = analyser.scratch.background().period();
    let interaction_range = 2 * analyser.law.range() as i64;
    let name = |analyser: &LatticeAnalyser, cells: &[LiveCell], period| {
        analyser.namer.name_as(Kind::Replicator, std::iter::once(cells), period, [0; 4])
    };
    let mut candidates = Vec::new();
    analyser.scratch.load(cells);
    while analyser.scratch.generation() < SEARCHED_PERIODS * period && analyser.scratch.population() <= TRIAL_POPULATION
    {
        let all = clusters(&analyser.scratch.cells(), interaction_range);
        let ends = all.first().into_iter().chain(all.last()).filter(|end| end.len() <= cells.len());
        candidates.extend(ends.map(|end| (end.len(), name(analyser, end, period))));
        analyser.scratch.step(stride);
    }
    candidates.sort_by(|(one, a), (other, b)| (one, &a.code).cmp(&(other, &b.code)));
    candidates.dedup_by(|(_, a), (_, b)| a.code == b.code);
    let tried = candidates.into_iter().take(MAX_TRIES).map(|(_, object)| listed(&object.cells));
    tried.chain([cells.to_vec()]).find_map(|unit| {
        // Several copies together need two, four or more times the period of one to come apart.
        let halves = (0..=period.trailing_zeros()).rev().map(|halvings| period >> halvings);
        let shortest = halves
            .filter(|period| period.is_multiple_of(stride))
            .find(|&period| copies_itself(analyser, &unit, period))?;
        Some(name(analyser, &unit, shortest))
    })
}

/// A replicator that has escaped to the edge of `cells`, which are those of an even generation.
pub(super) fn replicator_at_edge(analyser: &mut LatticeAnalyser, cells: &[LiveCell]) -> Option<Object> {
    let reach = analyser.law.range() as i64;
    let mut tried: Vec<Vec<LiveCell>> = Vec::new();
    for (axis, sign) in (0..analyser.scratch.space().axes()).flat_map(|axis| [(axis, 1), (axis, -1)]) {
        let outermost = *cells.iter().max_by_key(|(cell, _)| sign * cell[axis])?;
        let near = Vec::from_iter(
            cells.iter().copied().filter(|&(cell, _)| distance(cell, outermost.0) <= EDGE_RADIUS * reach),
        );
        let cluster = clusters(&near, 2 * reach).into_iter().find(|cluster| cluster.contains(&outermost))?;
        if cluster.len() <= MAX_EDGE_CELLS && !tried.contains(&cluster) {
            if let Some(found) = becomes_replicator(analyser, &cluster) {
                return Some(found);
            }
            tried.push(cluster);
        }
    }
    None
}

fn becomes_replicator(analyser: &mut LatticeAnalyser, cells: &[LiveCell]) -> Option<Object> {
    let world = &mut analyser.scratch;
    world.load(cells);
    let mut populations = vec![world.population()];
    while world.generation() < EDGE_GENERATIONS
        && (1..=MAX_EDGE_POPULATION).contains(&world.population())
        && !world.is_settled()
    {
        world.step(1);
        populations.push(world.population());
    }
    Copying::suggested_by(&populations, world.background()).into_iter().find_map(|Copying { start, period }| {
        analyser.scratch.load(cells);
        analyser.scratch.step(start);
        replicator(analyser, &analyser.scratch.cells(), period)
    })
}

/// Whether `cells` are two or more separate copies of themselves after `period`, and each later period takes every
/// copy to as many more, with those that coincide cancelling in pairs.
fn copies_itself(analyser: &mut LatticeAnalyser, cells: &[LiveCell], period: u64) -> bool {
    let mut cells = cells.to_vec();
    sort_for_reading(&mut cells);
    let world = &mut analyser.scratch;
    world.load(&cells);
    let mut run = |limit: u64| {
        // It may have other shapes within a period, but not far larger ones.
        let limit = MAX_COPIES * limit;
        let is_whole = world.step_within(period, limit) <= limit && !world.is_cancelled();
        is_whole.then(|| world.pattern())
    };
    let unit = pattern_of(&cells);
    let Some(mut present) = run(cells.len() as u64) else { return false };
    let Some(steps) = steps_to_copies(&unit, &present) else { return false };
    if steps.len() < 2 || steps.iter().any(|&step| analyser.law.tiling.translation(step) != step) {
        return false;
    }
    // Parts that lie far apart must be given time to meet.
    let spread = steps.iter().map(|&step| distance(step, steps[0])).max().unwrap_or(1);
    let width = cells.iter().map(|&(cell, _)| distance(cell, cells[0].0)).max().unwrap_or(0);
    let least_periods = LEAST_TRIAL_PERIODS * (width as u64).div_ceil(spread as u64).max(1);
    if least_periods > MAX_TRIAL_PERIODS {
        return false;
    }
    for done in 1..TRIAL_PERIODS.max(least_periods) {
        let population = u64::try_from(present.population()).unwrap_or(u64::MAX);
        if done >= least_periods && population > TRIAL_POPULATION {
            break;
        }
        let expected = steps.iter().fold(Pattern::default(), |sum, &step| mismatch(&present, step, &sum));
        if run(population).as_ref() != Some(&expected) {
            return false;
        }
        present = expected;
    }
    true
}

/// The steps that carry `unit` onto separate copies, if `all` is nothing else.
fn steps_to_copies(unit: &Pattern, all: &Pattern) -> Option<Vec<Cell>> {
    let anchor = unit.cells().next()?;
    let mut left = all.clone();
    let mut steps = Vec::new();
    while !left.is_empty() {
        let step = difference(left.cells().next()?, anchor);
        let copy = unit.translated(step);
        if left.intersection(&copy) != copy || steps.len() as u64 == MAX_COPIES {
            return None;
        }
        left = left.difference(&copy);
        steps.push(step);
    }
    Some(steps)
}
