//! Choosing the engine, and choosing again as a run changes character.
//!
//! Every space has a *steady* engine, whose cost is easy to foresee, and perhaps *rivals*, which exploit quiet or
//! repetition. No model can tell whether a pattern repeats, so an idle engine is now and then given a trial on a
//! copy, for a small share of the time, and takes over if it was faster. Clocks thus decide which engine runs, but
//! never which cells it gives.

use super::table::{self, ENGINES, EngineEntry, Pace, Role};
use super::{Engine, Running, Setup, gpu};
use crate::chance::Draws;
use crate::control::{Control, ControlExt, Stop};
use crate::error::Result;
use crate::law::Background;
use crate::os::Instant;
use crate::pattern::Pattern;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// The first measurement of a new engine, and the longest between checks against an engine of constant pace.
const FIRST_SLICE: Duration = Duration::from_millis(2);
const SLICE: Duration = Duration::from_millis(20);
/// Such a check waits for as long as that engine would take over so many generations.
const CHECKED_GENERATIONS: f64 = 8.0;
/// The share of the time that trials may take.
const TRIAL_SHARE: f64 = 0.08;
/// The share of the time still expected that a trial may take in advance. Soups speed up, so it is smaller.
const ADVANCE_SHARE: f64 = 0.025;
const MAX_ADVANCE_SECONDS: f64 = 0.5;
/// A trial that failed is worth repeating only with so many times its budget.
const RETRY_GROWTH: f64 = 1.9;
/// How much faster the other engine must be.
const MARGIN: f64 = 1.25;
/// An accelerating engine will get faster, and a world that leaves it loses all that it has learnt.
const ACCELERATION_BENEFIT: f64 = 5.0;
/// A request for a number of generations with more bits than this is a long one.
const SHORT_REQUEST_BITS: u64 = 10;
/// Copying one word of cells out of one engine and into another.
const SECONDS_PER_WORD: f64 = 40e-9;
/// Starting an engine costs about as much as copying so many words.
const START_WORDS: f64 = 1e4;
/// Waking a graphics card, and having its driver compile a rule.
const CARD_START_SECONDS: f64 = 0.5;
/// The longest that a card is given to show its pace.
const MAX_CARD_TRIAL_SECONDS: f64 = 3.0;

/// What each engine is to one setup.
struct Roles(Vec<(&'static EngineEntry, Role)>);

impl Roles {
    fn of(setup: &Setup) -> Self {
        let fitting = ENGINES.iter().filter(|entry| entry.runs_meshes || setup.space.mesh.is_none());
        Self(fitting.map(|entry| (entry, (entry.role)(setup))).collect())
    }

    fn with(&self, wanted: Role) -> impl Iterator<Item = &'static EngineEntry> {
        self.0.iter().filter(move |(_, role)| *role == wanted).map(|&(entry, _)| entry)
    }

    fn steady(&self) -> &'static EngineEntry {
        self.with(Role::Sole).chain(self.with(Role::Steady)).next().expect("every setup has a steady engine")
    }
}

/// The engines that can run `setup` and are worth trying, the steady one first. There is at least one.
fn candidates(setup: &Setup) -> Result<Vec<&'static EngineEntry>> {
    let roles = Roles::of(setup);
    let able = |role| Vec::from_iter(roles.with(role).filter(|entry| entry.estimate(setup, 0).is_ok()));
    let rivals = match roles.with(Role::Sole).next() {
        Some(_) => Vec::new(),
        None => Some(able(Role::Rival)).filter(|rivals| !rivals.is_empty()).unwrap_or_else(|| able(Role::Reserve)),
    };
    let steady = roles.steady();
    match steady.estimate(setup, 0) {
        // Even to ask a card what it can run takes time, so that waits for its trial.
        Ok(_) => Ok([vec![steady], rivals, roles.with(Role::Accelerator).collect()].concat()),
        Err(refusal) if rivals.is_empty() => Err(refusal),
        Err(_) => Ok(rivals),
    }
}

/// The engine for many short runs, which leave no time for trials. It is `reference` if the steady one refuses.
pub fn steady_engine(setup: &Setup) -> Engine {
    let steady = Roles::of(setup).steady();
    if steady.estimate(setup, 0).is_ok() { steady.engine } else { Engine::Reference }
}

