//! Soups in an open lattice: their budget, when to try to prove them settled, and what is harvested from the rest.
//!
//! Proving that a soup has settled is costly, so it is tried only when the population has begun to repeat.

use super::analyser::LatticeAnalyser;
use super::emitter::emitters;
use super::identify::Ash;
use super::replay::Replay;
use super::replicator::replicator_at_edge;
use crate::census::harvest::Harvest;
use crate::census::object::Object;
use crate::census::soup::{Budget, CensusRunner, Fate, Find, Outcome, SoupRunner, population_limit};
use lifeloom_core::control::Control;
use lifeloom_core::geometry::Bounds;
use lifeloom_core::pattern::Pattern;
use lifeloom_core::space::SpaceExt;
use std::sync::Arc;

/// Generations between samples of the population. The commonest periods divide it.
pub(in crate::census) const SAMPLE_INTERVAL: u64 = 24;
/// The samples that a soup is allowed. Wide rules cost far more a generation, so this is divided by the rule's reach.
const SAMPLES: u64 = 2048;
const LEAST_SAMPLES: u64 = 64;
/// A soup is allowed the work of this many samples at its largest population.
const FULL_SAMPLES: u64 = 400;
/// The longest repeat that is looked for, in samples.
const MAX_LAG: usize = 64;
const MAX_PERIOD: u64 = 4096;
/// Many oscillators together may never repeat within `MAX_LAG`, so from this sample on, each doubling brings a try.
const FIRST_FORCED_TRY: usize = 128;
/// Before this sample, such a try is spared if the population still wanders, unless the budget allows no other.
const FIRST_SURE_TRY: usize = 512;
/// A soup has exploded when it has this many cells more than four times its first.
const SPARE_CELLS: u64 = 6000;
/// The same on a line, for each step of the rule's reach. Cells are spread thinly there, so each costs far more.
const SPARE_LINE_CELLS: u64 = 800;
/// Escaping ships may be swallowed later, so a soup that fails is harvested at these generations too.
const EARLY_HARVESTS: [u64; 2] = [48, 240];
const HARVESTED_PERIOD: u64 = 64;
const MAX_HARVESTED_POPULATION: u64 = 1 << 17;
const EMITTER_PERIOD: u64 = 768;
const REPLICATOR_LOOKS: usize = 2;
const REPLICATOR_LOOK_INTERVAL: u64 = 6;
/// Where soups explode, seeds this small often do not.
const CROPS: [i64; 3] = [3, 4, 5];
const CROP_GENERATIONS: u64 = 16 * SAMPLE_INTERVAL;
/// A crop may grow to one part in this many of what its soup may.
const CROP_SHARE: u64 = 4;
/// Steady growth is looked for at each doubling of the samples from this one on, and when the budget is spent.
const FIRST_GROWTH_TEST: usize = 32;
/// The longest period that is tried doubles with every second failure, up to this many times.
const MAX_DOUBLINGS: usize = 6;
/// How many of the latest samples must repeat, and how many of the latest rises.
const LEAST_REPEATED_SAMPLES: usize = 2;
const LEAST_REPEATED_RISES: usize = 8;
/// How many of the latest samples show whether the population is level.
const LEVEL_SAMPLES: usize = 32;

impl SoupRunner for LatticeAnalyser {
    /// The soup is left in its world. From now on, both worlds obey `control`.
    fn run(&mut self, soup: &Pattern, budget: Budget, control: &Control) -> Option<Outcome> {
        self.scratch.set_control(control);
        self.soup_world.set_control(control);
        self.soup_world.load_pattern(soup);
        let mut schedule = Schedule::new(budget);
        let mut work = 0;
        loop {
            if control.is_cancelled() {
                return None;
            }
            let population = self.soup_world.step_within(SAMPLE_INTERVAL, budget.population);
            schedule.samples.push(population as i64);
            work += population;

            let is_plainly_settled = population == 0 || self.soup_world.is_settled();
            let max_period = if is_plainly_settled { Some(SAMPLE_INTERVAL) } else { schedule.period_to_try() };
            if let Some(max_period) = max_period {
                if let Some(objects) = self.soup_ash(max_period.min(MAX_PERIOD)) {
                    return Some(Outcome::settled(self.soup_world.generation(), objects));
                }
                schedule.note_failure();
            }
            if let Some(fate) = schedule.reason_to_stop(population > budget.population, work > budget.work) {
                return Some(Outcome::unsettled(self.soup_world.generation(), fate));
            }
        }
    }

