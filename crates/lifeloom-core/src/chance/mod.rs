//! The random draws of `chance` and `update`. Users keep seeds, so none of this may ever change.
//!
//! A draw is a number of 32 bits, and *passes* if it is below a threshold. The cells whose x differs only in its lowest
//! five bits form a *run*. One random word holds one bit of each of their numbers, so comparing from the top bit down
//! settles a whole run in a few words, and the rest are never made. `docs/chance.md` gives the counters.

mod probability;
#[cfg(test)]
mod tests;
mod threefry;

pub use probability::Probability;

use crate::cpu::widest;
use crate::geometry::Cell;
use crate::space::tiling::place_in_rows;
use crate::space::{Mesh, Space};
use num_bigint::BigUint;
use std::array::from_fn;
use threefry::{Block, threefry};

/// The cells in a run.
pub(crate) const RUN: usize = 32;
/// The runs that are compared together: enough to keep the widest vector units busy, and few enough to be settled soon.
pub(crate) const RUNS: usize = 32;
/// Each counter gives four bits of a number, so a number takes this many.
const BLOCKS: u32 = 8;
/// The most worlds that a counter tells apart.
pub const MAX_WORLDS: u32 = u32::MAX / BLOCKS + 1;

/// One of a rule's draws, which every cell makes in every generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    /// The place of its clause or transition in the rule, from 0.
    pub number: u32,
    threshold: u32,
}

impl Draw {
    /// The number of the draw that `update` makes.
    pub const UPDATE: u32 = u32::MAX;

    /// `None` if it would always pass.
    pub fn new(number: u32, probability: Probability) -> Option<Self> {
        probability.threshold().map(|threshold| Self { number, threshold })
    }

    pub fn can_pass(self) -> bool {
        self.threshold > 0
    }

    /// The numbers below this pass.
    #[cfg(feature = "gpu")]
    pub(crate) fn threshold(self) -> u32 {
        self.threshold
    }

    /// The probability, as it is kept.
    pub fn probability(self) -> f64 {
        as_fraction(self.threshold)
    }
}

/// All that decides the draws of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draws {
    pub seed: u64,
    /// The generation that is stepped from, modulo 2^64.
    pub generation: u64,
    /// The world's place in a batch, or that of the first.
    pub world: u32,
    /// The axis along which a batch's worlds lie side by side.
    pub world_axis: Option<usize>,
}

/// A counter for each of [`RUNS`] runs, a word at a time.
pub(crate) type Counters = [[u32; RUNS]; 4];

/// The low half of a number, and the high, as the generator takes them.
pub(crate) fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

impl Draws {
    #[must_use]
    pub fn later(self, generations: u64) -> Self {
        Self { generation: self.generation.wrapping_add(generations), ..self }
    }

    #[must_use]
    pub(crate) fn previous(self) -> Self {
        Self { generation: self.generation.wrapping_sub(1), ..self }
    }

    /// What makes `draw` in this generation.
    pub(crate) fn drawer(self, draw: Draw) -> Drawer {
        let ([seed_low, seed_high], [low, high]) = (halves(self.seed), halves(self.generation));
        Drawer { key: threefry([seed_low, seed_high, 0, 0], [low, high, draw.number, 0]), threshold: draw.threshold }
    }

    /// The first counter of the run that holds `place`.
    #[inline]
    pub(crate) fn counter(self, mut place: Cell) -> Block {
        /// A step along w moves the counter as far as this many along z, which is further than fields are deep.
        const W_STEP: u32 = 65_537;
        let world = self.world_axis.map_or(0, |axis| std::mem::take(&mut place[axis]) as u32).wrapping_add(self.world);
        let [x, y, z, w] = place;
        let depth = (z as u32).wrapping_add((w as u32).wrapping_mul(W_STEP));
        [x.div_euclid(RUN as i64) as u32, y as u32, depth, world.wrapping_mul(BLOCKS)]
    }

    /// The number that the cell at `place` draws, as a fraction from 0 up to 1. This is the definition, which
    /// [`Drawer::compare`] only makes faster.
    pub fn fraction(self, draw: Draw, place: Cell) -> f64 {
        as_fraction(self.bits(draw, place).fold(0, |number, bit| number << 1 | bit))
    }