/// The engine to start on when `flips` cells flip in each generation.
pub(super) fn choose(setup: &Setup, flips: u64) -> Result<&'static EngineEntry> {
    let cost = |entry: &EngineEntry| match entry.pace {
        Pace::Accelerating | Pace::OfACard => f64::INFINITY,
        _ => entry.estimate(setup, flips).map_or(f64::INFINITY, |estimate| estimate.nanoseconds),
    };
    Ok(candidates(setup)?.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there is a candidate"))
}

pub(super) fn start(setup: &Setup, pattern: &Pattern) -> Result<Running> {
    let takes_the_tree =
        |entry: &&EngineEntry| pattern.is_tree() && entry.holds_trees && entry.estimate(setup, 0).is_ok();
    match ENGINES.iter().find(takes_the_tree) {
        Some(entry) => entry.start(setup, pattern),
        None => choose(setup, pattern.population().to_u64().unwrap_or(u64::MAX))?.start(setup, pattern),
    }
}

/// The seconds that `generations` take at `rate`.
fn seconds_for(generations: &BigUint, rate: f64) -> f64 {
    generations.to_f64().unwrap_or(f64::MAX) / rate.max(f64::MIN_POSITIVE)
}

/// The seconds that an accelerating engine may have before it shows a gain, if another would take `left` at `rate`.
fn advance_for(left: &BigUint, rate: f64) -> f64 {
    (ADVANCE_SHARE * seconds_for(left, rate)).min(MAX_ADVANCE_SECONDS)
}

fn pace_of(running: &Running) -> Option<Pace> {
    table::entry(running.engine).map(|entry| entry.pace)
}

/// Steps a world on whichever engine is fastest.
pub(crate) struct Switcher {
    setup: Setup,
    background: Background,
    candidates: Vec<&'static EngineEntry>,
    /// The estimated seconds of a generation, if the first candidate's pace is constant.
    constant_seconds: Option<f64>,
    /// Seconds of stepping in all, and the total at which the next trial is due.
    spent: f64,
    next_trial: f64,
    least_budgets: LeastBudgets,
    /// The trials that have come due, by which the idle engines take turns.
    turns: usize,
    /// Whether the last trial was cut short by the caller, and so is due again.
    is_retrying: bool,
    /// The running engine's recent work.
    recent: Timing,
    /// Whether a graphics card is ready for a trial, once it has been asked for and has answered.
    card_is_ready: Option<Arc<OnceLock<bool>>>,
    /// Those of the next step, under a law with chance.
    draws: Draws,
}

/// The seconds that the next trial must have. A card's is kept apart, since its trials are far longer.
#[derive(Clone, Copy, Default)]
struct LeastBudgets {
    rival: f64,
    card: f64,
}

impl LeastBudgets {
    fn of(&mut self, entry: &EngineEntry) -> &mut f64 {
        if entry.pace == Pace::OfACard { &mut self.card } else { &mut self.rival }
    }
}

/// Generations taken, and the seconds that they took.
#[derive(Clone, Copy, Default)]
struct Timing {
    generations: f64,
    seconds: f64,
}

impl Timing {
    fn add(&mut self, generations: &BigUint, began: Instant) {
        self.generations += generations.to_f64().unwrap_or(f64::MAX);
        self.seconds += began.elapsed().as_secs_f64();
    }

    fn rate(self) -> f64 {
        self.generations / self.seconds.max(1e-9)
    }
}

impl Switcher {
    pub fn new(setup: Setup) -> Result<Self> {
        let candidates = candidates(&setup)?;
        let constant = (candidates[0].pace == Pace::Constant).then(|| candidates[0].estimate(&setup, 0)).transpose()?;
        Ok(Self {
            background: Background::under(&setup.law),
            setup,
            candidates,
            constant_seconds: constant.map(|estimate| estimate.nanoseconds * 1e-9),
            spent: 0.0,
            next_trial: FIRST_SLICE.as_secs_f64(),
            least_budgets: LeastBudgets::default(),
            turns: 0,
            is_retrying: false,
            recent: Timing::default(),
            card_is_ready: None,
            draws: Draws::default(),
        })
    }

    /// Whether the next leap begins with a trial that the last had no time for.
    pub fn is_retrying(&self) -> bool {
        self.is_retrying
    }

