//! The spaces that cells live in.

mod edges;
mod golly;
mod name;

use crate::geometry::{Bounds, Cell};
pub(crate) use edges::Edges;

/// A space, such as `torus:256x256`. Parse one from its name; `Display` gives the name back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    pub(crate) dimensions: usize,
    /// The length of each axis: `None` if it is unbounded, and 1 if it is unused.
    pub(crate) sides: [Option<i64>; 4],
    pub(crate) edges: Edges,
}

impl Space {
    /// The unbounded square grid.
    pub fn plane() -> Self {
        Self::open(2)
    }

    pub(crate) fn open(dimensions: usize) -> Self {
        let sides = std::array::from_fn(|axis| (axis >= dimensions).then_some(1));
        Self { dimensions, sides, edges: Edges::Walled }
    }

    pub(crate) fn finite(sides: &[i64], edges: Edges) -> Self {
        let padded = std::array::from_fn(|axis| Some(sides.get(axis).copied().unwrap_or(1)));
        Self { dimensions: sides.len(), sides: padded, edges }
    }

    /// The number of coordinates that a cell has.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }

    /// The whole space, if it is finite.
    pub fn bounds(&self) -> Option<Bounds> {
        let [x, y, z, w] = self.sides;
        Some(Bounds { min: [0; 4], max: [x? - 1, y? - 1, z? - 1, w? - 1] })
    }

    /// Whether `cell` is a cell of this space.
    pub fn contains(&self, cell: Cell) -> bool {
        self.sides.iter().zip(cell).all(|(side, at)| side.is_none_or(|side| (0..side).contains(&at)))
    }
}
