//! Showing that nothing in a regular pattern will ever collide.
//!
//! Space is cut into blocks. A block *follows* a step if, all through a period, everything in and round it is there
//! again a period later, moved by that step. A body's blocks follow its step, and a stream's follow those of both its
//! ends. So in the future a block's cells lie along the lines from it in the directions of its steps, or between them.
//!
//! Blocks that follow a step in common stay as they are to each other, and have been seen to get on. Every other
//! pair must be shown never to come near.

use super::motion::Motion;
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::emitter::distance;
use crate::census::lattice::track::mismatch;
use hashbrown::{HashMap, HashSet};
use lifeloom_core::geometry::{Cell, difference, shifted};
use lifeloom_core::pattern::Pattern;
use lifeloom_core::space::SpaceExt;

/// The fewest generations between two snapshots.
const LEAST_INTERVAL: i64 = 4;
/// Between snapshots, a cell reaches at most a block's side. So cells in blocks further apart than this cannot meet.
const INFLUENCE: i64 = 2;
/// The most pairs of blocks that are compared.
const MAX_PAIRS: usize = 1 << 24;

/// A set of a [`Motion`]'s steps, with a bit for each.
type StepSet = u32;

/// The blocks that have live cells at some time in a period, and the steps that each follows.
pub(super) struct Regions {
    steps: Vec<Cell>,
    side: i64,
    axes: usize,
    blocks: HashMap<Cell, StepSet>,
}

impl Regions {
    /// Those of [`Motion::later`], if every block follows some step.
    pub fn of(analyser: &mut LatticeAnalyser, motion: &Motion) -> Option<Self> {
        let steps = motion.steps.clone();
        let reach = analyser.law.range() as i64;
        // A block must see the end of a stream grow, so it is as large as a stream grows in a period.
        let growth = steps.iter().flat_map(|&one| steps.iter().map(move |&other| distance(one, other))).max()?;
        let interval = (growth / reach + 1).max(LEAST_INTERVAL);
        let axes = analyser.scratch.space().axes();
        let mut regions = Self { steps, side: interval * reach, axes, blocks: HashMap::new() };

        analyser.soup_world.load_pattern(&motion.later);
        let [first, second] = [(); 2].map(|()| snapshots(analyser, motion.period, interval as u64));
        let live: HashSet<Cell> = first.iter().flat_map(Pattern::cells).map(|cell| regions.block(cell)).collect();
        regions.blocks = live
            .into_iter()
            .map(|block| (block, StepSet::MAX >> (StepSet::BITS as usize - motion.steps.len())))
            .collect();
        for (number, &step) in motion.steps.iter().enumerate() {
            let back = shifted([0; 4], step, -1);
            let mut differing = HashSet::new();
            for (earlier, later) in first.iter().zip(&second) {
                differing.extend(mismatch(later, back, earlier).cells().map(|cell| regions.block(cell)));
            }
            for block in differing {
                for near in around(block, axes) {
                    regions.blocks.entry(near).and_modify(|followed| *followed &= !(1 << number));
                }
            }
        }
        let is_explained = regions.blocks.values().all(|&followed| followed != 0);
        (is_explained && !analyser.soup_world.is_cancelled()).then_some(regions)
    }

    fn block(&self, cell: Cell) -> Cell {
        std::array::from_fn(|axis| if axis < self.axes { cell[axis].div_euclid(self.side) } else { 0 })
    }

    /// The steps that the surroundings of `cell` follow. A body has one, and a stream more.
    pub fn steps_at(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.members(self.blocks.get(&self.block(cell)).copied().unwrap_or(0))
    }

    /// Whether some stream has an end that takes `step`.
    pub fn has_stream(&self, step: Cell) -> bool {
        self.blocks.values().any(|&followed| followed.count_ones() > 1 && self.members(followed).any(|it| it == step))
    }

    fn members(&self, set: StepSet) -> impl Iterator<Item = Cell> {
        self.steps.iter().enumerate().filter(move |(number, _)| set >> number & 1 == 1).map(|(_, &step)| step)
    }

