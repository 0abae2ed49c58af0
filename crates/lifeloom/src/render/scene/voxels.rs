//! Three dimensions as lit cubes, in parallel projection.
//!
//! Cubes are visited from front to back, so each pixel is shaded once, and a hidden cube costs only a glance.

use super::canvas::Canvas;
use super::ink::{lit, ramp};
use super::lens::{Lens, Orbit, Vector};
use super::{Point, Size};
use crate::geometry::dot;
use crate::geometry::{Bounds, Cell};
use crate::pattern::set_bits;
use crate::{Pattern, Space};
use std::ops::Range;

/// Towards the lamp, which is over the viewer's left shoulder.
pub(super) const LAMP: Vector = [-0.42, -0.76, -0.5];

fn half_sides(frame: &Bounds) -> Vector {
    [0, 1, 2].map(|axis| frame.side(axis) as f64 / 2.0)
}

/// A rectangle that holds `frame` however it is turned.
pub(super) fn extent(frame: &Bounds) -> [Point; 2] {
    let radius = dot(half_sides(frame), half_sides(frame)).sqrt();
    [[-radius; 2], [radius; 2]]
}

pub(super) fn draw(canvas: &mut Canvas, space: &Space, pattern: &Pattern, lens: &Lens, orbit: &Orbit, frame: &Bounds) {
    let (axes, half, size) = (orbit.axes(), half_sides(frame), canvas.size);
    let cube = Cube::new(axes, lens.scale);
    let depth = dot(half, axes[2].map(f64::abs));
    let mut gaps = Gaps::new(size);
    for cell in front_to_back(pattern, axes[2]) {
        let along = |axis: usize| cell[axis].saturating_sub(frame.min[axis]) as f64 + 0.5 - half[axis];
        let centre = [along(0), along(1), along(2)];
        let [x, y] = lens.pixel(size, [dot(centre, axes[0]), dot(centre, axes[1])]);
        // Distance dims a cube, which is what tells near from far.
        let nearness = (0.8 - 0.36 * dot(centre, axes[2]) / depth).clamp(0.35, 1.05);
        let columns = canvas.span(0, x - cube.reach[0], x + cube.reach[0]);
        let rows = canvas.span(1, y - cube.reach[1], y + cube.reach[1]);
        if !gaps.any_near(&columns, &rows) {
            continue;
        }
        for row in rows {
            let pixels = &mut canvas.pixels[row * size[0]..][columns.clone()];
            for (column, pixel) in pixels.iter_mut().enumerate().filter(|(_, pixel)| **pixel == 0) {
                let offset = [(columns.start + column) as f64 + 0.5 - x, row as f64 + 0.5 - y];
                if let Some(light) = cube.light(offset) {
                    *pixel = lit(light * nearness);
                    gaps.close(columns.start + column, row);
                }
            }
        }
    }
    if space.bounds().is_some() {
        draw_box(canvas, lens, axes, half);
    }
}

/// With parallel rays, reading order serves, once each axis is read from its near end.
fn front_to_back(pattern: &Pattern, away: Vector) -> impl Iterator<Item = Cell> {
    let mut words: Vec<_> = pattern.words().collect();
    words.sort_by_key(|(start, _)| [2, 1, 0].map(|axis| if away[axis] < 0.0 { !start[axis] } else { start[axis] }));
    let flip = if away[0] < 0.0 { 63 } else { 0 };
    words.into_iter().flat_map(move |([x, y, z, w], word)| {
        set_bits(if flip == 0 { word } else { word.reverse_bits() })
            .map(move |bit| [x + i64::from(bit ^ flip), y, z, w])
    })
}

/// How many pixels of each small square are still unshaded, so that a hidden cube is skipped whole.
struct Gaps {
    counts: Vec<u8>,
    across: usize,
}

impl Gaps {
    const SIDE: usize = 8;

    fn new(size: Size) -> Self {
        let [across, down] = size.map(|side| side.div_ceil(Self::SIDE));
        Self { counts: vec![Self::SIDE.pow(2) as u8; across * down], across }
    }

    fn any_near(&self, columns: &Range<usize>, rows: &Range<usize>) -> bool {
        let squares = |pixels: &Range<usize>| pixels.start / Self::SIDE..pixels.end.div_ceil(Self::SIDE);
        squares(rows).any(|row| self.counts[row * self.across..][squares(columns)].iter().any(|&count| count > 0))
    }

    fn close(&mut self, column: usize, row: usize) {
        self.counts[row / Self::SIDE * self.across + column / Self::SIDE] -= 1;
    }
}

/// What every cube looks like, measured in pixels.
struct Cube {
    axes: [Vector; 3],
    half: f64,
    /// Half the width and height of its picture.
    reach: Point,
    /// The light on the visible face across each axis.
    faces: Vector,
}

impl Cube {
    fn new(axes: [Vector; 3], scale: f64) -> Self {
        // However far away, a cube covers a pixel.
        let half = (scale / 2.0).max(0.7);
        let face = |axis: usize| {
            let normal = axes.map(|direction| -direction[axis] * axes[2][axis].signum());
            0.36 + 0.72 * dot(normal, LAMP).max(0.0)
        };
        let reach = [0, 1].map(|axis| dot([half; 3], axes[axis].map(f64::abs)));
        Self { axes, half, reach, faces: [0, 1, 2].map(face) }
    }

    /// The light that is seen at `offset` from the cube's middle, if the cube is there.
    #[inline]
    fn light(&self, [x, y]: Point) -> Option<f64> {
        let [right, down, away] = self.axes;
        let start = [x * right[0] + y * down[0], x * right[1] + y * down[1], x * right[2] + y * down[2]];
        let entry = |axis: usize| (-self.half.copysign(away[axis]) - start[axis]) / away[axis];
        let (mut face, mut depth) = (0, entry(0));
        for axis in [1, 2] {
            if entry(axis) > depth {
                (face, depth) = (axis, entry(axis));
            }
        }
        let off_centre = |axis: usize| (start[axis] + depth * away[axis]).abs();
        let gap = self.half - off_centre((face + 1) % 3).max(off_centre((face + 2) % 3));
        let seam = (1.1 - gap).clamp(0.0, 1.0) * ((self.half - 1.5) / 16.0).clamp(0.0, 0.3);
        (gap >= 0.0).then(|| self.faces[face] * (1.0 - seam))
    }
}

fn draw_box(canvas: &mut Canvas, lens: &Lens, axes: [Vector; 3], half: Vector) {
    let size = canvas.size;
    for (along, signs) in
        (0..3).flat_map(|axis| [[1., 1.], [1., -1.], [-1., 1.], [-1., -1.]].map(|signs| (axis, signs)))
    {
        let end = |sign: f64| {
            let corner = [0, 1, 2].map(|axis| half[axis] * [sign, signs[0], signs[1]][(axis + 3 - along) % 3]);
            lens.pixel(size, [dot(corner, axes[0]), dot(corner, axes[1])])
        };
        let is_behind = (0..2).all(|side| signs[side] * axes[2][(along + 1 + side) % 3] > 0.0);
        canvas.line(end(-1.0), end(1.0), |cover, old| match (is_behind, old >= lit(0.0)) {
            (false, true) if cover > 0.5 => ramp(0.5),
            (true, _) => old.max(ramp(0.25 * cover)),
            (false, _) => old.max(ramp(0.5 * cover)),
        });
    }
}
