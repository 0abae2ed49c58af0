//! Register allocation. The code is straight-line, so the value to evict is known exactly:
//! the one whose next use is furthest away (Belady's rule).

use crate::circuit::{Circuit, Gate, Node};
use crate::schedule::candidate_orders;
use crate::tape::{Instruction, Operand, Place, Register, Tape};

/// The cheapest tape found for `circuit` on `registers` registers, which must be at least two.
pub(crate) fn allocate(circuit: &Circuit, registers: usize) -> Tape {
    let tapes = candidate_orders(circuit).map(|order| Allocator::new(circuit, &order, registers).run(&order));
    tapes.into_iter().min_by(|a, b| a.cycles().total_cmp(&b.cycles())).unwrap_or_default()
}

const NEVER: usize = usize::MAX;

#[derive(Clone, Default)]
struct Value {
    register: Option<Register>,
    /// Where a copy lies in memory. Inputs always have one, so they are never spilled.
    home: Option<Place>,
    /// The steps that have yet to read it, soonest last.
    uses: Vec<usize>,
    outputs: Vec<usize>,
}

struct Allocator<'a> {
    circuit: &'a Circuit,
    values: Vec<Value>,
    holders: Vec<Option<usize>>,
    free_spills: Vec<usize>,
    tape: Tape,
}

impl<'a> Allocator<'a> {
    fn new(circuit: &'a Circuit, order: &[usize], registers: usize) -> Self {
        let mut values = vec![Value::default(); circuit.nodes.len()];
        for (step, &node) in order.iter().enumerate().rev() {
            circuit.nodes[node].operands().for_each(|operand| values[operand].uses.push(step));
        }
        for (number, output) in circuit.outputs.iter().enumerate() {
            values[output.node].outputs.push(number);
        }
        Self { circuit, values, holders: vec![None; registers], free_spills: Vec::new(), tape: Tape::default() }
    }

    fn run(mut self, order: &[usize]) -> Tape {
        for &node in order {
            match self.circuit.nodes[node] {
                Node::Input(number) => self.values[node].home = Some(Place::Input(number)),
                Node::Zero => {
                    let to = self.claim(node, None);
                    self.emit(Instruction::Zero { to });
                }
                Node::Shift(operand, by) => {
                    let from = self.in_register(operand, None);
                    self.consume(operand);
                    let to = self.claim(node, None);
                    self.emit(Instruction::Shift { to, from, by });
                }
                Node::Gate(gate, first, second) => self.gate(node, gate, first, second),
            }
            self.store_outputs(node);
            self.release_if_dead(node);
        }
        self.tape
    }

    fn gate(&mut self, node: usize, gate: Gate, mut first: usize, mut second: usize) {
        // Only the second operand can be read from memory, so give that role to the colder value.
        let coldness = |value: usize| (self.values[value].register.is_none(), self.use_after_next(value));
        if gate.commutes() && coldness(first) > coldness(second) {
            std::mem::swap(&mut first, &mut second);
        }
        let first_register = self.in_register(first, Some(second));
        let second_operand = match self.values[second] {
            Value { register: None, home: Some(home), .. } if !self.worth_loading(second) => Operand::Memory(home),
            _ => Operand::Register(self.in_register(second, Some(first))),
        };
        self.consume(first);
        self.consume(second);
        // The dead operand's spill slot must outlast this instruction, so it is freed only afterwards.
        let to = self.claim(node, None);
        self.emit(Instruction::Gate { gate, to, first: first_register, second: second_operand });
        self.release_if_dead(first);
        self.release_if_dead(second);
    }

    fn store_outputs(&mut self, node: usize) {
        for number in std::mem::take(&mut self.values[node].outputs) {
            let (to, from) = (Place::Output(number), self.in_register(node, None));
            if self.circuit.outputs[number].inverted {
                let spare = self.vacate(Some(node));
                self.emit(Instruction::StoreInverse { to, from, spare });
            } else {
                self.emit(Instruction::Store { to, from });
            }
        }
    }

    fn next_use(&self, value: usize) -> usize {
        self.values[value].uses.last().copied().unwrap_or(NEVER)
    }

    fn use_after_next(&self, value: usize) -> usize {
        self.values[value].uses.iter().nth_back(1).copied().unwrap_or(NEVER)
    }

    /// Whether a register of its own would last until `value` is read again.
    fn worth_loading(&self, value: usize) -> bool {
        let again = self.use_after_next(value);
        let later = self.holders.iter().filter(|holder| holder.is_none_or(|held| self.next_use(held) > again));
        later.count() >= 2 && again != NEVER
    }

    fn in_register(&mut self, value: usize, keep: Option<usize>) -> Register {
        if let Some(register) = self.values[value].register {
            return register;
        }
        let from = self.values[value].home.expect("a live value is in a register or in memory");
        let to = self.claim(value, keep);
        self.emit(Instruction::Load { to, from });
        to
    }

    fn claim(&mut self, value: usize, keep: Option<usize>) -> Register {
        let register = self.vacate(keep);
        self.holders[usize::from(register)] = Some(value);
        self.values[value].register = Some(register);
        register
    }

    /// Returns an empty register, evicting any value but `keep`.
    fn vacate(&mut self, keep: Option<usize>) -> Register {
        if let Some(free) = self.holders.iter().position(Option::is_none) {
            return free as Register;
        }
        let candidates = self.holders.iter().flatten().copied().filter(|&held| Some(held) != keep);
        let victim = candidates.max_by_key(|&held| self.next_use(held)).expect("there are at least two registers");
        let register = self.values[victim].register.take().expect("a holder has its register");
        if self.values[victim].home.is_none() {
            let slot = self.free_spills.pop().unwrap_or(self.tape.spills);
            self.tape.spills = self.tape.spills.max(slot + 1);
            self.values[victim].home = Some(Place::Spill(slot));
            self.emit(Instruction::Store { to: Place::Spill(slot), from: register });
        }
        self.holders[usize::from(register)] = None;
        register
    }

    fn consume(&mut self, value: usize) {
        self.values[value].uses.pop();
        self.release_register_if_dead(value);
    }

    fn release_register_if_dead(&mut self, value: usize) {
        let Value { uses, register, .. } = &mut self.values[value];
        if let Some(register) = register.take_if(|_| uses.is_empty()) {
            self.holders[usize::from(register)] = None;
        }
    }

    fn release_if_dead(&mut self, value: usize) {
        self.release_register_if_dead(value);
        let Value { uses, home, .. } = &mut self.values[value];
        if let Some(Place::Spill(slot)) = home.take_if(|_| uses.is_empty()) {
            self.free_spills.push(slot);
        }
    }

    fn emit(&mut self, instruction: Instruction) {
        self.tape.instructions.push(instruction);
    }
}
