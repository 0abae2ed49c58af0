//! The recursion: the middle of a square, some generations on.
//!
//! A square is four by four grandchildren, which make nine overlapping squares of half its side. Their
//! middles make four such squares, whose middles make the result. At full pace both rounds step; for a
//! shorter jump only the second does.
//!
//! A search for a node waits on memory twice, and a result takes three rounds of searches. So the recursion works on
//! a whole *group* of squares at a time, and all their waits overlap.
//!
//! Every thread runs this same recursion from the root. It *claims* each square that it begins, and passes over those
//! that others have claimed. If only those are left, it begins them too, and so finds their unclaimed parts. No thread
//! waits more than a moment for another, and two that work out one result get the same node.

use super::cache::{Share, Tables};
use super::interner::{Id, LEAST_HEADROOM};
use super::jump::{Jump, Pause};
use super::leaf::Leaf;
use super::node::{CLAIMED, NodeKey, Quarters, UNKNOWN, USEFUL};
use crate::engine::window::BATCH;
use std::ops::Range;
use std::sync::atomic::AtomicU32;

/// The results worked out between looks at the clock.
const POLL_INTERVAL: usize = 256;
const LARGE_LEVELS_ABOVE_BASE: u32 = 3;

/// One thread's means to step base nodes, and lists that it reuses from one round to the next.
#[repr(align(128))]
pub(super) struct Workspace<L: Leaf> {
    pub stepper: L::Stepper,
    squares: Vec<Quarters>,
    centres: Vec<L>,
    hashes: Vec<u64>,
    ids: Vec<Id>,
}

impl<L: Leaf> Workspace<L> {
    pub fn new(stepper: L::Stepper) -> Self {
        Self { stepper, squares: Vec::new(), centres: Vec::new(), hashes: Vec::new(), ids: Vec::new() }
    }
}

/// What a thread has done in a jump.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub results: usize,
    /// Those of them that another thread had claimed.
    pub repeats: usize,
}

/// One thread at work on a jump.
#[repr(align(128))]
pub(super) struct Worker<'a, L: Leaf> {
    jump: &'a Jump<'a>,
    tables: &'a Tables<L>,
    share: &'a mut Share,
    workspace: &'a mut Workspace<L>,
    number: usize,
    /// The nodes and the leaves that it keeps in reserve.
    headroom: [usize; 2],
    since_poll: Work,
    polls: usize,
}

impl<'a, L: Leaf> Worker<'a, L> {
    pub fn new(
        jump: &'a Jump<'a>,
        tables: &'a Tables<L>,
        share: &'a mut Share,
        workspace: &'a mut Workspace<L>,
        number: usize,
    ) -> Self {
        share.nodes.other_threads = jump.threads - 1;
        share.leaves.other_threads = jump.threads - 1;
        let headroom = [tables.nodes.headroom(jump.threads), tables.leaves.headroom(jump.threads)];
        Self { jump, tables, share, workspace, number, headroom, since_poll: Work::default(), polls: 0 }
    }

    /// Gives a result to the `root`, which is larger than a base node. After a pause, the unfinished work stays pinned.
    pub fn run(&mut self, root: Id, level: u32) -> Result<(), Pause> {
        self.share.pinned.push(root);
        self.resolve(self.share.pinned.len() - 1, level)
    }

    /// Gives results to the pinned nodes from `start` on, which are of `level`.
    fn resolve(&mut self, start: usize, level: u32) -> Result<(), Pause> {
        let end = self.share.pinned.len();
        self.pin_unknown(start);
        let unknown = end..self.share.pinned.len();
        if self.jump.threads > 1 {
            // Neighbours have parts in common, so the threads start far apart.
            self.share.pinned[end..].rotate_left(unknown.len() * self.number / self.jump.threads);
        }
        // Alone, it has claimed and finished them all the first time.
        for is_helping in [false, true].into_iter().take(self.jump.threads) {
            // A small square is soon done, and helping with it would mostly repeat its work.
            if is_helping && level < L::BASE_LEVEL + LARGE_LEVELS_ABOVE_BASE {
                self.wait_a_little(unknown.clone());
            }
            self.resolve_in_groups(unknown.clone(), level, is_helping)?;
        }
        self.share.pinned.truncate(end);
        Ok(())
    }

    /// Gives other threads a moment to finish the pinned nodes in these `places`.
    fn wait_a_little(&self, places: Range<usize>) {
        /// Some tens of microseconds.
        const MOST_SPINS: usize = 2000;
        let mut spins = 0..MOST_SPINS;
        for &id in &self.share.pinned[places] {
            while self.tables.node(id).result() == UNKNOWN && spins.next().is_some() {
                std::hint::spin_loop();
            }
        }
    }