    /// Whether it is sure that no two blocks without a step in common ever come near each other.
    pub fn stay_apart(&self) -> bool {
        let mut groups: HashMap<StepSet, Vec<Cell>> = HashMap::new();
        self.blocks.iter().for_each(|(&block, &followed)| groups.entry(followed).or_default().push(block));
        let pairs = groups.iter().flat_map(|one| groups.iter().map(move |other| (one, other)));
        let strangers = Vec::from_iter(pairs.filter(|((one, _), (other, _))| one < other && *one & *other == 0));
        let work: usize = strangers.iter().map(|((_, ours), (_, theirs))| ours.len() * theirs.len()).sum();
        work <= MAX_PAIRS
            && strangers.into_iter().all(|((&one, ours), (&other, theirs))| {
                let drifts = self.members(one).flat_map(|a| self.members(other).map(move |b| difference(a, b)));
                let drifts = Drifts::new(drifts.collect(), self.axes);
                ours.iter().all(|&a| theirs.iter().all(|&b| drifts.keep_apart(difference(a, b))))
            })
    }
}

/// Runs the analyser's soup world for `period`, and gives the cells at every `interval` from the start.
fn snapshots(analyser: &mut LatticeAnalyser, period: u64, interval: u64) -> Vec<Pattern> {
    let world = &mut analyser.soup_world;
    let take = |done: u64| {
        let cells = world.pattern();
        world.step(interval.min(period - done));
        cells
    };
    (0..period).step_by(interval as usize).map(take).collect()
}

/// The blocks within [`INFLUENCE`] of `block`.
fn around(block: Cell, axes: usize) -> impl Iterator<Item = Cell> {
    const WIDTH: i64 = 2 * INFLUENCE + 1;
    let along = move |number: i64, axis: usize| {
        if axis < axes { number / WIDTH.pow(axis as u32) % WIDTH - INFLUENCE } else { 0 }
    };
    (0..WIDTH.pow(axes as u32)).map(move |number| std::array::from_fn(|axis| block[axis] + along(number, axis)))
}

/// The directions in which the gap between two blocks may change. It may change by any mix of them.
struct Drifts {
    drifts: Vec<Cell>,
    /// Some directions along which no drift shortens a gap.
    safe: Vec<Cell>,
}

impl Drifts {
    fn new(drifts: Vec<Cell>, axes: usize) -> Self {
        let unit = |axis: usize| std::array::from_fn(|other| i64::from(other == axis));
        let mut directions: Vec<Cell> = (0..axes).map(unit).chain(drifts.iter().copied()).collect();
        for drift in &drifts {
            for [one, other] in (0..axes).flat_map(|one| (0..one).map(move |other| [one, other])) {
                directions.push(shifted(shifted([0; 4], unit(one), drift[other]), unit(other), -drift[one]));
            }
        }
        let both_ways = directions.into_iter().flat_map(|direction| [direction, shifted([0; 4], direction, -1)]);
        Self { safe: both_ways.filter(|&direction| is_safe(&drifts, direction)).collect(), drifts }
    }

    /// Whether a plane parts two blocks that are `gap` apart, and they only ever move away from it.
    fn keep_apart(&self, gap: Cell) -> bool {
        // Their cells may be anywhere in them, which takes one block more.
        let is_wide = |direction: Cell| {
            dot(direction, gap) >= i128::from(INFLUENCE + 1) * dot(direction, direction.map(i64::signum))
        };
        self.safe.iter().any(|&direction| direction != [0; 4] && is_wide(direction))
            || gap != [0; 4] && is_safe(&self.drifts, gap) && is_wide(gap)
    }
}

fn is_safe(drifts: &[Cell], direction: Cell) -> bool {
    drifts.iter().all(|&drift| dot(direction, drift) >= 0)
}

fn dot(one: Cell, other: Cell) -> i128 {
    one.into_iter().zip(other).map(|(one, other)| i128::from(one) * i128::from(other)).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_gaps_that_never_close_keep_blocks_apart() {
        let apart = |drifts: &[[i64; 2]], [x, y]: [i64; 2]| {
            Drifts::new(drifts.iter().map(|&[x, y]| [x, y, 0, 0]).collect(), 2).keep_apart([x, y, 0, 0])
        };
        assert!(apart(&[[1, 1]], [5, 5]) && apart(&[[1, 1]], [-500, -400]));
        assert!(!apart(&[[1, 1]], [-500, -500]) && !apart(&[[1, 1]], [-500, -496]) && !apart(&[[1, 1]], [2, 2]));
        // Neither drift closes this gap, but a mix of them does.
        assert!(apart(&[[1, 0]], [-50, -50]) && apart(&[[0, 1]], [-50, -50]));
        assert!(!apart(&[[1, 0], [0, 1]], [-50, -50]));
    }
}
