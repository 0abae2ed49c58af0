//! What a pattern has settled into, and exactly when it did.
//!
//! The objects are run backwards on paper. The pattern settled just after the last generation in which it differed
//! from them.

use super::motion::Motion;
use super::watch::Watch;
use crate::census::identity::{Identity, common_period};
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::cluster::{clusters, sort_for_reading};
use crate::census::lattice::cycle::{LatticeCycle, moved};
use crate::census::lattice::replay::Replay;
use crate::census::lattice::scratch::ScratchWorld;
use crate::census::lattice::soup::SAMPLE_INTERVAL;
use crate::census::lattice::track::{Track, mismatch};
use crate::census::live::{LiveCell, listed, pattern_of};
use crate::census::object::{Kind, Object};
use crate::census::split::Split;
use lifeloom_core::geometry::{Bounds, Cell, shifted};

use std::sync::Arc;

/// The most generations that a group of objects is given to come back together.
const MAX_JOINT_PERIOD: u64 = 4096;
/// Cells this many reaches apart are first tried as one group.
const WIDEST_GROUP: i64 = 32;

/// What is periodic has no code if its phases together have more cells than this.
const MAX_NAMED_CELLS: u64 = 1 << 23;
/// Nor if it is wider than this, since a code spells out its gaps.
const MAX_NAMED_SIDE: u64 = 1 << 14;

pub(super) fn can_be_named(cells_in_all_phases: u64, bounds: Option<Bounds>) -> bool {
    cells_in_all_phases <= MAX_NAMED_CELLS
        && bounds.is_some_and(|bounds| (0..4).all(|axis| bounds.side(axis) <= MAX_NAMED_SIDE))
}

pub(in crate::census::lattice) struct Ash {
    objects: Vec<Arc<Object>>,
    /// The same cells in groups that each move as one, where they were at `generation`.
    parts: Vec<LatticeCycle>,
    generation: u64,
}

impl Ash {
    /// The ash that `cells` are at `generation`, if they have settled.
    pub fn new(analyser: &mut LatticeAnalyser, cells: &[LiveCell], generation: u64, max_period: u64) -> Option<Self> {
        let objects = analyser.ash(cells, max_period)?;
        let joint = common_period(&objects).map_or(MAX_JOINT_PERIOD, |period| period.min(MAX_JOINT_PERIOD));
        let reach = analyser.law.range() as i64;
        // Wide groups come first, because an oscillator's parts may be far apart, and some periodic alone.
        let mut pending = vec![(cells.to_vec(), WIDEST_GROUP * reach)];
        let mut parts = Vec::new();
        while let Some((cells, distance)) = pending.pop() {
            for mut group in clusters(&cells, distance) {
                group.sort_unstable();
                match analyser.cycle(&group, joint) {
                    Some(cycle) => parts.push(cycle),
                    None if distance > 2 * reach => pending.push((group, distance / 2)),
                    None => return None,
                }
            }
        }
        Some(Self { objects, parts, generation })
    }

    /// The same for cells that have this `motion`, whose objects may be too wide to be found cluster by cluster, as is a
    /// gun with an eater far off. All that takes one step is run as one.
    pub(super) fn of_bodies(
        analyser: &mut LatticeAnalyser,
        cells: &[LiveCell],
        generation: u64,
        motion: &Motion,
    ) -> Option<Self> {
        let now = pattern_of(cells);
        // A line of ships looks still until it has moved by its own length, which took no longer than the run to make.
        let periods = generation.div_ceil(motion.period);
        analyser.soup_world.load_pattern(&now);
        let later = motion.advance(analyser, periods)?;
        let mut left = now;
        let mut parts = Vec::new();
        for &step in &motion.steps {
            let body = left.difference(&mismatch(&later, shifted([0; 4], step, -(periods as i64)), &left));
            left = left.difference(&body);
            let is_small =
                can_be_named(u64::try_from(body.population()).ok()?.saturating_mul(motion.period), body.bounds());
            parts.push(is_small.then(|| analyser.cycle(&listed(&body), motion.period))??);
        }
        let tracks = Vec::from_iter(parts.iter().map(Track::of));
        let interaction_range = 2 * analyser.law.range() as i64;
        let meets_an_earlier =
            |(index, track): (usize, &Track)| tracks[..index].iter().any(|it| it.meets(track, interaction_range));
        if !left.is_empty() || tracks.iter().enumerate().any(meets_an_earlier) {
            return None;
        }
        let objects = parts.iter().flat_map(|part| analyser.split(part)).collect();
        Some(Self { objects, parts, generation })
    }

