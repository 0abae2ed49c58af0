//! The rule compiler's front half: a [`Law`] becomes a circuit for one cell, then for a column of cells.
//!
//! Engines hold the cells that differ from the background, so a circuit belongs to one background:
//! its inputs are relative to that background, and its output to the next. It maps zeros to zero, unless
//! [state 0 changes](Law::zero_changes).

mod counting;
mod decision;
mod kinds;
mod states;
mod stencil;
mod sum;
mod table;
mod tabular;
#[cfg(test)]
mod tests;
mod transitions;
mod update;
mod weights;

pub(crate) use stencil::{Input, Plane, Stencil, number_in, row_axis};
pub(crate) use transitions::{Choices, decoder};

use crate::error::{Error, Result};
use crate::geometry::Offset;
use crate::law::{Background, Law, Logic};
use crate::rule::{Rule, RuleExt};
use crate::space::Space;
use lifeloom_kernel::{Backend, Circuit, MAX_CASES, Recent, estimate_cycles};
use std::sync::Arc;

/// The most group members and count ranges, together, that are compiled.
const MAX_SIZE: usize = 20_000;
/// The most cells of a column that are computed together.
const MAX_ROWS: usize = 8;
/// About the microseconds spent on shrinking one circuit.
const EFFORT: usize = 16_000;
const SHORT_LIVED_EFFORT: usize = 300;
/// A small neighbourhood with no more groups than this is also compiled as a large one is, with a share of the effort.
const MAX_GROUPS_FOR_ADDERS: usize = 2;
const ADDERS_SHARE: usize = 4;
/// The clock rate that turns an estimate of cycles into one of time.
pub(crate) const CYCLES_PER_NANOSECOND: f64 = 3.0;

/// A compiled law.
#[derive(Debug)]
pub(crate) struct Compiled {
    /// One cell's next state.
    pub cell: Stencil,
    /// How many cells along [`row_axis`] are best computed together, to share their rows' sums.
    rows: usize,
    /// Rough processor cycles for one vector of cells, when that many are.
    pub cycles: f64,
    /// The same for a cell computed alone.
    lone_cycles: f64,
}

impl Compiled {
    /// For a column of `length` cells: how many to compute together, when those left over are computed alone,
    /// and the cycles for a vector that result.
    pub fn batching(&self, length: usize) -> (usize, f64) {
        // A batch pays once for the sums that its cells share.
        let each = (self.cycles * self.rows as f64 - self.lone_cycles) / (self.rows - 1).max(1) as f64;
        let cycles = |batch: usize| {
            let calls = length / batch + length % batch;
            (batch, each + (self.lone_cycles - each) * calls as f64 / length as f64)
        };
        (1..=self.rows).map(cycles).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is at least one row")
    }
}

/// The two-input gates that a cell costs in the compiled kernel, counting shared sums once.
/// The figure describes this version's compiler, and may change with it.
pub fn gate_count(rule: &Rule, space: &Space) -> Result<usize> {
    let law = rule.bind(space)?.in_rows();
    // This back end has only gates of two inputs, and naming it makes the figure the same on every machine.
    let cell = &compile(&law, Background::under(&law).at(0), Backend::Avx2)?.cell;
    if cell.lookup.is_some() {
        return Err(Error::bad_input("the rule has no gates: its cells are looked up"));
    }
    let axis = row_axis(law.dimensions);
    // A column this long has every sum that the next cell can share.
    let warm_up = 2 * law.reach()[axis].min(MAX_ROWS) + 1;
    Ok(cell.column(axis, warm_up + 1).circuit.gate_count() - cell.column(axis, warm_up).circuit.gate_count())
}

/// One cell's circuit, with the offset and the bit of the state that each input reads.
pub struct CellCircuit {
    pub circuit: Circuit,
    pub inputs: Vec<(Offset, usize)>,
}

/// The smallest circuit for a cell of the first kind, under a law without chance. Even a table is gates here.
pub fn cell_circuit(law: &Law, background: bool) -> Result<CellCircuit> {
    const MAX_TABLE_GATES: usize = 200_000;
    let stencils = match &law.logic {
        Logic::Table(table) => vec![table::stencil(law, table, MAX_TABLE_GATES)],
        _ if is_compilable(law) => {
            candidates(&Law { is_short_lived: true, ..law.clone() }, background, SHORT_LIVED_EFFORT)
        }
        _ => Vec::new(),
    };
    let smallest = stencils.into_iter().filter(|it| it.lookup.is_none()).min_by_key(|it| it.circuit.gate_count());
    let Stencil { circuit, inputs, .. } =
        smallest.ok_or_else(|| Error::bad_input("this rule is too large to be turned into gates"))?;
    let read = |Input { plane, offset }| match plane {
        Plane::StateBit(bit) => (offset, bit),
        _ => unreachable!("one kind of cell reads only states, unless it draws"),
    };
    Ok(CellCircuit { circuit, inputs: inputs.into_iter().map(read).collect() })
}

/// One cell's circuit for a graphics card.
#[cfg(feature = "gpu")]
pub(crate) fn for_a_card(law: &Law, background: bool) -> Result<Stencil> {
    /// A driver takes far longer over a gate than our own compiler does.
    const MAX_TABLE_GATES: usize = 600;
    Ok(match &law.logic {
        Logic::Table(table) => table::stencil(law, table, MAX_TABLE_GATES),
        // Cards, like this back end, have logic of three inputs.
        _ => compile(law, background, Backend::Avx512)?.cell.clone(),
    })
}

