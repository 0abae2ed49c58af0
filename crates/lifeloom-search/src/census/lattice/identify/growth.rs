//! Whether a pattern that grows steadily is a gun or a puffer.

use super::motion::Motion;
use super::regions::Regions;
use super::watch::Watch;
use crate::census::identity::Identity;
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::cluster::clusters;
use crate::census::lattice::cycle::LatticeCycle;
use crate::census::lattice::emitter::{Course, distance, emitted, engines_on, restless_sites};
use crate::census::lattice::track::mismatch;
use crate::census::live::{LiveCell, listed, pattern_of};
use crate::census::object::{Kind, Object};
use lifeloom_core::geometry::{Cell, shifted};
use lifeloom_core::pattern::Pattern;
use std::sync::Arc;

/// What is emitted is counted over this many periods.
const COUNTED_PERIODS: u64 = 4;
/// An object in several pieces is sought among cells that are so many reaches apart.
const OBJECT_GAPS: [i64; 8] = [2, 3, 4, 6, 8, 12, 16, 32];
/// The most restless sites that are tried as bystanders. A large machine has hundreds.
const MAX_BYSTANDERS: usize = 8;

/// The identity of a pattern with this `motion`, if nothing in it will ever collide.
pub(super) fn growing(watch: &Watch, analyser: &mut LatticeAnalyser, motion: &Motion) -> Option<Identity> {
    let regions = Regions::of(analyser, motion).filter(Regions::stay_apart)?;
    let cells = listed(&motion.later);
    analyser.soup_world.load_pattern(&motion.later);
    let afterwards = listed(&motion.advance(analyser, COUNTED_PERIODS)?);
    let loose = emitted(analyser, &[cells.clone(), afterwards]);
    let Sources { mut courses, large_ships, is_in_doubt } = sources(analyser, motion, &regions, &cells, &loose);
    // What comes and goes inside a large ship would pass for loose objects.
    let emits = if large_ships.is_empty() { loose.iter().map(|it| (**it).clone()).collect() } else { large_ships };

    let working = without_bystanders(analyser, motion, &mut courses);
    let mut engines = engines_on(analyser, &working, &courses, watch.now());
    // A gun whose ships are used up inside a larger one does not speak for it.
    engines.retain(|engine| !engine.course.stays() || engine.emits.iter().any(|object| emits.contains(object)));
    let (course, object) = match engines.into_iter().min_by(|one, other| one.object.code.cmp(&other.object.code)) {
        Some(engine) => (engine.course, Some(engine.object)),
        None if is_in_doubt => return None,
        // Its core is too large for a code. If there are bodies of both sorts, it is not known which is the source.
        None => (*courses.first().filter(|first| courses.iter().all(|it| it.stays() == first.stays()))?, None),
    };
    let period = object.as_ref().map_or(course.period, |object| object.period);
    let kind = if course.stays() { Kind::Gun } else { Kind::Puffer };
    let displacement = Some(course.displacement);
    Some(Identity { period: Some(period), displacement, object, emits, ..watch.identity(kind, None) })
}

/// What the restless bodies of a pattern are. Whatever makes a stream is among them.
#[derive(Default)]
struct Sources {
    /// Those of the bodies that may make streams.
    courses: Vec<Course>,
    /// The bodies that are only the first ships of streams, though too large or too slow to be found loose.
    large_ships: Vec<Object>,
    /// Whether some stream may be made by either of its ends, so that only a core that works alone can tell.
    is_in_doubt: bool,
}

