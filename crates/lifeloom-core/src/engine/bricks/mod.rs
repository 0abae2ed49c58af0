//! `tiles` in three and four dimensions: open space as bricks that sleep once they repeat.
//!
//! A *sheet* of 16 by 16 cells is one vector, so a neighbour along x is a shift, and along any other axis a load.
//! A brick is the middle of a stack of sheets, with a margin as deep as the rule reaches. It keeps its last two
//! generations, and is stepped only if something that it can see differs from two generations before.

mod field;
mod generation;
mod shape;
mod store;
mod window;

use super::step_loop::{Outcome, step_one_at_a_time};
use super::team::Team;
use super::{Engine, Estimate, Setup, Stepped, Stepper};
use crate::chance::Draws;
use crate::compile::compile_phases;
use crate::control::{Control, Stop};
use crate::error::{Error, Result};
use crate::law::Background;
use crate::pattern::{Pattern, PatternBuilder, PatternExt, set_bits};
use crate::space::Space;
use field::BrickField;
use generation::BrickWorker;
use lifeloom_kernel::Backend;
use num_bigint::BigUint;
use shape::{BrickPosition, BrickShape, Directions, Sheet};
use store::brick_bytes;
use window::BrickWindow;

/// A margin must be filled by the nearest bricks alone.
const MAX_REACH: usize = 5;

pub(super) struct Bricks {
    field: BrickField,
    team: Team<BrickWorker>,
    awake: Vec<u32>,
    /// The bricks edited in this generation, and those that see the edits. The past says nothing of them.
    edited: Vec<(BrickPosition, Directions)>,
    background: Background,
    memory: u64,
    draws: Draws,
}

impl Bricks {
    /// Whether `tiles` is this engine on `space`.
    pub fn serves(space: &Space) -> bool {
        [3, 4].map(Space::open).contains(space)
    }

    pub fn estimate(setup: &Setup, flips: u64) -> Result<Estimate> {
        const FLIPS_PER_BRICK: u64 = 50;
        /// Fewer than other engines manage, since the cells must first be gathered.
        const CYCLES_PER_NANOSECOND: f64 = 2.0;
        if let Some(reach) = setup.law.reach().into_iter().max().filter(|&reach| reach > MAX_REACH) {
            return Err(Error::bad_input(format!(
                "on {}, the tiles engine runs rules of range up to {MAX_REACH}, and this rule's is {reach}",
                setup.space
            )));
        }
        let shape = BrickShape::new(&setup.law);
        let bricks = flips / FLIPS_PER_BRICK + 1;
        let cycles = compile_phases(&setup.law, setup.backend)?[0].cycles * shape.sheets() as f64;
        Ok(Estimate {
            bytes: bricks.saturating_mul(brick_bytes(&shape)),
            nanoseconds: bricks as f64 * cycles / CYCLES_PER_NANOSECOND,
        })
    }

    pub fn new(setup: &Setup, pattern: &Pattern) -> Result<Self> {
        Self::estimate(setup, 0)?;
        let shape = BrickShape::new(&setup.law);
        let mut bricks = Self {
            team: Team::new(setup.threads, BrickWorker::new(BrickWindow::new(&setup.law, &shape, setup.backend)?)),
            field: BrickField::new(shape),
            awake: Vec::new(),
            edited: Vec::new(),
            background: Background::under(&setup.law),
            memory: setup.memory,
            draws: Draws::default(),
        };
        bricks.edit(pattern, true);
        setup.afford(Engine::Tiles, bricks.field.map.bytes())?;
        Ok(bricks)
    }

    /// Sets or clears cells, and stops part way if they outgrow the memory.
    fn edit(&mut self, cells: &Pattern, alive: bool) {
        let field = &mut self.field;
        for ([x, y, z, w], mut word, plane_words) in cells.plane_words() {
            let (mut position, mut at) = field.shape().locate([x, y, z, w]);
            let (first_brick, first_column) = (position[0], at[0] as u32);
            let width = field.shape().size[0] as u32;
            while word != 0 && field.map.bytes() <= self.memory {
                let skip = word.trailing_zeros();
                position[0] = first_brick + i64::from((first_column + skip) / width);
                at[0] = ((first_column + skip) % width) as usize;
                let brick = field.map.get_or_add(position);
                let store = &mut field.map.store;
                let BrickShape { size, margin, planes, .. } = store.shape;
                let piece = word >> skip & ((1 << (size[0] - at[0])) - 1);
                word ^= piece << skip;

                let sheet = at[3] * size[2] + at[2];
                let row = at[1] + margin[1];
                let mut edit = Sheet::default();
                edit[row] = (piece as u16) << (at[0] + margin[0]);
                let first = store.first_sheet(brick) + sheet;
                for (plane, bits) in plane_words[..planes].iter().enumerate() {
                    let place = first + plane * store.shape.sheets();
                    let set = if alive { ((bits >> skip & piece) as u16) << (at[0] + margin[0]) } else { 0 };
                    let cells = &mut store.present.sheets[place][row];
                    *cells = *cells & !edit[row] | set;
                }

                let readers = store.shape.readers(sheet, &edit);
                let occupancy = &mut store.present.occupancy[brick as usize];
                occupancy.sheets |= 1 << sheet;
                occupancy.readers |= readers;
                field.wake(brick, readers);
                match self.edited.last_mut() {
                    Some((last, all)) if *last == position => *all |= readers,
                    _ => self.edited.push((position, readers)),
                }
            }
        }
    }

