//! Recognising guns and puffers.
//!
//! An engine is made of *restless* cells: those whose cluster is not periodic alone. Each outermost restless cell is
//! watched until its surroundings come back. That is only a lead. It is followed until the wake is periodic too,
//! and then [`seed`] cuts out a small pattern, which must do the same alone, and grow at a steady rate.

mod course;
mod seed;
mod trials;

use super::analyser::LatticeAnalyser;
use super::cluster::clusters;
use super::cycle::moved;
use crate::census::live::{LiveCell, places};
use crate::census::object::Object;
pub(super) use course::Course;
use course::{GLIMPSE, SITE, VICINITY, WAKE};
use lifeloom_core::geometry::{Cell, shifted};
pub(super) use seed::emitted;
use std::sync::Arc;
use trials::Trials;
pub(super) use trials::distance;

/// The most cells that are watched.
const MAX_ANCHORS: usize = 24;
/// The cell-generations allowed for each generation of the longest period sought.
const WORK_PER_GENERATION: u64 = 1 << 18;
/// The cell-generations allowed for cutting out engines whose courses are known.
const KNOWN_COURSE_WORK: u64 = 1 << 31;
/// The most of those that are tried. A large machine has many restless sites, and none works alone.
const MAX_KNOWN_COURSES: usize = 4;
/// Nor is a gun tried if its vicinity has more cells than this, in all its phases together.
const MAX_GUN_CELLS: u64 = 1 << 18;
/// A lead gets one part in this many of the work that is left, so that it cannot use up that of the others.
const LEAD_SHARE: u64 = 6;

/// A gun or a puffer.
#[derive(Clone, Debug)]
pub(super) struct Emitter {
    pub object: Object,
    /// The kinds of object that it makes. A wick is not one.
    pub emits: Vec<Arc<Object>>,
    /// From one of its cells, in the pattern where it was found.
    pub course: Course,
}

/// The guns and puffers among `cells`, which are those of an even generation. Some may be missed, above all young
/// ones. The work is bounded in proportion to `max_period`.
pub(super) fn emitters(analyser: &mut LatticeAnalyser, cells: &[LiveCell], max_period: u64) -> Vec<Emitter> {
    let mut trials = Trials::new(analyser, max_period.saturating_mul(WORK_PER_GENERATION));
    let mut found: Vec<Emitter> = Vec::new();
    for anchor in anchors(&mut trials, cells) {
        if found.iter().any(|known| distance(known.course.at, anchor) <= GLIMPSE * trials.reach) {
            continue;
        }
        let vicinity = trials.view(cells, anchor, VICINITY);
        let Some(lead) = lead(&mut trials, &vicinity, max_period) else { continue };
        let is_known = |known: &Emitter| {
            distance(known.course.at, anchor) <= VICINITY * trials.reach && lead.has_velocity_of(&known.course)
        };
        if found.iter().any(is_known) {
            continue;
        }
        let Some(course) = mature(&mut trials, &vicinity, lead, max_period) else { continue };
        if let Some((object, emits)) = seed::isolate(&mut trials, course) {
            found.push(Emitter { object, emits, course: Course { at: anchor, ..course } });
        }
    }
    found
}

/// The restless cells among `cells`, in groups that lie together, the smallest first.
pub(super) fn restless_sites(analyser: &mut LatticeAnalyser, cells: &[LiveCell]) -> Vec<Vec<Cell>> {
    sites(&mut Trials::new(analyser, u64::MAX), cells)
}

