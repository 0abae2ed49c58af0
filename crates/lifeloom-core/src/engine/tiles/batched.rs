//! Stepping tiles by way of batches: their squares are gathered, given to the kernel twice, and written back.
//!
//! This takes every case that has no [kernel of its own](super::in_place): tiles of several shapes, chance, large
//! circuits and the interpreter. It is compiled for each margin, and again for the plane, where all tiles have one shape.

use super::draws;
use super::field::TileField;
use super::reports::ReportMasks;
use super::store::{EAST, NORTH_WEST, SOUTH_WEST, Tile, TilePlane, WEST};
use crate::chance::Draws;
use crate::cpu::accelerated;
use crate::engine::team::SharedSlice;
use crate::engine::window::{BATCH, RowVector, SIDE, Square, SquareBatch, SquareKernels};
use ::wide::u32x8;
use lifeloom_kernel::Report;

/// Calls `function`'s instance for the field's margin and kind of space.
macro_rules! specialised {
    ($field:expr, $function:ident $arguments:tt) => {
        match ($field.grid().margin, $field.grid().is_plane()) {
            (2, true) => $function::<2, true> $arguments,
            (2, false) => $function::<2, false> $arguments,
            (4, _) => $function::<4, false> $arguments,
            (6, _) => $function::<6, false> $arguments,
            _ => $function::<8, false> $arguments,
        }
    };
}

#[derive(Clone)]
pub(super) struct BatchedStep {
    pub kernels: SquareKernels,
    /// The planes of the even generations, and then those of the odd one.
    batches: Vec<SquareBatch>,
}

impl BatchedStep {
    pub fn new(kernels: SquareKernels) -> Self {
        Self { batches: vec![SquareBatch::EMPTY; 2 * kernels.planes()], kernels }
    }

    /// Writes the tiles `numbers` into `next`, after two generations that start on these `backgrounds`.
    ///
    /// # Safety
    /// Nothing else uses those tiles of `next` meanwhile.
    #[inline(never)]
    pub unsafe fn run(
        &mut self,
        field: &TileField,
        next: &SharedSlice<TilePlane>,
        numbers: &[u32],
        reports: &mut [Report],
        backgrounds: [bool; 2],
        draws: Draws,
    ) {
        let Self { kernels, batches } = self;
        let planes = kernels.planes();
        for (numbers, reports) in numbers.chunks(BATCH).zip(reports.chunks_mut(BATCH)) {
            specialised!(field, gather(field, numbers, &mut batches[..planes]));
            draws::make(field, numbers, kernels, draws);
            kernels.step(batches, 0, planes, numbers.len(), backgrounds[0]);
            for batch in batches[planes..].iter_mut().filter(|_| field.grid().has_walls()) {
                for (index, &number) in numbers.iter().enumerate() {
                    batch.set(index, &masked(&batch.get(index), &field.shape_of(field.tile(number)).inside));
                }
            }
            draws::make(field, numbers, kernels, draws.later(1));
            kernels.step(batches, planes, 0, numbers.len(), backgrounds[1]);
            // SAFETY: the contract is the caller's.
            unsafe {
                specialised!(field, keep(field, next, numbers, &batches[..planes], reports, kernels.has_chance()))
            };
        }
    }
}

/// Calls `visit` with the planes of the tiles `numbers` one generation on.
pub(super) fn look_ahead(
    field: &TileField,
    numbers: &[u32],
    kernels: &mut SquareKernels,
    background: bool,
    draws: Draws,
    visit: &mut dyn FnMut(u32, &[Square]),
) {
    let planes = kernels.planes();
    let mut batches = vec![SquareBatch::EMPTY; 2 * planes];
    let mut squares = vec![Square::default(); planes];
    for numbers in numbers.chunks(BATCH) {
        specialised!(field, gather(field, numbers, &mut batches[..planes]));
        draws::make(field, numbers, kernels, draws);
        kernels.step(&mut batches, 0, planes, numbers.len(), background);
        for (index, &number) in numbers.iter().enumerate() {
            for (square, batch) in squares.iter_mut().zip(&batches[planes..]) {
                *square = masked(&batch.get(index), &field.shape_of(field.tile(number)).own);
            }
            visit(number, &squares);
        }
    }
}

/// This and [`vectors`] are `array::from_fn`, but sure to be inlined into [`accelerated`] code.
#[inline(always)]
fn lanes(value: impl Fn(usize) -> u32) -> RowVector {
    [value(0), value(1), value(2), value(3), value(4), value(5), value(6), value(7)]
}

#[inline(always)]
fn vectors(value: impl Fn(usize) -> RowVector) -> Square {
    [value(0), value(1), value(2), value(3)]
}

#[inline(always)]
fn masked(cells: &Square, mask: &Square) -> Square {
    vectors(
        #[inline(always)]
        |vector| {
            lanes(
                #[inline(always)]
                |lane| cells[vector][lane] & mask[vector][lane],
            )
        },
    )
}

/// The `% 8` changes no row, and spares a check of the index.
#[inline(always)]
fn row(cells: &Square, y: usize) -> u32 {
    cells[y % 4][y / 4 % 8]
}

/// A tile's size, and the sizes of the tiles before it.
#[inline(always)]
fn sizes<const MARGIN: usize, const PLANE: bool>(field: &TileField, tile: &Tile) -> [[usize; 2]; 2] {
    if PLANE {
        return [[SIDE - 2 * MARGIN; 2]; 2];
    }
    let shape = field.shape_of(tile);
    [shape.size, shape.before]
}

