//! Sets of cells, as values.

mod builder;
#[cfg(test)]
mod tests;

pub(crate) use builder::PatternBuilder;

use crate::geometry::{Bounds, Cell};
use num_bigint::BigUint;

/// A set of cells. It takes about a bit a cell where it is dense, and nothing for its gaps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// Stretches of consecutive non-empty words, in reading order.
    segments: Vec<Segment>,
    words: Vec<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Segment {
    /// The cell of the first word's lowest bit. Its x is a multiple of 64.
    start: Cell,
    /// Where this segment's words end in `Pattern::words`.
    end: usize,
}

impl Pattern {
    /// Whether there are no cells.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The number of cells.
    pub fn population(&self) -> BigUint {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum::<u64>().into()
    }

    /// The cells, in reading order: x varies fastest.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.words().flat_map(|([x, y, z, w], word)| set_bits(word).map(move |bit| [x + i64::from(bit), y, z, w]))
    }

    /// The smallest box that holds every cell.
    pub fn bounds(&self) -> Option<Bounds> {
        let boxes = self.rows().map(|(start, words)| {
            let (mut min, mut max) = (start, start);
            let last = words.len() - 1;
            min[0] += i64::from(words[0].trailing_zeros());
            max[0] += 64 * last as i64 + i64::from(words[last].ilog2());
            Bounds { min, max }
        });
        boxes.reduce(|all, next| all.union(&next))
    }

    /// The same cells, moved by `step`. Coordinates wrap round at the ends of `i64`.
    pub fn translated(&self, step: Cell) -> Self {
        let mut builder = PatternBuilder::default();
        for (start, word) in self.words() {
            builder.add_word(std::array::from_fn(|axis| start[axis].wrapping_add(step[axis])), word);
        }
        builder.finish()
    }

    /// The non-empty words in reading order. Bit k is the cell k to the right of the one given.
    pub(crate) fn words(&self) -> impl Iterator<Item = (Cell, u64)> + '_ {
        self.rows().flat_map(|([x, y, z, w], words)| {
            words.iter().zip(0..).map(move |(&word, index)| ([x + 64 * index, y, z, w], word))
        })
    }

    fn rows(&self) -> impl Iterator<Item = (Cell, &[u64])> {
        let mut begin = 0;
        self.segments.iter().map(move |segment| {
            let words = &self.words[begin..segment.end];
            begin = segment.end;
            (segment.start, words)
        })
    }
}

impl FromIterator<Cell> for Pattern {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut builder = PatternBuilder::default();
        cells.into_iter().for_each(|cell| builder.add_cell(cell));
        builder.finish()
    }
}

/// The positions of a word's set bits, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