/// The guns and puffers among `cells`, for those `courses` on which one can be cut out. The cells are regular, and took
/// `age` generations to become so.
pub(super) fn engines_on(
    analyser: &mut LatticeAnalyser,
    cells: &[LiveCell],
    courses: &[Course],
    age: u64,
) -> Vec<Emitter> {
    let mut trials = Trials::new(analyser, KNOWN_COURSE_WORK);
    trials.longest_transient = age;
    trials.max_population += 2 * cells.len() as u64;
    let mut found = Vec::new();
    let mut tried: Vec<Course> = Vec::new();
    for &course in courses {
        let is_near =
            |other: &Course| other.has_velocity_of(&course) && distance(other.at, course.at) <= VICINITY * trials.reach;
        let is_too_large =
            || course.stays() && trials.view(cells, course.at, VICINITY).len() as u64 * course.period > MAX_GUN_CELLS;
        if tried.len() == MAX_KNOWN_COURSES || is_too_large() || tried.iter().any(is_near) {
            continue;
        }
        tried.push(course);
        // A young puffer still has the start of its trail in view.
        let speed = distance(course.displacement, [0; 4]);
        let periods = if course.stays() { 0 } else { ((VICINITY + WAKE) * trials.reach / speed + 1) as u64 };
        trials.load(cells);
        trials.analyser.scratch.step(periods * course.period);
        let later = trials.cells();
        // Nothing from further off can reach the vicinity within a period.
        let near = trials.view(&later, course.after(periods), VICINITY + WAKE + 2 * course.period as i64);
        trials.load(&near);
        let cut = seed::isolate(&mut trials, Course { at: [0; 4], ..course });
        found.extend(cut.map(|(object, emits)| Emitter { object, emits, course }));
    }
    found
}

fn sites(trials: &mut Trials, cells: &[LiveCell]) -> Vec<Vec<Cell>> {
    let mut sites = clusters(&places(&trials.classify(cells).restless), SITE * trials.reach);
    sites.sort_by_key(|site| (site.len(), site.iter().min().copied()));
    sites
}

/// The ends of each restless site along each axis, small sites first, since those have escaped the crowd.
fn anchors(trials: &mut Trials, cells: &[LiveCell]) -> Vec<Cell> {
    let sites = sites(trials, cells);
    let mut anchors = Vec::new();
    for site in sites.iter().take(MAX_ANCHORS) {
        for (axis, sign) in (0..trials.analyser.law.dimensions).flat_map(|axis| [(axis, 1), (axis, -1)]) {
            let end = site.iter().copied().max_by_key(|&cell| (sign * cell[axis], cell)).map(|end| trials.origin(end));
            anchors.extend(end.filter(|end| !anchors.contains(end)));
        }
    }
    anchors.truncate(MAX_ANCHORS);
    anchors
}

/// When and where the cells round the origin first come back.
fn lead(trials: &mut Trials, cells: &[LiveCell], max_period: u64) -> Option<Course> {
    let reserve = trials.work - trials.work / LEAD_SHARE;
    let mut glimpse = trials.view(cells, [0; 4], GLIMPSE);
    glimpse.sort_unstable();
    trials.load(cells);
    for period in (trials.background_period..=max_period).step_by(trials.background_period as usize) {
        trials.step(trials.background_period).filter(|_| trials.work > reserve)?;
        let now = trials.cells();
        let is_return = |&at: &Cell| {
            distance(at, [0; 4]) <= period as i64 * trials.reach
                && glimpse.iter().all(|&cell| now.binary_search(&moved(cell, at, 1)).is_ok())
                && trials.view(&now, at, GLIMPSE).len() == glimpse.len()
        };
        if let Some(displacement) =
            now.iter().map(|&(cell, _)| trials.origin(cell)).filter(is_return).min_by_key(|&at| distance(at, [0; 4]))
        {
            return Some(Course { at: [0; 4], period, displacement });
        }
    }
    None
}

/// Follows a lead until its wake is periodic, which may take a multiple of its period. The cells are left in the
/// scratch world, and the course starts from them.
fn mature(trials: &mut Trials, cells: &[LiveCell], lead: Course, max_period: u64) -> Option<Course> {
    let periods = trials::trial_periods(lead.period);
    trials.load(cells);
    let mut wakes = Vec::new();
    let mut populations = Vec::new();
    for done in 1..=periods {
        let population = trials.step(lead.period)?;
        if done > periods / 2 {
            let now = trials.cells();
            wakes.push(Some(trials.view(&now, lead.after(done), WAKE)).filter(|wake| !wake.is_empty())?);
            populations.push(population);
        }
    }
    let most = (wakes.len() / 3).min((max_period / lead.period) as usize);
    let multiple = (1..=most).find(|&multiple| wakes[multiple..] == wakes[..wakes.len() - multiple])?;
    // The ends of a whole number of periods are compared, which tells a ship or an oscillator at little cost.
    (populations.last() > Some(&populations[(populations.len() - 1) % multiple])).then(|| Course {
        at: lead.after(periods),
        period: lead.period * multiple as u64,
        displacement: shifted([0; 4], lead.displacement, multiple as i64),
    })
}
