//! Shrinking a circuit by a random walk among circuits with the same output.
//!
//! A move picks a gate, finds the cases in which the output depends on it, and rebuilds it from other
//! nodes so that it agrees in just those cases. Gates left unread then vanish.

use super::Specification;
use super::search::{GateSearch, Goal, WORK_PER_MICROSECOND};
use super::table::{self, TruthTable};
use crate::circuit::{Circuit, Gate, Node, Signal};
use fastrand::Rng;

/// The chance of keeping a move that adds one gate.
const UPHILL: f64 = 0.15;
/// How far the walk may stray above the best circuit so far.
const SLACK: usize = 4;
/// One move in this many tries two gates, even where one would do.
const TWO_GATE_ODDS: u8 = 4;
/// Few nodes make a useful XOR, and those close to the gate are the likeliest. This many are drawn from.
const XOR_CANDIDATES: usize = 16;

#[derive(Clone, Default)]
struct Network {
    nodes: Vec<Node>,
    output: usize,
    cost: usize,
}

pub(super) struct Annealer<'a, const WORDS: usize> {
    specification: &'a Specification,
    /// For each of the leading nodes that never change, the shared set that it belongs to.
    fixed: Vec<Option<usize>>,
    inverted: bool,
    current: Network,
    best: Network,
    tables: Vec<TruthTable<WORDS>>,
    flipped: Vec<TruthTable<WORDS>>,
    search: GateSearch,
}

impl<'a, const WORDS: usize> Annealer<'a, WORDS> {
    pub fn new(circuit: &Circuit, shared: &[Vec<Signal>], specification: &'a Specification) -> Self {
        let last_input = circuit.nodes.iter().rposition(|node| matches!(node, Node::Input(_)));
        let last_fixed = shared.iter().flatten().map(|signal| signal.node).chain(last_input).max().unwrap_or(0);
        let set_of = |node| shared.iter().position(|set| set.iter().any(|signal| signal.node == node));
        let mut annealer = Self {
            specification,
            fixed: (0..=last_fixed).map(set_of).collect(),
            inverted: circuit.outputs[0].inverted,
            current: Network::default(),
            best: Network::default(),
            tables: Vec::new(),
            flipped: Vec::new(),
            search: GateSearch::default(),
        };
        annealer.best = annealer.tidy(&circuit.nodes, circuit.outputs[0].node);
        annealer.adopt(annealer.best.clone());
        annealer
    }

    pub fn best_cost(&self) -> usize {
        self.best.cost
    }

    pub fn best_circuit(&self) -> Circuit {
        let mut circuit = Circuit::default();
        let mut signals: Vec<Signal> = Vec::new();
        for &node in &self.best.nodes {
            signals.push(match node {
                Node::Input(number) => circuit.input(number),
                Node::Gate(gate, first, second) => circuit.gate(gate, signals[first], signals[second]),
                Node::Zero | Node::Shift(..) | Node::Shuffle(..) => Signal::ZERO,
            });
        }
        circuit.output(signals[self.best.output].inverted_if(self.inverted));
        circuit
    }

    /// Walks for about `effort` microseconds.
    pub fn run(&mut self, effort: usize, random: &mut Rng) {
        let end = self.search.work + effort * WORK_PER_MICROSECOND;
        while self.search.work < end && self.current.nodes.len() > self.fixed.len() {
            self.search.work += 2 * self.current.nodes.len();
            let Some(next) = self.propose(random) else { continue };
            let growth = next.cost.saturating_sub(self.current.cost);
            let is_near_best = next.cost <= self.best.cost + SLACK;
            if growth == 0 || is_near_best && random.f64() < UPHILL.powi(growth as i32) {
                if next.cost < self.best.cost {
                    self.best = next.clone();
                }
                self.adopt(next);
            }
        }
    }

    fn adopt(&mut self, network: Network) {
        self.current = network;
        self.tables.truncate(self.fixed.len());
        table::extend(&mut self.tables, &self.current.nodes, self.specification);
    }

    fn propose(&mut self, random: &mut Rng) -> Option<Network> {
        let target = random.usize(self.fixed.len()..self.current.nodes.len());
        let (goal, usable) = self.freedom(target);
        let mut nodes = self.current.nodes.clone();
        self.search.run(&self.tables, &usable, &goal);
        if let Some(&same) = random.choice(&self.search.exact) {
            // `tidy` takes a gate with equal operands for a wire.
            nodes[target] = Node::Gate(Gate::Or, same, same);
            return Some(self.tidy(&nodes, self.current.output));
        }
        let others = self.search.gates.iter().map(|&(gate, first, second)| Node::Gate(gate, first, second));
        let others: Vec<Node> = others.filter(|&other| !same_gate(other, nodes[target])).collect();
        nodes[target] = match random.choice(others) {
            Some(other) if random.u8(..TWO_GATE_ODDS) > 0 => other,
            _ => self.two_gates(&mut nodes, goal, &usable, random)?,
        };
        Some(self.tidy(&nodes, self.current.output))
    }

