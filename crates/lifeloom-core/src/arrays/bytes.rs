//! One generation of a field that has a byte for each cell.
//!
//! Packing cells into an engine and out again costs far more than a step. So the kernel runs on the bytes as they lie,
//! where a neighbour is a load at another address, and seven bits in eight are wasted.

use crate::compile::{Compiled, Input, Plane, compile_phases, for_each_background, row_axis};
use crate::cpu::accelerated;
use crate::engine::Setup;
use crate::space::Edges;
use lifeloom_kernel::{Kernel, Ports, VECTOR_WORDS};

const VECTOR_BYTES: usize = 8 * VECTOR_WORDS;
/// The field is copied, with its halo, in bands of about this size, which stay in cache.
const BAND_BYTES: usize = 1 << 14;
/// The processor cycles to copy a vector of bytes in and out, and to pack and unpack them instead.
const COPY_CYCLES: f64 = 8.0;
const PACKING_CYCLES: f64 = 100.0;

pub(super) struct ByteField {
    sides: [usize; 4],
    reach: [usize; 4],
    wraps: bool,
    /// Whether a byte is a state, where otherwise it is 0 or alive.
    has_states: bool,
    planes: usize,
    /// The axis that is cut into bands, and the most coordinates in one.
    last: usize,
    band: usize,
    /// In bytes. A band has a plane for each bit of the state, and then one for each bit of the next.
    plane_stride: usize,
    /// For each line along x in one row of the band: where it starts in a row of the field, unless it is past a wall.
    sources: Vec<Option<usize>>,
    /// For each line in one row of the field, where the kernel puts it in a row of the band.
    results: Vec<usize>,
    kernels: [Kernel; 2],
    cycles: f64,
}

impl ByteField {
    /// `None` if the law draws, looks cells up, or reaches past a whole side.
    pub fn new(setup: &Setup) -> Option<Self> {
        let (law, reach) = (&setup.law, setup.law.reach());
        let sides = setup.space.sides.map(|side| side.unwrap_or(1) as usize);
        if law.has_chance() || (0..4).any(|axis| reach[axis] > sides[axis]) {
            return None;
        }
        let [dead, alive] = compile_phases(law, setup.backend).ok().filter(|[dead, _]| dead.cell.lookup.is_none())?;
        let (last, wraps) = (row_axis(law.dimensions), setup.space.edges == Edges::Wrapped);
        let (mut strides, mut sources, mut results) = ([1, sides[0] + 2 * reach[0], 0, 0], vec![Some(0)], vec![0]);
        for axis in 1..last {
            let (side, field_stride) = (sides[axis], sides[..axis].iter().product::<usize>());
            let padded = (0..side + 2 * reach[axis]).map(|at| unpadded(at, side, reach[axis], wraps));
            sources =
                padded.flat_map(|at| sources.iter().map(move |&start| Some(start? + at? * field_stride))).collect();
            results = (0..side).flat_map(|at| results.iter().map(move |start| start + at * strides[axis])).collect();
            strides[axis + 1] = strides[axis] * (side + 2 * reach[axis]);
        }
        let band = (BAND_BYTES / strides[last]).max(8 * reach[last]).clamp(1, sides[last]);
        // The kernel runs on through the halos, and so reads up to a row and a vector too far.
        let plane_stride = ((band + 2 * reach[last] + 1) * strides[last] + VECTOR_BYTES).next_multiple_of(VECTOR_BYTES);
        let port = |&Input { plane, offset }: &Input| {
            let Plane::StateBit(bit) = plane else { unreachable!("the cells are of one kind, and draw nothing") };
            let place = (0..4).map(|axis| reach[axis].wrapping_add_signed(offset[axis] as isize) * strides[axis]);
            (bit * plane_stride + place.sum::<usize>()) as isize
        };
        let kernel = |Compiled { cell, .. }: &Compiled| {
            let outputs = (0..law.planes()).map(|plane| (plane * plane_stride) as isize).collect();
            let ports = Ports { inputs: cell.inputs.iter().map(port).collect(), outputs, auxiliary: Vec::new() };
            cell.kernel(&cell.circuit, &ports, setup.backend)
        };
        Some(Self {
            kernels: for_each_background(law, setup.backend, kernel).ok()?,
            cycles: dead.cycles.max(alive.cycles),
            has_states: law.states > 2,
            planes: law.planes(),
            sides,
            reach,
            wraps,
            last,
            band,
            plane_stride,
            sources,
            results,
        })
    }

