//! Moving cells between tiles and reading order.

use super::field::Field;
use super::grid::{Axis, Grid, Position};
use crate::engine::window::{SIDE, Square};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::pattern::{Pattern, PatternBuilder};
use bytesize::ByteSize;

/// Adds or removes cells, and wakes all that could feel it. Fails part way if they take more than `memory`.
pub(super) fn paint(field: &mut Field, pattern: &Pattern, alive: bool, memory: u64) -> Result<()> {
    let ([across, down], margin) = (field.grid.axes, field.grid.margin as i64);
    let copies = |axis: Axis| (0..axis.copies).map(move |copy| copy * axis.side.unwrap_or(0));
    let mut woken = Vec::new();
    field.alarms.selves.append(&mut field.awake);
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
                let cells = &mut field.tiles[number as usize].cells[row % 4][row / 4];
                let piece = (piece as u32) << (first - span.start + margin);
                *cells = if alive { *cells | piece } else { *cells & !piece };
                woken.resize(field.tiles.len(), false);
                if !std::mem::replace(&mut woken[number as usize], true) {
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

/// The box round the cells of the tile at `position`, unless it has none.
pub(super) fn bounds(grid: &Grid, position: Position, cells: &Square) -> Option<Bounds> {
    let columns = cells.as_flattened().iter().fold(0, |all, row| all | row);
    let is_live = |&y: &u32| cells[y as usize % 4][y as usize / 4] != 0;
    let last = [columns.checked_ilog2()?, (0..SIDE as u32).rfind(is_live)?];
    let first = [columns.trailing_zeros(), (0..SIDE as u32).find(is_live)?];
    let [left, top] = [0, 1].map(|axis| grid.axes[axis].span(position[axis]).start - grid.margin as i64);
    let [min, max] = [first, last].map(|[x, y]| [left + i64::from(x), top + i64::from(y), 0, 0]);
    Some(Bounds { min, max })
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