    /// What `target` must compute for the output to stay the same, and the nodes that do not depend on it.
    fn freedom(&mut self, target: usize) -> (Goal<WORDS>, Vec<usize>) {
        let count = self.current.nodes.len();
        let mut depends = vec![false; count];
        self.flipped.resize(count, TruthTable::EMPTY);
        depends[target] = true;
        self.flipped[target] = !self.tables[target];
        for index in target + 1..count {
            if let Node::Gate(gate, first, second) = self.current.nodes[index]
                && (depends[first] || depends[second])
            {
                let table = |node: usize| if depends[node] { &self.flipped[node] } else { &self.tables[node] };
                self.flipped[index] = TruthTable::gate(gate, table(first), table(second));
                depends[index] = true;
            }
        }
        let matters = self.flipped[self.current.output] ^ self.tables[self.current.output];
        let goal = Goal { on: self.tables[target], off: !self.tables[target] }.within(matters);
        (goal, (0..count).filter(|&node| !depends[node]).collect())
    }

    /// Picks an outer gate and one operand from the last search, and appends a gate for its other operand.
    fn two_gates(
        &mut self,
        nodes: &mut Vec<Node>,
        goal: Goal<WORDS>,
        usable: &[usize],
        random: &mut Rng,
    ) -> Option<Node> {
        let GateSearch { covers, avoids, implies, .. } = &self.search;
        let inner = nodes.len();
        let tables = &self.tables;
        let mut options = Vec::new();
        if let Some(&node) = random.choice(covers) {
            options.push((Node::Gate(Gate::And, node, inner), goal.within(tables[node])));
            options.push((Node::Gate(Gate::NotAnd, inner, node), goal.within(tables[node]).inverse()));
        }
        if let Some(&node) = random.choice(avoids) {
            options.push((Node::Gate(Gate::NotAnd, node, inner), goal.within(!tables[node])));
        }
        if let Some(&node) = random.choice(implies) {
            options.push((Node::Gate(Gate::Or, node, inner), goal.within(!tables[node])));
        }
        let &node = random.choice(&usable[usable.len().saturating_sub(XOR_CANDIDATES)..])?;
        options.push((Node::Gate(Gate::Xor, node, inner), goal.difference_from(tables[node])));

        let &(outer, inner_goal) = random.choice(&options)?;
        self.search.run(tables, usable, &inner_goal);
        let &(gate, first, second) = random.choice(&self.search.gates)?;
        nodes.push(Node::Gate(gate, first, second));
        Some(outer)
    }

    /// Puts `nodes` in topological order without the unread gates, and counts what is left.
    fn tidy(&self, nodes: &[Node], output: usize) -> Network {
        let mut tidier = Tidier {
            old: nodes,
            fixed: &self.fixed,
            moved: vec![None; nodes.len()],
            paid_sets: 0,
            new: Network { nodes: Vec::with_capacity(nodes.len() + 1), output: 0, cost: 0 },
        };
        tidier.new.nodes.extend(&nodes[..self.fixed.len()]);
        tidier.new.output = tidier.visit(output);
        tidier.new.cost += tidier.paid_sets.count_ones() as usize;
        tidier.new
    }
}

fn same_gate(a: Node, b: Node) -> bool {
    a == b || matches!(a, Node::Gate(gate, first, second) if gate.commutes() && Node::Gate(gate, second, first) == b)
}

struct Tidier<'a> {
    old: &'a [Node],
    fixed: &'a [Option<usize>],
    moved: Vec<Option<u32>>,
    /// A bit for each shared set in use. Past 64 sets the cost is only an estimate.
    paid_sets: u64,
    new: Network,
}

impl Tidier<'_> {
    fn visit(&mut self, node: usize) -> usize {
        if let Some(index) = self.moved[node] {
            return index as usize;
        }
        let Node::Gate(gate, first, second) = self.old[node] else { return node };
        let (first, second) = (self.visit(first), self.visit(second));
        let index = match self.fixed.get(node) {
            Some(Some(set)) => {
                self.paid_sets |= 1 << (set % 64);
                node
            }
            Some(None) => {
                self.new.cost += 1;
                node
            }
            None if first == second && matches!(gate, Gate::And | Gate::Or) => first,
            None => {
                self.new.cost += 1;
                self.new.nodes.push(Node::Gate(gate, first, second));
                self.new.nodes.len() - 1
            }
        };
        self.moved[node] = Some(index as u32);
        index
    }
}
