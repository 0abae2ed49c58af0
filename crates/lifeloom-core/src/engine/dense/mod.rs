//! `dense`: every cell of a finite lattice, a bit each for each plane, through the compiled kernel.
//!
//! The usual bitmap puts neighbours in one word, so reaching them takes shifts and carries. Here the
//! field is instead cut into 256 far-apart blocks, and each block gets one bit, its *lane*, of every
//! vector. A neighbour at any offset, in any dimension, is then the same lane of another vector: a
//! plain load. Only the *halo*, the copy of its neighbours' cells round each block, needs lanes moved, once a
//! generation.
//!
//! A large field is also cut, along its last axis, into *slabs* that fit in cache. A slab keeps a deep
//! halo of its neighbours' rows, so that it can take several generations, on any thread, between exchanges.

mod bitmap;
mod draw_planes;
mod edit;

mod halos;
mod kind_planes;
mod lanes;
mod layout;
mod seams;
mod slab;
mod small;
#[cfg(test)]
mod tests;
mod transfer;

use super::{Estimate, Setup, Stepped, Stepper, fold};
use crate::chance::Draws;
use crate::compile::{CYCLES_PER_NANOSECOND, compile_phases, for_each_background};
use crate::control::{Control, ControlExt, Stop};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::law::Background;
use crate::os::Pool;
use crate::pattern::{Pattern, PatternExt, State, StateCounts};
use draw_planes::DrawPlanes;
use layout::DenseLayout;
use lifeloom_kernel::Backend;
use num_bigint::BigUint;
use seams::Seams;
use slab::{RowKernels, Slab};
pub(super) use small::SmallField;

pub(crate) struct Dense {
    layout: DenseLayout,
    slabs: Vec<Slab>,
    seams: Seams,
    background: Background,
    pool: Pool,
    states: usize,
    draws: Draws,
    /// Only under a law with chance.
    draw_planes: Option<Box<DrawPlanes>>,
}

impl Dense {
    pub fn estimate(setup: &Setup) -> Result<Estimate> {
        let layout = Self::layout(&fold::folded(setup))?;
        Ok(Estimate { bytes: layout.bytes() as u64, nanoseconds: layout.cycles / CYCLES_PER_NANOSECOND })
    }

    pub fn new(setup: &Setup, pattern: &Pattern) -> Result<Self> {
        let setup = fold::folded(setup);
        Self::with_layout(&setup, Self::layout(&setup)?, pattern)
    }

    fn with_layout(setup: &Setup, layout: DenseLayout, pattern: &Pattern) -> Result<Self> {
        let layout = layout.with_tables();
        let kernels =
            for_each_background(&setup.law, setup.backend, |compiled| RowKernels::new(compiled, &layout, setup))?;
        let slabs = layout.slab_rows().map(|rows| Slab::new(&layout, rows, kernels.clone()));
        let mut slabs = slabs.collect::<Result<Vec<Slab>>>()?;
        for (plane, cells) in pattern.planes().iter().enumerate() {
            transfer::load(&layout, &mut slabs, plane, cells);
        }
        let pool = Pool::new(layout.threads);
        let background = Background::under(&setup.law);
        let draws = Draws::default();
        let draw_planes = setup.law.has_chance().then(|| DrawPlanes::new(&layout, draws).into());
        Ok(Self {
            seams: Seams::new(&layout, &setup.space),
            layout,
            slabs,
            background,
            pool,
            draws,
            draw_planes,
            states: setup.law.states,
        })
    }

    fn layout(setup: &Setup) -> Result<DenseLayout> {
        if setup.space.bounds().is_none() {
            return Err(Error::bad_input(format!(
                "the dense engine needs a finite space, and {} is unbounded",
                setup.space
            )));
        }
        // In a browser, an index has 32 bits. Elsewhere memory runs out long before.
        let bits = setup.cells().unwrap_or(0).saturating_mul(setup.law.planes() as u64);
        if cfg!(target_pointer_width = "32") && isize::try_from(bits).is_err() {
            return Err(Error::bad_input(format!("{} is too large for the dense engine in a browser", setup.space)));
        }
        let [first, second] = compile_phases(&setup.law, setup.backend)?;
        // One layout serves both backgrounds, so it is fitted to the slower.
        DenseLayout::best(setup, if first.cycles < second.cycles { &second } else { &first })
    }

