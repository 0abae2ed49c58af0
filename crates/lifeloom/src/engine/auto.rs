//! Choosing between `dense`, whose cost follows the field, and `changes`, whose cost follows activity.

use super::{Engine, Running, Setup, Stepper};
use crate::error::Result;
use crate::pattern::Pattern;
use num_traits::ToPrimitive;

/// How many times cheaper `changes` must look before a world leaves `dense` for it.
const MARGIN: u64 = 4;
/// Generations between reviews when the engine knows its activity, which can grow fast.
const SHORT_WAIT: u64 = 16;
/// Generations between reviews when a review has to count the population.
const LONG_WAIT: u64 = 1024;

/// The cheapest engine that can run `setup` when `flips` cells flip in each generation.
pub(super) fn choose(setup: &Setup, flips: u64) -> Result<Engine> {
    match (Engine::Dense.estimate(setup, flips), Engine::Changes.estimate(setup, flips)) {
        (Ok(dense), Ok(changes)) => {
            // A switch holds both engines for a moment, and the way back to dense must stay open.
            let both_fit = dense.bytes.saturating_add(changes.bytes) <= setup.memory;
            Ok(if both_fit && changes.nanoseconds < dense.nanoseconds { Engine::Changes } else { Engine::Dense })
        }
        (Ok(_), Err(_)) => Ok(Engine::Dense),
        (Err(_), Ok(_)) => Ok(Engine::Changes),
        (Err(dense), Err(_)) => Err(dense),
    }
}

pub(super) fn start(setup: &Setup, pattern: &Pattern) -> Result<Running> {
    choose(setup, pattern.population().to_u64().unwrap_or(u64::MAX))?.start(setup, pattern)
}

/// Reviews the choice of engine as a world runs.
pub(crate) struct Reviewer {
    setup: Setup,
    /// Generations until the next review.
    due_in: u64,
    /// Doubles at every switch, so a world near the break-even point does not keep moving.
    long_wait: u64,
}

impl Reviewer {
    pub fn new(setup: Setup) -> Self {
        Self { setup, due_in: SHORT_WAIT, long_wait: LONG_WAIT }
    }

    /// Switches engine if a review is due and finds a cheaper one. Returns the generations until the next.
    pub fn review(&mut self, running: &mut Running) -> u64 {
        if self.due_in == 0 {
            if let Ok(engine) = choose(&self.setup, expected_flips(&*running.stepper)) {
                self.switch(running, engine);
            }
            self.due_in = match running.stepper.activity() {
                Some(0) => u64::MAX,
                Some(_) => SHORT_WAIT,
                None => self.long_wait,
            };
        }
        self.due_in
    }

    pub fn stepped(&mut self, generations: u64) {
        self.due_in -= generations;
    }

    /// Moves a world that ran out of memory to the engine whose memory is fixed, if it can.
    pub fn rescue(&mut self, running: &mut Running) -> bool {
        self.due_in = self.long_wait;
        self.switch(running, Engine::Dense)
    }

    /// An engine that cannot start is no fault: the world goes on where it is.
    fn switch(&mut self, running: &mut Running, engine: Engine) -> bool {
        if engine == running.engine {
            return false;
        }
        let Ok(next) = engine.start(&self.setup, &running.stepper.pattern()) else { return false };
        *running = next;
        self.long_wait = self.long_wait.saturating_mul(2);
        true
    }
}

/// An engine that does not count its flips is judged by its population, which bounds them.
fn expected_flips(stepper: &dyn Stepper) -> u64 {
    stepper.activity().unwrap_or_else(|| stepper.population().to_u64().unwrap_or(u64::MAX).saturating_mul(MARGIN))
}
