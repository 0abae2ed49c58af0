//! What every engine does.

use crate::chance::Draws;
use crate::control::{Control, Stop};
use crate::geometry::{Bounds, Cell};
use crate::pattern::{Pattern, State};
use num_bigint::BigUint;

/// The most generations that [`Stepper::step`] is asked for at once.
const MAX_STRIDE: u64 = 1 << 62;

/// How far a call to [`Stepper::step`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stepped {
    pub generations: u64,
    pub stop: Option<Stop>,
}

/// A graphics card's failure, after which an engine has only an earlier copy of its cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// How much earlier.
    pub generations: u64,
    pub cause: String,
}

/// A rectangle of square blocks, in a space of two dimensions.
#[derive(Clone, Copy, Debug)]
pub struct BlockGrid {
    /// The first block's column and row.
    pub first: [i64; 2],
    pub size: [usize; 2],
    /// A block's side is 2 to this power.
    pub shrink: u32,
}

/// An engine. It holds the cells that differ from the background, and its owner tracks the background.
pub trait Stepper: Send {
    /// Steps from a state whose background is `background`. Progress goes to `control`, which is
    /// checked often enough to stop within some milliseconds, always on a whole generation.
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped;

    /// As [`step`](Self::step), for any number. It may take fewer without stopping, and says how many.
    fn leap(&mut self, generations: &BigUint, background: bool, control: &Control) -> (BigUint, Option<Stop>) {
        let stride = u64::try_from(generations).map_or(MAX_STRIDE, |generations| generations.min(MAX_STRIDE));
        let stepped = self.step(stride, background, control);
        (stepped.generations.into(), stepped.stop)
    }

    /// As [`step`](Self::step), and after each generation adds the population of every state but 0 to `counts`. `None`,
    /// with nothing done, unless the engine can count as it goes.
    fn step_counting(
        &mut self,
        _generations: u64,
        _background: bool,
        _control: &Control,
        _counts: &mut Vec<BigUint>,
    ) -> Option<Stepped> {
        None
    }

    /// Gives the draws of the next step, under a law with chance. The engine counts the generations from there.
    fn set_draws(&mut self, _draws: Draws) {}

    fn population(&self) -> BigUint;

    /// As [`Pattern::populations`].
    fn populations(&self) -> Vec<(State, BigUint)> {
        self.pattern().populations()
    }

    fn pattern(&self) -> Pattern;

    /// The cells of [`pattern`](Self::pattern), in reading order.
    fn cells(&self) -> Vec<Cell> {
        self.pattern().cells().collect()
    }

    /// At least the cells in `window`, which lies in the space.
    fn pattern_in(&self, _window: &Bounds) -> Pattern {
        self.pattern()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.pattern().bounds()
    }

    /// Adds or removes `cells`, which lie in the space. Returns false, with nothing changed, if the engine
    /// had better be loaded afresh. Only HashLife is given cells that are too many to list.
    fn paint(&mut self, _cells: &Pattern, _alive: bool) -> bool {
        false
    }

    /// Removes every cell, and goes back to an even generation. Returns false if it had better be loaded afresh.
    fn clear(&mut self) -> bool {
        false
    }

    /// The back end that steps cells, if the engine runs a compiled kernel.
    fn kernel(&self) -> Option<lifeloom_kernel::Backend> {
        None
    }

    /// The cells of each of the `blocks` that are in `state`, or in any but 0, in reading order. `None` unless counting them
    /// is cheaper for the engine than giving their pattern.
    fn count_blocks(&self, _blocks: BlockGrid, _state: Option<State>) -> Option<Vec<u32>> {
        None
    }

    /// The name of the graphics card that steps cells, if one does.
    fn adapter(&self) -> Option<String> {
        None
    }

    /// From now on, a lost card costs no generations: they are taken again on the processor.
    fn replay_after_a_loss(&mut self) {}

    /// It may come to light in any call, even one that only reads.
    fn loss(&self) -> Option<Loss> {
        None
    }

    /// The cells that flipped in the last generation, if the engine lists them.
    fn flips(&self) -> Option<Pattern> {
        None
    }

    /// Whether the cells are known to repeat every two generations, for ever.
    fn is_settled(&self) -> bool {
        false
    }

    /// Replaces the limit in [`Setup::memory`], if the engine's memory grows.
    fn set_memory(&mut self, _bytes: u64) {}
}
