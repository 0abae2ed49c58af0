//! A circuit in the operations of one back end: what is scheduled and given registers.

use crate::circuit::{Circuit, Node, Signal};
use crate::ternary::Ternary;

#[derive(Clone, Copy, Debug)]
pub(crate) enum NetlistNode {
    Plain(Node),
    Ternary(Ternary, [usize; 3]),
}

impl NetlistNode {
    pub fn operands(self) -> impl Iterator<Item = usize> {
        let (operands, count) = match self {
            Self::Plain(Node::Zero | Node::Input(_)) => ([0; 3], 0),
            Self::Plain(Node::Shift(operand, _)) => ([operand, 0, 0], 1),
            Self::Plain(Node::Gate(_, first, second) | Node::Shuffle(_, first, second)) => ([first, second, 0], 2),
            Self::Ternary(_, operands) => (operands, 3),
        };
        operands.into_iter().take(count)
    }
}

/// Nodes keep the numbers that they have in the circuit.
pub(crate) struct Netlist {
    pub nodes: Vec<NetlistNode>,
    /// The nodes that the outputs need, ascending.
    pub live: Vec<usize>,
    pub outputs: Vec<Signal>,
}

impl Netlist {
    /// The circuit's own gates.
    pub fn plain(circuit: &Circuit) -> Self {
        let nodes = circuit.nodes.iter().copied().map(NetlistNode::Plain).collect();
        Self { nodes, live: circuit.live_nodes(), outputs: circuit.outputs.clone() }
    }
}
