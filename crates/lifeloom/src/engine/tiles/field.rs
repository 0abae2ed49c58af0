//! The tiles that exist, their links, and which of them are awake.
//!
//! A tile exists wherever a live cell lies in its square, margin included, so none is ever missed.

use super::alarms::Alarms;
use super::grid::{Grid, Position, Shape};
use crate::cpu::accelerated;
use crate::engine::window::{Square, is_clear};
use crate::pattern::set_bits;
use hashbrown::HashMap;

/// The eight neighbours, ordered so that direction `7 - k` is opposite to `k`.
pub(super) const DIRECTIONS: [[i64; 2]; 8] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
/// Tile 0 is always empty, and stands for every tile that does not exist.
pub(super) const NOWHERE: u32 = 0;
/// A tile, its result in a pass, its entries in the index and the lists, and their spare capacity.
pub(super) const TILE_BYTES: u64 = 400;

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Tile {
    /// The margin is always clear.
    pub cells: Square,
    pub links: [u32; 8],
    pub position: Position,
    pub shape: u32,
    /// A bit for each direction in which a tile could exist, and does not.
    pub missing: u8,
}

impl Tile {
    /// The links in the directions whose bits are set, and `NOWHERE` in the others.
    #[inline(always)]
    pub fn links_towards(&self, directions: u8) -> [u32; 8] {
        std::array::from_fn(|direction| if directions >> direction & 1 == 1 { self.links[direction] } else { NOWHERE })
    }
}

pub(super) struct Field {
    pub grid: Grid,
    pub tiles: Vec<Tile>,
    pub shapes: Vec<Shape>,
    index: HashMap<u128, u32>,
    vacant: Vec<u32>,
    pub alarms: Alarms,
    /// The tiles for the next pass, in order.
    pub awake: Vec<u32>,
    sweep_at: usize,
}

/// One number hashes much faster than an array.
fn key([x, y]: Position) -> u128 {
    u128::from(y as u64) << 64 | u128::from(x as u64)
}

impl Field {
    pub fn new(grid: Grid) -> Self {
        Self {
            shapes: vec![grid.shape([0, 0])],
            grid,
            tiles: vec![Tile::default()],
            index: HashMap::new(),
            vacant: Vec::new(),
            alarms: Alarms::default(),
            awake: Vec::new(),
            sweep_at: 0,
        }
    }

    #[inline(always)]
    pub fn tile(&self, number: u32) -> &Tile {
        &self.tiles[number as usize]
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> + '_ {
        self.index.values().copied()
    }

    /// The tiles in a box of positions, with both corners included.
    pub fn numbers_between(&self, [left, top]: Position, [right, bottom]: Position) -> Vec<u32> {
        let area = (right.abs_diff(left) + 1).saturating_mul(bottom.abs_diff(top) + 1);
        if area < self.index.len() as u64 {
            let positions = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
            return positions.filter_map(|position| self.index.get(&key(position)).copied()).collect();
        }
        let is_inside = |[x, y]: Position| (left..=right).contains(&x) && (top..=bottom).contains(&y);
        self.numbers().filter(|&number| is_inside(self.tile(number).position)).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.index.len() as u64 * TILE_BYTES
    }

    pub fn clear(&mut self) {
        /// A few empty tiles are worth keeping, since the next pattern will probably need them.
        const WORTH_KEEPING: usize = 24;
        self.awake.clear();
        if self.tiles.len() <= WORTH_KEEPING {
            self.tiles.iter_mut().for_each(|tile| tile.cells = Square::default());
        } else {
            self.tiles.truncate(1);
            self.vacant.clear();
            self.index.clear();
            self.index.shrink_to(4 * WORTH_KEEPING);
            self.sweep_at = 0;
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Makes the tiles that were woken since the last call the ones that are awake.
    pub fn list_awake(&mut self) {
        accelerated(
            #[inline(always)]
            || self.alarms.drain_into(self.tiles.len(), &mut self.awake),
        );
    }

    /// Wakes a tile, and its neighbours in the directions whose bits are set, adding those that are missing.
    pub fn wake(&mut self, number: u32, directions: u8) {
        let Tile { position, missing, .. } = *self.tile(number);
        for direction in set_bits((missing & directions).into()) {
            if let Some(there) = self.grid.neighbour(position, DIRECTIONS[direction as usize]) {
                self.tile_at(there);
            }
        }
        let links = self.tile(number).links_towards(directions);
        self.alarms.selves.push(number);
        self.alarms.neighbours.push(links);
    }

    /// The tile at `position`, which is added if need be.
    pub fn tile_at(&mut self, position: Position) -> u32 {
        if let Some(&number) = self.index.get(&key(position)) {
            return number;
        }
        let number = self.vacant.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.tiles.len() as u32 - 1
        });
        self.index.insert(key(position), number);
        self.tiles[number as usize] = Tile { position, shape: self.shape_number(position), ..Tile::default() };
        for (direction, step) in DIRECTIONS.into_iter().enumerate() {
            match self.grid.neighbour(position, step).map(|there| self.index.get(&key(there)).copied()) {
                Some(Some(other)) => {
                    self.link(number, direction, other);
                    self.link(other, 7 - direction, number);
                }
                Some(None) => self.link(number, direction, NOWHERE),
                None => {}
            }
        }
        number
    }

    /// Sweeps away empty tiles now and then. Returns whether the rest fit in `memory`.
    #[inline]
    pub fn make_room(&mut self, memory: u64) -> bool {
        // Numbers must fit in 32 bits even if a pass gives every tile eight new neighbours.
        let limit = memory.min(u64::from(u32::MAX / 9) * TILE_BYTES);
        if self.index.len() < self.sweep_at && self.bytes() <= limit {
            return true;
        }
        let was_over = self.bytes() > limit;
        self.sweep();
        // Some slack is needed, or every pass would sweep.
        self.bytes() <= limit - if was_over { limit / 16 } else { 0 }
    }

    fn sweep(&mut self) {
        let is_empty = |number: u32| is_clear(&self.tile(number).cells);
        let unneeded = |&number: &u32| {
            is_empty(number)
                && self.tile(number).links.into_iter().all(is_empty)
                && self.awake.binary_search(&number).is_err()
        };
        for number in self.numbers().filter(unneeded).collect::<Vec<_>>() {
            let Tile { links, position, .. } = *self.tile(number);
            for (direction, other) in links.into_iter().enumerate().filter(|&(_, other)| other != NOWHERE) {
                self.link(other, 7 - direction, NOWHERE);
            }
            self.index.remove(&key(position));
            self.vacant.push(number);
        }
        self.sweep_at = self.index.len() * 2 + 64;
    }

    fn link(&mut self, from: u32, direction: usize, to: u32) {
        let tile = &mut self.tiles[from as usize];
        tile.links[direction] = to;
        tile.missing = tile.missing & !(1 << direction) | u8::from(to == NOWHERE) << direction;
    }

    fn shape_number(&mut self, position: Position) -> u32 {
        if self.grid.is_plane() {
            return 0;
        }
        let shape = self.grid.shape(position);
        let known = self.shapes.iter().position(|known| *known == shape);
        known.unwrap_or_else(|| {
            self.shapes.push(shape);
            self.shapes.len() - 1
        }) as u32
    }
}