    /// Whether the [`fraction`](Self::fraction) is below the draw's probability.
    pub fn passes(self, draw: Draw, place: Cell) -> bool {
        self.bits(draw, place).lt((0..u32::BITS).rev().map(|bit| draw.threshold >> bit & 1))
    }

    /// The bits of a cell's number, the highest first.
    fn bits(self, draw: Draw, place: Cell) -> impl Iterator<Item = u32> {
        let (key, [x, y, z, first]) = (self.drawer(draw).key, self.counter(place));
        let words = (0..BLOCKS).flat_map(move |block| threefry(key, [x, y, z, first + block]));
        words.map(move |word| word >> place[0].rem_euclid(RUN as i64) & 1)
    }

    /// For each of at most half of [`RUNS`] `starts`, a bit for whether each of the 32 cells from there along x passes.
    pub(crate) fn rows(self, drawer: Drawer, starts: impl Iterator<Item = Cell>) -> [u32; RUNS / 2] {
        let (mut counters, mut skipped) = (Counters::default(), [0; RUNS / 2]);
        for (row, start) in starts.enumerate() {
            for (counters, word) in counters.iter_mut().zip(self.counter(start)) {
                counters[2 * row..][..2].fill(word);
            }
            counters[0][2 * row + 1] = counters[0][2 * row].wrapping_add(1);
            skipped[row] = start[0].rem_euclid(RUN as i64) as u32;
        }
        let passed = widest(
            #[inline(always)]
            || drawer.compare(&counters, [0; 4]),
        );
        from_fn(|row| joined(passed[2 * row], passed[2 * row + 1], skipped[row]))
    }
}

/// The 32 bits that follow the first `skipped` of two runs.
#[inline(always)]
pub(crate) fn joined(first: u32, second: u32, skipped: u32) -> u32 {
    // Two shifts, since one of 32 places would overflow.
    first >> (skipped % 32) | second << 1 << (31 - skipped % 32)
}

/// One draw in one generation.
#[derive(Clone, Copy)]
pub(crate) struct Drawer {
    key: Block,
    threshold: u32,
}

impl Drawer {
    /// For the run at each of the `counters` plus `shift`, a bit for each cell that passes.
    #[inline(always)]
    pub fn compare(self, counters: &Counters, shift: Block) -> [u32; RUNS] {
        // A cell is undecided while the bits of its number equal the threshold's.
        let (mut passed, mut undecided) = ([0; RUNS], [u32::MAX; RUNS]);
        let (mut rest, mut block) = (self.threshold, shift[3]);
        // Once the threshold has only zeros left, no undecided cell can fall below it.
        while rest != 0 {
            let wanted = [0, 1, 2, 3].map(|place| ((rest << place).cast_signed() >> 31).cast_unsigned());
            let mut any_undecided = 0;
            for run in 0..RUNS {
                let counter = [
                    counters[0][run].wrapping_add(shift[0]),
                    counters[1][run].wrapping_add(shift[1]),
                    counters[2][run].wrapping_add(shift[2]),
                    counters[3][run].wrapping_add(block),
                ];
                let words = threefry(self.key, counter);
                for place in 0..4 {
                    passed[run] |= undecided[run] & wanted[place] & !words[place];
                    undecided[run] &= !(words[place] ^ wanted[place]);
                }
                any_undecided |= undecided[run];
            }
            rest = if any_undecided == 0 { 0 } else { rest << 4 };
            block = block.wrapping_add(1);
        }
        passed
    }
}

fn as_fraction(number: u32) -> f64 {
    f64::from(number) / 2f64.powi(32)
}

/// Where `cell` takes its draws from. On a lattice that is where the compiled engines hold it.
pub fn place_of(cell: Cell, space: &Space) -> Cell {
    /// The largest prime below 2^63. A hyperbolic cell's number may have any length.
    const MODULUS: u64 = (1 << 63) - 25;
    /// The bits of x that a counter holds.
    const X_BITS: u32 = 37;
    match &space.mesh {
        Some(Mesh::Hyperbolic(plane)) => {
            let number = (plane.numeral(cell[0]) % BigUint::from(MODULUS)).iter_u64_digits().next().unwrap_or(0) as i64;
            [number % (1 << X_BITS), number >> X_BITS, 0, 0]
        }
        None if space.tiling.cells_per_block() > 1 => place_in_rows(cell),
        _ => cell,
    }
}