/// Whether [`compile`] takes `law`.
pub(crate) fn is_compilable(law: &Law) -> bool {
    let members: usize = law.groups.iter().map(|group| group.members.len()).sum();
    members + law.conditions().map(|condition| condition.counts.ranges().len()).sum::<usize>() <= MAX_SIZE
}

/// The circuit that steps `law` from `background` fastest on `backend`. It is right on any.
pub(crate) fn compile(law: &Law, background: bool, backend: Backend) -> Result<Arc<Compiled>> {
    static RECENT: Recent<(Law, (bool, Backend), Arc<Compiled>)> = Recent::new(16);
    if !is_compilable(law) {
        return Err(Error::bad_input(format!(
            "this rule is too large to compile: its groups and count lists have more than {MAX_SIZE} entries"
        )));
    }
    let known = RECENT
        .find(|(known, case, compiled)| (*case == (background, backend) && known == law).then(|| compiled.clone()));
    if let Some(compiled) = known {
        return Ok(compiled);
    }
    // A background that alternates needs two circuits in the same time.
    let effort = EFFORT / Background::under(law).period() as usize;
    let effort = if law.is_short_lived { SHORT_LIVED_EFFORT } else { effort };
    let rated = candidates(law, background, effort)
        .into_iter()
        .map(|cell| with_best_rows(kinds::for_all_kinds(law, cell), law.dimensions, backend));
    let compiled = Arc::new(rated.min_by(|a, b| a.cycles.total_cmp(&b.cycles)).expect("there is a candidate"));
    RECENT.add((law.clone(), (background, backend), compiled.clone()));
    Ok(compiled)
}

/// Ways to compute one cell of the first kind.
fn candidates(law: &Law, background: bool, effort: usize) -> Vec<Stencil> {
    let law = &*weights::in_lowest_terms(law);
    let with_two_states = || Law { states: 2, ..law.clone() };
    match &law.logic {
        _ if law.update.is_some() => {
            let base = Law { update: None, ..law.clone() };
            candidates(&base, false, effort).into_iter().map(|stencil| update::with_update(&base, stencil)).collect()
        }
        Logic::Table(table) => vec![table::stencil(law, table, table::MAX_GATES)],
        _ if law.is_binary() && law.neighbourhood().len() <= MAX_CASES.ilog2() as usize => {
            // The table gives the fewest gates of two inputs. Whole adders may still fuse into fewer of three.
            let has_few_groups = law.groups.len() <= MAX_GROUPS_FOR_ADDERS && !law.is_short_lived;
            let adders = has_few_groups.then(|| counting::stencils(law, background, effort / ADDERS_SHARE));
            [vec![tabular::stencil(law, background, effort)], adders.unwrap_or_default()].concat()
        }
        Logic::Clauses(_) if law.states > 2 && with_two_states().is_binary() => {
            let base = with_two_states();
            candidates(&base, false, effort)
                .iter()
                .map(|stencil| transitions::with_decay(law, &base, stencil))
                .collect()
        }
        _ => counting::stencils(law, background, effort),
    }
}

/// The circuits for each background that can occur, indexed by it.
pub(crate) fn compile_phases(law: &Law, backend: Backend) -> Result<[Arc<Compiled>; 2]> {
    let background = Background::under(law);
    let [even, odd] = [compile(law, background.at(0), backend)?, compile(law, background.at(1), backend)?];
    Ok(if background.at(0) { [odd, even] } else { [even, odd] })
}

/// What `make` makes of each of [`compile_phases`]. It is asked only once if there is one background.
pub(crate) fn for_each_background<T: Clone>(
    law: &Law,
    backend: Backend,
    make: impl Fn(&Compiled) -> T,
) -> Result<[T; 2]> {
    let [dead, alive] = compile_phases(law, backend)?;
    let first = make(&dead);
    let second = if Arc::ptr_eq(&dead, &alive) { first.clone() } else { make(&alive) };
    Ok([first, second])
}

fn with_best_rows(cell: Stencil, dimensions: usize, backend: Backend) -> Compiled {
    /// Longer loops fall out of the processor's cache of decoded instructions. The figure was tuned on Zen 5.
    const MAX_GATES: usize = 2000;
    /// More rows must bring the time below this share of it, or they are not worth their code.
    const WORTHWHILE: f64 = 0.97;
    /// The time that looking up a vector's cells takes, for each cell that they read.
    const LOOKUP_CYCLES: f64 = 600.0;

    let lookup_cycles = cell.lookup.as_ref().map_or(0.0, |table| LOOKUP_CYCLES * table.offsets.len() as f64);
    let lone_cycles = estimate_cycles(&cell.circuit, backend) + lookup_cycles;
    let mut best = Compiled { rows: 1, cycles: lone_cycles, lone_cycles, cell };
    // Beside a lookup or a draw, sharing sums would gain nothing.
    let has_draws = best.cell.inputs.iter().any(|input| matches!(input.plane, Plane::Draw(_)));
    for rows in [2, 4, MAX_ROWS].into_iter().filter(|_| dimensions > 1 && lookup_cycles == 0.0 && !has_draws) {
        let column = best.cell.column(row_axis(dimensions), rows).circuit;
        if column.gate_count() > MAX_GATES {
            break;
        }
        let cycles = estimate_cycles(&column, backend) / rows as f64;
        if cycles < WORTHWHILE * best.cycles {
            (best.rows, best.cycles) = (rows, cycles);
        }
    }
    best
}
