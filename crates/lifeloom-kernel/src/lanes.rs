//! Circuits that move cells between the 32-bit *lanes* of a register. Only a [`LinkedKernel`](crate::LinkedKernel)
//! runs them.

use crate::circuit::{Circuit, Node, Signal};
use std::array::from_fn;

/// One lane of a signal.
pub type Lane = (Signal, usize);

/// For each lane of a result, the lane that it copies, or `None` if any will do. Those of the second operand are
/// numbered on from those of the first.
pub(crate) type Shuffle = Vec<Option<u8>>;

impl Circuit {
    /// The signal that has these lanes. Either all of them are inverses, or none.
    pub fn gather(&mut self, lanes: &[Option<Lane>]) -> Signal {
        let in_place = lanes.iter().enumerate().find_map(|(at, lane)| lane.filter(|&(_, from)| from == at));
        let Some((first, _)) = in_place.or(lanes.iter().flatten().next().copied()) else { return Signal::ZERO };
        let mut sources = vec![first];
        for &(signal, _) in lanes.iter().flatten() {
            assert_eq!(signal.inverted, first.inverted, "lanes are inverted alike");
            sources.extend((!sources.contains(&signal)).then_some(signal));
        }
        let taken_from =
            |source: Signal| lanes.iter().map(move |lane| lane.filter(|it| it.0 == source).map(|it| it.1 as u8));
        // Where the lanes that have been gathered so far are in `result`.
        let mut places: Shuffle = taken_from(first).collect();
        let mut result = first.node;
        for &source in &sources[1..] {
            let both =
                places.iter().zip(taken_from(source)).map(|(old, new)| old.or(new.map(|at| at + lanes.len() as u8)));
            let shuffle: Shuffle = both.collect();
            places = shuffle.iter().zip(0..).map(|(from, at)| from.map(|_| at)).collect();
            result = self.shuffle(shuffle, result, source.node);
        }
        if result != Signal::ZERO.node && places.iter().zip(0..).any(|(from, at)| from.is_some_and(|from| from != at)) {
            result = self.shuffle(places, result, result);
        }
        Signal::plain(result).inverted_if(first.inverted)
    }

    fn shuffle(&mut self, shuffle: Shuffle, first: usize, second: usize) -> usize {
        let number = self.shuffles.iter().position(|known| *known == shuffle).unwrap_or_else(|| {
            self.shuffles.push(shuffle);
            self.shuffles.len() - 1
        });
        self.add(Node::Shuffle(number as u16, first, second)).node
    }

    /// What `displace` makes of some `signals`, which are all inverses or none. It is never given an inverse, so wherever
    /// all the inputs are clear, so is what it moves.
    pub fn displaced<By>(
        &mut self,
        signals: &[Signal],
        by: By,
        displace: impl Fn(&mut Self, &[Signal], By) -> Vec<Signal>,
    ) -> Vec<Signal> {
        let moved = displace(self, &Vec::from_iter(signals.iter().map(|signal| Signal::plain(signal.node))), by);
        moved.into_iter().zip(signals).map(|(moved, signal)| moved.inverted_if(signal.inverted)).collect()
    }

    /// As [`embed_shifted`](Self::embed_shifted), for a part that has only gates, and values that take so many
    /// `registers`. An input says how far it is displaced along each axis, and `displace` is called only when two displacements meet.
    pub fn embed_displaced<const AXES: usize>(
        &mut self,
        part: &Self,
        registers: usize,
        mut input: impl FnMut(&mut Self, usize) -> (Vec<Signal>, [i32; AXES]),
        displace: impl Fn(&mut Self, &[Signal], [i32; AXES]) -> Vec<Signal>,
    ) -> Vec<Vec<Signal>> {
        let displace = |circuit: &mut Self, signals: &[Signal], by| circuit.displaced(signals, by, &displace);
        let mut copies = vec![(vec![Signal::ZERO; registers], [0; AXES]); part.nodes.len()];
        for index in part.live_nodes() {
            copies[index] = match part.nodes[index] {
                Node::Zero => continue,
                Node::Input(number) => input(self, number),
                Node::Gate(gate, first, second) => {
                    let (a, b) = (copies[first].1, copies[second].1);
                    let deferred = from_fn(|axis| if a[axis] == b[axis] { a[axis] } else { 0 });
                    let [first, second] = [first, second].map(|operand| {
                        let (signals, by) = &copies[operand];
                        displace(self, signals, from_fn(|axis| by[axis] - deferred[axis]))
                    });
                    (first.into_iter().zip(second).map(|(a, b)| self.gate(gate, a, b)).collect(), deferred)
                }
                Node::Shift(..) | Node::Shuffle(..) => panic!("the part has only gates"),
            };
        }
        let output = |output: &Signal| {
            let (signals, by) = &copies[output.node];
            displace(self, signals, *by).into_iter().map(|signal| signal.inverted_if(output.inverted)).collect()
        };
        part.outputs.iter().map(output).collect()
    }

    /// As [`evaluate`](Self::evaluate), on registers of so many `lanes`.
    pub(crate) fn evaluate_lanes(&self, lanes: usize, input: impl Fn(usize, usize) -> u32) -> Vec<Vec<Bits>> {
        let mut values: Vec<Vec<Bits>> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            let value = |lane: usize| match node {
                Node::Zero => Bits::exactly(0),
                Node::Input(number) => Bits::exactly(input(number, lane)),
                Node::Gate(gate, first, second) => {
                    let (a, b) = (values[first][lane], values[second][lane]);
                    let cases = [(a.least, b.least), (a.least, b.most), (a.most, b.least), (a.most, b.most)];
                    let [w, x, y, z] = cases.map(|(a, b)| gate.apply(a.into(), b.into()) as u32);
                    Bits { least: w & x & y & z, most: w | x | y | z }
                }
                Node::Shift(operand, by) => {
                    let shifted = |word: u32| crate::circuit::shifted(word.into(), by) as u32;
                    Bits { least: shifted(values[operand][lane].least), most: shifted(values[operand][lane].most) }
                }
                Node::Shuffle(number, first, second) => match self.shuffles[usize::from(number)][lane].map(usize::from)
                {
                    Some(from) => values[if from < lanes { first } else { second }][from % lanes],
                    None => Bits { least: 0, most: u32::MAX },
                },
            };
            values.push((0..lanes).map(value).collect());
        }
        let inverse = |bits: Bits| Bits { least: !bits.most, most: !bits.least };
        let output =
            |it: &Signal| values[it.node].iter().map(|&bits| if it.inverted { inverse(bits) } else { bits }).collect();
        self.outputs.iter().map(output).collect()
    }
}

/// A lane of which some bits may be unspecified: those that are surely set, and those that may be.
#[derive(Clone, Copy)]
pub(crate) struct Bits {
    pub least: u32,
    pub most: u32,
}

impl Bits {
    fn exactly(bits: u32) -> Self {
        Self { least: bits, most: bits }
    }

    /// The bits, if all are specified.
    pub fn known(self) -> Option<u32> {
        (self.least == self.most).then_some(self.least)
    }
}

/// If the lanes of a `shuffle` are consecutive, and go on from the end of each operand to the start of the other: the
/// first. If the operands `are_one`, a lane of either will do.
pub(crate) fn run_start(shuffle: &Shuffle, are_one: bool) -> Option<u8> {
    let range = shuffle.len() as u8 * if are_one { 1 } else { 2 };
    (0..range)
        .find(|&start| shuffle.iter().zip(start..).all(|(from, at)| from.is_none_or(|from| from % range == at % range)))
}
