//! Cutting a small, canonical pattern out of a running engine.
//!
//! Every choice here depends on the engine alone, and not on where, when or which way round it was found. The cuts
//! are centred on its *core*: all of a gun's restless cells, or the foremost of a puffer's. They widen until one
//! works alone.

use super::course::{Course, VICINITY, WAKE};
use super::trials::{CALM_PERIOD, Classified, Trials, distance, grows_steadily, trial_periods};
use crate::census::harvest::Harvest;
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::cluster::clusters;
use crate::census::lattice::cycle::moved;
use crate::census::live::LiveCell;
use crate::census::object::{Kind, Object};
use lifeloom_core::geometry::{Bounds, Cell, shifted};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// How far the cuts reach from the core.
const MARGINS: [i64; 9] = [2, 4, 8, 12, 16, 24, 32, 48, 64];
/// How many phases are tried at each margin, the smallest first.
const TRIES: usize = 3;
/// How much of a puffer's wake a cut must restore. One engine may drive several puffers.
const RESTORED_WAKE: i64 = 32;
/// The edge of a view cuts through clusters, which makes those within this of it look restless.
const CUT_EDGE: i64 = 8;
/// Debris whose period is not the engine's may come and go by this many.
const CHANCE_GAIN: i32 = 2;

/// How many periods are watched at the end of a long trial.
const LATE_PERIODS: u64 = 8;

/// One even generation of the engine.
struct Phase {
    cells: Vec<LiveCell>,
    classified: Classified,
    core: Bounds,
    /// The cells in its cut at each margin.
    sizes: [usize; MARGINS.len()],
}

/// The object that the engine on `course` in the scratch world is, and what it emits.
pub(super) fn isolate(trials: &mut Trials, mut course: Course) -> Option<(Object, Vec<Arc<Object>>)> {
    let is_gun = course.stays();
    let mut phases = phases(trials, course)?;
    if is_gun {
        // An oscillator that happens to stand by adds nothing to the period.
        let count = phases.len();
        let restless = |index: usize| phases[index % count].as_ref().map(|phase| &phase.classified.restless);
        let repeat = (1..=count).find(|&shift| (0..count).all(|index| restless(index) == restless(index + shift)))?;
        phases.truncate(repeat);
        course.period = repeat as u64 * trials.background_period;
    }
    let kind = if is_gun { Kind::Gun } else { Kind::Puffer };
    // Some wakes burn for thousands of generations. Short trials come first, so that a census finds the same cut.
    let short = trial_periods(course.period) / 2..=trial_periods(course.period);
    let burnt_out = 3 * trials.longest_transient / 2 / course.period;
    let long = (burnt_out > *short.start()).then_some(burnt_out..=burnt_out + LATE_PERIODS);
    let margins = largest_tried(&phases).into_iter().enumerate();
    for (periods, (index, largest)) in
        [short].into_iter().chain(long).flat_map(|it| margins.clone().map(move |margin| (it.clone(), margin)))
    {
        let tried = phases.iter().flatten().filter(|phase| phase.sizes[index] <= largest);
        let cuts = tried.map(|phase| (phase.cut(MARGINS[index] * trials.reach), phase));
        let name = |(cut, phase): (Vec<LiveCell>, _)| {
            (
                trials.analyser.namer.name_as(kind, std::iter::once(&cut[..]), course.period, course.displacement),
                cut,
                phase,
            )
        };
        let mut named: Vec<_> = cuts.map(name).collect();
        named.sort_by_cached_key(|(object, cut, _)| (cut.len(), object.code.clone()));
        for (object, cut, phase) in named.into_iter().take(TRIES) {
            let window = widened(phase.core, if is_gun { 0 } else { RESTORED_WAKE * trials.reach });
            let Some(emits) = confirm(trials, &cut, course, periods.clone(), window, &phase.cells) else { continue };
            if !is_gun || emits.iter().any(|object| object.kind == Kind::Ship) {
                return Some((object, emits));
            }
        }
    }
    None
}

/// The next period's even generations, or `None` for those in which nothing is restless. A puffer's period can be
/// long, so only those of its phases that will be tried are kept.
fn phases(trials: &mut Trials, course: Course) -> Option<Vec<Option<Phase>>> {
    let mut phases = Vec::new();
    for generation in (0..course.period).step_by(trials.background_period as usize) {
        let travelled = course.displacement.map(|step| step * generation as i64 / course.period as i64);
        let cells = trials.cells();
        let view = trials.view(&cells, trials.origin(shifted(course.at, travelled, 1)), VICINITY + WAKE);
        phases.push(Phase::new(trials, view, course.displacement));
        if course.displacement != [0; 4] {
            let largest = largest_tried(&phases);
            phases.retain(|phase| phase.iter().flat_map(|it| it.sizes).zip(largest).any(|(size, most)| size <= most));
        }
        trials.load(&cells);
        trials.step(trials.background_period)?;
    }
    Some(phases)
}