    pub fn is_faster(&self, generations: u64) -> bool {
        generations > 0 && generations as f64 * (self.cycles + COPY_CYCLES) < PACKING_CYCLES
    }

    /// Steps each of the fields that follow one another in `cells`.
    pub fn step(&self, cells: &[u8], next: &mut [u8], background: bool) {
        let (width, height) = (self.sides[0], self.sides[self.last]);
        let (row_cells, row_stride) = (self.results.len() * width, self.sources.len() * (width + 2 * self.reach[0]));
        assert!(cells.len() == next.len() && cells.len().is_multiple_of(height * row_cells), "the fields are whole");
        let target = self.planes * self.plane_stride;
        let (mut kernel, mut memory) = (self.kernels[usize::from(background)].clone(), vec![0u64; 2 * target / 8]);
        for (cells, next) in cells.chunks(height * row_cells).zip(next.chunks_mut(height * row_cells)) {
            for (number, next) in next.chunks_mut(self.band * row_cells).enumerate() {
                let rows = next.len() / row_cells;
                self.fill_band(cells, number * self.band, rows, bytemuck::cast_slice_mut(&mut memory));
                kernel.run(&mut memory, 0, target / 8, (rows * row_stride).div_ceil(VECTOR_BYTES));
                self.read_band(&bytemuck::cast_slice(&memory)[target..], row_stride, next);
            }
        }
    }

    /// Copies so many of the field's `rows`, from the `first`, and their halo.
    fn fill_band(&self, cells: &[u8], first: usize, rows: usize, band: &mut [u8]) {
        let ([width, height], [side_reach, reach]) = [self.sides, self.reach].map(|it| [it[0], it[self.last]]).into();
        accelerated(
            #[inline(always)]
            || {
                for (bit, plane) in band.chunks_mut(self.plane_stride).take(self.planes).enumerate() {
                    let mut lines = plane.chunks_exact_mut(width + 2 * side_reach);
                    for row in first..first + rows + 2 * reach {
                        let row = unpadded(row, height, reach, self.wraps);
                        for (&source, line) in self.sources.iter().zip(&mut lines) {
                            match row.zip(source) {
                                Some((row, start)) => self.fill_line(
                                    &cells[row * self.results.len() * width + start..][..width],
                                    bit,
                                    line,
                                ),
                                None => line.fill(0),
                            }
                        }
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn fill_line(&self, cells: &[u8], bit: usize, line: &mut [u8]) {
        let (width, reach) = (cells.len(), self.reach[0]);
        let mask = if self.has_states { 1 << bit } else { u8::MAX };
        line[reach..].iter_mut().zip(cells).for_each(|(byte, cell)| *byte = u8::from(cell & mask != 0));
        for at in (0..reach).filter(|_| self.wraps) {
            line[at] = line[at + width];
            line[at + reach + width] = line[at + reach];
        }
    }

    fn read_band(&self, band: &[u8], row_stride: usize, next: &mut [u8]) {
        accelerated(
            #[inline(always)]
            || {
                let mut lines = next.chunks_exact_mut(self.sides[0]);
                for row in 0..lines.len() / self.results.len() {
                    for (start, line) in self.results.iter().zip(&mut lines) {
                        let plane = |bit: usize| &band[bit * self.plane_stride + row * row_stride + start..];
                        line.iter_mut().zip(plane(self.planes - 1)).for_each(|(cell, byte)| *cell = byte & 1);
                        for bit in (0..self.planes - 1).rev() {
                            line.iter_mut().zip(plane(bit)).for_each(|(cell, byte)| *cell = *cell << 1 | byte & 1);
                        }
                    }
                }
            },
        );
    }
}

/// The coordinate that `padded` stands for, on a side that has a halo of `reach` before it. `None` is past a wall.
#[inline(always)]
fn unpadded(padded: usize, side: usize, reach: usize, wraps: bool) -> Option<usize> {
    let inside = padded.checked_sub(reach).filter(|&at| at < side);
    inside.or_else(|| wraps.then(|| (padded + side - reach) % side))
}
