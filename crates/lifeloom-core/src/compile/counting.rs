//! Circuits for large neighbourhoods, and for transitions: adders for the counts, then logic on their bits.

use super::decision::{Count, decide};
use super::states::{is_among, state_inputs};
use super::stencil::{Stencil, row_axis};
use super::sum::{Sharing, sum};
use crate::geometry::Offset;
use crate::law::{Group, Law, Member};
use lifeloom_kernel::{Circuit, Signal};

/// Ways to compute one cell, for the caller to choose the fastest of.
pub(super) fn stencils(law: &Law, background: bool, effort: usize) -> Vec<Stencil> {
    let law = &*super::weights::with_short_counts(law);
    let offsets = law.neighbourhood();
    let axis = row_axis(law.dimensions);
    let next_background = law.is_binary() && law.next_from(|_| background);
    let mut fillings = vec![vec![0; law.groups.len()], law.groups.iter().map(centre_filling).collect()];
    fillings.dedup();
    let mut stencils = Vec::new();
    for centres in fillings {
        let counts: Vec<Count> = centres.iter().enumerate().map(|(group, &it)| Count::new(law, group, it)).collect();
        let logic = decide(law, &counts, effort / 3);
        // A filled centre only pays where rows are shared.
        let unshared = centres.iter().all(|&weight| weight == 0).then_some(Sharing::None);
        let groups: Vec<Vec<Member>> = law.groups.iter().zip(centres).map(with_centre).collect();
        for sharing in unshared.into_iter().chain([Sharing::pieces(axis, &groups)]) {
            let mut circuit = Circuit::default();
            let mut state = |cell| {
                Vec::from_iter(
                    state_inputs(&mut circuit, cell, law.planes()).into_iter().map(|bit| bit.inverted_if(background)),
                )
            };
            let states: Vec<Vec<Signal>> = (0..offsets.len()).map(&mut state).collect();
            let state_at = |offset| &states[offsets.binary_search(&offset).expect("members are in the neighbourhood")];
            let mut bits = state_at([0; 4]).clone();
            let first_draw = offsets.len() * law.planes();
            let mut draws = 0;
            for ((members, count), group) in groups.iter().zip(&counts).zip(&law.groups) {
                if group.draw.is_some() {
                    bits.push(circuit.input(first_draw + draws));
                    draws += 1;
                    continue;
                }
                let counts = |circuit: &mut Circuit, offset| is_among(circuit, state_at(offset), law.states, group.of);
                let total = sum(&mut circuit, members, &sharing, count.exact_bits, counts);
                debug_assert_eq!(total.len(), count.width);
                bits.extend(total);
            }
            for next in circuit.embed(&logic, |_, number| bits[number]) {
                circuit.output(next.inverted_if(next_background));
            }
            stencils.push(Stencil::of_cells(circuit, &offsets, law.planes()).with_draws(0..draws));
        }
    }
    stencils
}

/// The weight that fills the hole at a group's centre, or 0. Filled, the middle row is like the others.
fn centre_filling(group: &Group) -> i32 {
    let weight_at =
        |offset: Offset| group.members.iter().find(|member| member.offset == offset).map(|member| member.weight);
    match (weight_at([0; 4]), weight_at([1, 0, 0, 0])) {
        (None, Some(weight)) => weight,
        _ => 0,
    }
}

fn with_centre((group, weight): (&Group, i32)) -> Vec<Member> {
    group.members.iter().copied().chain((weight != 0).then_some(Member { offset: [0; 4], weight })).collect()
}
