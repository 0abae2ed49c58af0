//! Moving the world through time: running, seeking a generation, and halting.

use super::Lab;
use lifeloom::{Control, Error, Result, Stop};
use num_bigint::BigUint;
use std::time::{Duration, Instant};

/// Long enough for `auto` to finish a trial of HashLife. Requests still interrupt it.
const SEEKING_SLICE: Duration = Duration::from_millis(600);
/// A step or a short replay ends within its request, so the page never sees it half done.
const PROMPT_SEEK: Duration = Duration::from_millis(50);
const MAX_PATIENCE: Duration = Duration::from_secs(4);

impl Lab {
    /// The generation that the user takes the world to be at, which a replay has yet to reach.
    pub fn position(&self) -> &BigUint {
        self.clock.replay_goal().unwrap_or(self.world.generation())
    }

    /// Heads for `goal`, to pause there. Going back past a change drops it, so that can be undone.
    pub fn go_to(&mut self, goal: BigUint) -> Result<()> {
        let is_replay = goal < *self.position() || self.clock.replay_goal().is_some_and(|old| goal <= old + 1u8);
        if goal < *self.world.generation() {
            if self.unrecorded {
                self.checkpoint();
            }
            let timeline = &self.history.timeline;
            let too_far = || Error::bad_input(format!("the history goes back to generation {}", timeline.earliest()));
            self.switch(timeline.until(&goal).ok_or_else(too_far)?, timeline.has_change_after(&goal))?;
        }
        self.clock.seek(goal, is_replay);
        self.notice = None;
        self.advance(&Control::new().until(Instant::now() + PROMPT_SEEK));
        // A replay gets a whole slice unseen, or a step back would flash its checkpoint.
        let is_replaying = self.clock.replay_goal().is_some();
        (self.unseen.request, self.unseen.steps) = (!is_replaying, false);
        Ok(())
    }

    pub fn set_running(&mut self, running: bool) {
        self.clock.set_running(running);
        self.notice.take_if(|_| running);
        self.unseen.request = true;
    }

    /// Steps if the clock says so, until `control` is cancelled or it is about time for a frame.
    pub fn step(&mut self, control: &Control, frame: Instant) {
        let least = if self.clock.is_seeking() { self.patience.max(SEEKING_SLICE) } else { self.patience };
        self.advance(&control.until(frame.max(Instant::now() + least)));
    }

    fn advance(&mut self, control: &Control) {
        let Some(stride) = self.clock.stride(self.world.generation()) else { return };
        if self.unrecorded || self.until_checkpoint.is_zero() {
            self.checkpoint();
        }
        let (before, began) = (self.world.generation().clone(), Instant::now());
        let stop = self.world.advance(&stride, control);
        let (taken, took) = (self.world.generation() - before, began.elapsed());
        self.until_checkpoint = self.until_checkpoint.saturating_sub(took);
        self.clock.record(&taken, self.world.generation());
        let is_stuck = taken == BigUint::ZERO;
        self.patience = if is_stuck { MAX_PATIENCE.min(2 * took) } else { Duration::ZERO };
        self.unseen.steps |= !is_stuck;
        self.unseen.request |= !self.clock.is_running();
        if stop == Some(Stop::Memory) {
            let limit = indicatif::HumanBytes(self.resources.memory);
            self.halt(&format!("Paused: the pattern has outgrown the memory limit of {limit}. --memory raises it."));
        }
    }

    fn halt(&mut self, notice: &str) {
        self.set_running(false);
        self.notice = Some(notice.into());
    }

    /// Leaves an engine whose state cannot be trusted.
    pub fn recover(&mut self, notice: &str) {
        let _ = self.switch(self.history.timeline.clone(), false);
        self.halt(notice);
    }
}
