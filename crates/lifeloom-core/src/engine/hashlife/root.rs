//! The square that holds the whole pattern: resizing it, and converting it to and from a [`Tree`] for each plane.

use super::cache::NodeCache;
use super::interner::{EMPTY, Id};
use super::leaf::{BLOCK_LEVEL, Block, Leaf};
use super::node::Quarters;
use crate::control::Stop;
use crate::pattern::tree::{NodeId, Tree, TreeBuilder};
use crate::pattern::{MAX_PLANES, Pattern, PatternExt};

use hashbrown::HashMap;
use std::array::from_fn;

/// The least level of a root, whose children are then blocks.
const LEAST_LEVEL: u32 = BLOCK_LEVEL + 1;

/// A square that is centred as a [`Tree`]'s root is.
#[derive(Clone, Copy)]
pub(super) struct Root {
    pub id: Id,
    pub level: u32,
}

/// The children of a square that holds only `part`, in the corner opposite to `quarter`.
fn cornered<T: Copy + Default>(part: T, quarter: usize) -> [T; 4] {
    from_fn(|corner| if corner == 3 - quarter { part } else { T::default() })
}

impl Root {
    /// `None` if it does not fit in memory.
    pub fn load<L: Leaf>(pattern: &Pattern, cache: &mut NodeCache<L>) -> Option<Self> {
        let load_plane = |(plane, cells): (usize, &Pattern)| Self::load_plane(&cells.to_tree(), plane, cache);
        let roots = pattern.planes().iter().enumerate().map(load_plane).collect::<Option<Vec<Self>>>()?;
        let level = roots.iter().map(|root| root.level).max()?;
        let mut ids = [EMPTY; MAX_PLANES];
        for (id, mut root) in ids.iter_mut().zip(roots) {
            while root.level < level {
                cache.grow().then_some(())?;
                root = Self { id: root.surrounded(cache), level: root.level + 1 };
            }
            *id = root.id;
        }
        Some(Self { id: if pattern.has_states() { merge_planes(ids, level, cache)? } else { ids[0] }, level })
    }

    /// A root whose other planes are empty.
    fn load_plane<L: Leaf>(tree: &Tree, plane: usize, cache: &mut NodeCache<L>) -> Option<Self> {
        let store = |quarters: [u64; 4], cache: &mut NodeCache<L>| {
            let mut block = Block::default();
            block[plane] = quarters;
            cache.grow().then(|| L::store(&block, cache))
        };
        let mut ids = vec![EMPTY];
        for (_, node) in tree.nodes() {
            cache.grow().then_some(())?;
            ids.push(match node.level() {
                ..BLOCK_LEVEL => EMPTY,
                BLOCK_LEVEL => store(node.children().map(|id| tree.node(id).bits()), cache)?,
                level => cache.join(node.children().map(|child| ids[child as usize]), level),
            });
        }
        if tree.level() > BLOCK_LEVEL {
            return Some(Self { id: ids[tree.root() as usize], level: tree.level() });
        }
        let bits = tree.node(tree.root()).children().map(|id| tree.node(id).bits());
        let mut blocks = [EMPTY; 4];
        for (quarter, block) in blocks.iter_mut().enumerate() {
            *block = store(cornered(bits[quarter], quarter), cache)?;
        }
        Some(Self { id: cache.join(blocks, LEAST_LEVEL), level: LEAST_LEVEL })
    }

    /// The cells of the first so many `planes`.
    pub fn pattern<L: Leaf>(self, planes: usize, cache: &NodeCache<L>) -> Pattern {
        let plane = |plane: usize| self.tree(cache, |block| block[plane]).into();
        let either = |a: [u64; 4], b: [u64; 4]| from_fn(|quarter| a[quarter] | b[quarter]);
        let occupied = || self.tree(cache, |block| block.into_iter().fold([0; 4], either)).into();
        Pattern::from_planes_and_union((0..planes).map(plane).collect(), |_| occupied())
    }

