//! Ships that have escaped from the rest of a pattern, and are no longer stepped.
//!
//! In an old soup they are most of the work. A ship is taken out of the field if it lies beyond every other tile on some
//! side, is moving out that way, and can never meet another that was taken out. Cells can appear only in tiles that
//! exist, so it is put back as soon as a new tile comes near, and before anything could touch it.

use super::field::TileField;
use super::flight::{Course, Flight, SIDES, Side};
use super::grid::{TileGrid, TilePosition};
use super::store::{TileExtent, tile_bytes};
use super::{Tiles, transfer};
use crate::engine::window::is_clear;
use crate::engine::{Setup, Stepper};
use crate::geometry::{Cell, difference};
use crate::law::Background;
use crate::pattern::Pattern;
use hashbrown::HashMap;
use std::sync::Arc;

const MAX_SHIP_CELLS: u64 = 40;
/// Each new one is compared with all the rest, so there are limits on them, on those that are new, and on the tries.
const MAX_SHIPS: usize = 4096;
const MAX_SUSPECTS: usize = 64;
const MAX_TRIES: usize = 4;
const MAX_COURSES: usize = 1024;
/// A search reads every tile, so the next waits until so many have been stepped for each, and some more.
const STEPS_FOR_EACH_TILE: usize = 16;
const LEAST_STEPS: usize = 256;

pub(super) struct Escapes {
    /// Each with the side that it left by.
    ships: Vec<(Flight, Side)>,
    /// The generations that the field has taken.
    generation: u64,
    /// The tiles when the ships were last known to be clear of them.
    checked: TileExtent,
    steps_to_search: usize,
    /// What is known of small shapes, which have their first cell at the origin.
    courses: HashMap<Vec<Cell>, Option<Arc<Course>>>,
    /// For running a shape alone. There is none if ships are always stepped.
    setup: Option<Box<Setup>>,
    scratch: Option<Box<Tiles>>,
}

/// How far out on a `side` cells in these tiles could be felt, within a pass.
fn reach(grid: &TileGrid, extent: &TileExtent, side: Side) -> i128 {
    extent.outermost(side.axis, side.sign).map_or(i128::MIN, |tile| {
        let span = grid.axes[side.axis].span(tile);
        side.distance(span.start).max(side.distance(span.end - 1)) + 2 * grid.margin as i128
    })
}