    fn lifespan(&mut self, soup: &Pattern, outcome: &Outcome, max_period: u64) -> Option<u64> {
        self.soup_world.lifespan(soup, outcome, max_period)
    }
}

impl CensusRunner for LatticeAnalyser {
    fn budget(&self, soup: &Pattern) -> Budget {
        let reach = self.law.range() as u64;
        let spare =
            if self.scratch.space().is_line() { SPARE_CELLS.min(SPARE_LINE_CELLS * reach) } else { SPARE_CELLS };
        let population = population_limit(soup, spare);
        let samples = (SAMPLES / reach).max(LEAST_SAMPLES);
        Budget { generations: samples * SAMPLE_INTERVAL, population, work: population.saturating_mul(FULL_SAMPLES) }
    }

    fn settles_at(&mut self, soup: &Pattern, proved: u64, least: u64) -> Option<u64> {
        // The soup is counted already, so this must not be cut short.
        self.scratch.set_control(&Control::new());
        self.soup_world.set_control(&Control::new());
        let mut replay = Replay::start(&mut self.soup_world, soup, proved);
        if let Some(sooner) = least.checked_sub(1) {
            replay.run_to(&mut self.soup_world, sooner - sooner % self.scratch.background().period());
            if self.soup_world.population() == 0 || self.soup_ash(SAMPLE_INTERVAL).is_some() {
                return None;
            }
        }
        replay.run_to(&mut self.soup_world, proved);
        let cells = self.soup_world.cells();
        Some(Ash::new(self, &cells, proved, MAX_PERIOD)?.settling_of(&mut self.soup_world, &replay))
    }

    fn finds(&mut self, soup: &Pattern, fate: Fate, budget: Budget, control: &Control) -> Option<Vec<Find>> {
        let mut finds: Vec<Find> = self.harvest_soup(fate).into_iter().map(Find::from).collect();
        finds.extend(self.escaped_replicator().map(Find::from));

        self.soup_world.load_pattern(soup);
        let mut reached = 0;
        for generation in EARLY_HARVESTS {
            while reached < generation && self.soup_world.population() <= budget.population {
                self.soup_world.step_within(SAMPLE_INTERVAL, budget.population);
                reached += SAMPLE_INTERVAL;
            }
            finds.extend(self.harvest_soup(Fate::Unfinished).into_iter().map(Find::from));
        }

        let crop_budget =
            Budget { generations: CROP_GENERATIONS, population: budget.population / CROP_SHARE, ..budget };
        for side in CROPS.map(|side| side * self.law.range() as i64) {
            let seed = cropped_seed(soup, side);
            if seed != *soup {
                let Outcome { fate, objects, .. } = self.run(&seed, crop_budget, control)?;
                let objects = if fate == Fate::Settled { objects } else { self.harvest_soup(fate) };
                finds.extend(objects.into_iter().map(|object| Find { object, crop: Some(side) }));
            }
        }
        Some(finds)
    }
}

impl LatticeAnalyser {
    /// The objects that the soup is now, if it is proved to have settled.
    fn soup_ash(&mut self, max_period: u64) -> Option<Vec<Arc<Object>>> {
        match self.soup_world.bare_cells() {
            Some(cells) => self.ash(&cells, max_period),
            None => self.ash(&self.soup_world.cells(), max_period),
        }
    }

    /// A replicator at the edge of the soup, as it is now or soon after. It stands clear only in some of its phases.
    fn escaped_replicator(&mut self) -> Option<Arc<Object>> {
        (0..REPLICATOR_LOOKS).find_map(|look| {
            if self.soup_world.is_cancelled() || self.soup_world.population() > MAX_HARVESTED_POPULATION {
                return None;
            }
            self.soup_world.step(if look == 0 { 0 } else { REPLICATOR_LOOK_INTERVAL });
            replicator_at_edge(self, &self.soup_world.cells()).map(Arc::new)
        })
    }

    /// The objects that can be had from the soup as it is now. One that grows steadily may have guns or puffers.
    fn harvest_soup(&mut self, fate: Fate) -> Vec<Arc<Object>> {
        if self.soup_world.is_cancelled() || self.soup_world.population() > MAX_HARVESTED_POPULATION {
            return Vec::new();
        }
        let cells = self.soup_world.cells();
        let mut objects = self.harvest(&cells, HARVESTED_PERIOD);
        if fate == Fate::GrowsSteadily {
            for emitter in emitters(self, &cells, EMITTER_PERIOD) {
                objects.push(Arc::new(emitter.object));
                objects.extend(emitter.emits);
            }
        }
        objects
    }
}

