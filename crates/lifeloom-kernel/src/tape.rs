//! Straight-line code on a fixed number of registers: what every back end is generated from.

use crate::circuit::Gate;
use crate::machine::Machine;
use crate::ternary::Ternary;

pub(crate) type Register = u8;

/// A vector in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Input(usize),
    Output(usize),
    Spill(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Register(Register),
    Memory(Location),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Instruction {
    Zero {
        to: Register,
    },
    Load {
        to: Register,
        from: Location,
    },
    Store {
        to: Location,
        from: Register,
    },
    /// Stores the inverse, by way of `spare`.
    StoreInverse {
        to: Location,
        from: Register,
        spare: Register,
    },
    Gate {
        gate: Gate,
        to: Register,
        first: Register,
        second: Operand,
    },
    /// Only for a back end that has the function. `to` is an operand's register where one is free to overwrite.
    Ternary {
        function: Ternary,
        to: Register,
        first: Register,
        second: Register,
        third: Operand,
    },
    Shift {
        to: Register,
        from: Register,
        by: i8,
    },
    /// One of the circuit's shuffles. `to` is neither operand's register.
    Shuffle {
        number: u16,
        to: Register,
        first: Register,
        second: Operand,
    },
}

impl Instruction {
    /// The one place in memory that it reads or writes, if any.
    pub fn location(self) -> Option<Location> {
        match self {
            Self::Load { from: place, .. }
            | Self::Store { to: place, .. }
            | Self::StoreInverse { to: place, .. }
            | Self::Gate { second: Operand::Memory(place), .. }
            | Self::Shuffle { second: Operand::Memory(place), .. }
            | Self::Ternary { third: Operand::Memory(place), .. } => Some(place),
            _ => None,
        }
    }

    /// The same, on the registers that are so many `further` on.
    pub fn on_later_registers(mut self, further: Register) -> Self {
        fn register(operand: &mut Operand) -> Option<&mut Register> {
            if let Operand::Register(register) = operand { Some(register) } else { None }
        }
        let registers = match &mut self {
            Self::Zero { to: a } | Self::Load { to: a, .. } | Self::Store { from: a, .. } => {
                [Some(a), None, None, None]
            }
            Self::StoreInverse { from: a, spare: b, .. } | Self::Shift { to: a, from: b, .. } => {
                [Some(a), Some(b), None, None]
            }
            Self::Gate { to, first, second, .. } | Self::Shuffle { to, first, second, .. } => {
                [Some(to), Some(first), register(second), None]
            }
            Self::Ternary { to, first, second, third, .. } => [Some(to), Some(first), Some(second), register(third)],
        };
        registers.into_iter().flatten().for_each(|register| *register += further);
        self
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    pub instructions: Vec<Instruction>,
    pub spills: usize,
}

impl Tape {
    /// A rough time for one pass.
    pub fn cycles(&self, machine: &Machine) -> f64 {
        /// No port is ever perfectly fed, so a cycle is lost for each so many instructions.
        const INSTRUCTIONS_PER_STALL: f64 = 24.0;
        let count = |test: fn(&Instruction) -> bool| self.instructions.iter().filter(|&each| test(each)).count() as f64;
        let stores = count(|each| matches!(each, Instruction::Store { .. } | Instruction::StoreInverse { .. }));
        let loads = count(|each| each.location().is_some()) - stores;
        // Stores also take a gate's port.
        let gates = count(|each| !matches!(each, Instruction::Zero { .. } | Instruction::Load { .. }));
        let limit = (gates / machine.gates_per_cycle)
            .max(loads / machine.loads_per_cycle)
            .max(stores / machine.stores_per_cycle);
        limit + self.instructions.len() as f64 / INSTRUCTIONS_PER_STALL
    }
}