impl Escapes {
    /// A ship must be the same wherever and whenever it is, and have only two states.
    pub fn new(setup: &Setup, grid: &TileGrid) -> Self {
        let law = &setup.law;
        let suits =
            grid.is_plane() && law.is_binary() && law.tiling.kinds() == 1 && !Background::under(law).alternates();
        Self {
            ships: Vec::new(),
            generation: 0,
            checked: TileExtent::NONE,
            steps_to_search: LEAST_STEPS,
            courses: HashMap::new(),
            setup: suits.then(|| Box::new(Setup { threads: 1, memory: u64::MAX, ..setup.clone() })),
            scratch: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ships.is_empty()
    }

    pub fn clear(&mut self) {
        self.ships.clear();
        self.steps_to_search = LEAST_STEPS;
    }

    /// The ships' cells in the field's stored generation, or the one after it.
    pub fn cells(&self, is_one_ahead: bool) -> impl Iterator<Item = Cell> {
        self.ships.iter().flat_map(move |(ship, _)| ship.cells(self.generation + u64::from(is_one_ahead)))
    }

    pub fn population(&self, is_one_ahead: bool) -> u64 {
        self.ships.iter().map(|(ship, _)| ship.cells(self.generation + u64::from(is_one_ahead)).len() as u64).sum()
    }

    /// Keeps up with a pass, in which so many tiles were `stepped`.
    #[inline(always)]
    pub fn follow(&mut self, field: &mut TileField, stepped: usize, memory: u64) {
        self.generation += 2;
        self.steps_to_search = self.steps_to_search.saturating_sub(stepped);
        if !self.ships.is_empty() && field.map.store.extent != self.checked {
            self.put_back_those_in_reach(field);
        }
        if self.steps_to_search == 0 {
            self.search(field, memory);
        }
    }

    pub fn put_back_all(&mut self, field: &mut TileField) {
        if !self.ships.is_empty() {
            put_back(field, self.cells(false).collect());
            self.ships.clear();
        }
    }

    /// Each that is put back brings tiles, which may be near others.
    #[inline(never)]
    fn put_back_those_in_reach(&mut self, field: &mut TileField) {
        while field.map.store.extent != self.checked {
            self.checked = field.map.store.extent;
            let is_in_reach = |(ship, side): &mut (Flight, Side)| {
                ship.span(*side, self.generation)[0] <= reach(field.grid(), &self.checked, *side)
            };
            let ships = Vec::from_iter(self.ships.extract_if(.., is_in_reach));
            if !ships.is_empty() {
                put_back(field, ships.iter().flat_map(|(ship, _)| ship.cells(self.generation)).collect());
            }
        }
    }

    /// Takes out the ships that have escaped, and drops the tiles that only they needed.
    #[inline(never)]
    fn search(&mut self, field: &mut TileField, memory: u64) {
        self.steps_to_search = LEAST_STEPS + STEPS_FOR_EACH_TILE * (field.map.count() + self.ships.len());
        if self.setup.is_none() {
            return;
        }
        let store = &field.map.store;
        let is_empty = Vec::from_iter(store.present.iter().map(|plane| is_clear(&plane.0)));
        let is_small_and_alone = |&number: &u32| {
            let is_alone = store.links[number as usize].iter().all(|&link| is_empty[link as usize]);
            !is_empty[number as usize] && is_alone && super::count(store.cells(number)) <= MAX_SHIP_CELLS
        };
        let mut suspects = Vec::from_iter(field.awake.iter().copied().filter(is_small_and_alone));
        if suspects.is_empty() {
            return;
        }
        suspects.sort_unstable();
        // The tiles that the other cells need.
        let mut rest = TileExtent::NONE;
        for (tile, number) in store.tiles.iter().zip(0..).filter(|&(_, number)| !is_empty[number as usize]) {
            if suspects.binary_search(&number).is_err() {
                rest.add_with_neighbours(tile.position);
            }
        }

        suspects.retain(|&number| {
            // One that is among them stays, and its own neighbours are needed too.
            let position = store.tiles[number as usize].position;
            let is_among_them = rest.contains(position);
            if is_among_them {
                rest.add_with_neighbours(position);
            }
            !is_among_them
        });
        if suspects.len() > MAX_SUSPECTS {
            return;
        }

        // They must fit if they are all put back, with nine tiles each.
        let most = (memory / 2 / (9 * tile_bytes(1))).min(MAX_SHIPS as u64) as usize;
        let earlier = self.ships.len();
        for _ in 0..MAX_TRIES {
            let narrower = rest;
            suspects.retain(|&number| {
                let ship = (self.ships.len() < most).then(|| self.escaping(field, number, &rest)).flatten();
                let escapes = ship.map(|ship| self.ships.push(ship)).is_some();
                if !escapes {
                    rest.add_with_neighbours(field.tile(number).position);
                }
                escapes
            });
            if suspects.is_empty() {
                return;
            } else if rest == narrower {
                field.drop_outside(rest);
                // That may take in tiles that do not exist yet, so the earlier ships are checked against it.
                self.checked = TileExtent::NONE;
                return self.put_back_those_in_reach(field);
            }
            // One that has to stay has made the rest wider, so the others are judged again.
            self.ships.truncate(earlier);
        }
    }

    /// The ship that is all of the tile `number`, if that is escaping from the `rest`.
    fn escaping(&mut self, field: &TileField, number: u32, rest: &TileExtent) -> Option<(Flight, Side)> {
        let (grid, position) = (field.grid(), field.tile(number).position);
        if rest.contains(position) {
            return None;
        }
        let (origin, shape) = shape_in(field, number, position);
        let ship = Flight::new(self.course(shape)?, origin, self.generation);
        let is_leaving =
            |&side: &Side| ship.stride(side) > 0 && ship.span(side, self.generation)[0] > reach(grid, rest, side);
        let side = SIDES.into_iter().find(is_leaving)?;
        let is_clear_of = |(other, _): &(Flight, Side)| ship.never_meets(other, self.generation, grid.margin as i128);
        self.ships.iter().all(is_clear_of).then_some((ship, side))
    }

    fn course(&mut self, shape: Vec<Cell>) -> Option<Arc<Course>> {
        if let Some(known) = self.courses.get(&shape) {
            return known.clone();
        }
        let setup = self.setup.as_ref()?;
        if self.scratch.is_none() {
            let mut scratch = Tiles::new(setup, &Pattern::default()).ok()?;
            scratch.escapes.setup = None;
            self.scratch = Some(scratch.into());
        }
        let scratch = self.scratch.as_deref_mut()?;
        scratch.clear();
        let course = Course::of(&shape, scratch, Background::under(&setup.law).at(0)).map(Arc::new);
        if self.courses.len() >= MAX_COURSES {
            self.courses.clear();
        }
        self.courses.insert(shape, course.clone());
        course
    }
}

/// A tile's first cell, and all of them as seen from there.
fn shape_in(field: &TileField, number: u32, position: TilePosition) -> (Cell, Vec<Cell>) {
    let mut cells = Vec::new();
    let tile = (position, &field.map.store.cells(number)[0]);
    transfer::read(field.grid(), [tile].into_iter(), |start, words| transfer::list_cells(start, words, &mut cells));
    let origin = cells[0];
    cells.iter_mut().for_each(|cell| *cell = difference(*cell, origin));
    (origin, cells)
}

fn put_back(field: &mut TileField, cells: Pattern) {
    transfer::paint(field, &cells, true, u64::MAX).expect("there is no limit to pass");
}
