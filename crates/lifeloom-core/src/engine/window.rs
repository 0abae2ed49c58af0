//! Stepping batches of 32 by 32 squares of cells, which is how `tiles` and `hashlife` use the kernel.
//!
//! A row is a `u32` with x rising from bit 0, and a square is four vectors of eight rows. Vector `j` holds
//! the rows `j, j + 4, j + 8, …`, so the rows above and below are simply other vectors, and their sums
//! are shared. Going past vector 3 moves one lane along, which is a load four bytes further on.
//!
//! Squares of many states take a batch for each plane, one after another.
//!
//! Nothing is masked, so each generation spoils as many cells round the edge as the rule reaches.

use crate::chance::Draw;
use crate::compile::{Compiled, Input, Plane, for_each_background};
use crate::error::Result;
use crate::law::Law;
use lifeloom_kernel::{Backend, Circuit, Kernel, Ports, VECTOR_WORDS};
use std::ops::Range;
use std::sync::Arc;

pub(super) const SIDE: usize = 32;
/// The furthest that a rule may reach.
pub(super) const MAX_REACH: usize = 4;
/// The squares in a batch.
pub(super) const BATCH: usize = 32;

/// Eight rows, four apart.
pub(super) type RowVector = [u32; 8];

/// One square. Row y is `[y % 4][y / 4]`.
pub(super) type Square = [RowVector; 4];

#[inline(always)]
pub(super) fn is_clear(square: &Square) -> bool {
    square.as_flattened().iter().fold(0, |any, row| any | row) == 0
}

/// Squares side by side, laid out for the kernel.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct SquareBatch {
    /// The first and the last square's loads run a lane over.
    before: [RowVector; 2],
    pub vectors: [[RowVector; BATCH]; 4],
    after: [RowVector; 2],
}

impl SquareBatch {
    pub const EMPTY: Self = Self { before: [[0; 8]; 2], vectors: [[[0; 8]; BATCH]; 4], after: [[0; 8]; 2] };

    #[inline(always)]
    pub fn get(&self, index: usize) -> Square {
        let [a, b, c, d] = &self.vectors;
        [a[index], b[index], c[index], d[index]]
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, square: &Square) {
        for (vectors, rows) in self.vectors.iter_mut().zip(square) {
            vectors[index] = *rows;
        }
    }
}

/// A law's kernels for squares, on each background.
#[derive(Clone)]
pub(super) struct SquareKernels {
    /// Each gives some of a square's four vectors.
    kernels: [Vec<Kernel>; 2],
    planes: usize,
    /// For a whole batch: each bit of the cells' kinds, in even and in odd rows, and then each draw's four vectors.
    auxiliary: Arc<[u64]>,
    draws: Vec<Draw>,
}

impl SquareKernels {
    /// The law is two-dimensional, and reaches at most [`MAX_REACH`]. Every square has the same kinds of cell
    /// as the one whose top left is given.
    pub fn new(law: &Law, backend: Backend, [left, top]: [i64; 2]) -> Result<Self> {
        /// Four copies of a larger circuit would not stay in the processor's cache of instructions.
        const MAX_GATES_FOR_ONE_KERNEL: usize = 500;

        let kind_planes = (0..kind_plane_count(law)).flat_map(|plane| {
            let bit = |x: i64| (law.tiling.kind([left + x, top + plane as i64 % 2, 0, 0]) >> (plane / 2) & 1) as u64;
            [(0..64).fold(0, |word, x| word | bit(x) << x); BATCH * VECTOR_WORDS]
        });
        let kernels = for_each_background(law, backend, |compiled| {
            // A table has no sums for the rows to share.
            let is_split = law.table().is_some() && compiled.cell.circuit.gate_count() > MAX_GATES_FOR_ONE_KERNEL;
            let rows = if is_split { 1 } else { 4 };
            (0..4).step_by(rows).map(|first| kernel(law, compiled, first..first + rows as i32, backend)).collect()
        })?;
        let draws = Vec::from_iter(law.draws());
        let auxiliary = kind_planes.chain(std::iter::repeat_n(0, draws.len() * 4 * BATCH * VECTOR_WORDS)).collect();
        Ok(Self { kernels, planes: law.planes(), auxiliary, draws })
    }

