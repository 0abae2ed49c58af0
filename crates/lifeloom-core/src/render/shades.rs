//! The cells in a window, as a grid of densities.

use super::blocks::{live_areas, scaled};
use super::chart::Chart;
use super::colours::Colours;
use super::image::Image;
use crate::geometry::Bounds;
use crate::pattern::Pattern;

/// The shade of a block whose cells are all alive. Only an empty block has shade 0.
pub(super) const FULL: u8 = u8::MAX;

/// The shade of a block that is not empty.
pub(super) fn shade_of(density: f64) -> u8 {
    ((density * f64::from(FULL) + 0.5) as u8).max(1)
}

/// A rectangle of cells, cut into square blocks of side 2^`shrink`. Blocks start at multiples of their
/// side, so they nest from one level to the next, as the nodes of a quadtree do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub bounds: Bounds,
    pub shrink: u32,
}

impl Window {
    /// The finest window on `bounds` with at most `limit` blocks a side.
    pub fn fitting(bounds: Bounds, limit: u64) -> Self {
        let mut window = Self { bounds, shrink: 0 };
        while window.shrink < 63 && window.blocks(0).max(window.blocks(1)) > limit {
            window.shrink += 1;
        }
        window
    }

    /// The number of blocks along `axis`.
    pub fn blocks(&self, axis: usize) -> u64 {
        (self.bounds.max[axis] >> self.shrink).abs_diff(self.bounds.min[axis] >> self.shrink).saturating_add(1)
    }

    pub fn columns(&self) -> usize {
        self.blocks(0) as usize
    }

    pub fn rows(&self) -> usize {
        self.blocks(1) as usize
    }

    /// The block that holds the coordinate `at`, which is in the window.
    fn block_of(&self, axis: usize, at: i64) -> usize {
        ((at >> self.shrink) - (self.bounds.min[axis] >> self.shrink)) as usize
    }

    /// The lowest coordinate of a block and its length, both clipped to the window.
    fn span(&self, axis: usize, block: usize) -> (i64, f64) {
        let start = ((self.bounds.min[axis] >> self.shrink) + block as i64) << self.shrink;
        let end = start | ((1_u64 << self.shrink) - 1) as i64;
        let (low, high) = (start.max(self.bounds.min[axis]), end.min(self.bounds.max[axis]));
        (low, (high - low) as f64 + 1.0)
    }
}

/// A pixel for each block of `window`. The window is on `chart`, and holds the whole pattern.
pub(super) fn image(pattern: &Pattern, colours: &Colours, chart: &Chart, window: &Window) -> Image {
    Image::of_blocks(pattern, colours, window.shrink + chart.unit == 0, |cells| shades(cells, chart, window))
}

/// The shades of an [`image`].
pub(super) fn shades(pattern: &Pattern, chart: &Chart, window: &Window) -> Vec<u8> {
    let mut sums = BlockSums::new(window);
    if pattern.is_tree() {
        live_areas(&pattern.to_tree(), chart, window.shrink, |x, y, area| sums.add(x, y, area));
        return sums.finish();
    }
    let piece = 1_u32 << window.shrink.min(6);
    let mask = u64::MAX >> (64 - piece);
    for ([x, y, ..], mut word) in pattern.words() {
        while word != 0 {
            let bit = word.trailing_zeros() & !(piece - 1);
            sums.add(x + i64::from(bit), y, f64::from((word >> bit & mask).count_ones()));
            word &= !(mask << bit);
        }
    }
    sums.finish()
}

/// An image of `from`, as seen through `to`, a window that holds it and is no finer. Where blocks merge, the densest
/// gives its state.
pub(super) fn reframed(image: Image, (old, from): (&Chart, &Window), (new, to): (&Chart, &Window)) -> Image {
    if (old, from) == (new, to) {
        return image;
    }
    let spans = |axis: usize| {
        let spans = (0..from.blocks(axis) as usize).map(|block| from.span(axis, block));
        spans.map(|(start, length)| (new.place(axis, &old.cell(axis, start)), length)).collect::<Vec<_>>()
    };
    let columns = spans(0);
    let rows = spans(1);
    let factor = 4_f64.powf(f64::from(old.unit) - f64::from(new.unit));
    let mut sums = BlockSums::new(to);
    let mut densest = vec![(0, 0); if image.states.is_empty() { 0 } else { to.columns() * to.rows() }];
    for (row, line) in image.shades.chunks(from.columns()).enumerate() {
        for (column, &shade) in line.iter().enumerate().filter(|&(_, &shade)| shade != 0) {
            let ((x, width), (y, height)) = (columns[column], rows[row]);
            sums.add(x, y, scaled(width * height * (f64::from(shade) / f64::from(FULL)), factor));
            if let Some(best) = densest.get_mut(to.block_of(1, y) * to.columns() + to.block_of(0, x)) {
                *best = (shade, image.state(row * from.columns() + column)).max(*best);
            }
        }
    }
    Image { shades: sums.finish(), states: densest.into_iter().map(|(_, state)| state).collect() }
}

