//! Grouping cells that lie near each other.

use crate::geometry::Cell;

/// Disjoint sets of the numbers from 0. A set's lowest number stands for it.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    pub fn find(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// `cells`, which stand for the first numbers, sorted into their sets.
    pub fn sort_out(&mut self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let (mut sets, mut places) = (Vec::<Vec<Cell>>::new(), vec![0; cells.len()]);
        for (index, &cell) in cells.iter().enumerate() {
            let first = self.find(index);
            if first == index {
                places[index] = sets.len();
                sets.push(Vec::with_capacity(8));
            }
            sets[places[first]].push(cell);
        }
        sets
    }
}

pub(super) fn sort_for_reading(cells: &mut [Cell]) {
    cells.sort_unstable_by_key(|&[x, y, z, w]| (w, z, y, x));
}

/// The sets of cells joined by steps of at most `distance` along every axis, each in reading order.
pub(super) fn clusters(cells: &[Cell], distance: i64) -> Vec<Vec<Cell>> {
    let mut cells = cells.to_vec();
    sort_for_reading(&mut cells);
    let slowest = (1..4).rev().find(|&axis| cells.iter().any(|cell| cell[axis] != cells[0][axis])).unwrap_or(0);
    let mut sets = Sets::new(cells.len());
    for (index, cell) in cells.iter().enumerate() {
        let recent =
            cells[..index].iter().enumerate().rev().take_while(|(_, other)| cell[slowest] - other[slowest] <= distance);
        for (earlier, other) in recent {
            if (0..slowest).all(|axis| (cell[axis] - other[axis]).abs() <= distance) {
                sets.join(earlier, index);
            }
        }
    }
    sets.sort_out(&cells)
}
