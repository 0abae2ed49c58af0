//! Turning cells into objects.
//!
//! Cells are grouped into clusters, and each is run alone to see whether it comes back. If all do, and
//! no two will ever come near enough to share a neighbour, the pattern has provably settled. The same few
//! clusters turn up again and again, so what is learnt of each is remembered. That saves time and nothing else:
//! every answer is the same whatever is remembered.

use super::cluster::{clusters, sort_for_reading};
use super::code::Namer;
use super::cycle::{LatticeCycle, moved};
use super::scratch::ScratchWorld;
use super::track::{Ground, Track};
use crate::census::harvest::Harvest;
use crate::census::live::{LiveCell, Located};
use crate::census::object::Object;
use crate::census::split::{Split, counted_states};
use hashbrown::HashMap;
use lifeloom_core::error::{Error, Result};
use lifeloom_core::geometry::{Bounds, Cell, Offset, difference};
use lifeloom_core::law::{Background, Law, StateSet};
use lifeloom_core::rule::is_generations;
use lifeloom_core::space::{Space, SpaceExt};
use std::sync::Arc;

/// The cells of all remembered clusters together. Past this they fade, which keeps memory flat.
const MAX_REMEMBERED_CELLS: usize = 100_000;
/// Every pair of clusters is checked, so more than this many would take too long.
const MAX_CLUSTERS: usize = 30_000;
/// Keys hold 16 bits an axis, so nothing wider is taken to be an object.
const MAX_WIDTH: i64 = 1 << 15;
/// A cluster that does not come back may be a piece of something. It takes in this many neighbours, at most.
const MAX_ADOPTIONS: u32 = 6;
/// Those neighbours are within this many times the distance at which cells interact.
const ADOPTION_RANGE: i64 = 5;
/// Larger clusters in a soup that has not settled are taken to be chaos, for a rule of range 1 and two states.
const MAX_HARVESTED_CELLS: usize = 100;
/// How far apart the cells of a harvested cluster may be in each pass, in times the distance at which cells interact.
const HARVEST_WIDTHS: [i64; 2] = [1, 3];

pub(in crate::census) struct LatticeAnalyser {
    pub(super) law: Law,
    /// Where clusters are run alone.
    pub(super) scratch: ScratchWorld,
    /// Where the soup is run.
    pub(super) soup_world: ScratchWorld,
    pub(super) namer: Namer,
    neighbourhood: Vec<Offset>,
    counted_states: StateSet,
    /// Cells further apart than this share no neighbour.
    interaction_range: i64,
    /// By the cells' distances from the first, and then by their states if there are more than two.
    remembered: HashMap<Vec<u64>, Finding>,
    /// What was remembered before that filled up. Whatever is wanted again moves across, and the rest is dropped.
    fading: HashMap<Vec<u64>, Finding>,
    remembered_cells: usize,
    objects: HashMap<String, Arc<Object>>,
    /// Room for one key, which spares an allocation for each look-up.
    key: Vec<u64>,
}

enum Finding {
    Periodic(Arc<Periodic>),
    /// It has no period up to this.
    Restless(u64),
}

impl Finding {
    /// The answer for periods up to `max_period`, if this gives it.
    fn within(&self, max_period: u64) -> Option<Option<Arc<Periodic>>> {
        match self {
            Self::Periodic(periodic) => Some((periodic.period <= max_period).then(|| periodic.clone())),
            Self::Restless(tried) => (*tried >= max_period).then_some(None),
        }
    }
}

/// A cluster that comes back, with its first cell at the origin.
struct Periodic {
    period: u64,
    track: Track,
    /// Every cell that is ever alive, if it stays in place.
    envelope: Vec<[i16; 4]>,
    objects: Vec<Arc<Object>>,
}

/// A cluster that comes back, where it lies in the pattern.
struct Placed<C> {
    cells: Vec<C>,
    origin: Cell,
    track: Track,
    ground: Ground,
    periodic: Arc<Periodic>,
}

impl<C> Placed<C> {
    fn meets(&self, other: &Self, interaction_range: i64) -> bool {
        let (ours, theirs) = (&self.periodic.envelope, &other.periodic.envelope);
        // Boxes are enough for ships. For the rest they would join many neighbours that never touch.
        self.track.meets(&other.track, interaction_range)
            && (ours.is_empty() || theirs.is_empty() || {
                let apart = difference(self.origin, other.origin);
                let near = |a: &[i16; 4], b: &[i16; 4]| {
                    (0..4)
                        .all(|axis| (apart[axis] + i64::from(a[axis]) - i64::from(b[axis])).abs() <= interaction_range)
                };
                ours.iter().any(|a| theirs.iter().any(|b| near(a, b)))
            })
    }
}