    /// Whether all of it has one velocity.
    pub fn moves_as_one(&self) -> bool {
        let scaled =
            |part: &LatticeCycle, other: &LatticeCycle| part.motion.map(|step| step * other.phases.len() as i64);
        self.parts.iter().all(|part| scaled(part, &self.parts[0]) == scaled(&self.parts[0], part))
    }

    /// The identity of the pattern that `watch` has run, unless `replay` is stopped.
    pub(super) fn identity(&self, watch: &Watch, mut replay: Watch) -> Option<Identity> {
        let differs = |&generation: &u64| self.population(generation) != watch.populations[generation as usize];
        let mut settles_at = (0..self.generation).rev().find(differs).map_or(0, |generation| generation + 1);
        replay.step(settles_at)?;
        while replay.now() < self.generation {
            if replay.cells() != self.cells(replay.now()) {
                settles_at = replay.now() + 1;
            }
            replay.step(1)?;
        }
        Some(watch.identity(Kind::Settles, Some(settles_at)).leaving(&self.objects))
    }

    /// When the soup of a `replay` became this ash. Its sampled populations leave few generations to compare cell by cell.
    pub fn settling_of(&self, world: &mut ScratchWorld, replay: &Replay) -> u64 {
        let differs = |&generation: &u64| {
            self.population(generation) != replay.populations[(generation / SAMPLE_INTERVAL) as usize]
        };
        let mut samples = (0..self.generation.div_ceil(SAMPLE_INTERVAL)).map(|sample| sample * SAMPLE_INTERVAL);
        let first = samples.rfind(differs).map_or(0, |generation| generation + 1);
        replay.go_back_to(world, first);
        let mut settles_at = first;
        for now in first..self.generation {
            if world.population() != self.population(now) || !self.is_at(now, &world.cells()) {
                settles_at = now + 1;
            }
            world.step(1);
        }
        settles_at
    }

    /// Whether `cells`, which are in reading order, are those of the ash at `generation`.
    fn is_at(&self, generation: u64, cells: &[LiveCell]) -> bool {
        let mut ours = Vec::from_iter(self.placed(generation));
        sort_for_reading(&mut ours);
        ours == cells
    }

    fn placed(&self, generation: u64) -> impl Iterator<Item = LiveCell> {
        self.phases(generation).flat_map(|(cells, step)| cells.iter().map(move |&cell| moved(cell, step, 1)))
    }

    fn population(&self, generation: u64) -> u64 {
        self.phases(generation).map(|(cells, _)| cells.len() as u64).sum()
    }

    /// Each part's phase at `generation`, and how far that is moved.
    fn phases(&self, generation: u64) -> impl Iterator<Item = (&[LiveCell], Cell)> {
        let time = generation as i64 - self.generation as i64;
        self.parts.iter().map(move |part| {
            let period = part.phases.len() as i64;
            (&part.phases[time.rem_euclid(period) as usize][..], shifted([0; 4], part.motion, time.div_euclid(period)))
        })
    }

    fn cells(&self, generation: u64) -> Vec<LiveCell> {
        let mut cells = Vec::from_iter(self.placed(generation));
        cells.sort_unstable();
        cells
    }
}
