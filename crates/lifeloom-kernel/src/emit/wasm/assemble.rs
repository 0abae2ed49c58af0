//! A tape as a module with one function, `run(source, target, auxiliary, turns)`. Its values have 128 bits, so it is
//! one loop with two turns a vector. The tape's registers and spill slots are all locals, which the browser allocates
//! again.

use crate::circuit::{Circuit, Gate};
use crate::lanes::{Shuffle, run_start};
use crate::machine::Machine;
use crate::ports::{Ports, VECTOR_BYTES};
use crate::tape::{Instruction, Location, Operand, Tape};
use wasm_encoder::{
    BlockType, CodeSection, ExportKind, ExportSection, Function, FunctionSection, ImportSection, InstructionSink,
    MemArg, MemArgTarget, MemoryType, Module, TypeSection, ValType,
};

/// The names by which the module imports the memory, and exports its function.
pub(super) const MEMORY: [&str; 2] = ["env", "memory"];
pub(super) const FUNCTION: &str = "run";

const TURN_BYTES: usize = Machine::WASM.register_bytes;
pub(super) const TURNS_PER_VECTOR: usize = VECTOR_BYTES / TURN_BYTES;
const REGISTERS: usize = Machine::WASM.registers;

/// The function's parameters, which are its first locals.
pub(super) const SOURCE: u32 = 0;
pub(super) const TARGET: u32 = 1;
pub(super) const AUXILIARY: u32 = 2;
const TURNS: u32 = 3;
const FIRST_REGISTER: u32 = 4;
const FIRST_SPILL: u32 = FIRST_REGISTER + REGISTERS as u32;

pub(super) fn module(function: &Function) -> Vec<u8> {
    let mut types = TypeSection::new();
    types.ty().function([ValType::I32; FIRST_REGISTER as usize], []);
    let memory = MemoryType { minimum: 0, maximum: None, memory64: false, shared: false, page_size_log2: None };
    let mut module = Module::new();
    module
        .section(&types)
        .section(ImportSection::new().import(MEMORY[0], MEMORY[1], memory))
        .section(FunctionSection::new().function(0))
        .section(ExportSection::new().export(FUNCTION, ExportKind::Func, 0))
        .section(CodeSection::new().function(function));
    module.finish()
}

pub(super) fn function(circuit: &Circuit, ports: &Ports) -> Function {
    let tape = Machine::WASM.tape(circuit);
    let mut function = Function::new([(vector_locals(&tape), ValType::V128)]);
    let used = [ports.inputs_from(false), ports.outputs.clone(), ports.inputs_from(true)];
    let lowest = used.map(|ports| ports.into_iter().min());
    let port = |location: Location| {
        let (pointer, port) = match location {
            Location::Input(number) if ports.auxiliary.contains(&number) => (AUXILIARY, ports.inputs[number]),
            Location::Input(number) => (SOURCE, ports.inputs[number]),
            Location::Output(number) => (TARGET, ports.outputs[number]),
            Location::Spill(_) => unreachable!("a spill slot is a local"),
        };
        Place::Memory { pointer, offset: at(port.abs_diff(lowest[pointer as usize].unwrap_or(port))) }
    };
    let mut writer = Writer { code: function.instructions(), port: &port, shuffles: &[], has_short_words: false };
    let used =
        || [SOURCE, TARGET, AUXILIARY].into_iter().zip(lowest).filter_map(|(pointer, lowest)| Some((pointer, lowest?)));

    // An offset cannot be negative, so each pointer starts at its lowest port.
    used().for_each(|(pointer, lowest)| writer.advance(pointer, lowest as i32));
    writer.code.loop_(BlockType::Empty);
    tape.instructions.iter().for_each(|&instruction| writer.encode(instruction));
    used().for_each(|(pointer, _)| writer.advance(pointer, TURN_BYTES as i32));
    writer.end_loop();
    function
}

/// The locals that follow the parameters.
pub(super) fn vector_locals(tape: &Tape) -> u32 {
    (REGISTERS + tape.spills) as u32
}

pub(super) fn first_free_local(tape: &Tape) -> u32 {
    FIRST_REGISTER + vector_locals(tape)
}

/// So many `bytes` from a pointer.
pub(super) fn at(bytes: usize) -> MemArg {
    MemArg { offset: bytes as u64, align: 0, target: MemArgTarget::Memory(0), ordering: None }
}

