//! Circuits for large neighbourhoods: adders for the counts, then logic on their bits.

use super::decision::{Count, decide};
use super::{Stencil, row_axis};
use crate::geometry::Offset;
use crate::law::{Group, Law, Member};
use lifeloom_kernel::{Adder, Circuit, Signal};

/// Ways to compute one cell, for the caller to choose the fastest of.
pub(super) fn stencils(law: &Law, background: bool, effort: usize) -> Vec<Stencil> {
    let offsets = law.neighbourhood();
    let build = |centres: &[i32], by_rows: Option<usize>| {
        let mut circuit = Circuit::default();
        let inputs: Vec<Signal> =
            (0..offsets.len()).map(|number| circuit.input(number).inverted_if(background)).collect();
        let input = |offset| inputs[offsets.binary_search(&offset).expect("members are in the neighbourhood")];
        let counts = law.groups.iter().zip(centres).map(|(group, &centre)| {
            let mut members = group.members.clone();
            members.extend((centre != 0).then_some(Member { offset: [0; 4], weight: centre }));
            Count { bits: sum(&mut circuit, &members, by_rows, input), centre: centre.into() }
        });
        let counts: Vec<Count> = counts.collect();
        let next = decide(&mut circuit, law, input([0; 4]), &counts, effort / 3);
        circuit.output(next.inverted_if(law.next_background(background)));
        Stencil { circuit, offsets: offsets.clone() }
    };
    let as_given = vec![0; law.groups.len()];
    let filled: Vec<i32> = law.groups.iter().map(centre_filling).collect();
    let axis = row_axis(law.dimensions);
    let mut stencils = vec![build(&as_given, None), build(&as_given, Some(axis))];
    if filled != as_given {
        stencils.push(build(&filled, Some(axis)));
    }
    stencils
}

/// The weight that fills the hole at a group's centre, or 0. Filled, the middle row is like the others.
fn centre_filling(group: &Group) -> i32 {
    let weight_at =
        |offset: Offset| group.members.iter().find(|member| member.offset == offset).map(|member| member.weight);
    match (weight_at([0; 4]), weight_at([1, 0, 0, 0])) {
        (None, Some(weight @ 1..)) => weight,
        _ => 0,
    }
}

/// The bits of the members' count, less its lowest possible value.
/// With `by_rows`, each row along that axis is summed first, so that neighbouring cells can share it.
pub(super) fn sum(
    circuit: &mut Circuit,
    members: &[Member],
    by_rows: Option<usize>,
    input: impl Fn(Offset) -> Signal,
) -> Vec<Signal> {
    let size = |member: &Member| u64::from(member.weight.unsigned_abs());
    let row = |member: &Member| by_rows.map_or(0, |axis| member.offset[axis]);
    let mut members = members.to_vec();
    // The adder joins its second and third bits first, so a row's middle leads and its sides pair up.
    members.sort_by_key(|member| (row(member), member.offset.map(i32::abs), member.offset));
    let mut total = Adder::default();
    for row in members.chunk_by(|a, b| row(a) == row(b)) {
        let mut adder = Adder::default();
        for member in row {
            // A weight of -w on a cell is w on its inverse, less w.
            adder.add(circuit, input(member.offset).inverted_if(member.weight < 0), size(member));
        }
        let bits = adder.finish(circuit, row.iter().map(size).sum());
        total.add_number(circuit, &bits);
    }
    total.finish(circuit, members.iter().map(size).sum())
}
