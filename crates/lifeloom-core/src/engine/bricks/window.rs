//! Stepping one brick: its cells and its neighbours' nearest are copied into a window, which the kernel runs over.

use super::shape::{BrickShape, Directions, SIDE, Sheet};
use super::store::{BrickStore, Occupancy};
use crate::chance::{Draw, Draws};
use crate::compile::{Input, Plane, for_each_background, number_in};
use crate::engine::blocks::opposite;
use crate::error::Result;
use crate::geometry::Cell;
use crate::law::Law;
use crate::pattern::set_bits;
use lifeloom_kernel::{Backend, Circuit, Kernel, Ports, VECTOR_WORDS};
use std::array::from_fn;

/// Loads of the rows above and below run this many sheets past the window.
const PADDING: usize = 1;

/// What a brick takes from its neighbour in one direction.
#[derive(Clone)]
struct Border {
    step: [i64; 4],
    /// A bit for each of the neighbour's sheets that lies in the window.
    sheets: u64,
    /// From the number of a sheet's first place in the window to its place as this neighbour's.
    shift: isize,
}

#[derive(Clone)]
pub(super) struct BrickWindow {
    /// One for each background.
    kernels: [Kernel; 2],
    /// For each plane: padding, the window, padding, and the results for one w.
    memory: Vec<[u64; VECTOR_WORDS]>,
    /// The length of one plane's part.
    plane_stride: usize,
    borders: Vec<Border>,
    /// Each of a brick's own sheets' place in `memory`.
    places: Vec<usize>,
    /// For each place in a plane of `memory`, up to the window's end: its w, and a bit for its z.
    coordinates: Vec<(u32, u32)>,
    draws: Vec<Draw>,
    /// For each of those, which cells pass it in the sheets that are being stepped.
    passing: Vec<[u64; VECTOR_WORDS]>,
}

impl BrickWindow {
    pub fn new(law: &Law, shape: &BrickShape, backend: Backend) -> Result<Self> {
        let depth = shape.size[2];
        let stride = shape.window_depth();
        let border = |direction: usize| {
            let step = shape.step(direction);
            let is_seen = |axis: usize, at: usize| match step[axis] {
                -1 => at + shape.margin[axis] >= shape.size[axis],
                1 => at < shape.margin[axis],
                _ => true,
            };
            let seen = (0..shape.sheets()).filter(|sheet| is_seen(2, sheet % depth) && is_seen(3, sheet / depth));
            let shift = step[2] * depth as i64 + step[3] * (shape.size[3] * stride) as i64;
            Border { step, sheets: seen.fold(0, |all, sheet| all | 1 << sheet), shift: shift as isize }
        };
        let place =
            |sheet: usize| PADDING + (sheet / depth + shape.margin[3]) * stride + sheet % depth + shape.margin[2];
        let plane_stride = shape.window_sheets() + 2 * PADDING + depth;
        Ok(Self {
            kernels: kernels(law, [stride, plane_stride, depth], backend)?,
            draws: law.draws().collect(),
            passing: vec![[0; VECTOR_WORDS]; law.draws().count() * depth],
            memory: vec![[0; VECTOR_WORDS]; shape.planes * plane_stride],
            plane_stride,
            borders: (0..shape.directions).map(border).collect(),
            places: (0..shape.sheets()).map(place).collect(),
            coordinates: (0..PADDING + shape.window_sheets())
                .map(|place| place.saturating_sub(PADDING))
                .map(|at| ((at / stride) as u32, 1 << (at % stride)))
                .collect(),
        })
    }

    pub fn has_chance(&self) -> bool {
        !self.draws.is_empty()
    }

    pub fn backend(&self) -> Backend {
        self.kernels[0].backend()
    }