    fn generation(&mut self, background: bool) -> Outcome {
        let Self { field, team, awake, .. } = self;
        if !field.make_room(self.memory) {
            return Outcome::Stopped(Stop::Memory);
        }
        field.take_woken(awake);
        generation::step(field, team, awake, background, self.draws);
        self.draws = self.draws.later(1);
        for (position, readers) in self.edited.drain(..) {
            let brick = field.map.get_or_add(position);
            field.wake(brick, readers);
        }

        Outcome::Stepped
    }

    /// Each sheet of `plane` that may have cells, with its brick's position and its number there.
    fn sheets(&self, plane: usize) -> impl Iterator<Item = (BrickPosition, usize, &Sheet)> {
        let store = &self.field.map.store;
        store.present.occupancy.iter().zip(&store.positions).zip(0..).flat_map(
            move |((occupancy, &position), number)| {
                let first = store.first_sheet(number) + plane * store.shape.sheets();
                let sheets = set_bits(occupancy.sheets).map(|sheet| sheet as usize);
                sheets.map(move |sheet| (position, sheet, &store.present.sheets[first + sheet]))
            },
        )
    }
}

impl Stepper for Bricks {
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        let mut left = generations;
        step_one_at_a_time(generations, background, self.background.alternates(), control, |background| {
            if self.field.is_asleep() {
                if left % 2 == 1 {
                    let store = &mut self.field.map.store;
                    std::mem::swap(&mut store.present, &mut store.past);
                }
                return Outcome::Still;
            }
            left -= 1;
            self.generation(background)
        })
    }

    fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    fn population(&self) -> BigUint {
        if self.field.shape().planes > 1 {
            return self.pattern().population();
        }
        let count = |sheet: &Sheet| bytemuck::cast::<Sheet, [u64; 4]>(*sheet).map(u64::count_ones).iter().sum::<u32>();
        self.sheets(0).map(|(.., sheet)| u64::from(count(sheet))).sum::<u64>().into()
    }

    fn pattern(&self) -> Pattern {
        let shape = self.field.shape();
        let plane = |plane: usize| {
            let mut builder = PatternBuilder::default();
            for (position, number, sheet) in self.sheets(plane) {
                let [x, y, z, w] = shape.corner(position);
                let depth = shape.size[2];
                for (&row, y) in sheet[shape.margin[1]..].iter().zip(y..).filter(|&(&row, _)| row != 0) {
                    let start = [x, y, z + (number % depth) as i64, w + (number / depth) as i64];
                    builder.add_word(start, u64::from(row >> shape.margin[0]));
                }
            }
            builder.finish()
        };
        Pattern::from_planes((0..shape.planes).map(plane).collect())
    }

    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        /// A word lies in at most twelve bricks in a row, and they wake one more at each end.
        const BRICKS_ALONG_A_WORD: u64 = 12 + 2;
        let shape = self.field.shape();
        let rows_woken = shape.directions as u64 / 3;
        let bricks = cells.expanded_words().saturating_mul(BRICKS_ALONG_A_WORD * rows_woken);
        let fits = bricks.saturating_mul(brick_bytes(shape)) <= self.memory.saturating_sub(self.field.map.bytes());
        if fits {
            self.edit(cells, alive);
        }
        fits
    }

    fn clear(&mut self) -> bool {
        self.field.clear();
        self.edited.clear();
        true
    }

    fn kernel(&self) -> Option<Backend> {
        Some(self.team.first().window.backend())
    }

    fn is_settled(&self) -> bool {
        self.field.is_asleep()
    }

    fn set_memory(&mut self, bytes: u64) {
        self.memory = bytes;
    }
}