fn sources(
    analyser: &mut LatticeAnalyser,
    motion: &Motion,
    regions: &Regions,
    cells: &[LiveCell],
    loose: &[Arc<Object>],
) -> Sources {
    const STILL: Cell = [0; 4];
    let sites = restless_sites(analyser, cells);
    let lead = |cell: Cell, step: Cell| (cell.iter().zip(step).map(|(at, step)| at * step).sum::<i64>(), cell);
    let fronts = |step: Cell| {
        let front = |site: &Vec<Cell>| {
            site.iter().copied().filter(|&cell| regions.steps_at(cell).eq([step])).max_by_key(|&cell| lead(cell, step))
        };
        Vec::from_iter(sites.iter().filter_map(front))
    };
    let follows = |cell: Cell, step: Cell| regions.steps_at(cell).any(|followed| followed == step);
    let tiling = analyser.law.tiling;
    let standing = fronts(STILL);
    let mut found = Sources::default();
    for step in motion.steps.iter().copied().filter(|&step| step != STILL && regions.has_stream(step)) {
        // Whatever burns behind a puffer is not its core.
        let Some(front) = fronts(step).into_iter().max_by_key(|&cell| lead(cell, step)) else { continue };
        if let Some(cycle) = cycle_at(analyser, cells, front, motion.period).filter(|cycle| cycle.motion != STILL) {
            let ship = analyser.namer.name(&cycle);
            found.large_ships.extend((!found.large_ships.contains(&ship)).then_some(ship));
            continue;
        }
        if !standing.is_empty() {
            // A wick repeats in place sooner than it is laid, and a close line of ships does not.
            let is_between = |cell| follows(cell, step) && follows(cell, STILL);
            let [in_place, moving] =
                [STILL, step].map(|step| shortest_course(analyser, motion, step, is_between).period);
            found.is_in_doubt |= moving < in_place;
        }
        let course = shortest_course(analyser, motion, step, |cell| follows(cell, step));
        found.courses.push(Course { at: tiling.translation(front), ..course });
    }
    // What stays in place and sends out nothing is the end of a wick, or an oscillator that stands by.
    let sends_ships = !found.large_ships.is_empty() || loose.iter().any(|object| object.kind == Kind::Ship);
    if sends_ships && !standing.is_empty() {
        let Course { period, .. } = shortest_course(analyser, motion, STILL, |cell| follows(cell, STILL));
        found.courses.extend(standing.into_iter().map(|at| Course {
            at: tiling.translation(at),
            period,
            displacement: STILL,
        }));
    }
    found
}

/// The cycle of the smallest cluster round `cell` that comes back alone.
fn cycle_at(analyser: &mut LatticeAnalyser, cells: &[LiveCell], cell: Cell, max_period: u64) -> Option<LatticeCycle> {
    let reach = analyser.law.range() as i64;
    OBJECT_GAPS.into_iter().find_map(|gap| {
        let cluster =
            clusters(cells, gap * reach).into_iter().find(|cluster| cluster.iter().any(|&(place, _)| place == cell))?;
        analyser.cycle(&cluster, max_period)
    })
}

/// The pattern's cells, less the slow oscillators that the rest does as well without. Their courses are dropped too.
fn without_bystanders(analyser: &mut LatticeAnalyser, motion: &Motion, courses: &mut Vec<Course>) -> Vec<LiveCell> {
    let mut working = motion.later.clone();
    let next_period = |analyser: &mut LatticeAnalyser, cells: &Pattern| {
        analyser.soup_world.load_pattern(cells);
        motion.advance(analyser, 1)
    };
    if courses.iter().filter(|course| course.stays()).count() <= MAX_BYSTANDERS && courses.len() > 1 {
        courses.retain(|course| {
            let cells = listed(&working);
            // A course starts from a place by its cell, which on some tilings is not the cell itself.
            let nearest = working.cells().min_by_key(|&cell| distance(cell, course.at)).filter(|_| course.stays());
            let Some(cycle) = nearest.and_then(|cell| cycle_at(analyser, &cells, cell, motion.period)) else {
                return true;
            };
            let oscillator = pattern_of(&cycle.phases[0]);
            let rest = working.difference(&oscillator);
            let rejoined = next_period(analyser, &rest).map(|later| later.union(&oscillator));
            let stands_by = rejoined.is_some() && rejoined == next_period(analyser, &working);
            if stands_by {
                working = rest;
            }
            !stands_by
        });
    }
    listed(&working)
}

/// The shortest period in which the cells that `matter` come back on the way to taking `step`.
fn shortest_course(
    analyser: &mut LatticeAnalyser,
    motion: &Motion,
    step: Cell,
    matter: impl Fn(Cell) -> bool,
) -> Course {
    let whole = Course { at: [0; 4], period: motion.period, displacement: step };
    let world = &mut analyser.soup_world;
    world.load_pattern(&motion.later);
    let divisors = (1..motion.period).filter(|&period| motion.period.is_multiple_of(period));
    for period in divisors {
        let parts = (motion.period / period) as i64;
        let displacement = step.map(|along| along / parts);
        let is_possible = period.is_multiple_of(world.background().period())
            && shifted([0; 4], displacement, parts) == step
            && analyser.law.tiling.translation(displacement) == displacement;
        if is_possible {
            world.step(period - world.generation());
            let differing = mismatch(&world.pattern(), shifted([0; 4], displacement, -1), &motion.later);
            if !differing.cells().any(&matter) {
                return Course { period, displacement, ..whole };
            }
        }
    }
    whole
}
