//! In open space: watching for the pattern to come back, to die, to settle, or to grow for ever.

use super::ash::{Ash, can_be_named};
use super::growth::growing;
use super::motion::{Motion, Rise};
use super::watch::Watch;
use crate::census::identity::{Identity, MAX_GAIN};
use crate::census::lattice::analyser::LatticeAnalyser;
use crate::census::lattice::replicator::{Copying, replicator};
use crate::census::object::Kind;
use lifeloom_core::error::Result;
use lifeloom_core::geometry::{Cell, difference};
use lifeloom_core::pattern::Pattern;
use lifeloom_core::rule::RuleExt;
use lifeloom_core::space::SpaceExt;

/// The first generation at which ash and engines are looked for. Each later look is a quarter further on.
const FIRST_LOOK: u64 = 32;
/// Ash of many periods may not repeat its population, so it is sought all the same: early on, and then at some looks.
const CHEAP_LOOKS_UNTIL: u64 = 128;
const THOROUGH_LOOK_INTERVAL: u64 = 4;
/// The longest period of an object in ash that is found cluster by cluster.
const MAX_PERIOD: u64 = 1024;

pub(super) fn identify(watch: &mut Watch, budget: u64) -> Result<Option<Identity>> {
    let space = &watch.document.space;
    let mut analyser = LatticeAnalyser::new(&watch.document.rule.bind(space)?, space)?;
    analyser.scratch.set_control(&watch.control);
    analyser.soup_world.set_control(&watch.control);
    let start = watch.world.pattern();
    // Ash that has been ash from the start may yet come back as a whole.
    let mut settled = None;
    let mut next_look = FIRST_LOOK;
    let mut looks = 0;
    while watch.population() > 0 {
        let has_exploded = watch.population() > watch.populations[0] + MAX_GAIN;
        if watch.now() == budget || has_exploded || watch.step(1).is_none() {
            return Ok(settled);
        }
        let now = watch.now();
        if let Some(displacement) = displacement(watch, &start) {
            return Ok(periodic(watch, &mut analyser, displacement));
        }
        let is_last_chance = now + watch.background.period() > budget;
        let is_time_to_look = watch.is_even() && (now >= next_look || is_last_chance);
        if settled.is_some() || !is_time_to_look {
            continue;
        }
        next_look = now + now / 4;
        looks += 1;
        let is_thorough = now <= CHEAP_LOOKS_UNTIL || looks % THOROUGH_LOOK_INTERVAL == 0 || is_last_chance;
        match look(watch, &mut analyser, is_thorough)? {
            // A look that was cut short means nothing.
            _ if watch.control.is_cancelled() => return Ok(None),
            Some(Sight::Final(identity)) => return Ok(Some(identity)),
            Some(Sight::MayComeBack(identity)) => settled = Some(identity),
            None => {}
        }
    }
    Ok(Some(watch.identity(Kind::Dies, Some(watch.now()))))
}

enum Sight {
    Final(Identity),
    /// It has been ash from the start, and moves as one.
    MayComeBack(Identity),
}

/// What the pattern is, if that can be told from how it is now, at an even generation.
fn look(watch: &Watch, analyser: &mut LatticeAnalyser, is_thorough: bool) -> Result<Option<Sight>> {
    let now = watch.now();
    let rise = Rise::of(&watch.populations);
    let is_growing = rise.is_some_and(|rise| rise.cells > 0);
    let may_be_ash = rise.map_or(is_thorough && !is_spreading(&watch.populations), |rise| rise.cells == 0);
    let cells = if may_be_ash || is_growing { watch.cells() } else { Vec::new() };
    let mut ash =
        (may_be_ash && !cells.is_empty()).then(|| Ash::new(analyser, &cells, now, now.min(MAX_PERIOD))).flatten();
    if let Some(motion) = rise.filter(|_| ash.is_none()).and_then(|rise| Motion::of(analyser, &cells, now, rise)) {
        if is_growing {
            return Ok(growing(watch, analyser, &motion).map(Sight::Final));
        }
        ash = Ash::of_bodies(analyser, &cells, now, &motion);
    }
    let Some(ash) = ash else { return Ok(replicating(watch, analyser)?.map(Sight::Final)) };
    Ok(ash.identity(watch, watch.replay()?).map(|identity| match identity.settles_at {
        Some(0) if ash.moves_as_one() => Sight::MayComeBack(identity),
        _ => Sight::Final(identity),
    }))
}

/// Whether a large population has climbed through each of the last few eighths of the run. Trying it would cost much.
fn is_spreading(populations: &[u64]) -> bool {
    const LARGE: u64 = 2048;
    const EIGHTHS: usize = 3;
    let eighths = populations.rchunks((populations.len() / 8).max(1)).take(EIGHTHS);
    let peaks = Vec::from_iter(eighths.filter_map(|eighth| eighth.iter().max()));
    *peaks[0] > LARGE && peaks.is_sorted_by(|later, earlier| later > earlier)
}

/// The identity of a pattern that has been nothing but copies of a replicator since some early generation.
fn replicating(watch: &Watch, analyser: &mut LatticeAnalyser) -> Result<Option<Identity>> {
    let first_even = u64::from(watch.background.alternates() && watch.document.generation.bit(0));
    for Copying { start, period } in Copying::suggested_by(&watch.populations[first_even as usize..], watch.background)
    {
        let mut replay = watch.replay()?;
        let found = replay.step(first_even + start).and_then(|()| replicator(analyser, &replay.cells(), period));
        if let Some(object) = found {
            return Ok(Some(Identity {
                period: Some(object.period),
                object: Some(object),
                ..watch.identity(Kind::Replicator, None)
            }));
        }
    }
    Ok(None)
}

/// How far `start` has moved, if it has come back.
fn displacement(watch: &Watch, start: &Pattern) -> Option<Cell> {
    if watch.population() != watch.populations[0] || !watch.now().is_multiple_of(watch.background.period()) {
        return None;
    }
    // Where cells only change their states, this is asked in every generation, so no cell is listed.
    let present = watch.world.pattern();
    let step = watch.document.space.tiling().translation(difference(present.bounds()?.min, start.bounds()?.min));
    let is_back = if step == [0; 4] { present == *start } else { present == start.translated(step) };
    is_back.then_some(step)
}

fn periodic(watch: &mut Watch, analyser: &mut LatticeAnalyser, displacement: Cell) -> Option<Identity> {
    let period = watch.now();
    let is_small = can_be_named(watch.populations.iter().sum(), watch.world.bounds());
    let identity = watch.periodic(period, displacement)?;
    watch.step(u64::from(!watch.is_even()))?;
    let cycle = is_small.then(|| analyser.cycle(&watch.cells(), period)).flatten();
    let object = cycle.map(|cycle| analyser.namer.name(&cycle));
    Some(Identity { object, ..identity })
}
