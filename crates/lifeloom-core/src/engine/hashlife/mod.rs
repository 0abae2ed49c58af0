//! Gosper's HashLife: a quadtree in which equal squares are one node, and each remembers its own future.
//!
//! The middle half of a square depends, for a while, on nothing outside the square. That *result* is
//! worked out once from the results of smaller squares ([`evolve`]), and stored in the node. The recursion
//! ends at a square of four [leaves](leaf), which is stepped cell by cell, so the rule matters nowhere else.
//!
//! The time goes on cache misses, so a node is 24 bytes and names others by 32-bit numbers ([`interner`]).
//! A result is recorded only when it is whole, so a jump can be dropped at any point and soon taken up again.

mod bit_leaf;
mod bucket;
mod byte_leaf;
mod cache;
mod evolve;
mod interner;
mod jump;
mod leaf;
mod marks;
mod node;
mod root;
#[cfg(test)]
mod tests;

use super::window::MAX_REACH;
use super::{Engine, Estimate, Setup, Stepped, Stepper};
use crate::compile::compile;
use crate::control::{Control, ControlExt, Stop};
use crate::error::{Error, Result};
use crate::law::{Background, Law};
use crate::pattern::{MAX_PLANES, Pattern};
use bit_leaf::BitLeaf;
use byte_leaf::ByteLeaf;
use bytesize::ByteSize;
use cache::{NodeCache, least_bytes};
use evolve::Workspace;
use interner::EMPTY;
use jump::Jump;
use leaf::Leaf;
use lifeloom_kernel::Backend;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use root::Root;
use std::cell::OnceCell;

/// No pattern needs more levels than this, short of a generation count with 300,000 digits.
const MAX_EXPONENT: u64 = 1 << 20;

struct HashLife<L: Leaf> {
    cache: NodeCache<L>,
    /// One for each thread that has taken part.
    workspaces: Vec<Workspace<L>>,
    background: Background,
    /// As [`Jump::lag`].
    lag: u32,
    root: Root,
    planes: usize,
    /// It grows with the generations taken, so progress shows early whatever the pattern.
    longest_jump: BigUint,
    /// The root as a pattern, once it has been asked for.
    pattern: OnceCell<Pattern>,
}

/// The least memory that the engine needs. Its speed depends wholly on the pattern, and is given as the worst.
pub(super) fn estimate(setup: &Setup) -> Result<Estimate> {
    if setup.law.has_chance() {
        return Err(Error::bad_input(
            "the hashlife engine cannot run a rule with `chance` or `update`, since the same cells need not do the same again; use tiles",
        ));
    }
    if !setup.space.is_plane() {
        return Err(Error::bad_input(format!(
            "the hashlife engine runs only on a line or a plane of squares, hexagons or triangles, not on {}",
            setup.space
        )));
    }
    if let Some(reach) = setup.law.reach().into_iter().max().filter(|&reach| reach > MAX_REACH) {
        return Err(Error::bad_input(format!(
            "the hashlife engine runs rules of range up to {MAX_REACH}, and this rule's is {reach}"
        )));
    }
    let bytes =
        if setup.law.planes() == 1 { least_bytes::<BitLeaf<1>>() } else { least_bytes::<BitLeaf<MAX_PLANES>>() } as u64;
    setup.afford(Engine::HashLife, bytes)?;
    Ok(Estimate { bytes, nanoseconds: f64::INFINITY })
}

pub(super) fn start(setup: &Setup, pattern: &Pattern) -> Result<Box<dyn Stepper>> {
    estimate(setup)?;
    Ok(match setup.law.planes() {
        _ if is_large_table(&setup.law, setup.backend)? => Box::new(HashLife::<ByteLeaf>::new(setup, pattern)?),
        1 => Box::new(HashLife::<BitLeaf<1>>::new(setup, pattern)?),
        2 => Box::new(HashLife::<BitLeaf<2>>::new(setup, pattern)?),
        3 | 4 => Box::new(HashLife::<BitLeaf<4>>::new(setup, pattern)?),
        _ => Box::new(HashLife::<BitLeaf<MAX_PLANES>>::new(setup, pattern)?),
    })
}

/// Whether looking the cells up, in small leaves, beats the compiled kernel.
fn is_large_table(law: &Law, backend: Backend) -> Result<bool> {
    const MOST_GATES: usize = 400;
    if law.table().is_none() || law.range() > 1 {
        return Ok(false);
    }
    let cell = &compile(law, false, backend)?.cell;
    Ok(cell.lookup.is_some() || cell.circuit.gate_count() > MOST_GATES)
}

