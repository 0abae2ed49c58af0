//! Coming back on a lattice, where the only motions are translations.

use super::cluster::sort_for_reading;
use super::scratch::ScratchWorld;
use crate::census::cycle::{Cycle, LoneRun};
use crate::census::live::LiveCell;
use lifeloom_core::geometry::{Cell, difference, shifted};
use lifeloom_core::space::{SpaceExt, Tiling};

/// Cells that grow past this many times their number, plus some, are given up on.
const MAX_GROWTH: u64 = 8;
const MAX_EXTRA_CELLS: u64 = 200;

/// Each phase is in reading order, and the motion is a displacement.
pub(super) type LatticeCycle = Cycle<Cell, Cell>;

impl ScratchWorld {
    /// The cycle that starts with `cells`, if its period is at most `max_period`.
    pub fn cycle(&mut self, cells: &[LiveCell], max_period: u64) -> Option<LatticeCycle> {
        let mut start = cells.to_vec();
        sort_for_reading(&mut start);
        if !self.comes_back(&start, max_period) {
            return None;
        }
        self.load(&start);
        let background = self.background();
        Cycle::find(self, start, background, max_period)
    }

    /// A test that lists few phases. Even generations are the cheap ones, and an odd period shows there too, doubled.
    fn comes_back(&mut self, start: &[LiveCell], max_period: u64) -> bool {
        let count = start.len() as u64;
        let possible_populations = 1..=MAX_GROWTH * count + MAX_EXTRA_CELLS;
        self.load(start);
        loop {
            self.step(2);
            let population = self.population();
            if population == count && displacement(self.space().tiling(), start, &self.cells()).is_some() {
                return true;
            }
            let is_hopeless = !possible_populations.contains(&population) || self.is_settled();
            if is_hopeless || self.generation() >= 2 * max_period || self.is_cancelled() {
                return false;
            }
        }
    }
}

impl LoneRun for ScratchWorld {
    type Cell = Cell;
    type Motion = Cell;

    fn next_phase(&mut self) -> Option<Vec<LiveCell>> {
        self.step(1);
        (!self.is_cancelled()).then(|| self.cells())
    }

    fn motion(&mut self, start: &[LiveCell], present: &[LiveCell], _period: u64) -> Option<Cell> {
        displacement(self.space().tiling(), start, present)
    }
}

/// The step that carries `from` onto `to`, if there is one. Both are in reading order.
fn displacement(tiling: Tiling, from: &[LiveCell], to: &[LiveCell]) -> Option<Cell> {
    let step = tiling.translation(difference(to.first()?.0, from.first()?.0));
    (from.len() == to.len() && from.iter().zip(to).all(|(&from, &to)| moved(from, step, 1) == to)).then_some(step)
}

/// A live cell, moved `times` by `step`.
pub(super) fn moved((cell, state): LiveCell, step: Cell, times: i64) -> LiveCell {
    (shifted(cell, step, times), state)
}
