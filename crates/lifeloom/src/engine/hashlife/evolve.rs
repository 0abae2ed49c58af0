//! The recursion: the middle of a square, some generations on.
//!
//! A square is four by four grandchildren, which make nine overlapping squares of half its side. Their
//! middles make four such squares, whose middles make the result. At full pace both rounds step; for a
//! shorter jump only the second does. Each round looks its squares up together, so the cache misses overlap.

use super::forest::{Forest, Node, Quarters, TWIG_LEVEL, UNKNOWN};
use super::leaf::Leaf;
use super::store::{EMPTY, Id};
use crate::control::{Control, Stop};
use crate::engine::window::{Batch, SquareKernels};
use crate::law::Law;
use bytemuck::Zeroable;

/// The results worked out between looks at the [`Control`].
const POLL_INTERVAL: u32 = 256;

/// What steps twigs.
pub(super) struct Stepping {
    pub kernels: SquareKernels,
    batches: Vec<Batch>,
    /// In even and in odd generations.
    pub backgrounds: [bool; 2],
    /// A square of level `l` can be stepped 2^(`l` - `lag`) generations before its edge reaches its middle.
    pub lag: u32,
    results: u32,
}

impl Stepping {
    pub fn new(law: &Law, kernels: SquareKernels) -> Self {
        let (first, [across, down, ..]) = (law.first_background(), law.reach());
        let (backgrounds, lag) =
            ([first, law.next_background(first)], 2 + across.max(down).next_power_of_two().ilog2());
        Self { kernels, batches: vec![Batch::EMPTY; 2], backgrounds, lag, results: 0 }
    }
}

/// One jump of 2^`exponent` generations.
pub(super) struct Jump<'a> {
    pub forest: &'a mut Forest,
    pub stepping: &'a mut Stepping,
    pub control: &'a Control,
    pub exponent: u32,
    /// Which background the jump starts on. A full pace is an even number, so every round starts on it too.
    pub phase: usize,
}

