//! The logic that turns the bits of the counts into the next state.

use super::states::{is_among, state_inputs};
use super::transitions::{Choice, Choices};
use crate::law::{Condition, Counts, Law, StateSet, Transition};
use crate::pattern::State;
use lifeloom_kernel::{Circuit, Draft, MAX_CASES, Signal, Specification, minimise};

/// With more choices than this, each would get too little of the effort to gain by it.
const MAX_MINIMISED_CHOICES: usize = 8;

/// A group's count as the adders give it: less its lowest value, and with the cell itself as one more member, of weight
/// `centre`.
pub(super) struct Count {
    /// The law cannot tell apart the counts that overflow these bits, so one more bit stands for them all.
    /// Taken as an ordinary top bit, it gives some other count that overflows, so the logic needs no special case.
    pub exact_bits: usize,
    pub width: usize,
    centre: i64,
}

impl Count {
    pub fn new(law: &Law, group: usize, centre: i32) -> Self {
        let (low, high) = law.groups[group].extremes();
        let centre = i64::from(centre);
        let conditions = law.conditions().filter(|it| it.group == group);
        // The counts at which some condition starts or stops holding.
        let steps = conditions.flat_map(|it| it.counts.ranges()).flat_map(|&(from, to)| [from, to.saturating_add(1)]);
        let last_step = steps.filter(|&step| step <= high).fold(low, i64::max);
        let bits_for = |largest: i64| largest.checked_ilog2().map_or(0, |top| top as usize + 1);
        let exact_bits = bits_for(last_step - 1 - low + centre.abs());
        Self { exact_bits, width: bits_for(high - low + centre.abs()).min(exact_bits + 1), centre }
    }

    /// What the cell itself adds. A negative weight is added where the state does not count.
    fn own_part(&self, is_counted: bool) -> i64 {
        if is_counted { self.centre.max(0) } else { -self.centre.min(0) }
    }
}

/// A circuit whose inputs are the bits of the cell's state, and then those of each count. It gives the next state's.
pub(super) fn decide(law: &Law, counts: &[Count], effort: usize) -> Circuit {
    if law.is_binary() {
        return smallest(clauses_by_comparison(law, counts), law, counts, effort, |state, values| {
            law.next(state == 1, values)
        });
    }
    let choices = Choices::of(law);
    let mut circuit = Circuit::default();
    let state = state_inputs(&mut circuit, 0, law.planes());
    let matches = |choice: &Choice| {
        let fires = |state: State, values: &[i64]| choice.transitions.iter().any(|it| it.matches(state, values));
        let compared = transitions_by_comparison(law, counts, &choice.transitions);
        let is_worth_shrinking = choices.list.len() <= MAX_MINIMISED_CHOICES;
        let logic = if is_worth_shrinking {
            smallest(compared, law, counts, effort / choices.list.len(), fires)
        } else {
            compared
        };
        circuit.embed(&logic, Circuit::input)[0]
    };
    let matches = Vec::from_iter(choices.list.iter().map(matches));
    choices.next_state(&mut circuit, &state, &matches).into_iter().for_each(|bit| circuit.output(bit));
    circuit
}

/// `logic`, or a smaller circuit for the same `outcome` of a state and counts.
fn smallest(
    logic: Circuit,
    law: &Law,
    counts: &[Count],
    effort: usize,
    outcome: impl Fn(State, &[i64]) -> bool,
) -> Circuit {
    let Some(specification) = tabulate(law, counts, outcome) else { return logic };
    let mut draft = Draft::default();
    let inputs = law.planes() + counts.iter().map(|count| count.width).sum::<usize>();
    draft.variables = (0..inputs).map(|number| draft.circuit.input(number)).collect();
    std::cmp::min_by_key(logic, minimise(&[draft], &specification, effort), Circuit::gate_count)
}

/// Every combination of counts, if there are few enough. Bit patterns that are no count are don't-cares.
fn tabulate(law: &Law, counts: &[Count], outcome: impl Fn(State, &[i64]) -> bool) -> Option<Specification> {
    // A row is a case, whose lowest bits are the cell's state, and the counts that it stands for.
    let mut rows = Vec::from_iter((0..law.states as u64).map(|state| (state, Vec::new())));
    let mut position = law.planes();
    let state_in = |case: u64| (case % (1 << law.planes())) as State;
    for (group, count) in law.groups.iter().zip(counts) {
        let (low, high) = group.extremes();
        let high = high.min(low + ((1 << count.width) - 1));
        let has_too_many_cases = (high - low + 1).saturating_mul(rows.len() as i64) > MAX_CASES as i64;
        let has_too_many_inputs = position + count.width >= u64::BITS as usize;
        if has_too_many_cases || has_too_many_inputs {
            return None;
        }
        let extend = |(case, values): (u64, Vec<i64>)| {
            let centre = count.own_part(group.of.contains(state_in(case)));
            (low..=high).filter_map(move |value| {
                let summed = (value - low + centre) as u64;
                (summed >> count.width == 0).then(|| (case | summed << position, [&values[..], &[value]].concat()))
            })
        };
        rows = rows.into_iter().flat_map(extend).collect();
        position += count.width;
    }
    Some(Specification { cases: rows.iter().map(|(case, values)| (*case, outcome(state_in(*case), values))).collect() })
}

