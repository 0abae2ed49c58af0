//! Coordinates.

/// The most dimensions that a lattice can have.
pub(crate) const MAX_DIMENSIONS: usize = 4;

/// A coordinate of more bits than this has no room to move without overflow.
pub(crate) const NEAR_BITS: u32 = 62;

/// A cell's position `[x, y, z, w]`, with x right and y down. Unused axes are 0.
pub type Cell = [i64; MAX_DIMENSIONS];

/// A step from one cell to another. Unused axes are 0.
pub type Offset = [i32; MAX_DIMENSIONS];

/// The cell at `offset` from `cell`.
#[inline]
pub(crate) fn moved(cell: Cell, offset: Offset) -> Cell {
    std::array::from_fn(|axis| cell[axis] + i64::from(offset[axis]))
}

/// `cell`, moved `times` by `step`.
#[inline]
pub fn shifted(cell: Cell, step: Cell, times: i64) -> Cell {
    std::array::from_fn(|axis| cell[axis] + times * step[axis])
}

/// The step from `b` to `a`.
#[inline]
pub fn difference(a: Cell, b: Cell) -> Cell {
    shifted(a, b, -1)
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Whether `cell` is near enough to the origin to have room to move without overflow.
pub(crate) fn is_near(cell: Cell) -> bool {
    cell.iter().all(|at| at.unsigned_abs() <= 1 << NEAR_BITS)
}

/// A box of cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest coordinate on each axis.
    pub min: Cell,
    /// The highest coordinate on each axis.
    pub max: Cell,
}

impl Bounds {
    /// Whether `cell` is in the box.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        (0..MAX_DIMENSIONS).all(|axis| (self.min[axis]..=self.max[axis]).contains(&cell[axis]))
    }

    /// The number of cells along `axis`, which is 0 to 3.
    pub fn side(&self, axis: usize) -> u64 {
        self.max[axis].abs_diff(self.min[axis]).saturating_add(1)
    }

    /// The cells in both, unless there are none.
    pub(crate) fn intersection(&self, other: &Self) -> Option<Self> {
        let both = Self {
            min: std::array::from_fn(|axis| self.min[axis].max(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].min(other.max[axis])),
        };
        both.contains(both.min).then_some(both)
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

/// A place in a flat picture, in cells.
pub(crate) type Point = [f64; 2];

pub(crate) const COS_30: f64 = 0.866_025_403_784_438_6;

/// Rounds down without a call to the C library, which is most of the cost of a pixel.
#[inline]
pub(crate) fn floor(at: f64) -> i64 {
    let whole = at as i64;
    whole.saturating_sub(i64::from(whole as f64 > at))
}

/// The corners of a box, some of them repeated if it has under four dimensions.
pub fn corners(bounds: &Bounds) -> impl Iterator<Item = Cell> {
    (0..16).map(|corner| std::array::from_fn(|axis| [bounds.min, bounds.max][corner >> axis & 1][axis]))
}
