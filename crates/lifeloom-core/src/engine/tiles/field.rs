//! The tiles that exist, and which of them are awake.
//!
//! A tile exists wherever a live cell lies in its square, margin included, so none is ever missed.

use super::grid::{TileGrid, TilePosition, TileShape};
use super::store::{ALL_DIRECTIONS, Tile, TileExtent, TilePlane, TileStore};

use crate::cpu::accelerated;
use crate::engine::blocks::{BlockMap, NOWHERE};
use crate::engine::window::is_clear;
use crate::pattern::set_bits;

pub(super) struct TileField {
    pub map: BlockMap<TileStore>,
    /// The tiles for the next pass, each once, and mostly in the order that they lie in memory.
    pub awake: Vec<u32>,
}

impl TileField {
    pub fn new(grid: TileGrid, planes: usize) -> Self {
        let map = BlockMap::new(TileStore::new(grid, planes));
        Self { map, awake: Vec::new() }
    }

    #[inline(always)]
    pub fn grid(&self) -> &TileGrid {
        &self.map.store.grid
    }

    /// Every tile by number. Those that do not exist are empty.
    #[inline(always)]
    pub fn tiles(&self) -> &[Tile] {
        &self.map.store.tiles
    }

    #[inline(always)]
    pub fn tile(&self, number: u32) -> &Tile {
        &self.tiles()[number as usize]
    }

    #[inline(always)]
    pub fn shape_of(&self, tile: &Tile) -> &TileShape {
        &self.map.store.shapes[tile.shape as usize]
    }

    /// The tiles in a box of positions, with both corners included.
    pub fn numbers_between(&self, [left, top]: TilePosition, [right, bottom]: TilePosition) -> Vec<u32> {
        let area = (right.abs_diff(left) + 1).saturating_mul(bottom.abs_diff(top) + 1);
        if area < self.map.count() as u64 {
            let positions = (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y]));
            return positions.map(|position| self.map.get(position)).filter(|&number| number != NOWHERE).collect();
        }
        let is_inside = |[x, y]: TilePosition| (left..=right).contains(&x) && (top..=bottom).contains(&y);
        self.map.numbers().filter(|&number| is_inside(self.tile(number).position)).collect()
    }

    pub fn clear(&mut self) {
        const TILES_WORTH_KEEPING: usize = 32;
        self.awake.clear();
        self.map.clear(TILES_WORTH_KEEPING);
        if self.map.count() == 0 {
            self.map.store.extent = TileExtent::NONE;
        }
    }

    pub fn is_asleep(&self) -> bool {
        self.awake.is_empty()
    }

    /// Adds and wakes the neighbours that a tile lacks, in the directions whose bits are set.
    pub fn spread(&mut self, number: u32, directions: u8) {
        // On a small torus, adding one neighbour may add it in other directions too.
        while let Some(direction) = set_bits((self.tile(number).missing & directions).into()).next() {
            self.awake.push(self.map.get_or_add_neighbour(number, direction as usize));
        }
    }

    /// Wakes the tiles `numbers`, whose cells have been edited, and all their neighbours.
    pub fn wake(&mut self, numbers: &[u32]) {
        for &number in numbers {
            self.spread(number, ALL_DIRECTIONS);
            self.awake.push(number);
            self.awake.extend(self.map.store.links[number as usize].into_iter().filter(|&link| link != NOWHERE));
        }
        self.awake.sort_unstable();
        self.awake.dedup();
    }

    /// Drops the tiles outside `extent`, with their cells. No tile inside may depend on those.
    pub fn drop_outside(&mut self, extent: TileExtent) {
        let outside = Vec::from_iter(self.map.numbers().filter(|&number| !extent.contains(self.tile(number).position)));
        self.awake.retain(|&number| extent.contains(self.map.store.tiles[number as usize].position));
        for number in outside {
            let places = self.map.store.places(number);
            self.map.store.present[places.clone()].fill(TilePlane::default());
            self.map.store.next[places].fill(TilePlane::default());
            self.map.remove(number);
        }
        self.map.store.extent = extent;
    }

    /// Sweeps away empty tiles now and then. Returns whether the rest fit in `memory`.
    #[inline]
    pub fn make_room(&mut self, memory: u64) -> bool {
        self.map.make_room(memory, |map| unneeded(map, &self.awake))
    }
}

/// The tiles that are idle, and whose neighbours all are: empty, and not `awake` and so about to get cells.
fn unneeded(map: &BlockMap<TileStore>, awake: &[u32]) -> Vec<u32> {
    let store = &map.store;
    let mut idle: Vec<bool> = accelerated(
        #[inline(always)]
        || {
            store
                .present
                .chunks_exact(store.planes)
                .map(|planes| planes.iter().all(|plane| is_clear(&plane.0)))
                .collect()
        },
    );
    awake.iter().for_each(|&number| idle[number as usize] = false);
    let is_idle = |number: u32| idle[number as usize];
    let has_idle_neighbours =
        |number: u32| store.links[number as usize].into_iter().fold(true, |all, link| all & is_idle(link));
    map.numbers().filter(|&number| is_idle(number) && has_idle_neighbours(number)).collect()
}
