//! A ship on its own, whose cells at any later time are known without stepping it.

use crate::control::Control;
use crate::engine::Stepper;
use crate::geometry::{Bounds, Cell, difference, shifted};
use crate::pattern::Pattern;
use std::sync::Arc;

const MAX_PERIOD: usize = 32;

/// One of the four ways out of a rectangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Side {
    pub axis: usize,
    pub sign: i64,
}

pub(super) const SIDES: [Side; 4] =
    [Side { axis: 0, sign: -1 }, Side { axis: 0, sign: 1 }, Side { axis: 1, sign: -1 }, Side { axis: 1, sign: 1 }];

impl Side {
    /// How far out a coordinate on its axis is.
    pub fn distance(self, at: i64) -> i128 {
        i128::from(self.sign) * i128::from(at)
    }

    /// How far out the nearest and the furthest of `bounds` are.
    fn span(self, bounds: &Bounds) -> [i128; 2] {
        let [a, b] = [bounds.min, bounds.max].map(|corner| self.distance(corner[self.axis]));
        [a.min(b), a.max(b)]
    }
}

/// One period of a ship.
pub(super) struct Course {
    /// Each is in reading order.
    phases: Vec<Vec<Cell>>,
    /// How far it goes in that time.
    step: Cell,
    /// The box round all the phases.
    bounds: Bounds,
}

impl Course {
    /// Runs `cells`, which are in reading order, alone on an empty `engine`. `None` unless they soon come back elsewhere.
    pub fn of(cells: &[Cell], engine: &mut dyn Stepper, background: bool) -> Option<Self> {
        engine.paint(&Pattern::from_iter(cells.iter().copied()), true).then_some(())?;
        let mut phases = vec![cells.to_vec()];
        while phases.len() <= MAX_PERIOD {
            engine.step(1, background, &Control::new()).stop.is_none().then_some(())?;
            let now = engine.cells();
            let step = difference(*now.first()?, cells[0]);
            if now.iter().copied().eq(cells.iter().map(|&cell| shifted(cell, step, 1))) {
                let boxes = phases.iter().flatten().map(|&cell| Bounds { min: cell, max: cell });
                let bounds = boxes.reduce(|a, b| a.union(&b))?;
                return (step != Cell::default()).then_some(Self { phases, step, bounds });
            }
            phases.push(now);
        }
        None
    }
}

pub(super) struct Flight {
    course: Arc<Course>,
    /// Where the course's first phase lay, in the generation `since`.
    origin: Cell,
    since: u64,
}

impl Flight {
    pub fn new(course: Arc<Course>, origin: Cell, since: u64) -> Self {
        Self { course, origin, since }
    }

    fn period(&self) -> u64 {
        self.course.phases.len() as u64
    }

    fn origin_at(&self, generation: u64) -> Cell {
        shifted(self.origin, self.course.step, ((generation - self.since) / self.period()) as i64)
    }

    pub fn cells(&self, generation: u64) -> impl ExactSizeIterator<Item = Cell> {
        let phase = &self.course.phases[((generation - self.since) % self.period()) as usize];
        let origin = self.origin_at(generation);
        phase.iter().map(move |&cell| shifted(cell, origin, 1))
    }

    /// How far out on a `side` it goes in one period.
    pub fn stride(&self, side: Side) -> i128 {
        side.distance(self.course.step[side.axis])
    }

    /// How far out on a `side` its nearest and its furthest cells are, in the period that holds `generation`.
    pub fn span(&self, side: Side, generation: u64) -> [i128; 2] {
        let origin = side.distance(self.origin_at(generation)[side.axis]);
        side.span(&self.course.bounds).map(|distance| origin + distance)
    }

    /// Whether, from `generation` on, it is sure to stay more than `gap` from the `other`.
    pub fn never_meets(&self, other: &Self, generation: u64, gap: i128) -> bool {
        SIDES.into_iter().any(|side| {
            let (ours, theirs) = (self.stride(side), other.stride(side));
            let is_no_slower = ours * i128::from(other.period()) >= theirs * i128::from(self.period());
            // A span moves once a period, and so is up to a stride from where a steady speed would put it.
            is_no_slower
                && self.span(side, generation)[0] - ours.abs() > other.span(side, generation)[1] + theirs.abs() + gap
        })
    }
}