    /// Writes `brick`'s next generation over its last but one, which has this `occupancy` and these `sheets`. Returns the
    /// bricks that can see a difference.
    #[inline(always)]
    pub fn step<const IS_GENERAL: bool>(
        &mut self,
        store: &BrickStore,
        brick: u32,
        occupancy: &mut Occupancy,
        sheets: &mut [Sheet],
        background: bool,
        draws: Draws,
    ) -> Directions {
        let planes = if IS_GENERAL { store.shape.planes } else { 1 };
        // A brick's occupancy takes in all its planes, so each gives the same.
        let mut filled = [0; SIDE];
        for plane in 0..planes {
            filled = self.gather(store, brick, plane);
        }

        let results = self.plane_stride - store.shape.size[2];
        let shape = &store.shape;
        let [.., depth, length] = shape.size;
        let [.., z_margin, w_margin] = shape.margin;
        let old = *occupancy;
        let mut new = Occupancy::default();
        let mut woken = 0;
        for w in 0..length {
            // Only the sheets that can see a cell are computed.
            let seen = filled[w..=w + 2 * w_margin].iter().fold(0, |all, line| all | line);
            let start = (seen.trailing_zeros() as usize).saturating_sub(2 * z_margin).min(depth);
            let end = ((u32::BITS - seen.leading_zeros()) as usize).clamp(start, depth);
            if start < end {
                let [source, target] = [self.places[w * depth + start], results + start].map(|at| at * VECTOR_WORDS);
                if IS_GENERAL && !self.draws.is_empty() {
                    let [x, y, z, first_w] = shape.corner(store.positions[brick as usize]);
                    let [left, top] = [x - shape.margin[0] as i64, y - shape.margin[1] as i64];
                    self.draw(draws, [left, top, z + start as i64, first_w + w as i64], end - start);
                }
                let (memory, passing) = (self.memory.as_flattened_mut(), self.passing.as_flattened());
                self.kernels[usize::from(background)].run_with_auxiliary(memory, source, target, passing, end - start);
            }
            // A bit for each z. A sheet that had cells and was not computed must be emptied.
            let computed = (1 << end) - (1 << start);
            let had_cells = old.sheets >> (w * depth) & ((1 << depth) - 1);
            for z in set_bits(computed | had_cells) {
                let z = z as usize;
                let sheet = w * depth + z;
                let mut cells = Sheet::default();
                let mut flips = Sheet::default();
                for plane in 0..planes {
                    let is_computed = (start..end).contains(&z);
                    let result: Sheet = bytemuck::cast(if is_computed {
                        self.memory[plane * self.plane_stride + results + z]
                    } else {
                        [0; 4]
                    });
                    let new: Sheet = from_fn(|y| result[y] & shape.own[y]);
                    let before = std::mem::replace(&mut sheets[plane * shape.sheets() + sheet], new);
                    cells = from_fn(|y| cells[y] | new[y]);
                    flips = from_fn(|y| flips[y] | new[y] ^ before[y]);
                }
                if flips != Sheet::default() {
                    woken |= shape.readers(sheet, &flips);
                }
                if cells != Sheet::default() {
                    new.sheets |= 1 << sheet;
                    new.readers |= shape.readers(sheet, &cells);
                }
            }
        }
        if IS_GENERAL && !self.draws.is_empty() {
            // A repeat proves nothing. Whatever sees a cell is stepped, and once more to clear its older generation.
            woken |= new.readers | store.present.occupancy[brick as usize].readers;
        }
        *occupancy = new;
        woken
    }

    /// Makes the draws of so many `sheets` along z, the first of which has its top left at `corner`.
    fn draw(&mut self, draws: Draws, [x, y, z, w]: Cell, sheets: usize) {
        let depth = self.passing.len() / self.draws.len();
        for (&draw, passing) in self.draws.iter().zip(self.passing.chunks_mut(depth)) {
            let drawer = draws.drawer(draw);
            for (sheet, z) in passing[..sheets].iter_mut().zip(z..) {
                let rows = draws.rows(drawer, (y..y + SIDE as i64).map(|y| [x, y, z, w]));
                *sheet = bytemuck::cast(rows.map(|row| row as u16));
            }
        }
    }