/// Builds a comparator for each condition.
struct Comparisons<'a> {
    law: &'a Law,
    counts: &'a [Count],
    circuit: Circuit,
    state: Vec<Signal>,
    /// Those of each count.
    bits: Vec<Vec<Signal>>,
}

impl<'a> Comparisons<'a> {
    fn new(law: &'a Law, counts: &'a [Count]) -> Self {
        let mut circuit = Circuit::default();
        let state = state_inputs(&mut circuit, 0, law.planes());
        let mut numbers = law.planes()..;
        let bits = counts
            .iter()
            .map(|count| numbers.by_ref().take(count.width).map(|number| circuit.input(number)).collect())
            .collect();
        Self { law, counts, circuit, state, bits }
    }

    /// Whether all the `conditions` hold of a cell whose state is one of `from`.
    fn all_hold(&mut self, conditions: &[Condition], from: StateSet) -> Signal {
        conditions.iter().fold(Signal::ONE, |all, condition| {
            let holds = self.holds(condition, from);
            self.circuit.and(all, holds)
        })
    }

    fn holds(&mut self, condition: &Condition, from: StateSet) -> Signal {
        let group = &self.law.groups[condition.group];
        let (low, high) = group.extremes();
        let (count, bits) = (&self.counts[condition.group], &self.bits[condition.group]);
        let mut holds_if = |is_counted: bool| {
            is_in(&mut self.circuit, bits, low - count.own_part(is_counted), high, &condition.counts)
        };
        match from.intersection(group.of) {
            counted if counted.is_empty() => holds_if(false),
            counted if counted == from => holds_if(true),
            _ => {
                let (counted, uncounted) = (holds_if(true), holds_if(false));
                let is_counted = is_among(&mut self.circuit, &self.state, self.law.states, group.of);
                self.circuit.select(is_counted, counted, uncounted)
            }
        }
    }

    fn finish(mut self, output: Signal) -> Circuit {
        self.circuit.output(output);
        self.circuit
    }
}

/// Whether a cell is alive next under the clauses of a binary law.
fn clauses_by_comparison(law: &Law, counts: &[Count]) -> Circuit {
    let mut logic = Comparisons::new(law, counts);
    let [born, survives] = [false, true].map(|alive| {
        law.clauses().iter().filter(|clause| clause.applies.to(alive)).fold(Signal::ZERO, |any, clause| {
            let all = logic.all_hold(&clause.conditions, StateSet::only(alive.into()));
            logic.circuit.or(any, all)
        })
    });
    let next = logic.circuit.select(logic.state[0], survives, born);
    logic.finish(next)
}

/// Whether any of the `transitions` matches.
fn transitions_by_comparison(law: &Law, counts: &[Count], transitions: &[Transition]) -> Circuit {
    let mut logic = Comparisons::new(law, counts);
    let any = transitions.iter().fold(Signal::ZERO, |any, transition| {
        let applies = is_among(&mut logic.circuit, &logic.state, law.states, transition.from);
        let all = logic.all_hold(&transition.conditions, transition.from);
        let matches = logic.circuit.and(applies, all);
        logic.circuit.or(any, matches)
    });
    logic.finish(any)
}

/// Whether `base` plus the number in `bits` is in `wanted`, given that it is at most `highest`.
fn is_in(circuit: &mut Circuit, bits: &[Signal], base: i64, highest: i64, wanted: &Counts) -> Signal {
    let last = highest.min(base + ((1 << bits.len()) - 1));
    let first_relevant = wanted.ranges().get(wanted.ranges().partition_point(|&(_, high)| high < base));
    match (first_relevant, bits.split_last()) {
        (Some(&(low, high)), _) if low <= base && last <= high => Signal::ONE,
        (Some(&(low, _)), Some((&top, rest))) if low <= last => {
            let upper_base = base + (1 << rest.len());
            let lower = is_in(circuit, rest, base, highest, wanted);
            if upper_base > highest {
                return lower;
            }
            let upper = is_in(circuit, rest, upper_base, highest, wanted);
            circuit.select(top, upper, lower)
        }
        _ => Signal::ZERO,
    }
}