/// A cycle's cells in all phases, or none if it moves or is too large to compare cell by cell.
fn envelope(cycle: &LatticeCycle) -> Vec<[i16; 4]> {
    const MAX_CELLS: usize = 256;
    let narrow = |(cell, _): &LiveCell| cell.iter().all(|at| at.abs() < MAX_WIDTH).then(|| cell.map(|at| at as i16));
    let mut cells: Vec<_> = cycle.phases.iter().flatten().map(narrow).collect::<Option<_>>().unwrap_or_default();
    cells.sort_unstable();
    cells.dedup();
    if cycle.motion == [0; 4] && cells.len() <= MAX_CELLS { cells.to_vec() } else { Vec::new() }
}

impl LatticeAnalyser {
    pub fn new(law: &Law, space: &Space) -> Result<Self> {
        if !space.is_open() {
            return Err(Error::bad_input(format!("objects are told apart in unbounded spaces, and {space} has edges")));
        }
        Ok(Self {
            law: law.clone(),
            scratch: ScratchWorld::new(law, space)?,
            soup_world: ScratchWorld::new(law, space)?,
            namer: Namer::new(law),
            neighbourhood: law.neighbourhood(),
            counted_states: counted_states(law),
            interaction_range: 2 * law.range() as i64,
            remembered: HashMap::new(),
            fading: HashMap::new(),
            remembered_cells: 0,
            objects: HashMap::new(),
            key: Vec::new(),
        })
    }

    /// The cycle that starts with `cells`, if they themselves come back.
    pub(super) fn cycle(&mut self, cells: &[LiveCell], max_period: u64) -> Option<LatticeCycle> {
        self.scratch.cycle(cells, max_period).filter(|_| !self.scratch.is_cancelled())
    }

    /// The objects that `cells` are, one for each copy, if that is proved and they never meet.
    pub(super) fn ash<C: Located>(&mut self, cells: &[C], max_period: u64) -> Option<Vec<Arc<Object>>> {
        if self.scratch.is_cancelled() {
            return None;
        }
        let mut waiting = clusters(cells, self.interaction_range);
        if waiting.len() > MAX_CLUSTERS {
            return None;
        }
        let mut placed: Vec<Placed<C>> = Vec::with_capacity(waiting.len());
        let mut adoptions = 0;
        while let Some(mut cells) = waiting.pop() {
            let other = match self.periodic(&cells, max_period) {
                Some(periodic) => {
                    adoptions = 0;
                    let origin = self.law.tiling.translation(cells[0].place());
                    let track = periodic.track.moved(origin);
                    let new = Placed { ground: track.ground(self.interaction_range), track, origin, cells, periodic };
                    let meets = |other: &Placed<C>| {
                        other.ground.overlaps(&new.ground) && other.meets(&new, self.interaction_range)
                    };
                    let Some(index) = placed.iter().position(meets) else {
                        placed.push(new);
                        continue;
                    };
                    if placed[index].track.velocity != track.velocity {
                        return None;
                    }
                    cells = new.cells;
                    placed.swap_remove(index).cells
                }
                None if adoptions < MAX_ADOPTIONS => {
                    adoptions += 1;
                    let others = waiting.iter().chain(placed.iter().map(|other| &other.cells));
                    let nearest = nearest(&cells, others, ADOPTION_RANGE * self.interaction_range)?;
                    match nearest.checked_sub(waiting.len()) {
                        Some(index) => placed.swap_remove(index).cells,
                        None => waiting.swap_remove(nearest),
                    }
                }
                None => return None,
            };
            cells.extend(other);
            sort_for_reading(&mut cells);
            waiting.push(cells);
        }
        let mut objects = Vec::with_capacity(2 * placed.len());
        placed.iter().for_each(|each| objects.extend_from_slice(&each.periodic.objects));
        Some(objects)
    }

    /// `cells` are in reading order.
    fn periodic(&mut self, cells: &[impl Located], max_period: u64) -> Option<Arc<Periodic>> {
        if self.scratch.is_cancelled() {
            return None;
        }
        self.key.clear();
        let origin = self.law.tiling.translation(cells[0].place());
        for cell in cells {
            let step = difference(cell.place(), origin);
            if step.iter().any(|at| at.abs() >= MAX_WIDTH) {
                return None;
            }
            self.key.push(step.iter().fold(0, |key, &at| key << 16 | u64::from(at as u16)));
        }
        if self.law.states > 2 {
            self.key.extend(cells.iter().map(|cell| u64::from(cell.state())));
        }
        if let Some(answer) = self.remembered.get(&self.key).and_then(|finding| finding.within(max_period)) {
            return answer;
        }
        let key = self.key.clone();
        let finding = self.fading.remove(&key).filter(|finding| finding.within(max_period).is_some());
        let finding = finding.unwrap_or_else(|| self.study(cells, max_period));
        // A study that was cut short must not be remembered.
        if self.scratch.is_cancelled() {
            return None;
        }
        let answer = finding.within(max_period).flatten();
        self.remembered_cells += key.len();
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.fading = std::mem::take(&mut self.remembered);
            self.remembered_cells = key.len();
        }
        self.remembered.insert(key, finding);
        answer
    }

    /// Runs a cluster alone, and splits it.
    fn study(&mut self, cells: &[impl Located], max_period: u64) -> Finding {
        let origin = self.law.tiling.translation(cells[0].place());
        let at_origin: Vec<LiveCell> =
            cells.iter().map(|cell| (difference(cell.place(), origin), cell.state())).collect();
        let Some(cycle) = self.cycle(&at_origin, max_period) else { return Finding::Restless(max_period) };
        let objects = self.split(&cycle);
        let period = cycle.period();
        Finding::Periodic(Arc::new(Periodic { period, track: Track::of(&cycle), envelope: envelope(&cycle), objects }))
    }
}

