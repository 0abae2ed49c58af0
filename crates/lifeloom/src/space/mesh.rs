//! Spaces whose cells have no offsets, and are known only by whom they touch.

use super::{Edges, Graph, Space};
use crate::geometry::Cell;
use crate::tiling::{Contacts, Tiling};
use std::{fmt, sync::Arc};

/// The cells of a [`Tiling::Irregular`] space. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mesh {
    /// A sphere or an edge list. Its cells are `[index, 0, 0, 0]`.
    Graph(Arc<Graph>),
}

/// How two cells touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    Edge,
    Corner,
}

impl Mesh {
    /// Visits each cell that touches `cell`, once. Touching is mutual.
    #[inline]
    pub fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell, Contact)) {
        match self {
            Self::Graph(graph) => {
                graph.neighbours(cell[0] as u32).iter().for_each(|&other| visit(Graph::cell(other), Contact::Edge));
            }
        }
    }

    /// As many contacts as any cell has.
    pub fn contacts(&self) -> Contacts {
        match self {
            Self::Graph(graph) => Contacts::numbered(graph.max_degree(), 0),
        }
    }
}

impl fmt::Display for Mesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Graph(graph) => graph.fmt(f),
        }
    }
}

impl Space {
    pub(super) fn from_graph(graph: Graph) -> Self {
        let line = Self::finite(&[graph.len() as i64], Edges::Walled);
        Self { tiling: Tiling::Irregular, mesh: Some(Mesh::Graph(Arc::new(graph))), ..line }
    }

    /// The adjacency lists of a sphere or an edge list.
    pub(crate) fn graph(&self) -> Option<&Arc<Graph>> {
        if let Some(Mesh::Graph(graph)) = &self.mesh { Some(graph) } else { None }
    }
}
