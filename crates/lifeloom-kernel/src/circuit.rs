//! Circuits of two-input gates over words of independent bits.

use crate::lanes::Shuffle;
use hashbrown::HashMap;
use std::ops::Not;

/// The gates that every instruction set has. All map zeros to zero, so inversions travel on the
/// [`Signal`]s, are absorbed by the next gate, and cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Gate {
    And,
    Or,
    Xor,
    /// `!first & second`.
    NotAnd,
}

impl Gate {
    #[inline(always)]
    pub fn apply(self, first: u64, second: u64) -> u64 {
        match self {
            Self::And => first & second,
            Self::Or => first | second,
            Self::Xor => first ^ second,
            Self::NotAnd => !first & second,
        }
    }

    pub fn commutes(self) -> bool {
        self != Self::NotAnd
    }
}

/// A word moved towards its high bits, or its low bits if `by` is negative.
#[inline(always)]
pub(crate) fn shifted(word: u64, by: i8) -> u64 {
    if by >= 0 { word << by } else { word >> -by }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Zero,
    Input(usize),
    Gate(Gate, usize, usize),
    Shift(usize, i8),
    /// Lanes from two nodes, by one of the circuit's `shuffles`.
    Shuffle(u16, usize, usize),
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = usize> {
        let (first, second) = match self {
            Self::Zero | Self::Input(_) => (None, None),
            Self::Shift(operand, _) => (Some(operand), None),
            Self::Gate(_, first, second) | Self::Shuffle(_, first, second) => (Some(first), Some(second)),
        };
        first.into_iter().chain(second)
    }
}

/// A node of a [`Circuit`], or its inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signal {
    pub(crate) node: usize,
    pub(crate) inverted: bool,
}

impl Signal {
    /// All bits clear.
    pub const ZERO: Self = Self::plain(0);
    /// All bits set.
    pub const ONE: Self = Self { node: 0, inverted: true };

    pub(crate) const fn plain(node: usize) -> Self {
        Self { node, inverted: false }
    }

    /// The inverse if `invert`, else the signal itself.
    pub fn inverted_if(self, invert: bool) -> Self {
        Self { inverted: self.inverted ^ invert, ..self }
    }
}

impl Not for Signal {
    type Output = Self;
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

/// A circuit in topological order. Asking twice for the same gate builds it once.
#[derive(Clone, Debug)]
pub struct Circuit {
    pub(crate) nodes: Vec<Node>,
    pub(crate) outputs: Vec<Signal>,
    pub(crate) shuffles: Vec<Shuffle>,
    known: HashMap<Node, usize>,
}

impl Default for Circuit {
    fn default() -> Self {
        Self { nodes: vec![Node::Zero], outputs: Vec::new(), shuffles: Vec::new(), known: HashMap::new() }
    }
}

impl Circuit {
    /// The input numbered `index`.
    pub fn input(&mut self, index: usize) -> Signal {
        self.add(Node::Input(index))
    }

    /// Makes `signal` the next output.
    pub fn output(&mut self, signal: Signal) {
        self.outputs.push(signal);
    }

    /// `a & b`.
    pub fn and(&mut self, a: Signal, b: Signal) -> Signal {
        let (a, b) = if a.node <= b.node { (a, b) } else { (b, a) };
        match (a.inverted, b.inverted) {
            _ if a == Signal::ZERO || a == !b => Signal::ZERO,
            _ if a == Signal::ONE || a == b => b,
            (false, false) => self.add(Node::Gate(Gate::And, a.node, b.node)),
            (true, false) => self.add(Node::Gate(Gate::NotAnd, a.node, b.node)),
            (false, true) => self.add(Node::Gate(Gate::NotAnd, b.node, a.node)),
            (true, true) => !self.add(Node::Gate(Gate::Or, a.node, b.node)),
        }
    }

    /// `a | b`.
    pub fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    /// `a ^ b`.
    pub fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        let plain = match (a.node.min(b.node), a.node.max(b.node)) {
            (low, high) if low == high => Signal::ZERO,
            (0, high) => Signal::plain(high),
            (low, high) => self.add(Node::Gate(Gate::Xor, low, high)),
        };
        plain.inverted_if(a.inverted ^ b.inverted)
    }

    /// `set` where `choice` is set, and `clear` elsewhere.
    pub fn select(&mut self, choice: Signal, set: Signal, clear: Signal) -> Signal {
        if set == clear {
            return set;
        } else if set == Signal::ONE {
            return self.or(choice, clear);
        } else if clear == Signal::ONE {
            return self.or(!choice, set);
        }
        let (high, low) = (self.and(choice, set), self.and(!choice, clear));
        self.or(high, low)
    }

    /// Each word moved `by` places towards its high bits. The vacated bits are clear, or set if the signal is an inverse.
    /// A word has 64 bits, or in a [`LinkedKernel`](crate::LinkedKernel) 32.
    pub fn shift(&mut self, signal: Signal, by: i8) -> Signal {
        assert!(by.unsigned_abs() < 64, "a shift stays within a word");
        if by == 0 || signal.node == 0 {
            return signal;
        }
        self.add(Node::Shift(signal.node, by)).inverted_if(signal.inverted)
    }