impl Jump<'_> {
    /// The result of a square that is larger than a twig.
    pub fn result(&mut self, children: Quarters, level: u32) -> Result<Id, Stop> {
        let id = self.forest.nodes.intern(&Node::new(children, level, self.pace(level)));
        self.forest.pinned.push(id);
        self.resolve([id], level).map(|[result]| result)
    }

    /// Whether a square of `level` steps less than it could.
    #[inline(always)]
    fn is_slowed(&self, level: u32) -> bool {
        self.exponent + self.stepping.lag < level
    }

    /// Tells apart the results that one square can have.
    #[inline(always)]
    fn pace(&self, level: u32) -> u32 {
        (if self.is_slowed(level) { 2 * self.exponent + 2 } else { 0 }) + self.phase as u32
    }

    /// Works out and records the result of a pinned node.
    fn evolve(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        let result = if level == TWIG_LEVEL + 1 { self.evolve_small(id)? } else { self.evolve_large(id, level)? };
        self.forest.nodes.items[id as usize].result = result;
        // Stopping only after new work means that a jump which is always interrupted still ends.
        self.stepping.results = self.stepping.results.wrapping_add(1);
        if self.stepping.results.is_multiple_of(POLL_INTERVAL) && self.control.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        Ok(result)
    }

    #[inline(never)]
    fn evolve_large(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.forest.make_room()?;
        let (pins, below) = (self.forest.pinned.len(), level - 1);
        let middles = if self.is_slowed(level) {
            let middles = self.nine(id).map(|square| self.forest.middle(square));
            let middles = self.look_up(middles, below - 1, 0);
            self.forest.pinned.extend(middles);
            middles
        } else {
            let nine = self.look_up_nine(id, below);
            self.forest.pinned.extend(nine);
            let middles = self.resolve(nine, below)?;
            self.forest.make_room()?;
            middles
        };
        let four = self.look_up(four(middles), below, self.pace(below));
        self.forest.pinned.extend(four);
        let quarters = self.resolve(four, below)?;
        self.forest.make_room()?;
        self.forest.pinned.truncate(pins);
        Ok(self.forest.join(quarters, below))
    }

    /// The same for a square of twigs, which needs so little room that nothing has to be pinned.
    #[inline(never)]
    fn evolve_small(&mut self, id: Id) -> Result<Id, Stop> {
        self.forest.make_room()?;
        let middles = if self.is_slowed(TWIG_LEVEL + 1) {
            let mut middles = [EMPTY; 9];
            self.step_squares(&self.nine(id), 0, &mut middles);
            middles
        } else {
            let nine = self.look_up_nine(id, TWIG_LEVEL);
            self.resolve_twigs(nine)
        };
        let four = self.look_up(four(middles), TWIG_LEVEL, self.pace(TWIG_LEVEL));
        let quarters = self.resolve_twigs(four);
        Ok(self.forest.join(quarters, TWIG_LEVEL))
    }

    #[inline(always)]
    fn nine(&self, id: Id) -> [Quarters; 9] {
        let [nw, ne, sw, se] = self.forest.node(id).children;
        let children = |id| self.forest.node(id).children;
        let (nw, ne, sw, se) = (children(nw), children(ne), children(sw), children(se));
        let across = |west: Quarters, east: Quarters| [west[1], east[0], west[3], east[2]];
        let down = |north: Quarters, south: Quarters| [north[2], north[3], south[0], south[1]];
        [nw, across(nw, ne), ne, down(nw, sw), [nw[3], ne[2], sw[1], se[0]], down(ne, se), sw, across(sw, se), se]
    }

    /// At the usual pace, the four in the corners are the node's own children.
    #[inline(always)]
    fn look_up_nine(&mut self, id: Id, level: u32) -> [Id; 9] {
        let nine = self.nine(id);
        if self.pace(level) != 0 {
            return self.look_up(nine, level, self.pace(level));
        }
        let [nw, ne, sw, se] = self.forest.node(id).children;
        let [north, west, centre, east, south] = self.look_up([nine[1], nine[3], nine[4], nine[5], nine[7]], level, 0);
        [nw, north, ne, west, centre, east, sw, south, se]
    }

    #[inline(always)]
    fn look_up<const N: usize>(&mut self, squares: [Quarters; N], level: u32, pace: u32) -> [Id; N] {
        let store = &mut self.forest.nodes;
        let (mut hashes, mut ids) = ([0; N], [EMPTY; N]);
        for index in 0..N {
            hashes[index] = store.announce(&Node::new(squares[index], level, pace));
        }
        hashes.iter().for_each(|&hash| store.approach(hash));
        for index in 0..N {
            ids[index] = store.number(&Node::new(squares[index], level, pace), hashes[index]);
        }
        ids
    }

    /// The results of pinned nodes.
    #[inline(always)]
    fn resolve<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let (mut results, mut unknown) = self.recall(ids);
        results.iter().for_each(|&result| self.forest.nodes.items.prefetch(result as usize));
        while unknown != 0 {
            let index = unknown.trailing_zeros() as usize;
            unknown &= unknown - 1;
            // It may be the same square as an earlier one.
            results[index] = match self.forest.node(ids[index]).result {
                UNKNOWN => self.evolve(ids[index], level)?,
                known => known,
            };
        }
        Ok(results)
    }

    /// The results so far, and a bit for each that is unknown.
    #[inline(always)]
    fn recall<const N: usize>(&mut self, ids: [Id; N]) -> ([Id; N], u32) {
        let (mut results, mut unknown, nodes) = ([UNKNOWN; N], 0, &mut *self.forest.nodes.items);
        for index in 0..N {
            results[index] = nodes[ids[index] as usize].recall();
            unknown |= u32::from(results[index] == UNKNOWN) << index;
        }
        (results, unknown)
    }

    #[inline(always)]
    fn resolve_twigs<const N: usize>(&mut self, ids: [Id; N]) -> [Id; N] {
        let (mut results, mut unknown) = self.recall(ids);
        if unknown == 0 {
            return results;
        }
        let (mut places, mut squares, mut stepped) = ([0; N], [[EMPTY; 4]; N], [EMPTY; N]);
        let mut count = 0;
        while unknown != 0 {
            let place = unknown.trailing_zeros() as usize;
            (places[count], squares[count]) = (place, self.forest.node(ids[place]).children);
            unknown &= unknown - 1;
            count += 1;
        }
        self.step_squares(&squares[..count], 1 << self.exponent.min(TWIG_LEVEL - self.stepping.lag), &mut stepped);
        for (&place, result) in places[..count].iter().zip(stepped) {
            results[place] = result;
            self.forest.nodes.items[ids[place] as usize].result = result;
        }
        results
    }

    /// The middles of up to nine squares of leaves, after `generations`.
    #[inline(never)]
    fn step_squares(&mut self, squares: &[Quarters], generations: usize, middles: &mut [Id]) {
        let (Stepping { kernels, batches, backgrounds, .. }, leaves) = (&mut *self.stepping, &mut self.forest.leaves);
        crate::cpu::accelerated(
            #[inline(always)]
            || {
                for (index, &[nw, ne, sw, se]) in squares.iter().enumerate() {
                    let leaf = |id: Id| &leaves.items[id as usize];
                    batches[0].set(index, &Leaf::square([leaf(nw), leaf(ne), leaf(sw), leaf(se)]));
                }
                for generation in 0..generations {
                    let from = generation % 2;
                    kernels.step(batches, from, 1 - from, squares.len(), backgrounds[from ^ self.phase]);
                }
                let (mut centres, mut hashes) = ([Leaf::zeroed(); 9], [0; 9]);
                for index in 0..squares.len() {
                    centres[index] = Leaf::centre(&batches[generations % 2].get(index));
                    hashes[index] = leaves.announce(&centres[index]);
                }
                hashes[..squares.len()].iter().for_each(|&hash| leaves.approach(hash));
                for index in 0..squares.len() {
                    middles[index] = leaves.number(&centres[index], hashes[index]);
                }
            },
        );
    }
}

/// The four overlapping squares in a grid of three by three.
#[inline(always)]
fn four([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [Quarters; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
