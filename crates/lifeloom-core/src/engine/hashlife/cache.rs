//! All the nodes and leaves, and how they are kept within the memory limit.

use super::interner::{Id, Interner, Item, MAX_CAPACITY, Reserve};
use super::leaf::Leaf;
use super::marks::Marks;
use super::node::{CLAIMED, CachedNode, HINTS, NodeKey, Quarters, UNKNOWN, USEFUL};
use crate::control::Stop;
use crate::os::Pool;
use std::io;

/// A jump that fills the memory this often is working out the same results over and over.
const MAX_COLLECTIONS: u32 = 1024;
const FIRST_CAPACITY: usize = 512;
pub(super) const fn least_bytes<L: Leaf>() -> usize {
    FIRST_CAPACITY * (Interner::<CachedNode>::BYTES_PER_ITEM + Interner::<L>::BYTES_PER_ITEM)
}

/// What a collection keeps, besides the pinned nodes, their results and all their descendants.
#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// Those, and whatever has been reused.
    Useful,
    /// The result of every node that is kept.
    Results,
    Nothing,
}

/// What all threads read and add to.
pub(super) struct Tables<L> {
    pub nodes: Interner<CachedNode>,
    pub leaves: Interner<L>,
}

/// One thread's part of the cache. It has cache lines to itself.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Share {
    pub nodes: Reserve,
    pub leaves: Reserve,
    /// The nodes that its work in progress needs.
    pub pinned: Vec<Id>,
}

impl<L: Leaf> Tables<L> {
    #[inline(always)]
    pub fn node(&self, id: Id) -> &CachedNode {
        self.nodes.get(id)
    }

    /// The children of the middle of a square that is larger than a base node.
    #[inline(always)]
    pub fn middle(&self, [nw, ne, sw, se]: Quarters) -> Quarters {
        [self.node(nw).children[3], self.node(ne).children[2], self.node(sw).children[1], self.node(se).children[0]]
    }
}

pub(super) struct NodeCache<L> {
    pub tables: Tables<L>,
    /// The first is also used between jumps.
    pub shares: Vec<Share>,
    pub pool: Pool,
    /// The roots that are in use.
    pub pinned: Vec<Id>,
    /// The collections since the pattern last moved on.
    pub collections: u32,
    limit: usize,
}

impl<L: Leaf> NodeCache<L> {
    pub fn new(limit: u64, threads: usize) -> io::Result<Self> {
        let mut cache = Self {
            tables: Tables { nodes: Interner::new(FIRST_CAPACITY)?, leaves: Interner::new(FIRST_CAPACITY)? },
            shares: vec![Share::default()],
            pool: Pool::new(threads),
            pinned: Vec::new(),
            collections: 0,
            limit: 0,
        };
        cache.set_limit(limit);
        Ok(cache)
    }

    /// The interners never shrink, so a lower limit only ends their growth.
    pub fn set_limit(&mut self, bytes: u64) {
        self.limit = bytes.try_into().unwrap_or(usize::MAX);
        self.collections = 0;
    }

    pub fn is_thrashing(&self) -> bool {
        self.collections >= MAX_COLLECTIONS
    }

    /// The threads that the cache has room for. With more, their reserves and unfinished work would fill it.
    pub fn most_threads(&self) -> usize {
        const ITEMS_PER_THREAD: usize = 512;
        let Tables { nodes, leaves } = &self.tables;
        (nodes.capacity().min(leaves.capacity()) / ITEMS_PER_THREAD).clamp(1, self.pool.threads())
    }

    #[inline(always)]
    pub fn node(&self, id: Id) -> &CachedNode {
        self.tables.node(id)
    }

    /// The square of `level` with these children.
    pub fn join(&mut self, children: Quarters, level: u32) -> Id {
        self.add_node(NodeKey::new(children, level == L::BASE_LEVEL, 0))
    }

    pub fn add_node(&mut self, key: NodeKey) -> Id {
        self.tables.nodes.intern(&key, &mut self.shares[0].nodes)
    }

    pub fn add_leaf(&mut self, leaf: &L) -> Id {
        self.tables.leaves.intern(leaf, &mut self.shares[0].leaves)
    }

    /// Gives up all unfinished work.
    pub fn unpin_work(&mut self) {
        let unfinished = self.shares.iter_mut().flat_map(|share| share.pinned.drain(..));
        unfinished.for_each(|id| self.tables.node(id).clear(CLAIMED));
    }

    /// Makes room for a few more nodes and leaves. Any number that is not pinned may be void afterwards.
    pub fn make_room(&mut self) -> Result<(), Stop> {
        while !self.grow() {
            self.collect()?;
        }
        Ok(())
    }

    fn has_room(&mut self) -> bool {
        let (Tables { nodes, leaves }, share) = (&self.tables, &mut self.shares[0]);
        let is_full = nodes.is_full() || leaves.is_full();
        !is_full
            && nodes.top_up(&mut share.nodes, nodes.headroom(1)) & leaves.top_up(&mut share.leaves, leaves.headroom(1))
    }

