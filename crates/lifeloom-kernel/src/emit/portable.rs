//! The portable back end. Each "register" is a strip of vectors, so that the cost of decoding an
//! instruction is shared by a loop that the compiler vectorises for whatever the target has.

use super::Program;

use crate::circuit::{Circuit, Gate, shifted};
use crate::machine::Machine;
use crate::ports::{Ports, VECTOR_WORDS};
use crate::tape::{Instruction, Location, Operand, Register, Tape};

const REGISTERS: usize = Machine::PORTABLE.registers;
const STRIP_VECTORS: usize = 16;
const STRIP_WORDS: usize = STRIP_VECTORS * VECTOR_WORDS;

type Vector = [u64; VECTOR_WORDS];

pub(super) struct Interpreter {
    tape: Tape,
    ports: Ports,
}

impl Interpreter {
    pub fn new(circuit: &Circuit, ports: &Ports) -> Self {
        Self { tape: Machine::PORTABLE.tape(circuit), ports: ports.clone() }
    }

    /// # Safety
    /// As for [`Program::run`], with at most a strip of vectors.
    unsafe fn run_strip(
        &self,
        [source, auxiliary]: [*const u64; 2],
        target: *mut u64,
        vectors: usize,
        scratch: *mut u64,
    ) {
        let strip = |index: usize| scratch.wrapping_add(index * STRIP_WORDS);
        let register = |register: Register| strip(usize::from(register));
        let memory = |place: Location| match place {
            Location::Input(number) => {
                let base = if self.ports.auxiliary.contains(&number) { auxiliary } else { source };
                base.wrapping_byte_offset(self.ports.inputs[number]).cast_mut()
            }
            Location::Output(number) => target.wrapping_byte_offset(self.ports.outputs[number]),
            Location::Spill(slot) => strip(REGISTERS + slot),
        };
        for &instruction in &self.tape.instructions {
            // SAFETY: each pointer is a port, valid for `vectors` by contract, or a strip of the scratch.
            unsafe {
                match instruction {
                    Instruction::Zero { to } => map(register(to), register(to), vectors, |_| 0),
                    Instruction::Load { to, from } => map(register(to), memory(from), vectors, |word| word),
                    Instruction::Store { to, from } => map(memory(to), register(from), vectors, |word| word),
                    Instruction::StoreInverse { to, from, .. } => {
                        map(memory(to), register(from), vectors, |word| !word)
                    }
                    Instruction::Shift { to, from, by } => {
                        map(register(to), register(from), vectors, |word| shifted(word, by))
                    }
                    Instruction::Ternary { .. } => unreachable!("a plain netlist has two-input gates"),
                    Instruction::Shuffle { .. } => unreachable!("only linked kernels shuffle"),
                    Instruction::Gate { gate, to, first, second } => {
                        let (to, first) = (register(to), register(first));
                        let second = match second {
                            Operand::Register(second) => register(second),
                            Operand::Memory(place) => memory(place),
                        };
                        // One loop a gate, so that none has a branch inside.
                        match gate {
                            Gate::And => zip(to, first, second, vectors, |a, b| Gate::And.apply(a, b)),
                            Gate::Or => zip(to, first, second, vectors, |a, b| Gate::Or.apply(a, b)),
                            Gate::Xor => zip(to, first, second, vectors, |a, b| Gate::Xor.apply(a, b)),
                            Gate::NotAnd => zip(to, first, second, vectors, |a, b| Gate::NotAnd.apply(a, b)),
                        }
                    }
                }
            }
        }
    }
}

impl Program for Interpreter {
    fn scratch_words(&self) -> usize {
        (REGISTERS + self.tape.spills) * STRIP_WORDS
    }

    unsafe fn run(
        &self,
        source: *const u64,
        target: *mut u64,
        vectors: usize,
        scratch: *mut u64,
        auxiliary: *const u64,
    ) {
        for first in (0..vectors).step_by(STRIP_VECTORS) {
            let (skip, length) = (first * VECTOR_WORDS, STRIP_VECTORS.min(vectors - first));
            // SAFETY: this strip is part of the stretch that the caller vouches for.
            unsafe {
                self.run_strip(
                    [source, auxiliary].map(|base| base.wrapping_add(skip)),
                    target.wrapping_add(skip),
                    length,
                    scratch,
                )
            }
        }
    }
}

/// # Safety
/// Both pointers are valid for `vectors` vectors. They may be equal.
#[inline(always)]
unsafe fn map(to: *mut u64, from: *const u64, vectors: usize, change: impl Fn(u64) -> u64) {
    // SAFETY: the caller's contract is `zip`'s.
    unsafe { zip(to, from, from, vectors, |word, _| change(word)) }
}

/// # Safety
/// The pointers are valid for `vectors` vectors. They may be equal.
#[inline(always)]
unsafe fn zip(to: *mut u64, first: *const u64, second: *const u64, vectors: usize, join: impl Fn(u64, u64) -> u64) {
    for index in 0..vectors {
        // SAFETY: `index` is within the length that the caller vouches for, and no reference is made.
        unsafe {
            let (a, b) = (
                first.cast::<Vector>().add(index).read_unaligned(),
                second.cast::<Vector>().add(index).read_unaligned(),
            );
            to.cast::<Vector>().add(index).write_unaligned([
                join(a[0], b[0]),
                join(a[1], b[1]),
                join(a[2], b[2]),
                join(a[3], b[3]),
            ]);
        }
    }
}
