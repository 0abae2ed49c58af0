//! The velocities of a pattern that has become regular.
//!
//! Such a pattern is made of *bodies*, each of which comes back after a period, moved by a step of its own, and of
//! *streams*, which join two bodies and lengthen as they part. Take a generation, move it by one body's step, and keep
//! the cells that differ from the generation a period later. That body is gone, and each of its streams has shrunk to
//! a piece that moves with the stream's other end. So doing this once for each step leaves nothing. The first cell
//! of what is left belongs to a body, and gives the next step.
//!
//! All that this needs of "differing" is that it is linear, which holds for many states under their exclusive or.

use crate::census::harvest::Harvest;
use crate::census::identity::common_multiple;
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::track::mismatch;
use crate::census::live::{LiveCell, pattern_of};
use lifeloom_core::geometry::{Cell, difference};
use lifeloom_core::pattern::Pattern;

/// The longest period of the population's rise.
const MAX_RISE_PERIOD: usize = 1 << 14;
/// The whole pattern's period is sought up to the length of the run, which bounds the work, or else up to this.
const LEAST_PERIOD_LIMIT: u64 = 256;
/// The rise must have been the same for this many periods, and generations.
const STEADY_PERIODS: usize = 2;
const STEADY_GENERATIONS: usize = 64;
/// A core whose population repeats may have turned, or been mirrored, so its cells may take so many times longer.
const TURNS: [u64; 5] = [1, 2, 3, 4, 6];
/// The longest period of a loose object that is allowed for, though the population does not show it.
const LOOSE_PERIOD: u64 = 64;
/// The most different steps. Each is a bit in a mask.
const MAX_STEPS: usize = 32;
/// A step is taken once it has been seen this many times running.
const SIGHTINGS: usize = 2;

/// How a population changes in every period.
#[derive(Clone, Copy)]
pub(super) struct Rise {
    pub period: u64,
    /// In the present phase. What is emitted may have more cells in another.
    pub cells: u64,
}

impl Rise {
    /// The shortest period over which the latest populations of each phase rise by one amount, which may be 0.
    pub fn of(populations: &[u64]) -> Option<Self> {
        let now = populations.len() - 1;
        (1..=MAX_RISE_PERIOD).find_map(|period| {
            let rise =
                |generation: usize| populations[generation].checked_sub(populations[generation.checked_sub(period)?]);
            let first = now
                .checked_sub((STEADY_PERIODS * period).max(STEADY_GENERATIONS))
                .filter(|&first| first >= 2 * period)?;
            let is_steady = (first..=now)
                .rev()
                .all(|generation| rise(generation).is_some() && rise(generation) == rise(generation - period));
            is_steady.then_some(Self { period: period as u64, cells: rise(now)? })
        })
    }

    /// What the population gains in `generations`, which are a whole number of periods.
    fn over(self, generations: u64) -> u64 {
        self.cells * (generations / self.period)
    }
}

/// The steps that a regular pattern's bodies take in a period.
pub(super) struct Motion {
    /// It is even.
    pub period: u64,
    pub steps: Vec<Cell>,
    /// The pattern, a whole number of periods on.
    pub later: Pattern,
    rise: Rise,
}

impl Motion {
    /// The motion of `cells`, which are those of the even generation `now`, if they are regular.
    pub fn of(analyser: &mut LatticeAnalyser, cells: &[LiveCell], now: u64, rise: Rise) -> Option<Self> {
        let loose = analyser.harvest(cells, LOOSE_PERIOD);
        let least = common_multiple(loose.iter().map(|object| object.period).chain([rise.period, 2]))?;
        let periods = TURNS.into_iter().map(|turns| least.saturating_mul(turns));
        let start = pattern_of(cells);
        periods.take_while(|&period| period <= now.max(LEAST_PERIOD_LIMIT)).find_map(|period| {
            let mut motion = Self { period, steps: Vec::new(), later: start.clone(), rise };
            motion.find_steps(analyser).map(|()| motion)
        })
    }

    fn find_steps(&mut self, analyser: &mut LatticeAnalyser) -> Option<()> {
        analyser.soup_world.load_pattern(&self.later);
        // For each step so far, what was left of the latest generation before that step was taken out.
        let mut latest: Vec<Pattern> = Vec::new();
        // What all the steps leave of some generations that are a period apart.
        let mut remainders = vec![self.later.clone()];
        loop {
            while remainders.len() <= SIGHTINGS {
                self.later = self.advance(analyser, 1)?;
                let mut remainder = self.later.clone();
                for (before, &step) in latest.iter_mut().zip(&self.steps) {
                    let changed = mismatch(before, step, &remainder);
                    *before = std::mem::replace(&mut remainder, changed);
                }
                remainders.push(remainder);
            }
            if remainders.iter().all(Pattern::is_empty) {
                return Some(());
            }
            let firsts: Vec<Cell> = remainders.iter().map(|cells| cells.cells().next()).collect::<Option<_>>()?;
            let step = difference(firsts[1], firsts[0]);
            let is_steady = firsts.windows(2).all(|pair| difference(pair[1], pair[0]) == step);
            let is_new = !self.steps.contains(&step) && self.steps.len() < MAX_STEPS;
            if !is_steady || !is_new || analyser.law.tiling.translation(step) != step {
                return None;
            }
            self.steps.push(step);
            latest.extend(remainders.last().cloned());
            remainders = remainders.windows(2).map(|pair| mismatch(&pair[0], step, &pair[1])).collect();
        }
    }

    /// Runs the analyser's soup world on by whole periods, unless its population stops rising as it did.
    pub fn advance(&self, analyser: &mut LatticeAnalyser, periods: u64) -> Option<Pattern> {
        /// A pattern that explodes is given up within so many generations.
        const CHECK_INTERVAL: u64 = 64;
        let world = &mut analyser.soup_world;
        let generations = periods * self.period;
        let expected = world.population() + self.rise.over(generations);
        // A gun's population may double and halve again within a period.
        let limit = 4 * expected + CHECK_INTERVAL * CHECK_INTERVAL;
        for done in (0..generations).step_by(CHECK_INTERVAL as usize) {
            if world.step_within(CHECK_INTERVAL.min(generations - done), limit) > limit || world.is_cancelled() {
                return None;
            }
        }
        (world.population() == expected).then(|| world.pattern())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_may_differ_between_phases_but_not_grow() {
        let rise = |population: fn(u64) -> u64| {
            Rise::of(&Vec::from_iter((0..=300).map(population))).map(|rise| (rise.period, rise.cells))
        };
        // A ship in every ten generations, which has 9 cells and then 12.
        assert_eq!(rise(|now| 50 + now / 10 * (9 + now % 2 * 3)), Some((10, 9)));
        assert_eq!(rise(|now| 50 + now % 3), Some((3, 0)));
        assert_eq!(rise(|now| now * now), None);
        assert_eq!(rise(|now| 400 - now), None);
    }
}
