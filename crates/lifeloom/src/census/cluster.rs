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
    pub fn sort_out<T: Copy>(&mut self, cells: &[T]) -> Vec<Vec<T>> {
        let (mut sets, mut places) = (Vec::<Vec<T>>::new(), vec![0; cells.len()]);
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
    let mut cells = std::borrow::Cow::Borrowed(cells);
    if !cells.is_sorted_by_key(|&[x, y, z, w]| (w, z, y, x)) {
        sort_for_reading(cells.to_mut());
    }
    let slowest = (2..4).rev().find(|&axis| cells.iter().any(|cell| cell[axis] != cells[0][axis])).unwrap_or(1);
    let mut sets = Sets::new(cells.len());
    let mut rows: Vec<(usize, &[Cell])> = Vec::new();
    let mut start = 0;
    for row in cells.chunk_by(|a, b| (a[1], a[2], a[3]) == (b[1], b[2], b[3])) {
        for index in (1..row.len()).filter(|&index| row[index][0] - row[index - 1][0] <= distance) {
            sets.join(start + index - 1, start + index);
        }
        let recent = rows.iter().rev().take_while(|(_, other)| row[0][slowest] - other[0][slowest] <= distance);
        for &(other_start, other) in
            recent.filter(|(_, other)| (1..slowest).all(|axis| (row[0][axis] - other[0][axis]).abs() <= distance))
        {
            let mut first = 0;
            for (index, [x, ..]) in row.iter().enumerate() {
                first += other[first..].iter().take_while(|cell| cell[0] < x - distance).count();
                for near in (first..other.len()).take_while(|&near| other[near][0] <= x + distance) {
                    sets.join(other_start + near, start + index);
                }
            }
        }
        rows.push((start, row));
        start += row.len();
    }
    sets.sort_out(&cells)
}
