//! A tile, and how the map of blocks keeps tiles.

use super::grid::{TileGrid, TilePosition, TileShape};
use crate::engine::blocks::{BlockStore, NOWHERE};
use crate::engine::window::Square;
use lifeloom_kernel::LINKS;
use std::ops::Range;

/// The steps to the eight neighbours, in reading order.
const STEPS: [[i64; 2]; LINKS] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];
pub(super) const NORTH_WEST: usize = 0;
pub(super) const NORTH: usize = 1;
pub(super) const NORTH_EAST: usize = 2;
pub(super) const WEST: usize = 3;
pub(super) const EAST: usize = 4;
pub(super) const SOUTH_WEST: usize = 5;
pub(super) const SOUTH: usize = 6;
pub(super) const SOUTH_EAST: usize = 7;
/// A bit for each direction.
pub(super) const ALL_DIRECTIONS: u8 = u8::MAX;

/// A tile's two generations, its links, its entries in the lists, and their spare capacity.
#[inline]
pub(super) fn tile_bytes(planes: usize) -> u64 {
    const WITH_ONE_PLANE: usize = 400;
    const EACH_FURTHER_PLANE: usize = 5 * size_of::<Square>() / 2;
    (WITH_ONE_PLANE + (planes - 1) * EACH_FURTHER_PLANE) as u64
}

/// One plane of a tile, on cache lines of its own. The margin is always clear.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct TilePlane(pub Square);

#[derive(Clone, Default)]
pub(super) struct Tile {
    pub position: TilePosition,
    /// Its number in [`TileStore::shapes`].
    pub shape: u32,
    /// A bit for each direction in which a tile could exist, and does not.
    pub missing: u8,
}

/// A box of tiles' positions, with both corners included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TileExtent([TilePosition; 2]);

impl TileExtent {
    pub const NONE: Self = Self([[i64::MAX; 2], [i64::MIN; 2]]);

    #[inline]
    fn add(&mut self, [x, y]: TilePosition) {
        let [[left, top], [right, bottom]] = self.0;
        self.0 = [[left.min(x), top.min(y)], [right.max(x), bottom.max(y)]];
    }

    pub fn add_with_neighbours(&mut self, [x, y]: TilePosition) {
        self.add([x - 1, y - 1]);
        self.add([x + 1, y + 1]);
    }

    pub fn contains(&self, position: TilePosition) -> bool {
        (0..2).all(|axis| (self.0[0][axis]..=self.0[1][axis]).contains(&position[axis]))
    }

    /// Its last position along an `axis`, in the direction of this `sign`.
    pub fn outermost(&self, axis: usize, sign: i64) -> Option<i64> {
        (*self != Self::NONE).then(|| self.0[usize::from(sign > 0)][axis])
    }
}

pub(super) struct TileStore {
    pub grid: TileGrid,
    /// No tile lies outside this.
    pub extent: TileExtent,
    pub planes: usize,
    pub tiles: Vec<Tile>,
    pub links: Vec<[u32; LINKS]>,
    /// By tile, then plane.
    pub present: Vec<TilePlane>,
    /// Where a pass writes, before the two change places. A tile that sleeps is the same in both.
    pub next: Vec<TilePlane>,
    /// Each distinct shape. The plane has only one.
    pub shapes: Vec<TileShape>,
}

impl TileStore {
    pub fn new(grid: TileGrid, planes: usize) -> Self {
        let shapes = vec![grid.shape([0, 0])];
        let mut store = Self {
            grid,
            extent: TileExtent::NONE,
            planes,
            tiles: Vec::new(),
            links: Vec::new(),
            present: Vec::new(),
            next: Vec::new(),
            shapes,
        };
        store.resize(1);
        store
    }

    /// Where a tile's planes are in a generation.
    #[inline(always)]
    pub fn places(&self, tile: u32) -> Range<usize> {
        tile as usize * self.planes..(tile as usize + 1) * self.planes
    }

    #[inline(always)]
    pub fn cells(&self, tile: u32) -> &[Square] {
        bytemuck::cast_slice(&self.present[self.places(tile)])
    }

    /// The tile must then be woken.
    #[inline(always)]
    pub fn cells_mut(&mut self, tile: u32) -> &mut [Square] {
        let places = self.places(tile);
        bytemuck::cast_slice_mut(&mut self.present[places])
    }

    fn shape_number(&mut self, position: TilePosition) -> u32 {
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

impl BlockStore for TileStore {
    type Position = TilePosition;
    const BYTES_INCLUDE_INDEX: bool = false;

    #[inline]
    fn block_bytes(&self) -> u64 {
        tile_bytes(self.planes)
    }

    fn blocks_between_sweeps(&self) -> usize {
        64
    }

    #[inline]
    fn directions(&self) -> usize {
        STEPS.len()
    }

    #[inline]
    fn neighbour(&self, position: TilePosition, direction: usize) -> Option<TilePosition> {
        self.grid.neighbour(position, STEPS[direction])
    }

    #[inline]
    fn position(&self, tile: u32) -> TilePosition {
        self.tiles[tile as usize].position
    }

    #[inline]
    fn place(&mut self, tile: u32, position: TilePosition) {
        let shape = self.shape_number(position);
        self.extent.add(position);
        self.tiles[tile as usize] = Tile { position, shape, missing: 0 };
        self.links[tile as usize] = [NOWHERE; LINKS];
    }

    #[inline]
    fn link(&self, from: u32, direction: usize) -> u32 {
        self.links[from as usize][direction]
    }

    #[inline]
    fn set_link(&mut self, from: u32, direction: usize, to: u32) {
        self.links[from as usize][direction] = to;
        let tile = &mut self.tiles[from as usize];
        let others_missing = tile.missing & !(1 << direction);
        tile.missing = others_missing | u8::from(to == NOWHERE) << direction;
    }

    #[inline]
    fn resize(&mut self, count: usize) {
        self.tiles.resize_with(count, Tile::default);
        self.links.resize(count, [NOWHERE; LINKS]);
        self.present.resize(count * self.planes, TilePlane::default());
        self.next.resize(count * self.planes, TilePlane::default());
    }

    fn erase_cells(&mut self) {
        self.present.fill(TilePlane::default());
        self.next.fill(TilePlane::default());
    }
}