    pub fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    /// Takes some of the generations `left`, perhaps none, as [`Stepper::leap`](super::Stepper::leap) does.
    pub fn leap(
        &mut self,
        running: &mut Running,
        left: &BigUint,
        background: bool,
        control: &Control,
    ) -> (BigUint, Option<Stop>) {
        if self.candidates.len() < 2 {
            return running.stepper.leap(left, background, control);
        }
        if self.is_retrying && control.is_cancelled() {
            return running.stepper.leap(left, background, control);
        }
        if self.spent >= self.next_trial {
            return (self.trial(running, left, background, control), None);
        }
        let until_trial = Duration::from_secs_f64(self.next_trial - self.spent);
        let slice = if self.constant_seconds.is_some() { until_trial.min(SLICE) } else { until_trial };
        let began = Instant::now();
        let (done, stop) = running.stepper.leap(left, background, &control.until(began + slice.max(FIRST_SLICE)));
        self.spent += began.elapsed().as_secs_f64();
        self.recent.add(&done, began);
        // An engine of constant pace is sure to fit, and one that remembers may need far more than the cells do.
        let steady_may_fit = self.constant_seconds.is_some() || pace_of(running) == Some(Pace::Accelerating);
        match stop {
            Some(Stop::Memory) if steady_may_fit => {
                let steady = self.candidates[0];
                let is_rescued = running.engine != steady.engine && self.switch(running, steady);
                self.candidates.retain(|entry| entry.engine == running.engine);
                (done, stop.filter(|_| !is_rescued))
            }
            Some(Stop::Memory | Stop::DeviceLost) => (done, stop),
            _ => {
                self.check_against_constant(running);
                (done, stop.filter(|_| control.is_cancelled()))
            }
        }
    }

    /// A pattern can explode faster than trials come round, but a constant pace is known without one.
    fn check_against_constant(&mut self, running: &mut Running) {
        let steady = self.candidates[0];
        // A card has won a trial, and its pace will not fall.
        let may_slow = running.engine != steady.engine && pace_of(running) != Some(Pace::OfACard);
        let Some(seconds) = self.constant_seconds.filter(|_| may_slow) else { return };
        if self.recent.seconds >= FIRST_SLICE.as_secs_f64().max(CHECKED_GENERATIONS * seconds) {
            let is_slower = self.recent.rate() * seconds * MARGIN < 1.0;
            if is_slower && self.switch(running, steady) {
                self.next_trial = self.next_trial.max(2.0 * self.spent);
            }
            self.recent = Timing::default();
        }
    }

    /// An engine that cannot start is no fault: the world goes on where it is.
    fn switch(&mut self, running: &mut Running, to: &EngineEntry) -> bool {
        self.start_from(running, to, &self.setup).map(|next| *running = next).is_some()
    }

    /// Another engine that goes on from where the `running` one is, if it can start.
    fn start_from(&self, running: &Running, to: &EngineEntry, setup: &Setup) -> Option<Running> {
        let cells = running.stepper.pattern();
        // Otherwise they are not those of the present generation.
        let are_current = running.stepper.loss().is_none_or(|loss| loss.generations == 0);
        let mut next = are_current.then(|| to.start(setup, &cells))?.ok()?;
        next.stepper.set_draws(self.draws);
        // Nobody asked for a card, so nobody expects to lose generations with one.
        next.stepper.replay_after_a_loss();
        Some(next)
    }

