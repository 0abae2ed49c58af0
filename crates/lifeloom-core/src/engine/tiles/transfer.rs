//! Moving cells between tiles and reading order.

use super::field::TileField;
use super::grid::{TileAxis, TileGrid, TilePosition};
use super::store::ALL_DIRECTIONS;

use crate::engine::window::{SIDE, Square, is_clear};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::pattern::{Pattern, set_bits};
use bytesize::ByteSize;
use std::ops::Range;

/// Sets or clears cells, and wakes all that could feel it. Fails part way if they take more than `memory`.
pub(super) fn paint(field: &mut TileField, pattern: &Pattern, alive: bool, memory: u64) -> Result<()> {
    let [across, down] = field.grid().axes;
    let margin = field.grid().margin as i64;
    let copies = |axis: TileAxis| (0..axis.copies).map(move |copy| copy * axis.side.unwrap_or(0));
    let mut is_edited = Vec::new();
    let mut edited = Vec::new();
    for ([x, y, ..], word, plane_words) in pattern.plane_words() {
        for (x, y) in copies(down).flat_map(|below| copies(across).map(move |right| (x + right, y + below))) {
            let tile_row = down.tile_of(y);
            let row = (y - down.span(tile_row).start + margin) as usize;
            // The word is cut into a piece for each tile that it has cells in.
            let mut rest = word;
            while rest != 0 {
                let skip = rest.trailing_zeros();
                let first = x + i64::from(skip);
                let column = across.tile_of(first);
                let span = across.span(column);
                let piece = rest >> skip & ((1 << (span.end - first)) - 1);
                rest ^= piece << skip;
                let number = field.map.get_or_add([column, tile_row]);
                let in_tile = |word: u64| ((word >> skip & piece) as u32) << (first - span.start + margin);
                for (plane, &bits) in field.map.store.cells_mut(number).iter_mut().zip(&plane_words) {
                    let cells = &mut plane[row % 4][row / 4];
                    *cells = *cells & !in_tile(word) | if alive { in_tile(bits) } else { 0 };
                }
                is_edited.resize(field.tiles().len(), false);
                if !std::mem::replace(&mut is_edited[number as usize], true) {
                    edited.push(number);
                    field.spread(number, ALL_DIRECTIONS);
                    if field.map.bytes() > memory {
                        let limit = ByteSize(memory);
                        return Err(Error::bad_input(format!(
                            "the pattern is too large for memory: the tiles engine's limit is {limit}"
                        )));
                    }
                }
            }
        }
    }
    field.wake(&edited);
    Ok(())
}

/// The box round the cells of the tile at `position`, unless it has none.
pub(super) fn bounds(grid: &TileGrid, position: TilePosition, cells: &Square) -> Option<Bounds> {
    let columns = cells.as_flattened().iter().fold(0, |all, row| all | row);
    let is_live = |&y: &u32| cells[y as usize % 4][y as usize / 4] != 0;
    let last = [columns.checked_ilog2()?, (0..SIDE as u32).rfind(is_live)?];
    let first = [columns.trailing_zeros(), (0..SIDE as u32).find(is_live)?];
    let [left, top] = [0, 1].map(|axis| grid.axes[axis].span(position[axis]).start - grid.margin as i64);
    let [min, max] = [first, last].map(|[x, y]| [left + i64::from(x), top + i64::from(y), 0, 0]);
    Some(Bounds { min, max })
}

/// A tile with cells, as it is read.
struct LiveTile<'a> {
    row: i64,
    columns: Range<i64>,
    cells: &'a Square,
}

/// Calls `visit` with the rows of `tiles`, in reading order, as words from a multiple of 64. Some may be empty.
pub(super) fn read<'a>(
    grid: &TileGrid,
    tiles: impl Iterator<Item = (TilePosition, &'a Square)>,
    mut visit: impl FnMut(Cell, &[u64]),
) {
    /// Tiles this many cells apart are read as separate stretches, and not with the empty words between them.
    const WIDE_GAP: u64 = 256;
    let [across, down] = grid.axes;
    // Further copies of a thin torus are left out.
    let real =
        |axis: TileAxis, tile: i64| axis.span(tile).start..axis.span(tile).end.min(axis.side.unwrap_or(i64::MAX));
    let mut live = Vec::with_capacity(64);
    for ([column, row], cells) in tiles.filter(|(_, cells)| !is_clear(cells)) {
        let columns = real(across, column);
        live.extend((!columns.is_empty()).then_some(LiveTile { row, columns, cells }));
    }
    live.sort_unstable_by_key(|tile| (tile.row, tile.columns.start));
    // A band of tiles is laid out in columns of words, each with its rows in the order that a square has them.
    let mut word_columns = Vec::<[u64; SIDE]>::new();
    let mut stretches = Vec::new();
    let mut line = Vec::new();
    for band in live.chunk_by(|a, b| a.row == b.row) {
        for near in band.chunk_by(|a, b| b.columns.start.abs_diff(a.columns.start) < WIDE_GAP) {
            let left = near[0].columns.start & !63;
            let first = word_columns.len();
            let last_tile_word = (near[near.len() - 1].columns.start - left) as usize / 64;
            word_columns.resize(first + last_tile_word + 2, [0; SIDE]);
            stretches.push((left, first..word_columns.len()));
            for LiveTile { columns, cells, .. } in near {
                let at = (columns.start - left) as usize;
                let own = (1 << (columns.end - columns.start)) - 1;
                let [low, high] = word_columns[first + at / 64..].first_chunk_mut().expect("there is a spare word");
                for (index, &row) in cells.as_flattened().iter().enumerate() {
                    let row = u64::from(row >> grid.margin & own);
                    low[index] |= row << (at % 64);
                    // What runs over into the next word. It takes two shifts, since one of 64 is not allowed.
                    high[index] |= row >> 1 >> (63 - at % 64);
                }
            }
        }
        for (y, row) in real(down, band[0].row).zip(grid.margin..SIDE) {
            line.clear();
            line.extend(word_columns.iter().map(|rows| rows[row % 4 * 8 + row / 4]));
            stretches.iter().for_each(|(left, words)| visit([*left, y, 0, 0], &line[words.clone()]));
        }
        word_columns.clear();
        stretches.clear();
    }
}

/// Adds the cells of a row that [`read`] gives to `cells`.
#[inline]
pub(super) fn list_cells([left, y, ..]: Cell, words: &[u64], cells: &mut Vec<Cell>) {
    for (&word, x) in words.iter().zip((left..).step_by(64)) {
        set_bits(word).for_each(|bit| cells.push([x + i64::from(bit), y, 0, 0]));
    }
}
