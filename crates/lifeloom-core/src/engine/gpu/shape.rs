//! What one of the card's threads does in a pass, and the shapes that are worth trying.

use super::layout::{CardLayout, WORD_CELLS};
use crate::law::Law;

/// With several generations in a pass, a thread's words are set off by half a word, which is its margin on each side.
pub(super) const MARGIN_CELLS: usize = WORD_CELLS / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ThreadShape {
    /// The words along x that it writes in each layer, and the rows along the first middle axis.
    pub words: usize,
    pub rows: usize,
    /// The generations in a pass. It is 1 or even, so a deep pass ends on the background that it began on.
    pub depth: usize,
}

impl ThreadShape {
    /// It takes any rule, and the generations that are left over from deeper passes.
    pub const SINGLE: Self = Self { words: 1, rows: 1, depth: 1 };

    /// Those for `law`, with the likeliest first. Wider threads waste less on their margins, and deeper ones wait less
    /// for memory, but both take registers.
    pub fn candidates(law: &Law) -> Vec<Self> {
        let shapes: &[[usize; 3]] = match law.dimensions {
            // A draw costs more than reading and writing its cells does, so depth would gain nothing.
            _ if law.has_chance() => &[],
            1 => &[[4, 1, 16], [4, 1, 8], [4, 1, 4], [4, 1, 2]],
            2 => &[[4, 1, 4], [2, 1, 8], [2, 1, 4], [4, 1, 2], [2, 1, 2], [4, 1, 1]],
            3 => &[[2, 4, 1], [2, 2, 2], [1, 4, 1]],
            _ => &[[2, 2, 1], [1, 4, 1]],
        };
        let shapes = shapes.iter().map(|&[words, rows, depth]| Self { words, rows, depth });
        shapes.filter(|shape| shape.depth == 1 || shape.depth * law.reach()[0] <= MARGIN_CELLS).collect()
    }

    /// The threads for so many `layers`, if each takes a `strip` of them.
    pub fn threads(&self, layout: &CardLayout, layers: usize, strip: usize) -> u64 {
        let [width, rows, further_rows, _] = layout.sides;
        (width.div_ceil(self.words * WORD_CELLS) * rows.div_ceil(self.rows) * further_rows * layers.div_ceil(strip))
            as u64
    }

    /// The layers for each thread, under a rule of this `reach` along the last axis. A longer strip wastes less on its
    /// ends, but there must be threads enough to fill a large card.
    pub fn strip(&self, layout: &CardLayout, reach: usize) -> usize {
        const THREADS_WANTED: u64 = 1 << 17;
        const LONGEST: usize = 256;
        /// A strip has at least so many layers for each that it only reads.
        const LEAST_FOR_EACH_WASTED: usize = 2;
        let shortest = (LEAST_FOR_EACH_WASTED * 2 * self.depth * reach).clamp(1, LONGEST);
        ((self.threads(layout, layout.sides[3], 1) / THREADS_WANTED) as usize).clamp(shortest, LONGEST)
    }
}