impl<L: Leaf> HashLife<L> {
    pub fn new(setup: &Setup, pattern: &Pattern) -> Result<Self> {
        let too_large = || {
            let limit = ByteSize(setup.memory);
            Error::bad_input(format!("the pattern is too large for memory: the hashlife engine's limit is {limit}"))
        };
        let mut cache = NodeCache::new(setup.memory, setup.threads).map_err(|_| too_large())?;
        let root = Root::load(pattern, &mut cache).ok_or_else(too_large)?;
        let [across, down, ..] = setup.law.reach();
        Ok(Self {
            cache,
            workspaces: vec![Workspace::new(L::stepper(setup)?)],
            background: Background::under(&setup.law),
            // The middle is a quarter of the side from the edge.
            lag: 2 + across.max(down).next_power_of_two().ilog2(),
            root,
            planes: setup.law.planes(),
            longest_jump: BigUint::ZERO,
            pattern: OnceCell::new(),
        })
    }

    /// Short jumps come first, while the root is small. A jump makes nodes at every level between its own and the
    /// root's, so in the other order N jumps would make N² of them.
    fn next_exponent(&self, left: &BigUint) -> u32 {
        let longest = self.longest_jump.bits().saturating_sub(1).min(MAX_EXPONENT);
        left.trailing_zeros().unwrap_or(0).min(longest) as u32
    }

    /// Takes 2^`exponent` generations, or none.
    fn jump(&mut self, exponent: u32, parity: usize, control: &Control) -> std::result::Result<(), Stop> {
        let Self { cache, workspaces, root, .. } = self;
        cache.pinned.clear();
        cache.pinned.push(root.id);
        // The pattern can grow by half the side of `tight`, which the middle of `loose` just holds.
        let tight = root.fitted(exponent + self.lag - 1, cache)?;
        let loose = tight.fitted(tight.level + 2, cache)?;
        let children = cache.node(loose.id).children;
        let jump = Jump::new(exponent, self.lag, self.background, parity, control);
        let id = jump.result(cache, workspaces, children, loose.level)?;
        self.cache.collections = 0;
        self.root = Root { id, level: loose.level - 1 };
        self.pattern = OnceCell::new();
        Ok(())
    }
}

impl<L: Leaf> Stepper for HashLife<L> {
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        let (done, stop) = self.leap(&generations.into(), background, control);
        Stepped { generations: done.to_u64().unwrap_or(generations), stop }
    }

    fn leap(&mut self, generations: &BigUint, background: bool, control: &Control) -> (BigUint, Option<Stop>) {
        let mut parity = usize::from(background != self.background.at(0));
        let mut left = generations.clone();
        let mut stop = None;
        while !left.is_zero() && stop.is_none() {
            if control.is_cancelled() {
                stop = Some(Stop::Cancelled);
            } else if self.root.id == EMPTY {
                control.report(std::mem::take(&mut left).to_u64().unwrap_or(u64::MAX));
            } else {
                let exponent = self.next_exponent(&left);
                match self.jump(exponent, parity, control) {
                    Ok(()) => {
                        let length = BigUint::from(1u8) << exponent;
                        control.report(length.to_u64().unwrap_or(u64::MAX));
                        left -= &length;
                        self.longest_jump += length;
                        parity ^= usize::from(exponent == 0 && self.background.alternates());
                    }
                    // A shorter jump holds fewer moments at once.
                    Err(Stop::Memory) => {
                        self.longest_jump = BigUint::from(1u8) << (exponent / 2);
                        if exponent == 0 || self.cache.is_thrashing() {
                            stop = Some(Stop::Memory);
                            self.cache.collections = 0;
                        }
                    }
                    Err(cause) => stop = Some(cause),
                }
            }
        }
        (generations - left, stop)
    }

    fn population(&self) -> BigUint {
        self.pattern().population()
    }

    fn pattern(&self) -> Pattern {
        self.pattern.get_or_init(|| self.root.pattern(self.planes, &self.cache)).clone()
    }

    /// The edited tree goes into the same cache, so all that has been learnt is kept.
    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        let edited = self.pattern().painted(cells, alive);
        let Some(root) = Root::load(&edited, &mut self.cache) else { return false };
        self.root = root;
        self.pattern = edited.into();
        // What was painted may be costly, so jumps start short again.
        self.longest_jump = BigUint::ZERO;
        true
    }

    fn set_memory(&mut self, bytes: u64) {
        self.cache.set_limit(bytes);
    }

    fn kernel(&self) -> Option<Backend> {
        L::backend(&self.workspaces[0].stepper)
    }
}
