//! The spaces that cells live in.

mod edge_list;
mod edges;
mod golly;
mod graph;
mod hyperbolic;
mod mesh;
mod name;
mod sphere;

use crate::geometry::{Bounds, Cell};
use crate::tiling::{Contacts, Tiling};
pub(crate) use edges::Edges;
pub(crate) use graph::Graph;
pub(crate) use hyperbolic::{Atlas, Dart, Hyperbolic, Symbol};
pub(crate) use mesh::{Contact, Mesh};
pub(crate) use name::MAX_SIDE;
pub(crate) use sphere::Sphere;

/// A space, such as `torus:256x256`. Parse one from its name; `Display` gives the name back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Space {
    pub(crate) dimensions: usize,
    /// The length of each axis: `None` if it is unbounded, and 1 if it is unused.
    pub(crate) sides: [Option<i64>; 4],
    pub(crate) edges: Edges,
    pub(crate) tiling: Tiling,
    /// Present if the tiling is [`Tiling::Irregular`].
    pub(crate) mesh: Option<Mesh>,
}

impl Space {
    /// The unbounded square grid.
    pub fn plane() -> Self {
        Self::open(2)
    }

    pub(crate) fn open(dimensions: usize) -> Self {
        let sides = std::array::from_fn(|axis| (axis >= dimensions).then_some(1));
        Self { dimensions, sides, edges: Edges::Walled, tiling: Tiling::Square, mesh: None }
    }

    pub(crate) fn finite(sides: &[i64], edges: Edges) -> Self {
        let padded = std::array::from_fn(|axis| Some(sides.get(axis).copied().unwrap_or(1)));
        Self { dimensions: sides.len(), sides: padded, edges, tiling: Tiling::Square, mesh: None }
    }

    /// The cells that touch one. Where cells differ in that, these are as many as any cell has.
    pub(crate) fn contacts(&self) -> Contacts {
        self.mesh.as_ref().map_or_else(|| self.tiling.contacts(self.dimensions), Mesh::contacts)
    }

    /// Visits the cells that touch `cell`, those that share a side first.
    pub(crate) fn touching(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        match &self.mesh {
            Some(mesh) => mesh.neighbours(cell, |other, _| visit(other)),
            None => self.contacts().touching().into_iter().filter_map(|at| self.neighbour(cell, at)).for_each(visit),
        }
    }

    /// The axes that the space extends along: Cairo's third coordinate only picks a cell in a block.
    pub(crate) fn axes(&self) -> usize {
        self.dimensions - usize::from(self.tiling == Tiling::Cairo)
    }

    /// Whether this is a lattice of one dimension.
    pub(crate) fn is_line(&self) -> bool {
        self.tiling == Tiling::Square && self.dimensions == 1
    }

    /// Whether this is a lattice with no edge in any direction.
    pub(crate) fn is_open(&self) -> bool {
        self.tiling != Tiling::Irregular && self.sides[..self.axes()].iter().all(Option::is_none)
    }

    /// The open space of the same cells. A space without offsets is its own.
    pub(crate) fn without_edges(&self) -> Self {
        let mut open = self.clone();
        if self.tiling != Tiling::Irregular {
            open.sides[..self.axes()].fill(None);
            open.edges = Edges::Walled;
        }
        open
    }

    /// Whether this is an unbounded plane of cells with two coordinates, which a quadtree can hold.
    pub(crate) fn is_plane(&self) -> bool {
        self.dimensions == 2 && self.is_open()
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
            && self.graph().is_none_or(|graph| !graph.neighbours(cell[0] as u32).is_empty())
            && self.hyperbolic().is_none_or(|plane| plane.contains(cell[0]))
    }
}
