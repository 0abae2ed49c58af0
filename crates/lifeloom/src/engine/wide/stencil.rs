//! A group as a few taps into a table of running sums.
//!
//! Summing the cells along a direction and differencing the weights along it leaves every count as it was.
//! A run of equal weights differences to its two ends, so a square needs four taps and a disc a few a row.

use crate::law::Group;

/// A step to the right or downwards.
pub(super) type Direction = [isize; 2];

pub(super) const ACROSS: Direction = [1, 0];
const DOWN: Direction = [0, 1];
const FALLING: Direction = [1, 1];
const RISING: Direction = [-1, 1];

/// The directions worth summing along: for scatters, columns, squares and discs, diamonds, hexagons,
/// checkerboards, stars and Gaussians.
const CHOICES: [&[Direction]; 9] = [
    &[],
    &[ACROSS],
    &[DOWN],
    &[ACROSS, DOWN],
    &[FALLING, RISING],
    &[ACROSS, DOWN, FALLING],
    &[FALLING, RISING, ACROSS],
    &[ACROSS, DOWN, FALLING, RISING],
    &[ACROSS, DOWN, ACROSS, DOWN],
];

/// How far a tap may lie past its group.
pub(super) const SLACK: usize = 3;

pub(super) struct Stencil {
    pub directions: &'static [Direction],
    /// Offsets and their factors.
    pub taps: Vec<([isize; 2], i64)>,
}

impl Stencil {
    /// The cheapest stencil for a two-dimensional group.
    pub fn new(group: &Group) -> Self {
        let reach = group.members.iter().flat_map(|member| member.offset).map(i32::abs).max().unwrap_or(0);
        // One more cell all round keeps the rows from running into each other.
        let middle = reach as isize + SLACK as isize + 1;
        let side = 2 * middle + 1;
        let mut weights = vec![0; (side * side) as usize];
        for member in &group.members {
            let [x, y, ..] = member.offset.map(|at| at as isize + middle);
            weights[(y * side + x) as usize] = member.weight;
        }
        let differenced = |directions: &[Direction]| {
            let mut factors = weights.clone();
            for step in directions.iter().map(|[x, y]| (y * side + x) as usize) {
                (step..factors.len()).for_each(|at| factors[at - step] -= factors[at]);
            }
            factors
        };
        let price = |directions: &&[Direction]| {
            cost(directions, differenced(directions).iter().filter(|&&factor| factor != 0).count())
        };
        let directions = CHOICES.into_iter().min_by_key(price).unwrap_or_default();
        let taps = (0..).zip(differenced(directions)).filter(|&(_, factor)| factor != 0);
        let taps = taps.map(|(at, factor)| ([at % side - middle, at / side - middle], factor.into()));
        Self { directions, taps: taps.collect() }
    }

    /// The work for a cell, in taps.
    pub fn cost(&self) -> usize {
        cost(self.directions, self.taps.len())
    }
}

/// The first sum across comes with unpacking the cells, but a second one cannot use vectors.
fn cost(directions: &[Direction], taps: usize) -> usize {
    let across = directions.iter().filter(|&&direction| direction == ACROSS).count();
    taps + across.min(1) + 24 * across.saturating_sub(1) + 3 * (directions.len() - across)
}
