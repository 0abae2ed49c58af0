//! [`Pattern`] against a plain set of cells.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Cells on both sides of zero and of several word boundaries, with repeats.
fn some_cells() -> impl Strategy<Value = Vec<Cell>> {
    prop::collection::vec([-140..140i64, -2..2, -1..1, 0..2], 0..200)
}

fn in_reading_order(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_by_key(|&[x, y, z, w]| [w, z, y, x]);
    cells.dedup();
    cells
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn it_is_a_set_whatever_the_order_of_its_cells(cells in some_cells()) {
        let pattern: Pattern = cells.iter().copied().collect();
        let sorted = in_reading_order(cells);
        prop_assert_eq!(&pattern.cells().collect::<Vec<_>>(), &sorted);
        prop_assert_eq!(pattern.population(), sorted.len().into());
        prop_assert_eq!(pattern.is_empty(), sorted.is_empty());
        prop_assert_eq!(pattern, sorted.into_iter().collect());
    }

    #[test]
    fn bounds_are_tight(cells in some_cells()) {
        let expected = cells.iter().map(|&cell| Bounds { min: cell, max: cell }).reduce(|a, b| a.union(&b));
        prop_assert_eq!(Pattern::from_iter(cells).bounds(), expected);
    }

    #[test]
    fn translation_moves_every_cell(cells in some_cells(), step in [-200..200i64, -3..3, -3..3, -3..3]) {
        let moved = cells.iter().map(|cell| std::array::from_fn(|axis| cell[axis] + step[axis])).collect();
        prop_assert_eq!(Pattern::from_iter(cells).translated(step), moved);
    }

    #[test]
    fn runs_are_their_cells(runs in prop::collection::vec((-200..200i64, 0..2i64, 0..200i64), 0..6)) {
        let mut builder = PatternBuilder::default();
        runs.iter().for_each(|&(x, y, length)| builder.add_run([x, y, 0, 0], length as u64));
        let cells = runs.iter().flat_map(|&(x, y, length)| (x..x + length).map(move |x| [x, y, 0, 0]));
        prop_assert_eq!(builder.finish(), cells.collect());
    }
}

#[test]
fn the_ends_of_the_coordinates_are_kept_and_gaps_cost_nothing() {
    let cells = [[i64::MIN, i64::MIN, 0, 0], [i64::MIN, 0, 0, 0], [i64::MAX, 0, 0, 0], [i64::MAX, i64::MAX, 0, 0]];
    let pattern: Pattern = cells.into_iter().rev().collect();
    assert_eq!(pattern.cells().collect::<Vec<_>>(), cells);
    assert_eq!(pattern.bounds(), Some(Bounds { min: cells[0], max: cells[3] }));
    assert_eq!(pattern.words.len(), 4);
}