/// Adds up live cells that come from top to bottom, so only one row of sums is held.
struct BlockSums<'a> {
    window: &'a Window,
    row: usize,
    sums: Vec<f64>,
    shades: Vec<u8>,
}

impl<'a> BlockSums<'a> {
    fn new(window: &'a Window) -> Self {
        Self { window, row: 0, sums: vec![0.0; window.columns()], shades: vec![0; window.columns() * window.rows()] }
    }

    fn add(&mut self, x: i64, y: i64, cells: f64) {
        let row = self.window.block_of(1, y);
        if row != self.row {
            self.close_row();
            self.row = row;
        }
        self.sums[self.window.block_of(0, x)] += cells;
    }

    fn close_row(&mut self) {
        let (_, height) = self.window.span(1, self.row);
        let line = &mut self.shades[self.row * self.sums.len()..];
        for (column, sum) in self.sums.iter_mut().enumerate().filter(|(_, sum)| **sum > 0.0) {
            line[column] = shade_of(std::mem::take(sum) / (self.window.span(0, column).1 * height));
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.close_row();
        self.shades
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;
    use crate::pattern::tests::full_square;
    use crate::render::chart::Extent;

    fn window(min: [i64; 2], max: [i64; 2], shrink: u32) -> Window {
        Window { bounds: Bounds { min: [min[0], min[1], 0, 0], max: [max[0], max[1], 0, 0] }, shrink }
    }

    #[test]
    fn shades_are_the_densities_of_clipped_blocks() {
        let field: Vec<Cell> = (-5..20).flat_map(|y| (-131..200).map(move |x| [x, y, 0, 0])).collect();
        let alive = |cell: &Cell| (cell[0] * cell[0] + 3 * cell[1]) % 7 < 2;
        let pattern: Pattern = field.iter().copied().filter(alive).collect();
        let finest = window([-131, -5], [199, 19], 0);
        let (plain, tree) = (&Chart::default(), pattern.to_tree().translated([0, 0]).into());
        for shrink in 0..10 {
            let mut blocks = std::collections::BTreeMap::<_, (f64, f64)>::new();
            for cell in &field {
                let (live, all) = blocks.entry((cell[1] >> shrink, cell[0] >> shrink)).or_default();
                (*live, *all) = (*live + f64::from(alive(cell)), *all + 1.0);
            }
            let expected: Vec<u8> = blocks.values().map(|(live, all)| (live / all * 255.0).round() as u8).collect();
            let coarse = Window { shrink, ..finest };
            assert_eq!(shades(&pattern, plain, &coarse), expected);
            assert_eq!(shades(&tree, plain, &coarse), expected);
            let fine = image(&pattern, &Colours::default(), plain, &finest);
            assert_eq!(reframed(fine, (plain, &finest), (plain, &coarse)).shades, expected);
        }
    }

    #[test]
    fn lone_cells_show_however_far_apart() {
        let pattern: Pattern = [[i64::MIN, 0, 0, 0], [i64::MAX, 0, 0, 0]].into_iter().collect();
        assert_eq!(shades(&pattern, &Chart::default(), &Window::fitting(pattern.bounds().unwrap(), 4)), [1, 0, 0, 1]);
    }

    #[test]
    fn trees_beyond_all_coordinates_are_drawn_whole() {
        let drawn = |pattern: &Pattern| {
            let extent = Extent(pattern.to_tree().corners().unwrap().clone());
            let chart = Chart::holding(&extent);
            shades(pattern, &chart, &Window::fitting(chart.bounds(&extent), 4))
        };
        assert_eq!(drawn(&full_square(3000).translated([0, -1, 0, 0])), [FULL; 16]);
        let near: Pattern = [[1, 0, 0, 0], [0, 1, 0, 0], [2, 1, 0, 0]].into_iter().collect();
        let far = (0..5).fold(near.to_tree().translated([0, 0]), |tree, _| tree.translated([i64::MAX, i64::MIN]));
        assert_eq!(drawn(&far.into()), [0, FULL, 0, FULL, 0, FULL]);
    }
}
