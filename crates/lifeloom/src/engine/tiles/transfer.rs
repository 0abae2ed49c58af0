//! Moving cells between tiles and reading order.

use super::field::{Field, NOWHERE};
use super::grid::{Axis, Grid, Position};
use crate::engine::window::{SIDE, Square, is_clear};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, Cell};
use crate::pattern::Pattern;
use bytesize::ByteSize;

/// Adds or removes cells, and wakes all that could feel it. Fails part way if they take more than `memory`.
pub(super) fn paint(field: &mut Field, pattern: &Pattern, alive: bool, memory: u64) -> Result<()> {
    let ([across, down], margin) = (field.grid.axes, field.grid.margin as i64);
    let copies = |axis: Axis| (0..axis.copies).map(move |copy| copy * axis.side.unwrap_or(0));
    let mut woken = Vec::new();
    field.awake.drain(..).for_each(|number| field.alarms.add(number, [NOWHERE; 8]));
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

/// Calls `visit` with each stretch of cells in `tiles`, in reading order.
pub(super) fn read<'a>(
    grid: &Grid,
    tiles: impl Iterator<Item = (Position, &'a Square)>,
    mut visit: impl FnMut(Cell, u64),
) {
    let [across, down] = grid.axes;
    // Further copies of a thin torus are left out.
    let real = |axis: Axis, tile: i64| axis.span(tile).start..axis.span(tile).end.min(axis.side.unwrap_or(i64::MAX));
    let mut live = Vec::with_capacity(64);
    live.extend(
        tiles.filter(|(_, cells)| !is_clear(cells)).map(|([column, row], cells)| (row, real(across, column), cells)),
    );
    live.sort_unstable_by_key(|(row, span, _)| (*row, span.start));
    for band in live.chunk_by(|a, b| a.0 == b.0) {
        let rows = real(down, band[0].0);
        for (y, row) in rows.zip(grid.margin..SIDE) {
            for (_, span, cells) in band.iter().filter(|(.., cells)| cells[row % 4][row / 4] != 0) {
                let word = u64::from(cells[row % 4][row / 4] >> grid.margin) & ((1 << (span.end - span.start)) - 1);
                visit([span.start, y, 0, 0], word);
            }
        }
    }
}