    pub fn backend(&self) -> Backend {
        self.kernels[0][0].backend()
    }

    #[inline(always)]
    pub fn planes(&self) -> usize {
        self.planes
    }

    #[inline(always)]
    pub fn has_chance(&self) -> bool {
        !self.draws.is_empty()
    }

    /// Takes which cells of square `index` pass each draw in the next step.
    pub fn set_passing(&mut self, index: usize, passing: impl Fn(Draw) -> Square) {
        let planes: &mut [[RowVector; BATCH]] = bytemuck::cast_slice_mut(Arc::make_mut(&mut self.auxiliary));
        let first_draw = planes.len() - 4 * self.draws.len();
        for (&draw, vectors) in self.draws.iter().zip(planes[first_draw..].chunks_mut(4)) {
            vectors.iter_mut().zip(passing(draw)).for_each(|(vectors, rows)| vectors[index] = rows);
        }
    }

    /// Steps the first `count` squares one generation, from the planes that start at `batches[from]` into those at `to`.
    #[inline(always)]
    pub fn step(&mut self, batches: &mut [SquareBatch], from: usize, to: usize, count: usize, background: bool) {
        debug_assert!(from.abs_diff(to) >= self.planes && count <= BATCH);
        let start =
            |batch: usize| batch * (size_of::<SquareBatch>() / 8) + std::mem::offset_of!(SquareBatch, vectors) / 8;
        for kernel in &mut self.kernels[usize::from(background)] {
            kernel.run_with_auxiliary(
                bytemuck::cast_slice_mut(batches),
                start(from),
                start(to),
                &self.auxiliary,
                // AVX-512 steps two squares in the time of one, and a batch has room for the spare.
                count.next_multiple_of(2),
            );
        }
    }
}

/// Each bit of a kind has one for the even rows and one for the odd.
fn kind_plane_count(law: &Law) -> usize {
    2 * law.tiling.kinds().ilog2() as usize
}

/// The kernel for some of a square's four `vectors`.
fn kernel(law: &Law, compiled: &Compiled, vectors: Range<i32>, backend: Backend) -> Kernel {
    let planes = law.planes();
    let row_ports = |row: i32| {
        let in_batch = row.rem_euclid(4) as isize * size_of::<[RowVector; BATCH]>() as isize
            + row.div_euclid(4) as isize * size_of::<u32>() as isize;
        (0..planes).map(move |plane| in_batch + (plane * size_of::<SquareBatch>()) as isize)
    };
    let reach = law.reach()[1] as i32;
    // The inputs are the planes of each vector of rows, then the kinds, and then the draws.
    let first_kind = (4 + 2 * reach as usize) * planes;
    let first_draw = first_kind + kind_plane_count(law);
    let auxiliary = first_kind..first_draw + 4 * law.draws().count();
    let auxiliary_ports = (0..auxiliary.len()).map(|plane| (plane * size_of::<[RowVector; BATCH]>()) as isize);
    let ports = Ports {
        inputs: (-reach..4 + reach).flat_map(row_ports).chain(auxiliary_ports).collect(),
        outputs: vectors.clone().flat_map(row_ports).collect(),
        auxiliary: auxiliary.collect(),
    };

    let column = compiled.cell.column(1, vectors.len());
    // An input, and how far it is shifted.
    let source = |circuit: &mut Circuit, number: usize| {
        let Input { plane, offset: [x, y, ..] } = column.inputs[number];
        let row = vectors.start + y;
        match plane {
            Plane::StateBit(bit) => (circuit.input((row + reach) as usize * planes + bit), -x as i8),
            Plane::KindBit(bit) => (circuit.input(first_kind + 2 * bit + row as usize % 2), 0),
            Plane::Draw(draw) => (circuit.input(first_draw + 4 * draw + row as usize), 0),
        }
    };
    let mut circuit = Circuit::default();
    let outputs = if planes > 1 && law.table().is_none() {
        // States are decoded before they are shifted, and so only once.
        circuit.embed_shifted(&column.circuit, source)
    } else {
        circuit.embed(&column.circuit, |circuit, number| {
            let (input, shift) = source(circuit, number);
            circuit.shift(input, shift)
        })
    };
    outputs.into_iter().for_each(|output| circuit.output(output));
    column.kernel(&circuit, &ports, backend)
}
