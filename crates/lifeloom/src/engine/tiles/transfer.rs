//! Moving cells between tiles and reading order.

use super::field::Field;
use super::grid::{Axis, Grid, Position};
use crate::engine::window::{Square, is_clear};
use crate::error::{Error, Result};
use crate::pattern::{Pattern, PatternBuilder};
use bytesize::ByteSize;

/// Adds the cells, and wakes all that could feel them. Fails if they take more than `memory`.
pub(super) fn load(field: &mut Field, pattern: &Pattern, memory: u64) -> Result<()> {
    let ([across, down], margin) = (field.grid.axes, field.grid.margin as i64);
    let copies = |axis: Axis| (0..axis.copies).map(move |copy| copy * axis.side.unwrap_or(0));
    for ([x, y, ..], word) in pattern.words() {
        for (x, y) in copies(down).flat_map(|below| copies(across).map(move |right| (x + right, y + below))) {
            let tile_row = down.tile_of(y);
            let row = (y - down.span(tile_row).start + margin) as usize;
            let mut rest = word;
            while rest != 0 {
                let skip = rest.trailing_zeros();
                let first = x + i64::from(skip);
                let column = across.tile_of(first);
                let span = across.span(column);
                let piece = rest >> skip & ((1 << (span.end - first)) - 1);
                rest ^= piece << skip;
                let number = field.tile_at([column, tile_row]);
                let cells = &mut field.tiles[number as usize].cells;
                let was_empty = is_clear(cells);
                cells[row % 4][row / 4] |= (piece as u32) << (first - span.start + margin);
                if was_empty {
                    field.wake(number, u8::MAX);
                    if field.bytes() > memory {
                        let limit = ByteSize(memory);
                        return Err(Error::bad_input(format!(
                            "the pattern is too large for memory: the tiles engine's limit is {limit}"
                        )));
                    }
                }
            }
        }
    }
    field.list_awake();
    Ok(())
}

pub(super) fn store(grid: &Grid, mut tiles: Vec<(Position, Square)>) -> Pattern {
    let [across, down] = grid.axes;
    // Further copies of a thin torus are left out.
    let real = |axis: Axis, tile: i64| axis.span(tile).start..axis.span(tile).end.min(axis.side.unwrap_or(i64::MAX));
    tiles.sort_unstable_by_key(|&([column, row], _)| (row, column));
    let mut builder = PatternBuilder::default();
    for band in tiles.chunk_by(|a, b| a.0[1] == b.0[1]) {
        for (y, row) in real(down, band[0].0[1]).zip(grid.margin..) {
            for ([column, _], cells) in band.iter().filter(|(_, cells)| cells[row % 4][row / 4] != 0) {
                let span = real(across, *column);
                let word = u64::from(cells[row % 4][row / 4] >> grid.margin) & ((1 << (span.end - span.start)) - 1);
                builder.add_word([span.start, y, 0, 0], word);
            }
        }
    }
    builder.finish()
}
