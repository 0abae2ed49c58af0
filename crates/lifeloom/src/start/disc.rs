//! The cells round the centre of a space, nearest first. Soups draw their bits in this order, so it must not change.

use super::centred_corner;
use crate::geometry::Cell;
use crate::space::Space;
use hashbrown::HashSet;

/// Rings of cells, each touching the one before.
pub(super) struct Disc<'a> {
    space: &'a Space,
    cells: Vec<Cell>,
    seen: HashSet<Cell>,
    /// Where the outermost ring starts in `cells`.
    rim: usize,
}

impl<'a> Disc<'a> {
    /// The central cell alone: on a graph or the sphere, the one with the lowest number.
    pub fn new(space: &'a Space) -> Self {
        let centre = match (space.graph(), &space.mesh) {
            (Some(graph), _) => graph.cells().next().unwrap_or_default(),
            (None, Some(_)) => [0; 4],
            (None, None) => centred_corner([1; 4], space),
        };
        Self { space, cells: vec![centre], seen: [centre].into_iter().collect(), rim: 0 }
    }

    /// Adds a ring, or enough of one to pass `limit` cells. False if there was none to add.
    pub fn grow(&mut self, limit: usize) -> bool {
        let (ring, contacts) = (self.rim..self.cells.len(), self.space.contacts());
        self.rim = ring.end;
        for at in ring {
            let cell = self.cells[at];
            let mut add = |other: Cell| self.cells.extend(self.seen.insert(other).then_some(other));
            match &self.space.mesh {
                Some(mesh) => mesh.neighbours(cell, |other, _| add(other)),
                None => contacts
                    .edges
                    .iter()
                    .chain(&contacts.corners)
                    .filter_map(|&offset| self.space.neighbour(cell, offset))
                    .for_each(add),
            }
            if self.cells.len() > limit {
                break;
            }
        }
        self.cells.len() > self.rim
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn into_cells(self) -> Vec<Cell> {
        self.cells
    }
}