    /// Fills the slabs' halos, and then takes at most [`DenseLayout::exchange_period`] generations.
    fn exchange_and_step(&mut self, generations: usize, first_background: bool, is_counting: bool) {
        let Self { layout, slabs, seams, background, pool, draws, draw_planes, states } = self;
        slab::exchange(layout, slabs, generations);
        seams.copy_across(layout, &mut slabs[0]);
        let run = |slab: &mut Slab| {
            let mut state = first_background;
            for (still_to_come, done) in (0..generations).rev().zip(0..) {
                slab.step(
                    layout,
                    state,
                    still_to_come,
                    draw_planes.as_deref().map(|planes| (planes, draws.later(done))),
                );
                state = background.after(state);
                if is_counting {
                    count(layout, slab, *states);
                }
            }
        };
        pool.for_each(slabs, run);
        *draws = draws.later(generations as u64);
    }

    fn run(
        &mut self,
        generations: u64,
        mut background: bool,
        control: &Control,
        mut counts: Option<&mut Vec<BigUint>>,
    ) -> Stepped {
        /// A look at the control takes as long as a generation of a small field.
        const CYCLES_PER_POLL: f64 = 30_000.0;
        let generations_per_poll = (CYCLES_PER_POLL / self.layout.cycles.max(1.0)) as u64;
        let mut done = 0;
        let mut reported = 0;
        let mut next_poll = 0;
        while done < generations {
            if done >= next_poll {
                control.report(done - reported);
                reported = done;
                next_poll = done + generations_per_poll;
                if control.is_cancelled() {
                    return Stepped { generations: done, stop: Some(Stop::Cancelled) };
                }
            }
            let taken = (generations - done).min(self.layout.exchange_period as u64);
            self.exchange_and_step(taken as usize, background, counts.is_some());
            if let Some(counts) = &mut counts {
                let total = |place: usize| self.slabs.iter().map(|slab| slab.counts[place]).sum::<u64>().into();
                counts.extend((0..self.slabs[0].counts.len()).map(total));
                self.slabs.iter_mut().for_each(|slab| slab.counts.clear());
            }
            (0..taken).for_each(|_| background = self.background.after(background));
            done += taken;
        }
        control.report(done - reported);
        Stepped { generations, stop: None }
    }
}

/// Adds the population of every state but 0 in the slab's own rows to its counts.
fn count(layout: &DenseLayout, slab: &mut Slab, states: usize) {
    if states == 2 {
        let population = transfer::population(layout, slab);
        return slab.counts.push(population);
    }
    let mut counts = StateCounts::new();
    add_states(layout, slab, &mut counts);
    slab.counts.extend(&counts.by_state()[1..states]);
}

fn add_states(layout: &DenseLayout, slab: &Slab, counts: &mut StateCounts) {
    counts.add(&Vec::from_iter((0..layout.planes).map(|plane| transfer::plane_words(layout, slab, plane))));
}

impl Stepper for Dense {
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        self.run(generations, background, control, None)
    }

    fn step_counting(
        &mut self,
        generations: u64,
        background: bool,
        control: &Control,
        counts: &mut Vec<BigUint>,
    ) -> Option<Stepped> {
        Some(self.run(generations, background, control, Some(counts)))
    }

    fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
        if let Some(planes) = self.draw_planes.as_deref_mut().filter(|planes| !planes.serves(draws)) {
            *planes = DrawPlanes::new(&self.layout, draws);
        }
    }

    fn population(&self) -> BigUint {
        self.slabs.iter().map(|slab| transfer::population(&self.layout, slab)).sum::<u64>().into()
    }

    fn populations(&self) -> Vec<(State, BigUint)> {
        let mut counts = StateCounts::new();
        self.slabs.iter().for_each(|slab| add_states(&self.layout, slab, &mut counts));
        counts.finish()
    }

    fn pattern(&self) -> Pattern {
        self.pattern_in(&Bounds { min: [0; 4], max: self.layout.cuts.map(|cut| cut.side as i64 - 1) })
    }

    fn pattern_in(&self, window: &Bounds) -> Pattern {
        let plane = |plane| transfer::store(&self.layout, &self.slabs, plane, window);
        Pattern::from_planes((0..self.layout.planes).map(plane).collect())
    }

    fn bounds(&self) -> Option<Bounds> {
        edit::bounds(&self.layout, &self.slabs)
    }

    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        /// Loading moves cells a word at a time, which wins once an edit covers this share of the field.
        const ONE_CELL_IN: usize = 100;
        const ALWAYS_SMALL: usize = 10_000;
        let field: usize = self.layout.cuts.iter().map(|cut| cut.side).product();
        let is_small = cells.population() <= (field / ONE_CELL_IN).max(ALWAYS_SMALL).into();
        if is_small {
            edit::paint(&self.layout, &mut self.slabs, cells, alive);
        }
        is_small
    }

    fn kernel(&self) -> Option<Backend> {
        Some(self.slabs[0].backend())
    }
}