    /// The tree in which each block has these `quarters`.
    fn tree<L: Leaf>(self, cache: &NodeCache<L>, quarters: impl Fn(Block) -> [u64; 4]) -> Tree {
        let mut builder = TreeBuilder::default();
        let mut nodes = HashMap::<Id, NodeId>::from([(EMPTY, EMPTY)]);
        let mut blocks = HashMap::<Id, NodeId>::new();
        let mut path = vec![self.id];
        while let Some(&id) = path.last() {
            let node = cache.node(id);
            let children = if self.level + 1 - path.len() as u32 == LEAST_LEVEL {
                node.children.map(|block| {
                    *blocks.entry(block).or_insert_with(|| {
                        let quarters = quarters(L::fetch(block, cache)).map(|bits| builder.leaf(bits));
                        builder.branch(quarters)
                    })
                })
            } else if let Some(&child) = node.children.iter().find(|child| !nodes.contains_key(*child)) {
                path.push(child);
                continue;
            } else {
                node.children.map(|child| nodes[&child])
            };
            nodes.insert(id, builder.branch(children));
            path.pop();
        }
        builder.finish(nodes[&self.id])
    }

    /// The smallest root of at least `level` that has the same cells. It is left pinned.
    pub fn fitted<L: Leaf>(mut self, level: u32, cache: &mut NodeCache<L>) -> Result<Self, Stop> {
        loop {
            cache.pinned.push(self.id);
            cache.make_room()?;
            let children = cache.node(self.id).children;
            self = if self.level < level {
                Self { id: self.surrounded(cache), level: self.level + 1 }
            } else if self.level > level.max(LEAST_LEVEL) && is_empty_outside_middle(children, cache) {
                Self { id: cache.join(cache.tables.middle(children), self.level - 1), level: self.level - 1 }
            } else {
                return Ok(self);
            };
            cache.pinned.pop();
        }
    }

    /// The square of twice the side, with this in its middle.
    fn surrounded<L: Leaf>(self, cache: &mut NodeCache<L>) -> Id {
        let children = cache.node(self.id).children;
        let quarters = from_fn(|quarter| cache.join(cornered(children[quarter], quarter), self.level));
        cache.join(quarters, self.level + 1)
    }
}

/// The square of `level` that takes each plane from the square of that number.
fn merge_planes<L: Leaf>(squares: [Id; MAX_PLANES], level: u32, cache: &mut NodeCache<L>) -> Option<Id> {
    let mut merged = HashMap::<[Id; MAX_PLANES], Id>::from([([EMPTY; MAX_PLANES], EMPTY)]);
    let mut path = vec![squares];
    while let Some(&ids) = path.last() {
        let parts: [[Id; MAX_PLANES]; 4] = from_fn(|quarter| ids.map(|id| cache.node(id).children[quarter]));
        let own_level = level + 1 - path.len() as u32;
        let children = if own_level == LEAST_LEVEL {
            let mut children = [EMPTY; 4];
            for (child, blocks) in children.iter_mut().zip(parts) {
                let block = from_fn(|plane| L::fetch(blocks[plane], cache)[plane]);
                *child = cache.grow().then(|| L::store(&block, cache))?;
            }
            children
        } else if let Some(&part) = parts.iter().find(|part| !merged.contains_key(*part)) {
            path.push(part);
            continue;
        } else {
            parts.map(|part| merged[&part])
        };
        cache.grow().then_some(())?;
        merged.insert(ids, cache.join(children, own_level));
        path.pop();
    }
    Some(merged[&squares])
}

fn is_empty_outside_middle<L: Leaf>(children: Quarters, cache: &NodeCache<L>) -> bool {
    let middle = cache.tables.middle(children);
    (0..4).all(|quarter| cache.node(children[quarter]).children == cornered(middle[quarter], quarter))
}