    /// Works on the nodes that are pinned last, in the places `left`: the unclaimed ones, or all if it `is_helping`.
    #[inline(always)]
    fn resolve_in_groups(&mut self, mut left: Range<usize>, level: u32, is_helping: bool) -> Result<(), Pause> {
        // A small memory cannot hold many unfinished squares.
        let width = self.headroom[0] / LEAST_HEADROOM;
        let most = match level - L::BASE_LEVEL {
            0 => BATCH,
            // Each makes nine leaves at once.
            1 if self.jump.is_slowed(level) => width.min(BATCH / 9),
            _ => width,
        };
        while !left.is_empty() {
            // Large squares are worth leaving to other threads, though a smaller group overlaps fewer waits.
            let leaves_half = self.jump.threads > 1 && !is_helping && level >= L::BASE_LEVEL + LARGE_LEVELS_ABOVE_BASE;
            let most = if leaves_half { most.min(left.len().div_ceil(2)) } else { most };
            left.start += self.pin_group(left.clone(), most, is_helping);
            let group = left.end..self.share.pinned.len();
            if group.is_empty() {
                break;
            }
            self.make_room()?;
            self.since_poll.results += group.len();
            self.since_poll.repeats += if is_helping { group.len() } else { 0 };
            if level == L::BASE_LEVEL {
                self.step_base_nodes(group)
            } else {
                self.evolve(group, level)?
            };
            self.share.pinned.truncate(left.end);
            // Stopping only after new work means that a jump which is always interrupted still ends.
            if self.since_poll.results >= POLL_INTERVAL {
                self.polls += 1;
                self.jump.poll(self.number, self.polls, std::mem::take(&mut self.since_poll))?;
            }
        }
        Ok(())
    }

    /// Pins once more each node, among those pinned from `start` on, that has no result. The others' results are noted
    /// as worth keeping.
    #[inline(always)]
    fn pin_unknown(&mut self, start: usize) {
        let (tables, pinned) = (self.tables, &mut self.share.pinned);
        let end = pinned.len();
        pinned.extend_from_within(start..);
        let ids = &mut pinned[end..];
        let elsewhere = AtomicU32::default();
        let mut count = 0;
        // Every number is copied, and counted only if it is wanted, which spares a branch that cannot be predicted.
        for index in 0..ids.len() {
            let node = tables.node(ids[index]);
            let is_unknown = node.result() == UNKNOWN;
            ids[count] = ids[index];
            count += usize::from(is_unknown);
            node.hint_if(USEFUL, !is_unknown, &elsewhere);
        }
        pinned.truncate(end + count);
        for node in pinned[end..].iter().map(|&id| tables.node(id)) {
            if node.is_base() {
                node.children.into_iter().for_each(|child| tables.leaves.prefetch(child));
            } else {
                node.children.into_iter().for_each(|child| tables.nodes.prefetch(child));
            }
        }
    }

    /// Claims and pins at `most` so many of the pinned nodes in the places `left`, and says how many it looked at.
    #[inline(always)]
    fn pin_group(&mut self, left: Range<usize>, most: usize, is_helping: bool) -> usize {
        let (tables, pinned) = (self.tables, &mut self.share.pinned);
        pinned.resize(left.end + most.min(left.len()), 0);
        let (ids, group) = pinned[left.start..].split_at_mut(left.len());
        let elsewhere = AtomicU32::default();
        let (mut seen, mut count) = (0, 0);
        while seen < ids.len() && count < group.len() {
            let node = tables.node(ids[seen]);
            let is_unknown = node.result() == UNKNOWN;
            let is_ours = node.hint_if(CLAIMED, is_unknown, &elsewhere);
            group[count] = ids[seen];
            count += usize::from(if is_helping { is_unknown && !group[..count].contains(&ids[seen]) } else { is_ours });
            seen += 1;
        }
        pinned.truncate(left.end + count);
        seen
    }

    /// Makes room for the nodes and leaves of one round of a group.
    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Pause> {
        let (Tables { nodes, leaves }, share) = (self.tables, &mut *self.share);
        let has_room =
            nodes.top_up(&mut share.nodes, self.headroom[0]) && leaves.top_up(&mut share.leaves, self.headroom[1]);
        if has_room { Ok(()) } else { Err(Pause::Full) }
    }

    /// Works out and records the results of a `group` of pinned nodes. The squares of both rounds stay pinned until
    /// then, so that after a collection the recursion finds its way back without repeating any.
    fn evolve(&mut self, group: Range<usize>, level: u32) -> Result<(), Pause> {
        let first_round = self.share.pinned.len();
        let below = level - 1;
        if self.jump.is_slowed(level) {
            self.find_middles(group.clone(), level);
        } else {
            self.pin_nines(group.clone(), below);
            self.resolve(first_round, below)?;
            self.make_room()?;
            self.list_results(first_round);
        }
        let Workspace { ids, squares, .. } = &mut *self.workspace;
        squares.clear();
        ids.as_chunks().0.iter().for_each(|&nine| squares.extend(four(nine)));
        self.look_up(below, self.jump.pace(below));
        let second_round = self.share.pinned.len();
        self.share.pinned.extend_from_slice(&self.workspace.ids);
        self.resolve(second_round, below)?;
        self.make_room()?;
        self.list_results(second_round);
        let Workspace { ids, squares, .. } = &mut *self.workspace;
        squares.clear();
        squares.extend_from_slice(ids.as_chunks().0);
        self.look_up(below, 0);
        self.share.pinned.truncate(first_round);
        self.record(group);
        Ok(())
    }

