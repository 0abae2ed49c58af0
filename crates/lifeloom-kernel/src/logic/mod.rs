//! Small circuits from truth tables: decompose the table into gates, then anneal the result.

mod anneal;
mod decompose;
mod search;
mod table;

use crate::circuit::{Circuit, Signal};
use anneal::Annealer;
use fastrand::Rng;
use table::Table;

/// The most cases that a [`Specification`] may list.
pub const MAX_CASES: usize = 4096;

/// The wanted output for each input that can occur. Inputs not listed are don't-cares.
#[derive(Clone, Debug)]
pub struct Specification {
    /// Bit k of a case's number is input k.
    pub cases: Vec<(u64, bool)>,
}

/// A place to start from: gates that may be of use, such as adders, and no output yet.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// It has no shifts.
    pub circuit: Circuit,
    /// The signals to branch on. Together they determine the output.
    pub variables: Vec<Signal>,
    /// Sets of gates that cost one gate a set, because the caller can reuse one for the others.
    /// They must be built before the circuit's other gates.
    pub shared: Vec<Vec<Signal>>,
}

/// The smallest one-output circuit found from any of `drafts`, of which there must be one.
/// `effort` is about the time to spend, in microseconds; the result does not depend on the clock.
pub fn minimise(drafts: &[Draft], specification: &Specification, effort: usize) -> Circuit {
    match specification.cases.len() {
        0..=512 => minimise_with::<8>(drafts, specification, effort),
        513..=MAX_CASES => minimise_with::<64>(drafts, specification, effort / 4),
        cases => panic!("{cases} cases are more than a table holds"),
    }
}

/// A tournament: anneal many starts briefly, and give the better half twice the time, until one is left.
fn minimise_with<const WORDS: usize>(drafts: &[Draft], specification: &Specification, effort: usize) -> Circuit {
    let mut random = Rng::with_seed(1);
    let starts_per_draft = (effort / 1500 / drafts.len()).clamp(1, 8);
    let wanted = Table::<WORDS>::of(specification, |(_, output)| output);
    let mut field: Vec<Annealer<WORDS>> = Vec::new();
    let mut spent = 0;
    for draft in drafts.iter().cycle().take(starts_per_draft * drafts.len()) {
        if field.len() >= drafts.len() && spent > effort / 2 {
            break;
        }
        let (circuit, cost) = decompose::complete(draft, specification, wanted, &mut random);
        field.push(Annealer::new(&circuit, &draft.shared, specification));
        spent += cost;
    }
    let effort = effort.saturating_sub(spent);
    let rounds = field.len().next_power_of_two().ilog2() as usize + 1;
    for _ in 0..rounds {
        let share = effort / rounds / field.len();
        field.iter_mut().for_each(|annealer| annealer.run(share, &mut random));
        field.sort_by_key(Annealer::best_cost);
        field.truncate(field.len().div_ceil(2));
    }
    let circuit = field[0].best_circuit();
    let output = circuit.outputs[0];
    let found = table::simulate::<WORDS>(&circuit, specification)[output.node].inverted_if(output.inverted);
    assert!(found == wanted, "a minimised circuit meets its specification in every case");
    circuit
}
