//! Moving the world through time: running, seeking a generation, and halting.

use super::Lab;
use crate::messages::Speed;
use crate::numbers::size_in_words;
use lifeloom_core::control::{Control, Stop};
use lifeloom_core::error::{Error, Result};
use lifeloom_core::os::Instant;
use lifeloom_core::world::WorldExt;
use num_bigint::BigUint;
use std::time::Duration;

/// Long enough for `auto` to finish a trial of HashLife. Requests still interrupt it.
const SEEKING_SLICE: Duration = Duration::from_millis(600);
/// A step or a short replay ends within its request, so the page never sees it half done.
const PROMPT_SEEK: Duration = Duration::from_millis(50);
/// The most that a slice grows to, for a world whose steps are slow.
const MAX_SLICE: Duration = Duration::from_secs(4);

impl Lab {
    /// The generation that the user takes the world to be at, which a replay has yet to reach.
    pub(super) fn position(&self) -> &BigUint {
        self.clock.replay_goal().unwrap_or(self.world.generation())
    }

    /// Heads for `goal`, to pause there. Going back past a change drops it, so that can be undone.
    pub(super) fn go_to(&mut self, goal: BigUint) -> Result<()> {
        let continues_replay = self.clock.replay_goal().is_some_and(|old| goal <= old + 1u8);
        let is_replay = goal < *self.position() || continues_replay;
        if goal < *self.world.generation() {
            if self.has_unrecorded_edit {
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
        self.unseen.request = !is_replaying;
        self.unseen.steps = false;
        Ok(())
    }

    pub(super) fn set_running(&mut self, running: bool) {
        self.clock.set_running(running);
        self.notice.take_if(|_| running);
        self.unseen.request = true;
    }

    /// Steps if the clock says so, until `control` is cancelled or reaches its deadline, or it is about time for a frame.
    pub fn work(&mut self, control: &Control) {
        let Some(page) = self.page.as_ref().filter(|_| !control.is_cancelled()) else { return };
        let needs_time =
            self.clock.is_seeking() || self.clock.speed() == Speed::Exponential && self.world.awaits_trial();
        let least = if needs_time { self.min_slice.max(SEEKING_SLICE) } else { self.min_slice };
        self.advance(&control.until(page.pacer.slice_end().max(Instant::now() + least)));
    }

    /// When there will next be stepping to do or a frame to send, if no message comes first.
    pub fn next_due(&self) -> Option<Instant> {
        self.page.as_ref()?;
        self.clock.due().into_iter().chain(self.frame_due()).min()
    }

    fn advance(&mut self, control: &Control) {
        let Some(stride) = self.clock.stride(self.world.generation()) else { return };
        if self.has_unrecorded_edit || self.until_checkpoint.is_zero() {
            self.checkpoint();
        }
        let before = self.world.generation().clone();
        let began = Instant::now();
        let stop = self.world.advance(&stride, control);
        let took = began.elapsed();
        if stop == Some(Stop::DeviceLost) {
            let failure = self.world.card_failure().unwrap_or_default();
            self.unseen.view = true;
            return self.halt(&format!("Paused: {failure}."));
        }
        let taken = self.world.generation().max(&before) - &before;
        self.until_checkpoint = self.until_checkpoint.saturating_sub(took);
        self.clock.record(&taken, self.world.generation());
        let is_stuck = taken == BigUint::ZERO;
        self.min_slice = if is_stuck { MAX_SLICE.min(2 * took) } else { Duration::ZERO };
        self.unseen.steps |= !is_stuck;
        self.unseen.request |= !self.clock.is_running();
        if stop == Some(Stop::Memory) {
            let limit = size_in_words(self.resources.memory);
            let advice =
                if cfg!(target_family = "wasm") { "The installed program can use more" } else { "--memory raises it" };
            self.halt(&format!("Paused: the pattern has outgrown the memory limit of {limit}. {advice}."));
        }
    }

    fn halt(&mut self, notice: &str) {
        self.set_running(false);
        self.notice = Some(notice.into());
    }

    /// Leaves an engine whose state cannot be trusted, for the last checkpoint.
    pub fn recover(&mut self, notice: &str) {
        let _ = self.switch(self.history.timeline.clone(), false);
        self.halt(notice);
    }
}
