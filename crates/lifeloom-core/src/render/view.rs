//! Any rectangle of a pattern as an image, fast enough to show a running world.

use super::chart::Chart;
use super::colours::Colours;
use super::image::{Image, commonest};
use super::shades::{self, FULL, Window, shade_of};
use crate::cpu::accelerated;
use crate::engine::BlockGrid;
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::world::{World, WorldExt};

/// A pixel for each of `columns` by `rows` blocks of side 2^`shrink`, in reading order from the block (x, y).
/// Only an empty block has shade 0, and a full one has 255. `shrink` is taken to be at most 63, and blocks
/// beyond the ends of `i64` are empty.
pub fn view(pattern: &Pattern, colours: &Colours, [x, y]: [i64; 2], [columns, rows]: [usize; 2], shrink: u32) -> Image {
    Image::of_blocks(pattern, colours, shrink == 0, |cells| shades(cells, x, y, columns, rows, shrink))
}

/// The same image of a `world`, if its engine can count the blocks' cells without giving them all.
pub fn counted_view(world: &World, colours: &Colours, first: [i64; 2], size: [usize; 2], shrink: u32) -> Option<Image> {
    let shades = |state| {
        let shade = |count: u32| if count == 0 { 0 } else { shade_of(f64::from(count) / 4f64.powi(shrink as i32)) };
        Some(Vec::from_iter(world.count_blocks(BlockGrid { first, size, shrink }, state)?.into_iter().map(shade)))
    };
    let all = shades(None)?;
    if !colours.is_by_state() {
        return Some(Image { shades: all, states: Vec::new() });
    }
    let by_state = world.populations().into_iter().filter_map(|(state, _)| Some((state, shades(Some(state))?)));
    Some(Image { states: commonest(by_state, all.len()), shades: all })
}

fn shades(pattern: &Pattern, x: i64, y: i64, columns: usize, rows: usize, shrink: u32) -> Vec<u8> {
    let shrink = shrink.min(63);
    let span = |first: i64, count: usize| {
        let last = (i128::from(first) + count as i128 - 1).min((i64::MAX >> shrink).into());
        let first = first.max(i64::MIN >> shrink);
        (i128::from(first) <= last).then(|| (first << shrink, (last as i64) << shrink | !(-1 << shrink)))
    };
    let (Some((left, right)), Some((top, bottom))) = (span(x, columns), span(y, rows)) else {
        return vec![0; columns * rows];
    };
    let window = Window { bounds: Bounds { min: [left, top, 0, 0], max: [right, bottom, 0, 0] }, shrink };
    let inner = match shrink {
        _ if pattern.is_tree() => shades::shades(&pattern.cropped(&window.bounds), &Chart::default(), &window),
        0 => small_blocks::<8>(pattern, &window),
        1 => small_blocks::<4>(pattern, &window),
        2 => small_blocks::<2>(pattern, &window),
        3 => small_blocks::<1>(pattern, &window),
        _ => shades::shades(&pattern.cropped(&window.bounds), &Chart::default(), &window),
    };
    if inner.len() == columns * rows {
        return inner;
    }
    let (across, down) = (((left >> shrink) - x) as usize, ((top >> shrink) - y) as usize);
    let mut all = vec![0; columns * rows];
    for (line, inner) in all.chunks_mut(columns).skip(down).zip(inner.chunks(window.columns())) {
        line[across..][..inner.len()].copy_from_slice(inner);
    }
    all
}

/// Shades for blocks so small that a byte of cells spans `BLOCKS` of them, and a byte holds a block's count.
fn small_blocks<const BLOCKS: usize>(pattern: &Pattern, window: &Window) -> Vec<u8> {
    let (side, shrink) = (8 / BLOCKS, (8 / BLOCKS).ilog2());
    // For each byte of cells, its blocks' counts, a byte each.
    let spread: [u64; 256] = std::array::from_fn(|byte| {
        (0..BLOCKS)
            .map(|block| u64::from((byte >> (block * side) & ((1 << side) - 1)).count_ones()) << (8 * block))
            .sum()
    });
    let Bounds { min: [left, top, ..], max: [right, ..] } = window.bounds;
    let (columns, skipped) = (window.columns(), (left & 63) as usize / side);
    let mut shades = vec![0; columns * window.rows()];
    let mut counts = vec![[0_u64; BLOCKS]; ((right >> 6) - (left >> 6) + 1) as usize];
    let mut words = pattern.words_near(&window.bounds).peekable();
    accelerated(
        #[inline(always)]
        || {
            while let Some(&([_, y, ..], _)) = words.peek() {
                let row = y >> shrink;
                while let Some(([x, ..], word)) = words.next_if(|(start, _)| start[1] >> shrink == row) {
                    let counts = &mut counts[((x >> 6) - (left >> 6)) as usize];
                    for (at, byte) in word.to_le_bytes().into_iter().enumerate() {
                        counts[at / side] += spread[usize::from(byte)] << (at % side * BLOCKS * 8);
                    }
                }
                counts.as_flattened_mut().iter_mut().for_each(|eight| *eight = eight.to_le());
                let line = &mut shades[(row - (top >> shrink)) as usize * columns..][..columns];
                let area = (side * side) as u16;
                for (shade, &count) in
                    line.iter_mut().zip(&bytemuck::cast_slice::<_, u8>(counts.as_flattened())[skipped..])
                {
                    *shade = ((u16::from(count) * u16::from(FULL) + area / 2) / area) as u8;
                }
                counts.fill([0; BLOCKS]);
            }
        },
    );
    shades
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::tests::{both_forms, full_square};

    #[test]
    fn each_block_has_its_density() {
        let field = (-40..50_i64).flat_map(|y| (-200..170).map(move |x| [x, y, 0, 0]));
        let cells: Vec<_> = field.filter(|[x, y, ..]| (x * x + 3 * y) % 7 < 2 || *x > 100).collect();
        for shrink in 0..8 {
            let (x, y, columns, rows) = (-77 >> shrink, -21 >> shrink, (211 >> shrink) + 1, (50 >> shrink) + 1);
            let mut counts = vec![0.0; columns * rows];
            for (column, row) in cells.iter().map(|cell| ((cell[0] >> shrink) - x, (cell[1] >> shrink) - y)) {
                if (0..columns as i64).contains(&column) && (0..rows as i64).contains(&row) {
                    counts[row as usize * columns + column as usize] += 1.0;
                }
            }
            let expected: Vec<_> =
                counts.iter().map(|count| (count * 255.0 / 4_f64.powi(shrink)).round() as u8).collect();
            for pattern in both_forms(&cells) {
                assert_eq!(shades(&pattern, x, y, columns, rows, shrink as u32), expected, "{shrink}");
            }
        }
    }

    #[test]
    fn any_view_is_safe() {
        let huge = full_square(3000);
        assert_eq!(shades(&huge, -1, 5, 2, 2, 40), [FULL; 4]);
        assert_eq!(shades(&huge, -3, 0, 6, 1, 62), [0, FULL, FULL, FULL, FULL, 0]);
        assert_eq!(shades(&huge, i64::MAX, i64::MIN, 2, 1, 0), [FULL, 0]);
        assert_eq!(shades(&huge, -1, -1, 2, 2, 63), [FULL; 4]);
        assert_eq!(shades(&huge, 0, 0, 0, 7, 99), [0u8; 0]);
    }
}