/// Reads a soup's populations, to say when a proof is worth trying and when to give up.
struct Schedule {
    samples: Vec<i64>,
    max_samples: usize,
    failures: usize,
    /// The number of samples at which a repeat is next worth a try.
    next_try: usize,
}

impl Schedule {
    fn new(budget: Budget) -> Self {
        /// Enough for most soups.
        const CAPACITY: usize = 64;
        let max_samples = (budget.generations / SAMPLE_INTERVAL) as usize;
        Self { samples: Vec::with_capacity(CAPACITY), max_samples, failures: 0, next_try: 0 }
    }

    /// The longest period to allow in a proof, if one is worth trying now.
    fn period_to_try(&self) -> Option<u64> {
        let count = self.samples.len();
        let is_sure = count >= FIRST_SURE_TRY || 2 * count > self.max_samples;
        let is_forced = count.is_power_of_two() && count >= FIRST_FORCED_TRY && (is_sure || is_level(&self.samples));
        if is_forced {
            Some(count as u64 * 2)
        } else if count >= self.next_try {
            // An oscillator's population can repeat sooner than its cells, so each failure looks further.
            let doublings = (self.failures / 2).min(MAX_DOUBLINGS);
            lag(&self.samples, LEAST_REPEATED_SAMPLES).map(|lag| (SAMPLE_INTERVAL * lag as u64) << doublings)
        } else {
            None
        }
    }

    /// The wait grows as the square of the failures, so that a soup which only looks settled costs little.
    fn note_failure(&mut self) {
        self.failures += 1;
        self.next_try = self.samples.len() + 1 + self.failures * self.failures / 4;
    }

    fn reason_to_stop(&self, is_too_large: bool, is_out_of_work: bool) -> Option<Fate> {
        let count = self.samples.len();
        let is_spent = is_too_large || is_out_of_work || count >= self.max_samples;
        let tests_growth = is_spent || count.is_power_of_two() && count >= FIRST_GROWTH_TEST;
        if tests_growth && ends_in_steady_growth(&self.samples) {
            return Some(Fate::GrowsSteadily);
        }
        is_spent.then(|| {
            let has_gained_a_quarter = self.samples[count - 1] > self.samples[count / 2] * 5 / 4;
            if is_too_large || has_gained_a_quarter { Fate::Exploded } else { Fate::Unfinished }
        })
    }
}

/// The shortest lag at which the latest values repeat earlier ones, for two lags and at least `least` values.
fn lag(values: &[i64], least: usize) -> Option<usize> {
    (1..=MAX_LAG.min(values.len() / 3)).find(|&lag| {
        let span = (2 * lag).max(least);
        values.len() >= span + lag
            && values.iter().rev().zip(values.iter().rev().skip(lag)).take(span).all(|(a, b)| a == b)
    })
}

/// Whether the latest values jitter about one level, as those of oscillators do. Chaos wanders far in small steps.
fn is_level(samples: &[i64]) -> bool {
    let latest = &samples[samples.len().saturating_sub(LEVEL_SAMPLES)..];
    let largest_step = latest.windows(2).map(|pair| (pair[1] - pair[0]).abs()).max().unwrap_or(0);
    let (low, high) = latest.iter().fold((i64::MAX, 0), |(low, high), &value| (low.min(value), high.max(value)));
    2 * (high - low) <= 3 * largest_step
}

/// Whether the latest rises repeat, whatever came before them. It is only a reason to look for an emitter.
fn ends_in_steady_growth(samples: &[i64]) -> bool {
    let steps: Vec<i64> = samples.windows(2).map(|pair| pair[1] - pair[0]).collect();
    lag(&steps, LEAST_REPEATED_RISES).is_some_and(|lag| steps.iter().rev().take(lag).sum::<i64>() > 0)
}

/// The cells of `soup` in the box of that side round the origin, where soups are centred.
pub fn cropped_seed(soup: &Pattern, side: i64) -> Pattern {
    soup.cropped(&Bounds { min: [-(side / 2); 4], max: [side - side / 2 - 1; 4] })
}

#[test]
fn oscillators_are_level_and_a_drift_is_not() {
    let oscillating: Vec<i64> = (0..40).map(|at| 500 + [0, 9, 4, 7, 2][at % 5]).collect();
    let drifting: Vec<i64> = oscillating.iter().zip(0..).map(|(value, at)| value + at).collect();
    assert!(is_level(&oscillating) && !is_level(&drifting));
}
