//! `tiles`: the plane, or a large quiet field, as small tiles that sleep once they repeat.
//!
//! A tile is the middle of a 32 by 32 square, with a margin of twice the rule's reach: 28 by 28 for Life.
//! Filled from the eight neighbours, that margin lasts for two generations, so a *pass* takes two at a
//! time. If a pass leaves a tile's whole square as it was, the next would too, and the tile sleeps until
//! a neighbour changes. That covers still lifes and period 2, which is nearly all ash.
//!
//! Only every second generation is stored. One in between is computed when it is asked for.
//!
//! Tiles of the plane are stepped [where they lie](in_place), and others [in batches](batched). Ships that have
//! [escaped](escapes) are not stepped at all.

mod batched;
mod count;
mod draws;
mod escapes;
mod field;
mod flight;
mod grid;
mod in_place;
mod pass;
mod reports;
mod store;
#[cfg(test)]
mod tests;
mod transfer;
mod wake_list;

use super::window::{MAX_REACH, Square, is_clear};
use super::{Estimate, Setup, Stepped, Stepper};
use crate::chance::Draws;
use crate::compile::{CYCLES_PER_NANOSECOND, compile_phases};
use crate::control::{Control, ControlExt, Stop};
use crate::cpu::accelerated;
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::law::Background;
use crate::pattern::{Pattern, PatternBuilder, PatternExt, State, StateCounts};
use crate::space::Edges;
use count::count;
use escapes::Escapes;
use field::TileField;
use grid::TileGrid;
use lifeloom_kernel::Backend;
use num_bigint::BigUint;
use pass::Passes;
use store::tile_bytes;

/// The tiles stepped between looks at the clock and the control.
const TILES_PER_POLL: usize = 4096;

pub(crate) struct Tiles {
    field: TileField,
    passes: Passes,
    escapes: Escapes,
    background: Background,
    /// The state of the background in the stored generation.
    stored_background: bool,
    /// Whether the world is one generation past the stored one.
    is_one_ahead: bool,
    /// Those of the step from the present generation.
    draws: Draws,
    memory: u64,
}

impl Tiles {
    /// Whether this engine's own kernel runs `setup`, or why not.
    pub fn check(setup: &Setup) -> Result<()> {
        let refuse = |why: &str| Err(Error::bad_input(format!("the tiles engine cannot run {}: {why}", setup.space)));
        if setup.law.tiling.kinds() > 1 && !setup.space.is_plane() {
            refuse("it runs this tiling only on the plane; use the dense engine")
        } else if setup.space.dimensions() != 2 {
            refuse("it is not two-dimensional")
        } else if !matches!(setup.space.edges, Edges::Walled | Edges::Wrapped) {
            refuse("its edges are twisted; use the dense engine")
        } else if setup.law.reach().iter().any(|&reach| reach > MAX_REACH) {
            refuse("the rule reaches too far")
        } else if setup.law.zero_changes(&setup.space) {
            refuse("state 0 changes among zeros; use the dense engine")
        } else {
            Ok(())
        }
    }

    pub fn estimate(setup: &Setup, flips: u64) -> Result<Estimate> {
        const FLIPS_PER_TILE: f64 = 10.0;
        /// A tile's time in a generation: so many times the kernel's for one vector, and the moving of its cells.
        const KERNEL_RUNS: f64 = 5.0;
        const OVERHEAD_CYCLES: f64 = 40.0;
        Self::check(setup)?;
        let most =
            setup.cells().map_or(f64::INFINITY, |cells| cells as f64 / TileGrid::new(setup).full_side().pow(2) as f64);
        let tiles = (flips as f64 / FLIPS_PER_TILE).min(most) + 2.0;
        let cycles = KERNEL_RUNS * compile_phases(&setup.law, setup.backend)?[0].cycles
            + OVERHEAD_CYCLES * setup.law.planes() as f64;
        // What a pattern really takes is checked as it is loaded.
        Ok(Estimate {
            bytes: (tiles as u64).saturating_mul(tile_bytes(setup.law.planes())),
            nanoseconds: tiles * cycles / CYCLES_PER_NANOSECOND,
        })
    }

    pub fn new(setup: &Setup, pattern: &Pattern) -> Result<Self> {
        Self::check(setup)?;
        let mut field = TileField::new(TileGrid::new(setup), setup.law.planes());
        transfer::paint(&mut field, pattern, true, setup.memory)?;
        let background = Background::under(&setup.law);
        Ok(Self {
            passes: Passes::new(setup, &field)?,
            escapes: Escapes::new(setup, field.grid()),
            field,
            background,
            stored_background: background.at(0),
            is_one_ahead: false,
            draws: Draws::default(),
            memory: setup.memory,
        })
    }