    /// Fills one plane of the window. Returns, for each w in it, a bit for each z that may have cells.
    #[inline(always)]
    fn gather(&mut self, store: &BrickStore, brick: u32, plane: usize) -> [u32; SIDE] {
        let shape = &store.shape;
        let [width, height, ..] = shape.size;
        let margin = shape.margin[1];
        // Held in locals, since the compiler cannot tell that writing to the window leaves them alone.
        let (occupancy, sheets, places) = (&store.present.occupancy[..], &store.present.sheets[..], &self.places[..]);
        let (directions, brick_stride) = (shape.directions, store.first_sheet(1));
        let first_of_plane = plane * shape.sheets();
        let window: &mut [Sheet] =
            bytemuck::cast_slice_mut(&mut self.memory[plane * self.plane_stride..][..PADDING + shape.window_sheets()]);
        window.fill(Sheet::default());
        let coordinates = &self.coordinates[..window.len()];
        let mut filled = [0; SIDE];
        for (direction, (&other, border)) in store.links(brick).iter().zip(&self.borders).enumerate() {
            let known = &occupancy[other as usize];
            let is_read_here = known.readers >> opposite(direction, directions) & 1 == 1;
            if !is_read_here {
                continue;
            }
            let first = first_of_plane + other as usize * brick_stride;
            // A neighbour along x is a brick's width away. Each `% SIDE` changes nothing, and spares a check.
            let down = if border.step[0] < 0 { width } else { 0 };
            let up = if border.step[0] > 0 { width } else { 0 };
            let slid = |row: u16| row >> (down % SIDE) << (up % SIDE);
            for sheet in set_bits(known.sheets & border.sheets) {
                let place = places[sheet as usize].wrapping_add_signed(border.shift);
                let (from, to) = (&sheets[first + sheet as usize], &mut window[place]);
                match border.step[1] {
                    0 => *to = from_fn(|y| to[y] | slid(from[y])),
                    -1 => (0..margin).for_each(|y| to[y % SIDE] |= slid(from[(height + y) % SIDE])),
                    _ => (margin..2 * margin).for_each(|y| to[(height + y) % SIDE] |= slid(from[y % SIDE])),
                }
                let (w, z_bit) = coordinates[place];
                filled[w as usize % SIDE] |= z_bit;
            }
        }
        filled
    }
}

/// The compiler shares sums along the last axis. Here that is made x, where sharing a sum takes one shift.
fn kernels(law: &Law, [stride, plane_stride, depth]: [usize; 3], backend: Backend) -> Result<[Kernel; 2]> {
    let last = law.dimensions - 1;
    let mut turned = law.clone();
    for group in &mut turned.groups {
        group.members.iter_mut().for_each(|member| member.offset.swap(0, last));
        group.members.sort_unstable();
    }
    let plane_port = |plane: usize| (plane * plane_stride * size_of::<Sheet>()) as isize;
    // A table has no sums, and is left as it is.
    let axis_of_sums = if law.table().is_some() { 0 } else { last };
    for_each_background(&turned, backend, |compiled| {
        let mut circuit = Circuit::default();
        // The draws come first.
        let draws = law.draws().count();
        let mut inputs = Vec::new();
        let outputs = circuit.embed_shifted(&compiled.cell.circuit, |circuit, number| {
            let Input { plane, mut offset } = compiled.cell.inputs[number];
            let plane = match plane {
                Plane::StateBit(plane) => plane,
                Plane::Draw(draw) => return (circuit.input(draw), 0),
                Plane::KindBit(_) => unreachable!("cubes are all of one kind"),
            };
            offset.swap(0, axis_of_sums);
            let [x, y, z, w] = offset.map(|step| step as isize);
            let port = y * size_of::<u16>() as isize + (z + w * stride as isize) * size_of::<Sheet>() as isize;
            (circuit.input(draws + number_in(&mut inputs, port + plane_port(plane))), -x as i8)
        });
        outputs.into_iter().for_each(|output| circuit.output(output));
        let inputs = (0..draws).map(|draw| (draw * depth * size_of::<Sheet>()) as isize).chain(inputs).collect();
        let ports =
            Ports { inputs, outputs: (0..law.planes()).map(plane_port).collect(), auxiliary: (0..draws).collect() };
        compiled.cell.kernel(&circuit, &ports, backend)
    })
}