    /// Makes room without forgetting anything, if the limit allows.
    pub fn grow(&mut self) -> bool {
        while !self.has_room() {
            let Self { tables: Tables { nodes, leaves }, shares, pool, limit, .. } = self;
            let spare = |bytes: [usize; 2]| limit.saturating_sub(bytes[0] + bytes[1]);
            let reserves = shares.iter_mut().map(|share| &mut share.nodes);
            let nodes_grew = grow(nodes, spare([nodes.bytes(), leaves.bytes()]), reserves, pool);
            let reserves = shares.iter_mut().map(|share| &mut share.leaves);
            let leaves_grew = grow(leaves, spare([nodes.bytes(), leaves.bytes()]), reserves, pool);
            if !nodes_grew && !leaves_grew {
                return false;
            }
        }
        true
    }

    /// Keeps as much as it can while freeing enough for the next collection to be far off.
    #[cold]
    fn collect(&mut self) -> Result<(), Stop> {
        if self.is_thrashing() {
            return Err(Stop::Memory);
        }
        self.collections += 1;
        self.recall_reserves();
        // The more that a collection forgets, the more eighths of the capacity it may leave in use.
        for (keep, eighths) in [(Keep::Useful, 5), (Keep::Results, 6), (Keep::Nothing, 7)] {
            let (nodes, leaves) = self.mark(keep);
            if fits(&nodes, &self.tables.nodes, eighths) && fits(&leaves, &self.tables.leaves, eighths) {
                self.sweep(nodes, leaves);
                return Ok(());
            }
        }
        Err(Stop::Memory)
    }

    pub fn recall_reserves(&mut self) {
        self.tables.nodes.recall(self.shares.iter_mut().map(|share| &mut share.nodes));
        self.tables.leaves.recall(self.shares.iter_mut().map(|share| &mut share.leaves));
    }

    fn mark(&self, keep: Keep) -> (Marks, Marks) {
        let tables = &self.tables;
        let (nodes, leaves) = (Marks::new(tables.nodes.capacity()), Marks::new(tables.leaves.capacity()));
        let mark_from = |roots: &mut dyn Iterator<Item = &Id>, is_shared: bool| {
            let mut waiting = Vec::new();
            for &root in roots {
                nodes.add(root, is_shared);
                waiting.push(root);
                while let Some(id) = waiting.pop() {
                    let node = tables.node(id);
                    let result =
                        Some(node.result()).filter(|&it| it != UNKNOWN && (keep != Keep::Nothing || id == root));
                    for part in node.children.into_iter().chain(result) {
                        if node.is_base() {
                            leaves.add(part, is_shared);
                        } else if nodes.add(part, is_shared) {
                            tables.nodes.prefetch(part);
                            waiting.push(part);
                        }
                    }
                }
            }
        };
        if keep == Keep::Useful {
            let is_useful = |id: &&Id| tables.node(**id).is(USEFUL);
            tables
                .nodes
                .held()
                .visit(&self.pool, &|ids, is_shared| mark_from(&mut ids.iter().filter(is_useful), is_shared));
        }
        mark_from(&mut self.pinned.iter().chain(self.shares.iter().flat_map(|share| &share.pinned)), false);
        (nodes, leaves)
    }

    fn sweep(&mut self, nodes: Marks, leaves: Marks) {
        nodes.visit(&self.pool, &|ids, _| {
            for node in ids.iter().map(|&id| self.tables.node(id)) {
                node.clear(HINTS);
                if !(if node.is_base() { &leaves } else { &nodes }).has(node.result()) {
                    node.set_result(UNKNOWN);
                }
            }
        });
        self.tables.nodes.keep(nodes, &self.pool);
        self.tables.leaves.keep(leaves, &self.pool);
    }
}

/// Whether keeping only the `marks` frees enough of an interner, if it is full.
fn fits<T: Item>(marks: &Marks, interner: &Interner<T>, eighths: usize) -> bool {
    !interner.is_full() || marks.count() <= interner.capacity() / 8 * eighths
}

/// Enlarges a full interner, but never by more than half of the `spare` bytes: the other may need some.
fn grow<'a, T: Item>(
    interner: &mut Interner<T>,
    spare: usize,
    reserves: impl Iterator<Item = &'a mut Reserve>,
    pool: &Pool,
) -> bool {
    /// Below this capacity, rebuilding less often matters more than unused buckets do.
    const SMALL: usize = 1 << 19;
    let capacity = interner.capacity();
    let wanted = if capacity < SMALL { 3 * capacity } else { capacity };
    let more = wanted.min(spare / Interner::<T>::BYTES_PER_ITEM / 2).min(MAX_CAPACITY - capacity);
    let is_worth_rebuilding = more >= capacity / 8;
    interner.is_full() && is_worth_rebuilding && {
        interner.recall(reserves);
        interner.grow(capacity + more, pool).is_ok()
    }
}
