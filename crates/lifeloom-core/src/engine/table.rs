//! The one table of engines: what each supports, what it would cost, how it starts, and what `auto` makes of it.

use super::bricks::Bricks;
use super::dense::{Dense, SmallField};

use super::reference::Reference;
use super::tiles::Tiles;
use super::wide::Wide;
use super::{Engine, Estimate, Running, Setup, Stepper, as_plane, changes, gpu, hashlife, reference, wide, window};
use crate::compile::is_compilable;
use crate::error::{Error, Result};
use crate::geometry::is_near;
use crate::pattern::Pattern;
use crate::space::tiling::pairs_to_rows;
use crate::space::{Space, SpaceExt};
use std::ops::Range;

/// An engine, as users know it.
pub(super) struct EngineEntry {
    pub engine: Engine,
    pub name: &'static str,
    pub runs_meshes: bool,
    /// Whether it takes a quadtree as it is, with no need to list the cells.
    pub holds_trees: bool,
    pub pace: Pace,
    pub role: fn(&Setup) -> Role,
    /// Whether it runs this space by laying the cells out in rows.
    needs_rows: fn(&Space) -> bool,
    /// The code that does the work for a setup, once any rows are laid out.
    method: fn(&Setup) -> Method,
}

/// How the time of a generation goes as a run goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// It does not depend on the cells, and nor does the memory, so the estimate is as good as a trial.
    Constant,
    /// It follows the cells that change.
    FollowsActivity,
    /// The same, and loading a cell costs as much as flipping it.
    FollowsFlips,
    /// It falls as the engine remembers more, so no estimate holds.
    Accelerating,
    /// It does not depend on the cells, but on a graphics card, so only a trial can tell.
    OfACard,
}

/// What `auto` makes of an engine, for one setup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// The engine to start from, whose cost is easy to foresee. Each setup has one, or else a [`Sole`](Self::Sole).
    Steady,
    /// A steady engine that no other is worth trying against.
    Sole,
    /// It exploits quiet or repetition, and is tried against the steady engine.
    Rival,
    /// A rival, if no other can run.
    Reserve,
    /// It is tried besides the rivals, on real hardware only, and in runs that are long enough to repay its start.
    Accelerator,
    Unused,
}

/// One way to step cells.
#[derive(Clone, Copy)]
struct Method {
    /// The cost if so many cells flip in each generation, or why it cannot run.
    estimate: fn(&Setup, flips: u64) -> Result<Estimate>,
    start: fn(&Setup, &Pattern) -> Result<Box<dyn Stepper>>,
}

pub(super) static ENGINES: &[EngineEntry] = &[
    EngineEntry {
        engine: Engine::Reference,
        name: "reference",
        runs_meshes: true,
        holds_trees: false,
        pace: Pace::FollowsActivity,
        role: |setup| if outreaches_bricks(setup) || outreaches_draws(setup) { Role::Sole } else { Role::Unused },
        needs_rows: |_| false,
        method: |_| Method { estimate: reference::estimate, start: |setup, cells| boxed(Reference::new(setup, cells)) },
    },
    EngineEntry {
        engine: Engine::Changes,
        name: "changes",
        runs_meshes: true,
        holds_trees: false,
        pace: Pace::FollowsFlips,
        role: |setup| match setup.cells() {
            _ if setup.space.mesh.is_some() => Role::Sole,
            Some(_) if Tiles::check(setup).is_err() => Role::Rival,
            _ => Role::Unused,
        },
        needs_rows: |_| false,
        method: |_| Method { estimate: changes::estimate, start: changes::start },
    },
    EngineEntry {
        engine: Engine::Dense,
        name: "dense",
        runs_meshes: false,
        holds_trees: false,
        pace: Pace::Constant,
        role: |setup| match setup.cells() {
            // Running sums already skip empty parts of the field.
            Some(_) if sums_beat_dense(setup) => Role::Sole,
            Some(_) => Role::Steady,
            None => Role::Unused,
        },
        needs_rows: |space| has_pairs(space) && !space.is_open(),
        method: |setup| if sums_beat_dense(setup) { SUMS_OF_A_FIELD } else { DENSE },
    },
    EngineEntry {
        engine: Engine::Tiles,
        name: "tiles",
        runs_meshes: false,
        holds_trees: false,
        pace: Pace::FollowsActivity,
        role: |setup| match setup.cells() {
            // With chance only empty tiles sleep, so a finite field seldom gains.
            Some(_) if setup.law.has_chance() => Role::Unused,
            Some(_) => Role::Reserve,
            None => Role::Steady,
        },
        needs_rows: |space| space.is_open() && (space.is_line() || has_pairs(space)),
        method: |setup| match setup.space.dimensions() {
            _ if Bricks::serves(&setup.space) => BRICKS,
            2 if setup.law.range() > window::MAX_REACH && !setup.law.has_chance() => SUMS,
            _ => TILES,
        },
    },
    EngineEntry {
        engine: Engine::HashLife,
        name: "hashlife",
        runs_meshes: false,
        holds_trees: true,
        pace: Pace::Accelerating,
        role: |setup| if setup.cells().is_some() { Role::Unused } else { Role::Rival },
        needs_rows: |space| space.is_open() && space.is_line(),
        method: |_| Method { estimate: |setup, _| hashlife::estimate(setup), start: hashlife::start },
    },
    EngineEntry {
        engine: Engine::Gpu,
        name: "gpu",
        runs_meshes: false,
        holds_trees: false,
        pace: Pace::OfACard,
        role: |setup| if gpu::may_gain(setup) { Role::Accelerator } else { Role::Unused },
        needs_rows: |_| false,
        method: |_| Method { estimate: |setup, _| gpu::estimate(setup), start: gpu::start },
    },
];

