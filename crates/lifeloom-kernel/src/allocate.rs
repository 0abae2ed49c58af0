//! Register allocation. The code is straight-line, so the value to evict is known exactly:
//! the one whose next use is furthest away (Belady's rule).

use crate::circuit::{Gate, Node};
use crate::machine::Machine;
use crate::netlist::{Netlist, NetlistNode};
use crate::schedule::candidate_orders;
use crate::tape::{Instruction, Location, Operand, Register, Tape};
use crate::ternary::Ternary;

/// The cheapest tape found for `netlist` on a `machine`, which has at least three registers.
pub(crate) fn allocate(netlist: &Netlist, machine: &Machine) -> Tape {
    let tapes = candidate_orders(netlist).map(|order| Allocator::new(netlist, &order, machine.registers).run(&order));
    tapes.into_iter().min_by(|a, b| a.cycles(machine).total_cmp(&b.cycles(machine))).unwrap_or_default()
}

const NEVER: usize = usize::MAX;

#[derive(Clone, Default)]
struct Value {
    register: Option<Register>,
    /// Where a copy lies in memory. Inputs always have one, so they are never spilled.
    home: Option<Location>,
    /// The steps that have yet to read it, soonest last.
    uses: Vec<usize>,
    outputs: Vec<usize>,
}

struct Allocator<'a> {
    netlist: &'a Netlist,
    values: Vec<Value>,
    /// By register: the value in it.
    holders: Vec<Option<usize>>,
    free_spills: Vec<usize>,
    tape: Tape,
}

impl<'a> Allocator<'a> {
    fn new(netlist: &'a Netlist, order: &[usize], registers: usize) -> Self {
        let mut values = vec![Value::default(); netlist.nodes.len()];
        for (step, &node) in order.iter().enumerate().rev() {
            netlist.nodes[node].operands().for_each(|operand| values[operand].uses.push(step));
        }
        for (number, output) in netlist.outputs.iter().enumerate() {
            values[output.node].outputs.push(number);
        }
        Self { netlist, values, holders: vec![None; registers], free_spills: Vec::new(), tape: Tape::default() }
    }

    fn run(mut self, order: &[usize]) -> Tape {
        for &node in order {
            match self.netlist.nodes[node] {
                NetlistNode::Plain(Node::Input(number)) => self.values[node].home = Some(Location::Input(number)),
                NetlistNode::Plain(Node::Zero) => {
                    let to = self.claim(node, &[]);
                    self.emit(Instruction::Zero { to });
                }
                NetlistNode::Plain(Node::Shift(operand, by)) => {
                    let from = self.in_register(operand, &[]);
                    self.consume(operand);
                    let to = self.claim(node, &[]);
                    self.emit(Instruction::Shift { to, from, by });
                }
                NetlistNode::Plain(Node::Gate(gate, first, second)) => self.gate(node, gate, first, second),
                NetlistNode::Plain(Node::Shuffle(number, first, second)) => self.shuffle(node, number, first, second),
                NetlistNode::Ternary(function, operands) => self.ternary(node, function, operands),
            }
            self.store_outputs(node);
            self.release_if_dead(node);
        }
        self.tape
    }

    fn gate(&mut self, node: usize, gate: Gate, mut first: usize, mut second: usize) {
        // Only the second operand can be read from memory, so give that role to the colder value.
        if gate.commutes() && self.coldness(first) > self.coldness(second) {
            std::mem::swap(&mut first, &mut second);
        }
        let first_register = self.in_register(first, &[second]);
        let second_operand = self.in_register_or_memory(second, &[first]);
        self.consume(first);
        self.consume(second);
        // The dead operand's spill slot must outlast this instruction, so it is freed only afterwards.
        let to = self.claim(node, &[]);
        self.emit(Instruction::Gate { gate, to, first: first_register, second: second_operand });
        self.release_if_dead(first);
        self.release_if_dead(second);
    }

