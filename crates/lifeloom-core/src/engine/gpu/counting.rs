//! Counting cells on the card, so that only the counts cross from it.

use super::card::{Bindings, Card, Lost, WORKGROUP};
use super::field::{CardField, Slab};
use super::layout::Parameters;
use crate::engine::BlockGrid;
use crate::geometry::Bounds;
use crate::pattern::{MAX_STATES, State};
use std::array::from_fn;
use std::cell::OnceCell;
use std::ops::RangeInclusive;
use wgpu::{Buffer, ComputePipeline};

/// As in `totals.wgsl` and `blocks.wgsl`.
const WORDS_PER_THREAD: usize = 64;
const EXTREMES: usize = 8;
const PIECE_SHRINK: u32 = 6;
/// Smaller blocks have fewer bits than their counts do, and a larger one's count might not fit.
const SHRINKS: RangeInclusive<u32> = 3..=15;
/// A thread reads at most 128 words of each plane, so even a slow card is soon done with these.
const GROUPS_PER_BATCH: u64 = 1024;

#[derive(Clone)]
pub(super) struct Totals {
    /// Those that are not 0, in rising order.
    pub populations: Vec<(State, u64)>,
    pub bounds: Option<Bounds>,
}

/// Each shader is compiled when it is first needed. There is none if the card refuses it.
#[derive(Default)]
pub(super) struct Counters {
    totals: OnceCell<Option<ComputePipeline>>,
    blocks: OnceCell<Option<ComputePipeline>>,
}

fn compiled<'a>(
    shader: &'a OnceCell<Option<ComputePipeline>>,
    card: &Card,
    source: &str,
) -> Option<&'a ComputePipeline> {
    let warn = |cause: &String| {
        if card.failure().is_none() {
            lifeloom_kernel::warn(|| format!("counting cells without the graphics card: {cause}"));
        }
    };
    shader.get_or_init(|| card.compile(source).inspect_err(warn).ok()).as_ref()
}

impl Counters {
    /// `None` if the card cannot give them.
    pub fn totals(&self, field: &CardField) -> Option<Totals> {
        let shader = compiled(&self.totals, &field.card, include_str!("totals.wgsl"))?;
        let layout = &field.layout;
        let threads =
            |slab: &Slab| (slab.layers.len() * layout.layer_words() / layout.planes).div_ceil(WORDS_PER_THREAD);
        let totals = count(field, shader, EXTREMES + 2 * MAX_STATES, threads, |it| it).ok()?;
        let (extremes, halves) = totals.split_at(EXTREMES);
        let counts = halves.as_chunks().0.iter().map(|&[low, high]| u64::from(high) << 32 | u64::from(low));
        let bounds = Bounds {
            min: layout.reordered(from_fn(|axis| (!extremes[4 + axis]).into())),
            max: layout.reordered(from_fn(|axis| i64::from(extremes[axis]) - 1)),
        };
        Some(Totals {
            populations: (0..=State::MAX).zip(counts).filter(|&(_, count)| count > 0).collect(),
            bounds: (extremes[0] > 0).then_some(bounds),
        })
    }

    /// As [`Stepper::count_blocks`](crate::engine::Stepper::count_blocks).
    pub fn blocks(&self, field: &CardField, grid: BlockGrid, state: Option<State>) -> Option<Vec<u32>> {
        let BlockGrid { first, size, shrink } = grid;
        let [width, 1, 1, height] = field.layout.sides else { return None };
        if !SHRINKS.contains(&shrink) {
            return None;
        }
        let shader = compiled(&self.blocks, &field.card, include_str!("blocks.wgsl"))?;
        // Only these blocks have any of the field.
        let [columns, rows] = [(0, width), (1, height)].map(|(axis, side)| {
            let inside = |block: i64| block.clamp(0, side.div_ceil(1 << shrink) as i64) as usize;
            inside(first[axis])..inside(first[axis].saturating_add(size[axis] as i64))
        });
        let piece = 1 << shrink.min(PIECE_SHRINK);
        let pieces = |start: usize, end: usize| if start < end { end.div_ceil(piece) - start / piece } else { 0 };
        let threads = |Slab { layers, .. }: &Slab| {
            let down = pieces(layers.start.max(rows.start << shrink), layers.end.min(rows.end << shrink));
            pieces(columns.start << shrink, width.min(columns.end << shrink)) * down
        };
        let blocks = [columns.start, rows.start, columns.len(), rows.len()].map(|it| it as u32);
        let with_blocks = |slab| Parameters { blocks, shrink, state: state.unwrap_or(0).into(), ..slab };
        let inside = count(field, shader, columns.len() * rows.len(), threads, with_blocks).ok()?;
        let mut counts = vec![0; size[0] * size[1]];
        for (row, line) in rows.zip(inside.chunks(columns.len().max(1))) {
            let start = (row as i64 - first[1]) as usize * size[0] + (columns.start as i64 - first[0]) as usize;
            counts[start..start + line.len()].copy_from_slice(line);
        }
        Some(counts)
    }
}

/// Runs a `shader` on some `threads` of each slab, and gives the `words` that they add to.
fn count(
    field: &CardField,
    shader: &ComputePipeline,
    words: usize,
    threads: impl Fn(&Slab) -> usize,
    complete: impl Fn(Parameters) -> Parameters,
) -> Result<Vec<u32>, Lost> {
    let target: Buffer = field.card.buffer(words);
    for slab in &field.slabs {
        let groups = (threads(slab) as u64).div_ceil(WORKGROUP);
        for first in (0..groups).step_by(GROUPS_PER_BATCH as usize) {
            let parameters =
                Parameters { first_group: first as u32, ..complete(field.layout.parameters(&slab.layers, field.halo)) };
            let mut batch = field.card.batch();
            let buffers = Bindings { source: field.cells(slab), target: &target, table: &field.table };
            batch.dispatch(shader, buffers, &parameters, GROUPS_PER_BATCH.min(groups - first));
            batch.run()?;
        }
    }
    let mut counts = vec![0; words];
    field.card.read([(&target, 0, words)], &mut counts)?;
    Ok(counts)
}