const DENSE: Method = Method {
    estimate: |setup, _| Dense::estimate(setup),
    start: |setup, cells| match SmallField::new(setup, cells) {
        Some(small) => Ok(Box::new(small)),
        None => boxed(Dense::new(setup, cells)),
    },
};
const TILES: Method = Method { estimate: Tiles::estimate, start: |setup, cells| boxed(Tiles::new(setup, cells)) };
const BRICKS: Method = Method { estimate: Bricks::estimate, start: |setup, cells| boxed(Bricks::new(setup, cells)) };
/// Running sums stand in for the compiled kernel when a neighbourhood is large.
const SUMS: Method = Method { estimate: wide::estimate, start: |setup, cells| boxed(Wide::new(setup, cells)) };
const SUMS_OF_A_FIELD: Method =
    Method { estimate: |setup, flips| wide::estimate(setup, setup.cells().unwrap_or(flips)), ..SUMS };

/// `None` for [`Engine::Auto`], which only chooses among the others.
pub(super) fn entry(engine: Engine) -> Option<&'static EngineEntry> {
    ENGINES.iter().find(|entry| entry.engine == engine)
}

impl EngineEntry {
    pub fn estimate(&self, setup: &Setup, flips: u64) -> Result<Estimate> {
        self.check_mesh(&setup.space)?;

        if (self.needs_rows)(&setup.space) {
            return self.estimate(&as_plane::in_rows(setup), flips);
        }
        ((self.method)(setup).estimate)(setup, flips)
    }

    pub fn start(&self, setup: &Setup, pattern: &Pattern) -> Result<Running> {
        let engine = self.engine;
        self.check_mesh(&setup.space)?;

        if (self.needs_rows)(&setup.space) {
            let plane = as_plane::in_rows(setup);
            if !has_pairs(&setup.space) {
                return self.start(&plane, pattern);
            }
            let rows = self.start(&plane, &pairs_to_rows(pattern))?.stepper;
            return Ok(Running { engine, stepper: Box::new(as_plane::Pairs(rows)) });
        }
        if pattern.is_tree() && !self.holds_trees {
            setup.afford(engine, pattern.expanded_words().saturating_mul(size_of::<u64>() as u64))?;
            if pattern.bounds().is_some_and(|bounds| !is_near(bounds.min) || !is_near(bounds.max)) {
                return Err(Error::bad_input(format!(
                    "the {engine} engine cannot hold cells beyond 2^62; use hashlife"
                )));
            }
        }
        Ok(Running { engine, stepper: ((self.method)(setup).start)(setup, pattern)? })
    }

    fn check_mesh(&self, space: &Space) -> Result<()> {
        if space.mesh.is_some() && !self.runs_meshes {
            let name = self.name;
            return Err(Error::bad_input(format!(
                "the {name} engine needs a lattice, and {space} is none; use changes"
            )));
        }
        Ok(())
    }
}

fn boxed(stepper: Result<impl Stepper + 'static>) -> Result<Box<dyn Stepper>> {
    Ok(Box::new(stepper?))
}

fn has_pairs(space: &Space) -> bool {
    space.tiling.cells_per_block() > 1
}

/// Whether this is open space in three or four dimensions, under a rule that no fast engine takes there.
fn outreaches_bricks(setup: &Setup) -> bool {
    Bricks::serves(&setup.space) && Bricks::estimate(setup, 0).is_err()
}

/// Whether this is a law with chance on a lattice, which is too wide for the kernel. Running sums make no draws.
fn outreaches_draws(setup: &Setup) -> bool {
    let is_tiled = setup.cells().is_none() && !Bricks::serves(&setup.space);
    let is_too_wide =
        || !is_compilable(&setup.law) || is_tiled && setup.law.clone().in_rows().range() > window::MAX_REACH;
    setup.law.has_chance() && setup.space.mesh.is_none() && is_too_wide()
}

fn sums_beat_dense(setup: &Setup) -> bool {
    /// Circuits for fewer neighbours than the first always win, and for more than the second never do.
    const CONTESTED: Range<usize> = 150..1000;
    let members: usize = setup.law.groups.iter().map(|group| group.members.len()).sum();
    if setup.space.dimensions() != 2 || setup.cells().is_none() || members < CONTESTED.start || setup.law.has_chance() {
        return false;
    }
    let time = |method: Method| (method.estimate)(setup, 0).map_or(f64::INFINITY, |estimate| estimate.nanoseconds);
    members >= CONTESTED.end || time(SUMS_OF_A_FIELD) < time(DENSE)
}