/// For each margin, the size of the largest cut that is tried.
fn largest_tried(phases: &[Option<Phase>]) -> [usize; MARGINS.len()] {
    std::array::from_fn(|index| {
        let mut sizes: Vec<usize> = phases.iter().flatten().map(|phase| phase.sizes[index]).collect();
        sizes.sort_unstable();
        sizes.get(TRIES - 1).copied().unwrap_or(usize::MAX)
    })
}

impl Phase {
    /// `cells` are centred on the engine, which moves along `heading`. `None` if nothing is restless.
    fn new(trials: &mut Trials, cells: Vec<LiveCell>, heading: Cell) -> Option<Self> {
        let radius = trials.reach * if heading == [0; 4] { VICINITY } else { WAKE };
        let lead = |cell: &Cell| cell.iter().zip(heading).map(|(at, step)| at * step).sum::<i64>();
        let mut classified = trials.classify(&cells);
        classified.restless.retain(|&(cell, _)| distance(cell, [0; 4]) <= radius + (WAKE - CUT_EDGE) * trials.reach);
        let near =
            || classified.restless.iter().map(|(cell, _)| cell).filter(|&&cell| distance(cell, [0; 4]) <= radius);
        let front = near().map(lead).max()?;
        let core = near().filter(|cell| lead(cell) == front).map(|&cell| Bounds { min: cell, max: cell });
        let phase =
            Self { core: core.reduce(|all, one| all.union(&one))?, cells, classified, sizes: Default::default() };
        Some(Self { sizes: MARGINS.map(|margin| phase.cut(margin * trials.reach).len()), ..phase })
    }

    /// The cells near the core. A calm cluster is taken whole, since a part of one is a mess.
    fn cut(&self, margin: i64) -> Vec<LiveCell> {
        let window = widened(self.core, margin);
        let calm = self.classified.calm.iter().filter(|cluster| cluster.iter().any(|&(cell, _)| window.contains(cell)));
        self.classified
            .restless
            .iter()
            .filter(|&&(cell, _)| window.contains(cell))
            .chain(calm.flatten())
            .copied()
            .collect()
    }
}

fn widened(bounds: Bounds, margin: i64) -> Bounds {
    Bounds { min: bounds.min.map(|at| at - margin), max: bounds.max.map(|at| at + margin) }
}

/// Runs `cut` alone. Through these `periods` it must grow steadily, and match `original` within `window` at
/// the end of each period. Gives the objects that grew in number.
fn confirm(
    trials: &mut Trials,
    cut: &[LiveCell],
    course: Course,
    periods: RangeInclusive<u64>,
    window: Bounds,
    original: &[LiveCell],
) -> Option<Vec<Arc<Object>>> {
    let expected = || original.iter().copied().filter(|&(cell, _)| window.contains(cell));
    trials.load(cut);
    trials.step(course.period * (periods.start() - 1))?;
    let mut populations = Vec::new();
    let mut first = None;
    let mut last = Vec::new();
    for done in periods {
        populations.push(trials.step(course.period)?);
        last = trials.cells();
        let followed = last.iter().map(|&cell| moved(cell, course.displacement, -(done as i64)));
        if !followed.filter(|&(cell, _)| window.contains(cell)).eq(expected()) {
            return None;
        }
        first.get_or_insert_with(|| last.clone());
    }
    if !grows_steadily(&populations) {
        return None;
    }
    Some(emitted(trials.analyser, &[first?, last]))
}

/// The kinds of object that have grown in number between two generations of a gun or a puffer.
pub(in crate::census::lattice) fn emitted(
    analyser: &mut LatticeAnalyser,
    ends: &[Vec<LiveCell>; 2],
) -> Vec<Arc<Object>> {
    let apart = gained(ends.each_ref().map(|cells| analyser.harvest(cells, CALM_PERIOD)));
    if apart.is_empty() { close_packed(analyser, ends).unwrap_or_default() } else { apart }
}

/// The objects of a trail that is so close-packed as to be one cluster, if they account for all the growth.
fn close_packed(analyser: &mut LatticeAnalyser, ends: &[Vec<LiveCell>; 2]) -> Option<Vec<Arc<Object>>> {
    let [before, after] = ends.each_ref().map(|cells| {
        let mut pieces = clusters(cells, analyser.law.range() as i64);
        pieces.retain(|piece| analyser.cycle(piece, CALM_PERIOD).is_some_and(|it| it.motion == [0; 4]));
        let trail = pieces.concat();
        Some((cells.len() - trail.len(), analyser.ash(&trail, CALM_PERIOD)?))
    });
    let (others_before, trail_before) = before?;
    let (others_after, trail_after) = after?;
    (others_before == others_after).then(|| gained([trail_before, trail_after]))
}

/// The kinds of object that have grown in number, in the order of their codes.
fn gained([before, after]: [Vec<Arc<Object>>; 2]) -> Vec<Arc<Object>> {
    let mut gains = BTreeMap::new();
    for (objects, change) in [(before, -1), (after, 1)] {
        for object in objects {
            gains.entry(object.code.clone()).or_insert((object, 0)).1 += change;
        }
    }
    gains.into_values().filter(|&(_, gain)| gain > CHANCE_GAIN).map(|(object, _)| object).collect()
}