    fn planes(&self) -> usize {
        self.field.map.store.planes
    }

    /// Calls `visit` with each tile's number and its planes in the world's present generation.
    fn for_each_tile(&self, numbers: impl IntoIterator<Item = u32>, mut visit: impl FnMut(u32, &[Square])) {
        let store = &self.field.map.store;
        if self.is_one_ahead {
            let numbers = Vec::from_iter(numbers);
            batched::look_ahead(
                &self.field,
                &numbers,
                &mut self.passes.kernels().clone(),
                self.stored_background,
                self.draws.previous(),
                &mut visit,
            );
        } else {
            numbers.into_iter().for_each(|number| visit(number, store.cells(number)));
        }
    }

    /// Calls `visit` with each plane's number and its rows in the tiles `numbers`, in reading order.
    fn for_each_row(&self, numbers: impl IntoIterator<Item = u32>, mut visit: impl FnMut(usize, Cell, &[u64])) {
        let field = &self.field;
        if !self.is_one_ahead && self.planes() == 1 {
            let tiles =
                numbers.into_iter().map(|number| (field.tile(number).position, &field.map.store.cells(number)[0]));
            return transfer::read(field.grid(), tiles, |start, words| visit(0, start, words));
        }
        let mut copies = vec![Vec::new(); self.planes()];
        self.for_each_tile(numbers, |number, planes| {
            for (copies, cells) in copies.iter_mut().zip(planes).filter(|(_, cells)| !is_clear(cells)) {
                copies.push((field.tile(number).position, *cells));
            }
        });
        for (plane, copies) in copies.iter().enumerate() {
            let tiles = copies.iter().map(|(position, cells)| (*position, cells));
            transfer::read(field.grid(), tiles, |start, words| visit(plane, start, words));
        }
    }

    /// The cells of the tiles `numbers`, and of all the escaped ships.
    fn pattern_of(&self, numbers: impl IntoIterator<Item = u32>) -> Pattern {
        let mut planes = Vec::from_iter((0..self.planes()).map(|_| PatternBuilder::default()));
        self.for_each_row(numbers, |plane, start, words| planes[plane].add_row(start, words));
        self.escapes.cells(self.is_one_ahead).for_each(|cell| planes[0].add_cell(cell));
        Pattern::from_planes(planes.into_iter().map(PatternBuilder::finish).collect())
    }

    #[inline(always)]
    fn take_passes(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        // The background's period is at most 2, so the state before is also the state after.
        self.stored_background = if self.is_one_ahead { self.background.after(background) } else { background };
        let pass_backgrounds = [self.stored_background, self.background.after(self.stored_background)];
        let mut done = 0;
        let mut reported = 0;
        let mut tiles_since_poll = TILES_PER_POLL;
        let stop = loop {
            if tiles_since_poll >= TILES_PER_POLL && done < generations {
                control.report(done - reported);
                reported = done;
                tiles_since_poll = 0;
                if control.is_cancelled() {
                    break Some(Stop::Cancelled);
                }
            }
            let gained_by_pass = 2 - u64::from(self.is_one_ahead);
            if generations - done < gained_by_pass || self.is_settled() {
                self.is_one_ahead ^= (generations - done) % 2 == 1;
                done = generations;
                break None;
            }
            if !self.field.make_room(self.memory) {
                break Some(Stop::Memory);
            }
            let present = self.draws.later(done);
            let draws = if self.is_one_ahead { present.previous() } else { present };
            let stepped = self.field.awake.len();
            tiles_since_poll += 1 + stepped;
            self.passes.run(&mut self.field, pass_backgrounds, draws);
            self.escapes.follow(&mut self.field, stepped, self.memory);
            self.is_one_ahead = false;
            done += gained_by_pass;
        };
        control.report(done - reported);
        self.draws = self.draws.later(done);
        Stepped { generations: done, stop }
    }

    /// Makes the present generation the stored one. That changes the parity of passes, so every cell is woken.
    fn catch_up(&mut self) {
        self.escapes.put_back_all(&mut self.field);
        let numbers = Vec::from_iter(self.field.map.numbers());
        let mut present = Vec::new();
        self.for_each_tile(numbers.iter().copied(), |_, planes| present.extend_from_slice(planes));
        let mut edited = Vec::new();
        for (number, planes) in numbers.into_iter().zip(present.chunks(self.planes())) {
            let cells = self.field.map.store.cells_mut(number);
            if !cells.iter().chain(planes).all(is_clear) {
                cells.copy_from_slice(planes);
                edited.push(number);
            }
        }
        self.field.wake(&edited);
        self.is_one_ahead = false;
    }
}