    /// Pins the nine squares, of `level`, in each node of `group`.
    #[inline(always)]
    fn pin_nines(&mut self, group: Range<usize>, level: u32) {
        let pace = self.jump.pace(level);
        if pace != 0 {
            self.list_nines(group);
            self.look_up(level, pace);
            return self.share.pinned.extend_from_slice(&self.workspace.ids);
        }
        // At the usual pace, the four in the corners are the node's own children.
        self.workspace.squares.clear();
        for &id in &self.share.pinned[group.clone()] {
            let [_, north, _, west, centre, east, _, south, _] = nine(self.tables, id);
            self.workspace.squares.extend([north, west, centre, east, south]);
        }
        self.look_up(level, 0);
        for (place, &[north, west, centre, east, south]) in group.zip(self.workspace.ids.as_chunks().0) {
            let [nw, ne, sw, se] = self.tables.node(self.share.pinned[place]).children;
            self.share.pinned.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
    }

    /// Sets `squares` to the nine in each node of `group`.
    fn list_nines(&mut self, group: Range<usize>) {
        self.workspace.squares.clear();
        self.share.pinned[group].iter().for_each(|&id| self.workspace.squares.extend(nine(self.tables, id)));
    }

    /// Sets `ids` to the middles, with no stepping, of the nine squares in each node of `group`.
    fn find_middles(&mut self, group: Range<usize>, level: u32) {
        self.list_nines(group);
        if level == L::BASE_LEVEL + 1 {
            return self.step_squares(0);
        }
        self.workspace.squares.iter_mut().for_each(|square| *square = self.tables.middle(*square));
        self.look_up(level - 2, 0);
    }

    /// Sets `ids` to the nodes for `squares`.
    fn look_up(&mut self, level: u32, pace: u32) {
        let Workspace { squares, hashes, ids, .. } = &mut *self.workspace;
        self.tables.nodes.intern_all(
            squares,
            |&children| NodeKey::new(children, level == L::BASE_LEVEL, pace),
            &mut self.share.nodes,
            hashes,
            ids,
        );
    }

    /// Sets `ids` to the results of the pinned nodes from `start` on.
    #[inline(always)]
    fn list_results(&mut self, start: usize) {
        self.workspace.ids.clear();
        self.workspace.ids.extend(self.share.pinned[start..].iter().map(|&id| self.tables.node(id).result()));
    }

    /// Makes `ids` the results of `group`.
    #[inline(always)]
    fn record(&mut self, group: Range<usize>) {
        for (&id, &result) in self.share.pinned[group].iter().zip(&self.workspace.ids) {
            self.tables.node(id).set_result(result);
        }
    }

    #[inline(never)]
    fn step_base_nodes(&mut self, group: Range<usize>) {
        self.workspace.squares.clear();
        self.workspace.squares.extend(self.share.pinned[group.clone()].iter().map(|&id| self.tables.node(id).children));
        self.step_squares(1 << self.jump.exponent.min(L::BASE_LEVEL - self.jump.lag));
        self.record(group);
    }

    /// Sets `ids` to the middles of `squares`, which are of leaves and fit in a batch, after `generations`.
    #[inline(never)]
    fn step_squares(&mut self, generations: usize) {
        let Workspace { stepper, squares, centres, hashes, ids, .. } = &mut *self.workspace;
        let (leaves, Jump { background, parity, .. }) = (&self.tables.leaves, self.jump);
        crate::cpu::accelerated(
            #[inline(always)]
            || {
                centres.clear();
                let backgrounds = (0..generations).map(|generation| background.at((generation ^ parity) as u64));
                L::step(stepper, leaves, squares, backgrounds, centres);
                leaves.intern_all(centres, |&leaf| leaf, &mut self.share.leaves, hashes, ids);
            },
        );
    }
}

/// The nine overlapping squares of half the side in a node, in reading order.
#[inline(always)]
fn nine<L: Leaf>(tables: &Tables<L>, id: Id) -> [Quarters; 9] {
    let [nw, ne, sw, se] = tables.node(id).children;
    let children = |id| tables.node(id).children;
    let nw = children(nw);
    let ne = children(ne);
    let sw = children(sw);
    let se = children(se);
    let across = |west: Quarters, east: Quarters| [west[1], east[0], west[3], east[2]];
    let down = |north: Quarters, south: Quarters| [north[2], north[3], south[0], south[1]];
    [nw, across(nw, ne), ne, down(nw, sw), [nw[3], ne[2], sw[1], se[0]], down(ne, se), sw, across(sw, se), se]
}

/// The four overlapping squares in a grid of three by three.
#[inline(always)]
fn four([a, b, c, d, e, f, g, h, i]: [Id; 9]) -> [Quarters; 4] {
    [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]
}
