//! The WGSL back end: a circuit as the body of a shader's loop, on words of 32 bits.
//!
//! It writes only text, and the card's driver fuses the gates and allocates the registers. An input may be a signal of the
//! turn before, so a loop that moves along a field keeps what its next turns will need.

use crate::circuit::{Circuit, Gate, Node, Signal};
use crate::machine::Machine;
use std::fmt::Write;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LoopInput {
    /// A WGSL expression of type `u32`.
    Expression(String),
    /// What this signal was in the turn before, or 0 in the first. It was built before the input.
    Previous(Signal),
}

pub struct LoopBody {
    /// The variables that last from turn to turn, to be declared before the loop.
    pub declarations: String,
    /// One turn. Each copy needs a block of its own.
    pub statements: String,
    /// An expression for each output, to be used after those statements.
    pub outputs: Vec<String>,
    /// How many variables there are.
    pub variables: usize,
    /// The instructions in a turn, where logic has three inputs, as on most cards.
    pub instructions: usize,
}

fn value(signal: Signal) -> String {
    format!("{}n{}", if signal.inverted { "~" } else { "" }, signal.node)
}

impl LoopBody {
    /// Only what the outputs need is written. The circuit has no shuffles.
    pub fn new(circuit: &Circuit, inputs: &[LoopInput]) -> Self {
        let previous = |node: Node| match node {
            Node::Input(number) => match inputs[number] {
                LoopInput::Previous(signal) => Some(signal),
                LoopInput::Expression(_) => None,
            },
            _ => None,
        };
        let mut is_live = vec![false; circuit.nodes.len()];
        circuit.outputs.iter().for_each(|output| is_live[output.node] = true);
        for (index, &node) in circuit.nodes.iter().enumerate().rev() {
            if is_live[index] {
                node.operands().chain(previous(node).map(|signal| signal.node)).for_each(|it| is_live[it] = true);
            }
        }

        let [mut declarations, mut statements, mut updates] = [const { String::new() }; 3];
        let mut with_kept_signals = circuit.clone();
        for (index, &node) in circuit.nodes.iter().enumerate().filter(|&(index, _)| is_live[index]) {
            let expression = match node {
                Node::Zero => "0u".into(),
                Node::Input(number) => match &inputs[number] {
                    LoopInput::Expression(expression) => expression.clone(),
                    &LoopInput::Previous(signal) => {
                        let _ = writeln!(declarations, "var kept{index} = 0u;");
                        let _ = writeln!(updates, "kept{index} = {};", value(signal));
                        with_kept_signals.output(signal);
                        format!("kept{index}")
                    }
                },
                Node::Gate(Gate::And, a, b) => format!("n{a} & n{b}"),
                Node::Gate(Gate::Or, a, b) => format!("n{a} | n{b}"),
                Node::Gate(Gate::Xor, a, b) => format!("n{a} ^ n{b}"),
                Node::Gate(Gate::NotAnd, a, b) => format!("~n{a} & n{b}"),
                Node::Shift(operand, by) => format!("n{operand} {} {}u", if by < 0 { ">>" } else { "<<" }, by.abs()),
                Node::Shuffle(..) => panic!("a word has no lanes"),
            };
            let _ = writeln!(statements, "let n{index} = {expression};");
        }
        let fused = Machine::AVX512.netlist(&with_kept_signals);
        Self {
            declarations,
            statements: statements + &updates,
            outputs: circuit.outputs.iter().map(|&output| value(output)).collect(),
            variables: with_kept_signals.outputs.len() - circuit.outputs.len(),
            instructions: fused.live.iter().filter(|&&node| fused.nodes[node].operands().next().is_some()).count(),
        }
    }
}

#[test]
fn a_kept_signal_is_computed_and_a_needless_one_is_not() {
    let mut circuit = Circuit::default();
    let [a, b] = [0, 1].map(|number| circuit.input(number));
    let (both, _needless) = (circuit.and(a, b), circuit.or(a, b));
    let before = circuit.input(2);
    circuit.output(!before);
    let inputs = [LoopInput::Expression("a".into()), LoopInput::Expression("b".into()), LoopInput::Previous(both)];
    let body = LoopBody::new(&circuit, &inputs);
    assert_eq!(body.statements, "let n1 = a;\nlet n2 = b;\nlet n3 = n1 & n2;\nlet n5 = kept5;\nkept5 = n3;\n");
    assert_eq!((&body.outputs[..], body.variables, body.instructions), (&["~n5".to_owned()][..], 1, 1));
}