    fn shuffle(&mut self, node: usize, number: u16, first: usize, second: usize) {
        let first_register = self.in_register(first, &[second]);
        let second_operand = self.in_register_or_memory(second, &[first]);
        let to = self.claim(node, &[first, second]);
        self.emit(Instruction::Shuffle { number, to, first: first_register, second: second_operand });
        for operand in [first, second] {
            self.consume(operand);
            self.release_if_dead(operand);
        }
    }

    fn ternary(&mut self, node: usize, function: Ternary, mut operands: [usize; 3]) {
        let coldest = (0..3).max_by_key(|&place| self.coldness(operands[place])).unwrap_or(2);
        operands.swap(coldest, 2);
        let function = function.swapped(coldest, 2);
        let [first, second] = [0, 1].map(|place| self.in_register(operands[place], &operands));
        let third = self.in_register_or_memory(operands[2], &operands);
        let registers = operands.map(|operand| self.values[operand].register);
        operands.into_iter().for_each(|operand| self.consume(operand));
        // These instructions overwrite an operand, so any other destination costs a move.
        let freed = registers.into_iter().flatten().find(|&register| self.holders[usize::from(register)].is_none());
        let to = freed.unwrap_or_else(|| self.vacate(&[]));
        self.assign(node, to);
        self.emit(Instruction::Ternary { function, to, first, second, third });
        operands.into_iter().for_each(|operand| self.release_if_dead(operand));
    }

    fn store_outputs(&mut self, node: usize) {
        for number in std::mem::take(&mut self.values[node].outputs) {
            let (to, from) = (Location::Output(number), self.in_register(node, &[]));
            if self.netlist.outputs[number].inverted {
                let spare = self.vacate(&[node]);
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

    /// Greater for a value that is better read from memory: it is there already, and not needed again soon.
    fn coldness(&self, value: usize) -> (bool, usize) {
        (self.values[value].register.is_none(), self.use_after_next(value))
    }

    /// Whether a register of its own would last until `value` is read again.
    fn worth_loading(&self, value: usize) -> bool {
        let again = self.use_after_next(value);
        let later = self.holders.iter().filter(|holder| holder.is_none_or(|held| self.next_use(held) > again));
        later.count() >= 2 && again != NEVER
    }

    fn in_register_or_memory(&mut self, value: usize, keep: &[usize]) -> Operand {
        match self.values[value] {
            Value { register: None, home: Some(home), .. } if !self.worth_loading(value) => Operand::Memory(home),
            _ => Operand::Register(self.in_register(value, keep)),
        }
    }

    fn in_register(&mut self, value: usize, keep: &[usize]) -> Register {
        if let Some(register) = self.values[value].register {
            return register;
        }
        let from = self.values[value].home.expect("a live value is in a register or in memory");
        let to = self.claim(value, keep);
        self.emit(Instruction::Load { to, from });
        to
    }

    fn claim(&mut self, value: usize, keep: &[usize]) -> Register {
        let register = self.vacate(keep);
        self.assign(value, register);
        register
    }

    fn assign(&mut self, value: usize, register: Register) {
        self.holders[usize::from(register)] = Some(value);
        self.values[value].register = Some(register);
    }

    /// Returns an empty register, evicting any value but those to `keep`.
    fn vacate(&mut self, keep: &[usize]) -> Register {
        if let Some(free) = self.holders.iter().position(Option::is_none) {
            return free as Register;
        }
        let candidates = self.holders.iter().flatten().copied().filter(|held| !keep.contains(held));
        let victim = candidates.max_by_key(|&held| self.next_use(held)).expect("there are at least three registers");
        let register = self.values[victim].register.take().expect("a holder has its register");
        if self.values[victim].home.is_none() {
            let slot = self.free_spills.pop().unwrap_or(self.tape.spills);
            self.tape.spills = self.tape.spills.max(slot + 1);
            self.values[victim].home = Some(Location::Spill(slot));
            self.emit(Instruction::Store { to: Location::Spill(slot), from: register });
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
        if let Some(Location::Spill(slot)) = home.take_if(|_| uses.is_empty()) {
            self.free_spills.push(slot);
        }
    }

    fn emit(&mut self, instruction: Instruction) {
        self.tape.instructions.push(instruction);
    }
}