    fn next_idle(&mut self, running: &Running) -> &'static EngineEntry {
        let idle = Vec::from_iter(self.candidates.iter().filter(|entry| entry.engine != running.engine));
        self.turns += 1;
        idle[self.turns % idle.len()]
    }

    /// Whether the card, whose turn it is, is ready for a trial. One that never will be stops being a candidate.
    fn wake_card(&mut self) -> bool {
        let is_ready = self.card_is_ready.get_or_insert_with(|| gpu::prepare(&self.setup)).get().copied();
        match is_ready {
            Some(true) => {}
            Some(false) => self.candidates.retain(|entry| entry.pace != Pace::OfACard),
            // The world goes on meanwhile, and then it is the card's turn again.
            None => {
                self.turns -= 1;
                self.next_trial = self.spent + SLICE.as_secs_f64();
            }
        }
        is_ready == Some(true)
    }

    /// Tries an idle engine, if that is worth the time. Returns the generations gained by doing so.
    fn trial(&mut self, running: &mut Running, left: &BigUint, background: bool, control: &Control) -> BigUint {
        let is_retry = std::mem::take(&mut self.is_retrying);
        let before = (self.turns, self.least_budgets, self.recent);
        let idle = self.next_idle(running);
        let is_card = idle.pace == Pace::OfACard;
        let is_accelerating = pace_of(running) == Some(Pace::Accelerating);
        // Such an engine's progress comes in ever larger lumps, so it is judged by its whole run, and generously.
        let rate = match is_accelerating {
            true => ACCELERATION_BENEFIT * self.recent.rate(),
            false => std::mem::take(&mut self.recent).rate(),
        };
        let seconds_left = seconds_for(left, rate);
        // Its pace so far says little of the time ahead, so its rival only gets what has been earned.
        let advance = match idle.pace {
            Pace::Accelerating => advance_for(left, rate),
            Pace::OfACard => (TRIAL_SHARE * seconds_left).min(MAX_CARD_TRIAL_SECONDS),
            _ => 0.0,
        };
        let budget = (TRIAL_SHARE * self.spent).max(advance);
        self.next_trial = 2.0 * self.spent;
        // A long request that is mostly done is not worth disturbing. Short ones keep coming.
        let is_nearly_done = is_accelerating && seconds_left < self.spent && left.bits() > SHORT_REQUEST_BITS;
        let least_budget = *self.least_budgets.of(idle);
        let is_too_brief = || budget < least_budget || budget < self.copying_seconds(running, idle);
        if idle.pace == Pace::Constant || is_nearly_done || is_too_brief() || is_card && !self.wake_card() {
            return BigUint::ZERO;
        }
        *self.least_budgets.of(idle) = RETRY_GROWTH * budget;

        let began = Instant::now();
        // Both engines are in memory for now, and the running one has first claim.
        let halved = Setup { memory: self.setup.memory / 2, ..self.setup.clone() };
        let Some(mut rival) = self.start_from(running, idle, &halved) else { return BigUint::ZERO };
        let is_long = seconds_left > budget;
        let (done, timing) = self.race(&mut rival, left, background, &control.unreported(), budget, is_long);
        self.next_trial = self.next_trial.max(self.spent + began.elapsed().as_secs_f64().min(self.spent) / TRIAL_SHARE);
        // An accelerating engine starts slowly, so it keeps a world for as long as it would be given in a trial.
        let is_warming_up = is_accelerating && self.spent < advance_for(left, timing.rate());
        let is_faster = timing.rate() > MARGIN * rate && !is_warming_up;
        if is_faster {
            self.recent = timing;
        }
        // A card is not taken on trust, even for a run that it has finished.
        let has_finished = done == *left && is_long && !is_card;
        if has_finished || is_faster && done <= *left {
            rival.stepper.set_memory(self.setup.memory);
            *running = rival;
            control.report(done.to_u64().unwrap_or(u64::MAX));
            return done;
        }
        if is_faster {
            drop(rival);
            self.switch(running, idle);
        } else if control.is_cancelled() && is_long && !is_retry {
            // A viewer's deadline, or a busy machine, says nothing about the rival.
            (self.turns, self.least_budgets, self.recent) = before;
            self.next_trial = self.spent;
            self.is_retrying = true;
        }
        BigUint::ZERO
    }

    /// Runs `rival` for `budget` seconds. Returns how far it got, and its timing once it had warmed up.
    /// Unless the request `is_long` enough to judge by, as a viewer's are not, the rival repeats it and runs ahead.
    fn race(
        &self,
        rival: &mut Running,
        request: &BigUint,
        background: bool,
        control: &Control,
        budget: f64,
        is_long: bool,
    ) -> (BigUint, Timing) {
        let mut done = BigUint::ZERO;
        let mut timing = Timing::default();
        for _half in 0..2 {
            let control = control.until(Instant::now() + Duration::from_secs_f64(budget / 2.0));
            let began = Instant::now();
            let before = done.clone();
            while !(control.is_cancelled() || done == *request && is_long) {
                let stride = request - &done % request;
                let background = if done.bit(0) { self.background.after(background) } else { background };
                let (taken, stop) = rival.stepper.leap(&stride, background, &control);
                done += taken;
                if matches!(stop, Some(Stop::Memory | Stop::DeviceLost)) {
                    return (BigUint::ZERO, Timing::default());
                }
            }
            let gained = &done - before;
            if !gained.is_zero() {
                timing = Timing::default();
            }
            timing.add(&gained, began);
        }
        (done, timing)
    }

    fn copying_seconds(&self, running: &Running, to: &EngineEntry) -> f64 {
        let population = running.stepper.population().to_f64().unwrap_or(f64::MAX);
        // Scanning a field's empty words is cheap, and each of its words is read once and written once at most.
        let field_words = self.setup.cells().map(|cells| cells as f64 / 64.0);
        let words = field_words.map_or(population / 2.0, |field| field / 4.0 + population.min(2.0 * field));
        let loading = match to.pace {
            Pace::FollowsFlips => {
                to.estimate(&self.setup, population as u64).map_or(f64::INFINITY, |it| it.nanoseconds * 1e-9)
            }
            Pace::OfACard => CARD_START_SECONDS,
            _ => 0.0,
        };
        (words + START_WORDS) * SECONDS_PER_WORD + loading
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Rule, RuleExt};
    use crate::settings::Settings;
    use crate::space::Space;

    #[test]
    fn a_trial_that_is_cut_short_is_held_again_when_there_is_time() {
        let Settings { threads, memory, backend, .. } = Settings::default();
        let law = Rule::parse("B3/S23").unwrap().bind(&Space::plane()).unwrap();
        let setup = Setup { law, space: Space::plane(), threads, memory, backend };
        let glider = Pattern::from_iter([[1, 0], [2, 1], [0, 2], [1, 2], [2, 2]].map(|[x, y]| [x, y, 0, 0]));
        let mut switcher = Switcher::new(setup.clone()).unwrap();
        switcher.candidates.retain(|entry| matches!(entry.engine, Engine::Tiles | Engine::HashLife));
        let tiles = switcher.candidates.iter().find(|entry| entry.engine == Engine::Tiles).unwrap();
        let mut running = tiles.start(&setup, &glider).unwrap();
        // As after an hour, so that the trial's budget outlasts any stall.
        switcher.spent = 3600.0;
        let left = BigUint::from(1u64 << 40);

        let cancelled = Control::new();
        cancelled.cancel();
        for _ in 0..2 {
            assert!(switcher.leap(&mut running, &left, false, &cancelled).0.is_zero());
            assert!(switcher.is_retrying());
        }
        assert_eq!(switcher.leap(&mut running, &left, false, &Control::new()).0, left);
        assert_eq!((running.engine, switcher.is_retrying()), (Engine::HashLife, false));
    }

    #[test]
    #[cfg(feature = "gpu")]
    fn a_card_is_taken_only_if_it_is_real_and_faster_and_makes_the_same_draws() {
        let Settings { threads, memory, backend, .. } = Settings::default();
        let space: Space = "torus:1024x1024".parse().unwrap();
        let law =
            Rule::parse("group a = moore(1); birth a=3; survive a=2-3; update 0.9").unwrap().bind(&space).unwrap();
        let setup = Setup { law, space, threads, memory, backend };
        let soup = "64x64".parse::<crate::start::Soup>().unwrap().generate(&setup.space, 0.4, 1).unwrap();
        let draws = Draws { seed: 5, generation: 77, ..Draws::default() };
        let after_a_trial = |is_real: bool, generations_a_second: f64| {
            let card_is_ready = Some(Arc::new(is_real.into()));
            let mut switcher = Switcher { card_is_ready, draws, spent: 10.0, ..Switcher::new(setup.clone()).unwrap() };
            switcher.recent = Timing { generations: generations_a_second, seconds: 1.0 };
            let mut running = switcher.candidates[0].start(&setup, &soup).unwrap();
            let done = u64::try_from(switcher.trial(&mut running, &3u8.into(), false, &Control::new())).unwrap();
            running.stepper.set_draws(draws.later(done));
            assert_eq!(running.stepper.step(8 - done, false, &Control::new()).stop, None);
            (running.engine, running.stepper.pattern())
        };
        let (engine, cells) = after_a_trial(false, 0.01);
        assert_eq!(engine, Engine::Dense);
        assert!(after_a_trial(true, 0.01) == (Engine::Gpu, cells.clone()));
        assert!(after_a_trial(true, 1e12) == (Engine::Dense, cells));
    }
}