/// Fills a batch for each plane with the squares of the tiles `numbers`.
fn gather<const MARGIN: usize, const PLANE: bool>(field: &TileField, numbers: &[u32], batches: &mut [SquareBatch]) {
    let store = &field.map.store;
    for (plane, batch) in batches.iter_mut().enumerate() {
        // SAFETY: a link is `NOWHERE` or a tile's number. Tiles are dropped only by `clear`, which keeps the first alone.
        let cells = |number: u32| unsafe { &store.present.get_unchecked(number as usize * store.planes + plane).0 };
        gather_plane::<MARGIN, PLANE>(field, numbers, batch, cells);
    }
}

/// A tile's square is its own `cells`, with its neighbours' in the margins.
#[inline(always)]
fn gather_plane<'a, const MARGIN: usize, const PLANE: bool>(
    field: &TileField,
    numbers: &[u32],
    batch: &mut SquareBatch,
    cells: impl Fn(u32) -> &'a Square,
) {
    let tiles = field.tiles();
    accelerated(
        #[inline(always)]
        || {
            for (&number, index) in numbers.iter().zip(0..BATCH) {
                let tile = &tiles[number as usize];
                let [[width, height], [west_width, north_height]] = sizes::<MARGIN, PLANE>(field, tile);
                let join =
                    |west: u32, middle: u32, east: u32| west >> (west_width % 32) | middle | east << (width % 32);
                let links = &field.map.store.links[number as usize];
                let near = |direction: usize| cells(links[direction]);
                let (west, own, east) = (near(WEST), cells(number), near(EAST));
                let square = vectors(
                    #[inline(always)]
                    |v| {
                        lanes(
                            #[inline(always)]
                            |lane| join(west[v][lane], own[v][lane], east[v][lane]),
                        )
                    },
                );
                batch.set(index, &square);
                // The top margin is the last rows of the three tiles above, and the bottom the first of those below.
                for (first, from, to) in [(NORTH_WEST, north_height, 0), (SOUTH_WEST, MARGIN, MARGIN + height)] {
                    let west = near(first);
                    let middle = near(first + 1);
                    let east = near(first + 2);
                    for depth in 0..MARGIN {
                        let (from, to) = (from + depth, to + depth);
                        batch.vectors[to % 4][index][to / 4 % 8] =
                            join(row(west, from), row(middle, from), row(east, from));
                    }
                }
            }
        },
    );
}

/// Gives the `own` part of a `result`, and adds where it differs from `cells` to `flips`.
#[inline(always)]
fn compared(cells: &Square, result: &Square, own: &Square, flips: &mut Square, has_chance: bool) -> Square {
    let new = masked(result, own);
    let restless = if has_chance { u32::MAX } else { 0 };
    *flips = vectors(
        #[inline(always)]
        |v| {
            lanes(
                #[inline(always)]
                |lane| flips[v][lane] | new[v][lane] ^ cells[v][lane] | new[v][lane] & restless,
            )
        },
    );
    new
}

/// Stores the results, and reports each tile that changed and the neighbours whose margins did. Under a law that
/// `has_chance` a repeat proves nothing, so any cell that is not in state 0 counts as changed.
///
/// # Safety
/// Nothing else uses the tiles `numbers` of `next` meanwhile.
unsafe fn keep<const MARGIN: usize, const PLANE: bool>(
    field: &TileField,
    next: &SharedSlice<TilePlane>,
    numbers: &[u32],
    results: &[SquareBatch],
    reports: &mut [Report],
    has_chance: bool,
) {
    let store = &field.map.store;
    accelerated(
        #[inline(always)]
        || {
            let full = store.shapes[0];
            for ((&number, report), index) in numbers.iter().zip(reports).zip(0..BATCH) {
                let shape = if PLANE { &full } else { field.shape_of(field.tile(number)) };
                let [width, height] = if PLANE { [SIDE - 2 * MARGIN; 2] } else { shape.size };
                let mut flips = Square::default();
                // SAFETY: the contract is the caller's.
                let new = unsafe { next.part(store.places(number)) };
                for ((new, old), result) in new.iter_mut().zip(&store.present[store.places(number)]).zip(results) {
                    new.0 = compared(&old.0, &result.get(index), &shape.own, &mut flips, has_chance);
                }
                let merged = lanes(
                    #[inline(always)]
                    |lane| flips[0][lane] | flips[1][lane] | flips[2][lane] | flips[3][lane],
                );
                let anywhere = merged.into_iter().fold(0, |all, row| all | row);
                // Picking single rows out of memory is far cheaper than the shuffles that the compiler would choose.
                let flips = std::hint::black_box(&flips);
                let band = |first: usize| (first..first + MARGIN).fold(0, |all, y| all | row(flips, y));
                let (top, bottom) = (band(MARGIN), band(height));
                let margin_wide = (1 << MARGIN) - 1;
                let (left, right) = (margin_wide << MARGIN, margin_wide << (width % 32));
                // For each direction: the flips in the rows that the neighbour reads, and the columns that it reads.
                let bands = [top, top, top, anywhere, anywhere, bottom, bottom, bottom];
                let columns = [left, u32::MAX, right, left, right, left, u32::MAX, right];
                let undisturbed = (u32x8::from_array(bands) & u32x8::from_array(columns)).simd_eq(u32x8::ZERO);
                *report = ReportMasks::report(!undisturbed.to_bitmask() as u8, anywhere != 0);
            }
        },
    );
}
