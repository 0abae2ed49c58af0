//! One generation of the awake bricks, on as many threads as they are worth.

use super::field::BrickField;
use super::shape::{Directions, Sheet, each_direction};
use super::store::{BrickStore, Occupancy};
use super::window::BrickWindow;
use crate::chance::Draws;
use crate::cpu::accelerated;
use crate::engine::blocks::NOWHERE;
use crate::engine::team::{Portions, SharedSlice, Team};
use std::sync::atomic::Ordering::Relaxed;

const PORTIONS: Portions = Portions { at_a_time: 16, least_for_a_thread: 32 };

/// What one thread steps bricks with.
#[derive(Clone)]
pub(super) struct BrickWorker {
    pub window: BrickWindow,
    /// The bricks that it was the first to wake.
    woken: Vec<u32>,
    /// The bricks whose changes reach missing neighbours, and in which directions.
    spreading: Vec<(u32, Directions)>,
}

/// What every thread knows of the generation in hand.
struct Generation<'a> {
    store: &'a BrickStore,
    occupancy: SharedSlice<'a, Occupancy>,
    sheets: SharedSlice<'a, Sheet>,
    background: bool,
    draws: Draws,
}

/// Steps the `awake` bricks, each of which is listed once, and wakes those that can see a difference.
pub(super) fn step(
    field: &mut BrickField,
    team: &mut Team<BrickWorker>,
    awake: &[u32],
    background: bool,
    draws: Draws,
) {
    let mut next = std::mem::take(&mut field.map.store.past);
    let (occupancy, sheets) = (SharedSlice::new(&mut next.occupancy), SharedSlice::new(&mut next.sheets));
    let generation = Generation { store: &field.map.store, occupancy, sheets, background, draws };
    // Two states without chance get a copy of their own, in which the loops over planes fold away.
    let is_plain = field.shape().planes == 1 && !team.first().window.has_chance();
    let step = if is_plain { BrickWorker::step::<false> } else { BrickWorker::step::<true> };
    team.share(awake, PORTIONS, |_, worker, bricks| step(worker, &generation, bricks));
    field.map.store.past = std::mem::replace(&mut field.map.store.present, next);
    for worker in team.workers() {
        field.woken.append(&mut worker.woken);
        worker.spreading.drain(..).for_each(|(brick, directions)| field.wake(brick, directions));
    }
}

impl BrickWorker {
    pub fn new(window: BrickWindow) -> Self {
        Self { window, woken: Vec::new(), spreading: Vec::new() }
    }

    fn step<const IS_GENERAL: bool>(&mut self, generation: &Generation, bricks: &[u32]) {
        let &Generation { store, ref occupancy, ref sheets, background, draws } = generation;
        accelerated(
            #[inline(always)]
            || {
                for &brick in bricks {
                    let own_sheets = store.first_sheet(brick)..store.first_sheet(brick + 1);
                    // SAFETY: a brick is listed once, so no other thread has it.
                    let (occupancy, sheets) =
                        unsafe { (occupancy.part(brick as usize..brick as usize + 1), sheets.part(own_sheets)) };
                    let readers =
                        self.window.step::<IS_GENERAL>(store, brick, &mut occupancy[0], sheets, background, draws);
                    self.wake(store, brick, readers);
                }
            },
        );
    }

    #[inline(always)]
    fn wake(&mut self, store: &BrickStore, brick: u32, directions: Directions) {
        let links = store.links(brick);
        let mut missing = 0;
        for direction in each_direction(directions) {
            let is_woken = &store.is_woken[links[direction] as usize];
            if links[direction] == NOWHERE {
                missing |= 1 << direction;
            } else if !is_woken.load(Relaxed) && !is_woken.swap(true, Relaxed) {
                self.woken.push(links[direction]);
            }
        }
        if missing != 0 {
            self.spreading.push((brick, missing));
        }
    }
}