pub(super) struct Writer<'a> {
    pub code: InstructionSink<'a>,
    /// Where an input or an output is.
    pub port: &'a dyn Fn(Location) -> Place,
    pub shuffles: &'a [Shuffle],
    /// Whether shifts stay within 32 bits, and not 64.
    pub has_short_words: bool,
}

/// Where a value is kept.
pub(super) enum Place {
    Local(u32),
    Memory { pointer: u32, offset: MemArg },
    Constant(i128),
}

impl Writer<'_> {
    pub fn advance(&mut self, pointer: u32, bytes: i32) {
        self.code.local_get(pointer).i32_const(bytes).i32_add().local_set(pointer);
    }

    /// Counts the turn, and ends the function after the last.
    pub fn end_loop(&mut self) {
        self.code.local_get(TURNS).i32_const(1).i32_sub().local_tee(TURNS).br_if(0).end().end();
    }

    pub fn encode(&mut self, instruction: Instruction) {
        let has_short_words = self.has_short_words;
        use Operand::{Memory, Register};
        match instruction {
            Instruction::Zero { to } => self.assign(Register(to), &[], |code| code.v128_const(0)),
            Instruction::Load { to, from } => self.assign(Register(to), &[Memory(from)], |code| code),
            Instruction::Store { to, from } => self.assign(Memory(to), &[Register(from)], |code| code),
            Instruction::StoreInverse { to, from, .. } => {
                self.assign(Memory(to), &[Register(from)], |code| code.v128_not());
            }
            Instruction::Gate { gate, to, first, second } => {
                // `andnot` inverts its second operand.
                self.assign(Register(to), &[second, Register(first)], |code| match gate {
                    Gate::And => code.v128_and(),
                    Gate::Or => code.v128_or(),
                    Gate::Xor => code.v128_xor(),
                    Gate::NotAnd => code.v128_andnot(),
                });
            }
            Instruction::Shift { to, from, by } => self.assign(Register(to), &[Register(from)], |code| {
                code.i32_const(by.unsigned_abs().into());
                match (by < 0, has_short_words) {
                    (true, false) => code.i64x2_shr_u(),
                    (false, false) => code.i64x2_shl(),
                    (true, true) => code.i32x4_shr_u(),
                    (false, true) => code.i32x4_shl(),
                }
            }),
            Instruction::Shuffle { number, to, first, second } => {
                let lanes = &self.shuffles[usize::from(number)];
                // Browsers have one instruction for a run of lanes, so those that are free go on with it.
                let are_one = second == Register(first);
                let start = run_start(lanes, are_one).unwrap_or(0);
                let from = |lane: usize| lanes[lane].unwrap_or(start + lane as u8) % if are_one { 4 } else { 8 };
                let bytes = std::array::from_fn(|byte| 4 * from(byte / 4) + byte as u8 % 4);
                self.assign(Register(to), &[Register(first), second], |code| code.i8x16_shuffle(bytes));
            }
            Instruction::Ternary { .. } => unreachable!("a plain netlist has two-input gates"),
        }
    }

    /// Puts `operands` on the stack, and sets `to` to what `compute` makes of them.
    fn assign(
        &mut self,
        to: Operand,
        operands: &[Operand],
        compute: impl for<'s, 'c> FnOnce(&'s mut InstructionSink<'c>) -> &'s mut InstructionSink<'c>,
    ) {
        let to = self.place(to);
        if let Place::Memory { pointer, .. } = to {
            self.code.local_get(pointer);
        }
        operands.iter().for_each(|&operand| self.push(operand));
        compute(&mut self.code);
        match to {
            Place::Local(local) => self.code.local_set(local),
            Place::Memory { offset, .. } => self.code.v128_store(offset),
            Place::Constant(_) => unreachable!("a constant is an input"),
        };
    }

    pub fn push(&mut self, operand: Operand) {
        match self.place(operand) {
            Place::Local(local) => self.code.local_get(local),
            Place::Memory { pointer, offset } => self.code.local_get(pointer).v128_load(offset),
            Place::Constant(bits) => self.code.v128_const(bits),
        };
    }

    fn place(&self, operand: Operand) -> Place {
        match operand {
            Operand::Register(register) => Place::Local(FIRST_REGISTER + u32::from(register)),
            Operand::Memory(Location::Spill(slot)) => Place::Local(FIRST_SPILL + slot as u32),
            Operand::Memory(location) => (self.port)(location),
        }
    }
}
