//! Turning cells into objects.
//!
//! Cells are grouped into clusters, and each is run alone to see whether it comes back. If all do, and
//! no two will ever come near enough to share a neighbour, the pattern has provably settled. The same few
//! clusters turn up again and again, so what is learnt of each is remembered. That saves time and nothing else:
//! every answer is the same whatever is remembered.

use super::cluster::{clusters, sort_for_reading};
use super::code::Namer;
use super::cycle::{self, Cycle, difference};
use super::dish::Dish;
use super::object::Object;
use super::split;
use super::track::Track;
use crate::error::Result;
use crate::geometry::{Bounds, Cell};
use crate::law::Law;
use crate::space::Space;
use hashbrown::HashMap;
use std::sync::Arc;

/// The cells of all remembered clusters together. Past this they are forgotten, which keeps memory flat.
const MAX_REMEMBERED_CELLS: usize = 60_000;
/// A cluster that does not come back may be a piece of something. It takes in this many neighbours, at most.
const MAX_ADOPTIONS: u32 = 6;
/// Those neighbours are within this many times the distance at which cells interact.
const ADOPTION_RANGE: i64 = 5;
/// Larger clusters in a soup that has not settled are taken to be chaos, for a rule of range 1.
const MAX_HARVESTED_CELLS: usize = 100;

pub(super) struct Analyser {
    pub law: Law,
    pub dish: Dish,
    /// A second dish, for the soup that is being looked at.
    pub culture: Dish,
    namer: Namer,
    /// Cells further apart than this share no neighbour.
    link: i64,
    /// By the cells' distances from the first.
    remembered: HashMap<Vec<Cell>, Finding>,
    remembered_cells: usize,
    objects: HashMap<String, Arc<Object>>,
    key: Vec<Cell>,
}

enum Finding {
    Periodic(Arc<Periodic>),
    /// It has no period up to this.
    Restless(u64),
}

/// A cluster that comes back, with its first cell at the origin.
struct Periodic {
    period: u64,
    track: Track,
    objects: Vec<Arc<Object>>,
}

struct Placed {
    cells: Vec<Cell>,
    track: Track,
    periodic: Arc<Periodic>,
}

impl Analyser {
    pub fn new(law: &Law, space: &Space) -> Result<Self> {
        Ok(Self {
            law: law.clone(),
            dish: Dish::new(law, space)?,
            culture: Dish::new(law, space)?,
            namer: Namer::new(law),
            link: 2 * law.reach().into_iter().fold(1, usize::max) as i64,
            remembered: HashMap::new(),
            remembered_cells: 0,
            objects: HashMap::new(),
            key: Vec::new(),
        })
    }

    /// The cycle that starts with `cells`, if they themselves come back.
    pub fn cycle(&mut self, cells: &[Cell], max_period: u64) -> Option<Cycle> {
        cycle::find(&mut self.dish, cells, max_period)
    }

    /// The objects that `cells` are, one for each copy, if that is proved and they never meet.
    pub fn ash(&mut self, cells: &[Cell], max_period: u64) -> Option<Vec<Arc<Object>>> {
        let mut waiting = clusters(cells, self.link);
        let mut placed: Vec<Placed> = Vec::with_capacity(waiting.len());
        let mut adoptions = 0;
        while let Some(mut cells) = waiting.pop() {
            let other = match self.periodic(&cells, max_period) {
                Some(periodic) => {
                    adoptions = 0;
                    let track = periodic.track.moved(cells[0]);
                    match placed.iter().position(|other| other.track.meets(&track, self.link)) {
                        Some(index) if placed[index].track.velocity == track.velocity => {
                            placed.swap_remove(index).cells
                        }
                        Some(_) => return None,
                        None => {
                            placed.push(Placed { cells, track, periodic });
                            continue;
                        }
                    }
                }
                None if adoptions < MAX_ADOPTIONS => {
                    adoptions += 1;
                    let others = waiting.iter().chain(placed.iter().map(|other| &other.cells));
                    let nearest = nearest(&cells, others, ADOPTION_RANGE * self.link)?;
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
        Some(placed.iter().flat_map(|each| each.periodic.objects.iter().cloned()).collect())
    }

    /// The objects in whichever small clusters come back when taken out and run alone.
    pub fn harvest(&mut self, cells: &[Cell], max_period: u64) -> Vec<Arc<Object>> {
        let largest = MAX_HARVESTED_CELLS * (self.link as usize / 2).pow(2);
        let (mut objects, mut left) = (Vec::new(), cells.to_vec());
        // A ship can be in pieces, so what fails at first is tried again in wider clusters.
        for link in [self.link, 3 * self.link] {
            for cluster in
                clusters(&std::mem::take(&mut left), link).into_iter().filter(|cluster| cluster.len() <= largest)
            {
                match self.periodic(&cluster, max_period) {
                    Some(periodic) => objects.extend(periodic.objects.iter().cloned()),
                    None => left.extend(cluster),
                }
            }
        }
        objects
    }

    /// `cells` are in reading order.
    fn periodic(&mut self, cells: &[Cell], max_period: u64) -> Option<Arc<Periodic>> {
        self.key.clear();
        self.key.extend(cells.iter().map(|&cell| difference(cell, cells[0])));
        match self.remembered.get(&self.key) {
            Some(Finding::Periodic(periodic)) => return (periodic.period <= max_period).then(|| periodic.clone()),
            Some(&Finding::Restless(tried)) if tried >= max_period => return None,
            _ => {}
        }
        let key = self.key.clone();
        let periodic = self.cycle(&key, max_period).map(|cycle| {
            let (period, track) = (cycle.phases.len() as u64, Track::of(&cycle));
            Arc::new(Periodic { period, track, objects: self.objects_in(&cycle) })
        });
        self.remembered_cells += key.len();
        if self.remembered_cells > MAX_REMEMBERED_CELLS {
            self.remembered.clear();
            self.remembered_cells = key.len();
        }
        self.remembered.insert(key, periodic.clone().map_or(Finding::Restless(max_period), Finding::Periodic));
        periodic
    }

    /// Splits a cycle, and confirms that by running each part alone.
    fn objects_in(&mut self, cycle: &Cycle) -> Vec<Arc<Object>> {
        let parts = split::parts(&self.law, self.dish.backgrounds(), cycle);
        let alone =
            (parts.len() > 1).then(|| parts.iter().map(|part| self.cycle(part, cycle.phases.len() as u64)).collect());
        match alone.flatten() {
            Some::<Vec<Cycle>>(parts) => parts.iter().map(|part| self.object(part)).collect(),
            None => vec![self.object(cycle)],
        }
    }

    fn object(&mut self, cycle: &Cycle) -> Arc<Object> {
        let object = self.namer.name(&cycle.phases, cycle.displacement);
        self.objects.entry(object.code.clone()).or_insert_with(|| Arc::new(object)).clone()
    }
}

/// Which of `others` has the box nearest to that of `cells`, if any is within `range`.
fn nearest<'a>(cells: &[Cell], others: impl Iterator<Item = &'a Vec<Cell>>, range: i64) -> Option<usize> {
    let bounds = |cells: &[Cell]| cells.iter().map(|&cell| Bounds { min: cell, max: cell }).reduce(|a, b| a.union(&b));
    let own = bounds(cells)?;
    let gap =
        |other: Bounds| (0..4).map(|axis| (own.min[axis] - other.max[axis]).max(other.min[axis] - own.max[axis])).max();
    let gaps = others.enumerate().filter_map(|(index, other)| Some((gap(bounds(other)?)?, index)));
    gaps.min().filter(|&(gap, _)| gap <= range).map(|(_, index)| index)
}