    /// Copies in what `part`'s outputs need, wired to `input`, and returns those outputs.
    pub fn embed(&mut self, part: &Self, mut input: impl FnMut(&mut Self, usize) -> Signal) -> Vec<Signal> {
        let mut copies = vec![Signal::ZERO; part.nodes.len()];
        for index in part.live_nodes() {
            copies[index] = match part.nodes[index] {
                Node::Zero => Signal::ZERO,
                Node::Input(number) => input(self, number),
                Node::Gate(gate, first, second) => self.gate(gate, copies[first], copies[second]),
                Node::Shift(operand, by) => self.shift(copies[operand], by),
                Node::Shuffle(..) => panic!("a part has no shuffles"),
            };
        }
        part.outputs.iter().map(|output| copies[output.node].inverted_if(output.inverted)).collect()
    }

    /// As [`embed`](Self::embed), where each input is a signal and its shift. Shifts
    /// are put off until two different ones meet, so gates that differ only by a shift are built once.
    pub fn embed_shifted(
        &mut self,
        part: &Self,
        mut input: impl FnMut(&mut Self, usize) -> (Signal, i8),
    ) -> Vec<Signal> {
        let mut copies = vec![(Signal::ZERO, 0); part.nodes.len()];
        for index in part.live_nodes() {
            copies[index] = match part.nodes[index] {
                Node::Zero => (Signal::ZERO, 0),
                Node::Input(number) => input(self, number),
                Node::Gate(gate, first, second) => {
                    let (first, a) = copies[first];
                    let (second, b) = copies[second];
                    let deferred = if a == b { a } else { 0 };
                    let (first, second) = (self.shift(first, a - deferred), self.shift(second, b - deferred));
                    (self.gate(gate, first, second), deferred)
                }
                Node::Shift(operand, by) => (copies[operand].0, copies[operand].1 + by),
                Node::Shuffle(..) => panic!("a part has no shuffles"),
            };
        }
        let shifted_output =
            |output: &Signal| self.shift(copies[output.node].0, copies[output.node].1).inverted_if(output.inverted);
        part.outputs.iter().map(shifted_output).collect()
    }

    /// The number of inputs, gates and shifts that have been built, needed or not.
    pub fn size(&self) -> usize {
        self.nodes.len() - 1
    }

    /// The number of gates and shifts that the outputs need.
    pub fn gate_count(&self) -> usize {
        self.live_nodes().into_iter().filter(|&index| self.nodes[index].operands().next().is_some()).count()
    }

    /// The outputs for one word of each input. This plain evaluator is the oracle of the back ends.
    pub fn evaluate(&self, input: impl Fn(usize) -> u64) -> Vec<u64> {
        let mut values: Vec<u64> = Vec::with_capacity(self.nodes.len());
        for &node in &self.nodes {
            values.push(match node {
                Node::Zero => 0,
                Node::Input(number) => input(number),
                Node::Gate(gate, first, second) => gate.apply(values[first], values[second]),
                Node::Shift(operand, by) => shifted(values[operand], by),
                Node::Shuffle(..) => panic!("one word has no lanes"),
            });
        }
        self.outputs
            .iter()
            .map(|output| if output.inverted { !values[output.node] } else { values[output.node] })
            .collect()
    }

    /// The outputs in another algebra, which has a `zero`, and a `select` as [`Self::select`] is.
    ///
    /// # Panics
    /// If they need a shift.
    pub fn translate<T: Copy + Not<Output = T>>(
        &self,
        zero: T,
        input: impl Fn(usize) -> T,
        mut select: impl FnMut(T, T, T) -> T,
    ) -> Vec<T> {
        let mut values = vec![zero; self.nodes.len()];
        for index in self.live_nodes() {
            values[index] = match self.nodes[index] {
                Node::Zero => zero,
                Node::Input(number) => input(number),
                Node::Gate(gate, first, second) => {
                    let (first, second) = (values[first], values[second]);
                    match gate {
                        Gate::And => select(first, second, zero),
                        Gate::Or => select(first, !zero, second),
                        Gate::Xor => select(first, !second, second),
                        Gate::NotAnd => select(first, zero, second),
                    }
                }
                Node::Shift(..) | Node::Shuffle(..) => panic!("only whole words can be shifted"),
            };
        }
        self.outputs
            .iter()
            .map(|output| if output.inverted { !values[output.node] } else { values[output.node] })
            .collect()
    }

    pub(crate) fn gate(&mut self, gate: Gate, first: Signal, second: Signal) -> Signal {
        match gate {
            Gate::And => self.and(first, second),
            Gate::Or => self.or(first, second),
            Gate::Xor => self.xor(first, second),
            Gate::NotAnd => self.and(!first, second),
        }
    }

    /// The node for `a ^ b`, if it has been built.
    pub(crate) fn existing_xor(&self, a: usize, b: usize) -> Option<usize> {
        self.known.get(&Node::Gate(Gate::Xor, a.min(b), a.max(b))).copied()
    }

    /// The nodes that the outputs need, in the order they were built.
    pub(crate) fn live_nodes(&self) -> Vec<usize> {
        let mut live = vec![false; self.nodes.len()];
        self.outputs.iter().for_each(|output| live[output.node] = true);
        for index in (0..self.nodes.len()).rev() {
            if live[index] {
                self.nodes[index].operands().for_each(|operand| live[operand] = true);
            }
        }
        (0..self.nodes.len()).filter(|&index| live[index]).collect()
    }

    pub(crate) fn add(&mut self, node: Node) -> Signal {
        Signal::plain(*self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() - 1
        }))
    }
}
