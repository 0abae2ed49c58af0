//! Where cells lie, on the card and in its copy.
//!
//! A *row* runs along x, 32 cells to a word, one plane after another. The bits past its end are clear. A *layer* is all the
//! rows at one coordinate of the last axis: one row in two dimensions, a sheet in three. A line is one layer.
//!
//! A field too large for one buffer is cut into *slabs* of layers. Each also keeps a halo of its neighbours' layers.

use crate::compile::row_axis;
use crate::geometry::{Bounds, Cell};
use crate::pattern::{Pattern, PatternBuilder, PatternExt};
use bytemuck::{Pod, Zeroable};
use std::ops::Range;

pub(super) const WORD_CELLS: usize = 32;

/// As in `common.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Parameters {
    pub sides: [u32; 4],
    pub first_layer: u32,
    pub layers: u32,
    pub halo: u32,
    pub plane_words: u32,
    pub planes: u32,
    pub first_group: u32,
    pub strip: u32,
    pub world: u32,
    pub seed: [u32; 2],
    pub generation: [u32; 2],
    pub blocks: [u32; 4],
    pub shrink: u32,
    pub state: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CardLayout {
    /// The space's axis that layers are counted along.
    last: usize,
    /// Along x, the two middle axes, and the last.
    pub sides: [usize; 4],
    pub planes: usize,
}

impl CardLayout {
    pub fn new(dimensions: usize, sides: [usize; 4], planes: usize) -> Self {
        let layout = Self { last: row_axis(dimensions), sides, planes };
        Self { sides: layout.reordered(sides), ..layout }
    }

    /// Changes the space's order of axes into ours, or ours into the space's.
    pub fn reordered<T>(&self, mut axes: [T; 4]) -> [T; 4] {
        axes.swap(self.last, 3);
        axes
    }

    /// It is even, so a row is whole words of a [`Pattern`].
    pub fn plane_words(&self) -> usize {
        2 * self.sides[0].div_ceil(2 * WORD_CELLS)
    }

    pub fn layer_words(&self) -> usize {
        (self.plane_words() * self.planes).saturating_mul(self.sides[1]).saturating_mul(self.sides[2])
    }

    pub fn words(&self) -> usize {
        self.layer_words().saturating_mul(self.sides[3])
    }

    /// Where one plane of the row that holds `cell` starts, in the whole field.
    pub fn row_start(&self, cell: Cell, plane: usize) -> usize {
        let [_, a, b, layer] = self.reordered(cell).map(|at| at as usize);
        (((layer * self.sides[2] + b) * self.sides[1] + a) * self.planes + plane) * self.plane_words()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds { min: [0; 4], max: self.reordered(self.sides).map(|side| side as i64 - 1) }
    }

    /// The layers of each slab, and of its halos. `None` if buffers of so many `words` are too small for halos this deep.
    pub fn slabs(&self, words: usize, halo: usize) -> Option<(Vec<Range<usize>>, usize)> {
        let (layers, fitting) = (self.sides[3], words / self.layer_words());
        // A halo of no layers would mean that there is one slab.
        let halo = if layers <= fitting { 0 } else { halo.max(1) };
        let count = layers.div_ceil(fitting.checked_sub(2 * halo).filter(|&own| own > 0)?);
        let start = |slab: usize| layers * slab / count;
        (layers / count >= halo).then(|| ((0..count).map(|slab| start(slab)..start(slab + 1)).collect(), halo))
    }

    /// What a shader needs to find its way in the slab with these `layers`.
    pub fn parameters(&self, layers: &Range<usize>, halo: usize) -> Parameters {
        Parameters {
            sides: self.sides.map(|side| side as u32),
            first_layer: layers.start as u32,
            layers: layers.len() as u32,
            halo: halo as u32,
            plane_words: self.plane_words() as u32,
            planes: self.planes as u32,
            ..Parameters::default()
        }
    }

    /// Adds or removes `cells` in the `words` of a whole field. Gives the words from the first that may differ to the last.
    pub fn paint(&self, words: &mut [u32], cells: &Pattern, alive: bool) -> Range<usize> {
        let mut edited: Option<Range<usize>> = None;
        for (start, occupied, planes) in cells.plane_words() {
            for (plane, &bits) in planes[..self.planes].iter().enumerate() {
                let first = self.row_start(start, plane) + start[0] as usize / WORD_CELLS;
                for (word, shift) in words[first..first + 2].iter_mut().zip([0, WORD_CELLS]) {
                    *word = *word & !(occupied >> shift) as u32 | if alive { (bits >> shift) as u32 } else { 0 };
                }
                edited = Some(edited.map_or(first, |it| it.start.min(first))..first + 2);
            }
        }
        edited.unwrap_or(0..0)
    }

    /// For each row of `window` and each plane, in reading order: the plane, the first cell, and the words that cover it.
    pub fn rows(&self, window: &Bounds) -> impl Iterator<Item = (usize, Cell, Range<usize>)> + use<> {
        let (layout, Bounds { min, max }) = (*self, *window);
        let left = min[0] & !63;
        let words = left as usize / WORD_CELLS..(max[0] | 63) as usize / WORD_CELLS + 1;
        let along = move |axis: usize| min[axis]..=max[axis];
        let starts = along(3).flat_map(move |w| along(2).flat_map(move |z| along(1).map(move |y| [left, y, z, w])));
        starts.flat_map(move |start| (0..layout.planes).map(move |plane| (plane, start))).map(move |(plane, start)| {
            let row = layout.row_start(start, plane);
            (plane, start, row + words.start..row + words.end)
        })
    }

    /// The cells in the [`rows`](Self::rows) of `window`, whose words `find` gives in turn.
    pub fn pattern<'a>(&self, window: &Bounds, mut find: impl FnMut(Range<usize>) -> &'a [u32]) -> Pattern {
        let mut planes = Vec::from_iter((0..self.planes).map(|_| PatternBuilder::default()));
        let mut row = Vec::new();
        for (plane, start, words) in self.rows(window) {
            row.clear();
            row.extend(
                find(words).as_chunks().0.iter().map(|&[low, high]| u64::from(high) << WORD_CELLS | u64::from(low)),
            );
            planes[plane].add_row(start, &row);
        }
        Pattern::from_planes(planes.into_iter().map(PatternBuilder::finish).collect())
    }
}
