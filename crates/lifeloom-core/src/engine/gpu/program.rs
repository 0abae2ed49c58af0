//! A stepping shader that the card has compiled, and that has agreed with the interpreter on a small field.

use super::card::{Card, MAX_DISPATCHES, MAX_GROUPS, WORKGROUP};
use super::field::CardField;
use super::layout::{CardLayout, WORD_CELLS};
use super::shader::Shader;
use super::shape::ThreadShape;
use crate::chance::Draws;
use crate::control::Control;
use crate::engine::dense::Dense;
use crate::engine::{Setup, Stepper};
use crate::error::{Error, Result};
use crate::law::Law;
use crate::pattern::{Pattern, State};
use crate::space::Edges;
use lifeloom_kernel::{Backend, Recent};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::sync::{Arc, Weak};
use std::time::Duration;

pub(super) struct Program {
    pub pipeline: wgpu::ComputePipeline,
    pub shape: ThreadShape,
    /// The layers that each thread steps.
    pub strip: usize,
    /// The workgroups that the card is given at a time.
    pub groups_per_batch: u64,
}

/// The layout of a finite `setup`.
pub(super) fn layout_of(Setup { law, space, .. }: &Setup) -> CardLayout {
    CardLayout::new(space.dimensions(), space.sides.map(|side| side.unwrap_or(1) as usize), law.planes())
}

/// What the cells of `law` may be looked up in.
pub(super) fn table_of(law: &Law) -> Vec<u32> {
    law.table().map_or_else(Vec::new, |table| table.diagram.flattened())
}

impl Program {
    /// Compiles and checks a `shader` of this `shape`, for passes that start on `background`.
    pub fn new(card: &Arc<Card>, setup: &Setup, shader: &Shader, shape: ThreadShape, background: bool) -> Result<Self> {
        /// The instructions in the first batch. Even a processor that imitates a card is soon done with them.
        const FIRST_BATCH: u64 = 1 << 24;
        static CHECKED: Recent<(Weak<Card>, Law, String, wgpu::ComputePipeline)> = Recent::new(16);
        let is_same = |on: &Weak<Card>, law: &Law| on.as_ptr() == Arc::as_ptr(card) && *law == setup.law;
        let known = CHECKED.find(|(on, law, source, pipeline)| {
            (is_same(on, law) && *source == shader.source).then(|| pipeline.clone())
        });
        let refused =
            |cause| Error::system(format!("the graphics card {} cannot compile this rule: {cause}", card.name));
        let is_checked = known.is_some();
        let pipeline = known.map_or_else(|| card.compile(&shader.source).map_err(refused), Ok)?;
        let layout = layout_of(setup);
        let reach = layout.reordered(setup.law.reach())[3];
        let strip = shape.strip(&layout, reach);
        let instructions_in_a_group =
            WORKGROUP * ((strip + 2 * shape.depth * reach) * shader.instructions.max(WORD_CELLS)) as u64;
        let program = Self { pipeline, shape, strip, groups_per_batch: (FIRST_BATCH / instructions_in_a_group).max(1) };
        if !is_checked {
            program.check(card, setup, background)?;
            CHECKED.add((Arc::downgrade(card), setup.law.clone(), shader.source.clone(), program.pipeline.clone()));
        }
        Ok(program)
    }

    /// Aims at the `wanted` time for a batch, after one of so many `groups` that `took` some other.
    pub fn fit_batches(&mut self, groups: u64, took: Duration, wanted: Duration) {
        /// One timing is not trusted further than this.
        const MOST_GROWTH: u64 = 4;
        let fitting = (groups as f64 * wanted.div_duration_f64(took)) as u64;
        // A batch that was smaller than it might have been says little, unless it was slow.
        let least = if took < wanted { self.groups_per_batch } else { 1 };
        self.groups_per_batch = fitting.min(MOST_GROWTH * groups).max(least).min(MAX_GROUPS * MAX_DISPATCHES as u64);
    }

    /// Takes one pass over a small random field, in several strips, and compares it with `dense` on the interpreter.
    fn check(&self, card: &Arc<Card>, setup: &Setup, background: bool) -> Result<()> {
        /// The sides after x, by the number of dimensions. None is a multiple of a thread's rows.
        const FURTHER_SIDES: [[i64; 3]; 4] = [[1, 1, 1], [45, 1, 1], [7, 11, 1], [5, 3, 7]];
        const STRIP: usize = 5;
        let mut space = setup.space.clone();
        let is_aligned = layout_of(setup).sides[0].is_multiple_of(WORD_CELLS);
        let [y, z, w] = FURTHER_SIDES[space.dimensions() - 1];
        space.sides = [if is_aligned { 160 } else { 151 }, y, z, w].map(Some);
        let small = Setup { space, threads: 1, memory: u64::MAX, backend: Backend::Portable, law: setup.law.clone() };
        let cells = random_cells(&small);
        let draws = Draws { seed: u64::MAX / 3, generation: u64::MAX / 5, world: 1, world_axis: None };

        let mut interpreter = Dense::new(&small, &cells)?;
        interpreter.set_draws(draws);
        interpreter.step(self.shape.depth as u64, background, &Control::new());

        let layout = layout_of(&small);
        let whole = layout.slabs(usize::MAX, 0).expect("any field fits");
        let mut field =
            CardField::new(card.clone(), layout, whole, small.space.edges == Edges::Wrapped, &table_of(&small.law))
                .map_err(|cause| Error::system(format!("the graphics card {} has no room: {cause}", card.name)))?;
        let mut words = vec![0; layout.words()];
        layout.paint(&mut words, &cells, true);
        let mut program = Self { pipeline: self.pipeline.clone(), strip: STRIP, ..*self };
        field
            .write(0, &words)
            .and_then(|()| field.run(&mut program, 1, draws, &Control::new()))
            .and_then(|_| field.read_all(&mut words, &Control::new()))
            .map_err(|lost| card.error(lost))?;
        if layout.pattern(&layout.bounds(), |row| &words[row]) != interpreter.pattern() {
            let name = &card.name;
            return Err(Error::system(format!(
                "the graphics card {name} disagreed with the interpreter, which is a bug in Lifeloom or in its driver"
            )));
        }
        Ok(())
    }
}

/// Its density rises along x from none to all, so that it has counts that any rule responds to.
fn random_cells(setup: &Setup) -> Pattern {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (width, states) = (layout_of(setup).sides[0] as u32, setup.law.states as u32);
    let mut state = |x: i64| {
        // The ends have half, so that the edges are tried too.
        let is_occupied = random.next_u32() % width < (x as u32 + width / 2) % width;
        // State 1 is the one that most rules count.
        let state = if random.next_u32().is_multiple_of(2) { 1 } else { 1 + random.next_u32() % (states - 1) };
        is_occupied.then_some(state as State)
    };
    Pattern::from_states(setup.every_cell().filter_map(|cell| Some((cell, state(cell[0])?))))
}