impl Split for LatticeAnalyser {
    type Cell = Cell;
    type Motion = Cell;
    const CELLS_HAVE_A_FIXED_ORDER: bool = true;

    fn law(&self) -> &Law {
        &self.law
    }

    fn background(&self) -> Background {
        self.scratch.background()
    }

    fn counted_states(&self) -> StateSet {
        self.counted_states
    }

    fn is_cancelled(&self) -> bool {
        self.scratch.is_cancelled()
    }

    fn degree(&self) -> usize {
        self.neighbourhood.len()
    }

    fn readers(&mut self, cell: Cell, mut visit: impl FnMut(Cell, Offset)) {
        for &offset in &self.neighbourhood {
            self.scratch.space().readers(cell, offset, |reader| visit(reader, offset));
        }
    }

    fn moved(&mut self, cells: &[LiveCell], &displacement: &Cell) -> Vec<LiveCell> {
        cells.iter().map(|&cell| moved(cell, displacement, 1)).collect()
    }

    fn part_objects(&mut self, part: &[LiveCell], whole: &LatticeCycle) -> Option<Vec<Arc<Object>>> {
        Some(self.periodic(part, whole.period())?.objects.clone())
    }

    fn whole_object(&mut self, cycle: &LatticeCycle) -> Arc<Object> {
        let object = self.namer.name(cycle);
        self.objects.entry(object.code.clone()).or_insert_with(|| Arc::new(object)).clone()
    }
}

impl Harvest for LatticeAnalyser {
    type Cell = Cell;
    const PASSES: usize = HARVEST_WIDTHS.len();

    fn small_clusters(&mut self, cells: &[LiveCell], pass: usize) -> Vec<Vec<LiveCell>> {
        if self.scratch.is_cancelled() {
            return Vec::new();
        }
        // Under a Generations rule, each live cell may trail one in every dying state.
        let trail = if self.law.states > 2 && is_generations(&self.law) { self.law.states - 1 } else { 1 };
        let largest = MAX_HARVESTED_CELLS * trail * (self.interaction_range as usize / 2).pow(2);
        let mut clusters = clusters(cells, HARVEST_WIDTHS[pass] * self.interaction_range);
        clusters.retain(|cluster| cluster.len() <= largest);
        clusters
    }

    fn add_objects(&mut self, cluster: &[LiveCell], max_period: u64, objects: &mut Vec<Arc<Object>>) -> bool {
        let Some(periodic) = self.periodic(cluster, max_period) else { return false };
        objects.extend_from_slice(&periodic.objects);
        true
    }
}

/// Which of `others` has the box nearest to that of `cells`, if any is within `range`.
fn nearest<'a, C: Located + 'a>(cells: &[C], others: impl Iterator<Item = &'a Vec<C>>, range: i64) -> Option<usize> {
    let bounds =
        |cells: &[C]| cells.iter().map(C::place).map(|cell| Bounds { min: cell, max: cell }).reduce(|a, b| a.union(&b));
    let own = bounds(cells)?;
    let gap =
        |other: Bounds| (0..4).map(|axis| (own.min[axis] - other.max[axis]).max(other.min[axis] - own.max[axis])).max();
    let gaps = others.enumerate().filter_map(|(index, other)| Some((gap(bounds(other)?)?, index)));
    gaps.min().filter(|&(gap, _)| gap <= range).map(|(_, index)| index)
}

#[test]
fn a_cancelled_split_names_nothing() {
    use lifeloom_core::control::Control;
    use lifeloom_core::rule::{Rule, RuleExt};
    let plane = Space::plane();
    let mut analyser = LatticeAnalyser::new(&Rule::parse("B3/S23").unwrap().bind(&plane).unwrap(), &plane).unwrap();
    let two_blocks = [0, 1, 3, 4].map(|x| [([x, 0, 0, 0], 1), ([x, 1, 0, 0], 1)]);
    let cycle = analyser.cycle(two_blocks.as_flattened(), 2).unwrap();
    let control = Control::new();
    analyser.scratch.set_control(&control);
    assert_eq!(analyser.split(&cycle).len(), 2);
    control.cancel();
    assert!(analyser.split(&cycle).is_empty());
}