/// The cells that are in any of the `planes`.
#[inline]
fn merged(planes: &[Square]) -> Square {
    let mut all = planes[0];
    for plane in &planes[1..] {
        all.as_flattened_mut().iter_mut().zip(plane.as_flattened()).for_each(|(any, row)| *any |= row);
    }
    all
}

impl Stepper for Tiles {
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        accelerated(
            #[inline(always)]
            || self.take_passes(generations, background, control),
        )
    }

    fn set_draws(&mut self, draws: Draws) {
        // The present was drawn with the old ones.
        if self.is_one_ahead && draws != self.draws {
            self.catch_up();
        }
        self.draws = draws;
    }

    fn population(&self) -> BigUint {
        let mut total = self.escapes.population(self.is_one_ahead);
        if self.is_one_ahead || self.planes() > 1 {
            self.for_each_tile(self.field.map.numbers(), |_, planes| total += count(&[merged(planes)]));
        } else {
            total += count(bytemuck::cast_slice(&self.field.map.store.present));
        }
        (total / self.field.grid().copies()).into()
    }

    fn populations(&self) -> Vec<(State, BigUint)> {
        if !self.escapes.is_empty() {
            return vec![(1, self.population())];
        }
        let mut words = vec![Vec::new(); self.planes()];
        self.for_each_tile(self.field.map.numbers(), |_, planes| {
            words
                .iter_mut()
                .zip(planes)
                .for_each(|(words, &cells)| words.extend(bytemuck::cast::<Square, [u64; 16]>(cells)));
        });
        let mut counts = StateCounts::new();
        counts.add(&words);
        counts.finish().into_iter().map(|(state, count)| (state, count / self.field.grid().copies())).collect()
    }

    fn pattern(&self) -> Pattern {
        self.pattern_of(self.field.map.numbers())
    }

    fn cells(&self) -> Vec<Cell> {
        if self.planes() > 1 {
            return self.pattern().cells().collect();
        }
        let mut cells = Vec::with_capacity(self.field.tiles().len() * 4);
        self.for_each_row(self.field.map.numbers(), |_, start, words| transfer::list_cells(start, words, &mut cells));
        if !self.escapes.is_empty() {
            cells.extend(self.escapes.cells(self.is_one_ahead));
            // This sort only has to merge the runs that are in order.
            cells.sort_by_key(|&[x, y, ..]| (y, x));
        }
        cells
    }

    fn pattern_in(&self, window: &Bounds) -> Pattern {
        let position = |cell: Cell| [0, 1].map(|axis| self.field.grid().axes[axis].tile_of(cell[axis]));
        self.pattern_of(self.field.numbers_between(position(window.min), position(window.max)))
    }

    fn bounds(&self) -> Option<Bounds> {
        if self.field.grid().copies() > 1 {
            return self.pattern().bounds();
        }
        let ships = self.escapes.cells(self.is_one_ahead).map(|cell| Bounds { min: cell, max: cell });
        let mut all = ships.reduce(|a, b| a.union(&b));
        self.for_each_tile(self.field.map.numbers(), |number, planes| {
            if let Some(own) = transfer::bounds(self.field.grid(), self.field.tile(number).position, &merged(planes)) {
                all = Some(all.map_or(own, |all| all.union(&own)));
            }
        });
        all
    }

    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        /// A word lies in at most five tiles in a row, and they wake their neighbours.
        const TILES_PER_WORD: u64 = 7 * 3;
        let most = cells
            .expanded_words()
            .saturating_mul(TILES_PER_WORD * tile_bytes(self.planes()) * self.field.grid().copies());
        if most > self.memory.saturating_sub(self.field.map.bytes()) {
            return false;
        }
        self.escapes.put_back_all(&mut self.field);
        if self.is_one_ahead {
            self.catch_up();
        }
        transfer::paint(&mut self.field, cells, alive, u64::MAX).is_ok()
    }

    fn clear(&mut self) -> bool {
        self.field.clear();
        self.escapes.clear();
        self.is_one_ahead = false;
        true
    }

    fn kernel(&self) -> Option<Backend> {
        Some(self.passes.kernels().backend())
    }

    fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes;
    }

    fn is_settled(&self) -> bool {
        self.field.is_asleep() && self.escapes.is_empty()
    }
}
