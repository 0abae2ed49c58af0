//! The loop of a linked program on x86-64:
//!
//! | register | holds |
//! |---|---|
//! | `rdi`, `rsi` | the first record's source and target |
//! | `rdx` | the records left after this turn |
//! | `rcx` | the scratch |
//! | `r8` | the numbers, advancing |
//! | `r9` | the reports, advancing |
//! | `rbp` | the first record's links |
//! | `rax` | a report on its way to memory |
//! | `rbx`, `r10`, `r11`, `r13`–`r15` | pointers |

#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::code::MachineCode;
use super::linked::{Pointer, Pointers, Scratch};
use super::x86::{Address, Assembler, Encoder, Form};
use crate::circuit::Circuit;
use crate::lanes::Shuffle;
use crate::linked::{LINKS, LinkedPorts, Report};
use crate::machine::Machine;
use crate::ports::VECTOR_BYTES;
use crate::tape::{Instruction, Operand, Register, Tape};
use dynasmrt::x64::Rq;
use dynasmrt::{DynasmApi, DynasmLabelApi, dynasm};

/// `r12` would need an index byte.
const POINTER_REGISTERS: [u8; 6] =
    [Rq::RBX as u8, Rq::R10 as u8, Rq::R11 as u8, Rq::R13 as u8, Rq::R14 as u8, Rq::R15 as u8];
pub(super) const SCRATCH: u8 = Rq::RCX as u8;
const REPORTS: u8 = Rq::R9 as u8;

/// A shuffle's registers, and its second operand.
pub(super) type ShuffleOperands = (Register, Register, Operand);

/// How one back end writes a linked program.
pub(super) struct LinkedEncoder {
    /// Each record of a turn has this machine's registers to itself.
    pub machine: Machine,
    pub records_per_turn: usize,
    /// Whether its encoders take a form's index. Then a pointer is kept as its words from the first record's.
    pub takes_an_index: bool,
    pub plain: Encoder,
    pub shuffle: fn(&mut Assembler, &mut Scratch, &Shuffle, ShuffleOperands, Form) -> Option<()>,
    pub report: fn(&mut Assembler, &mut Scratch, Register, Address),
}

pub(super) fn assemble(
    tape: &Tape,
    circuit: &Circuit,
    ports: &LinkedPorts,
    encoder: &LinkedEncoder,
) -> Option<MachineCode> {
    let mut code = Assembler::new(0);
    let mut scratch = Scratch::new(encoder.machine.register_bytes, encoder.records_per_turn * tape.spills);
    let mut turn = |code: &mut Assembler, records: usize| {
        let mut pointers = Pointers::new(&POINTER_REGISTERS);
        for (instruction, record) in tape.instructions.iter().flat_map(|&each| (0..records).map(move |it| (each, it))) {
            let instruction = instruction.on_later_registers((record * encoder.machine.registers) as Register);
            if let Some((register, bit)) = ports.report(instruction) {
                (encoder.report)(
                    code,
                    &mut scratch,
                    register,
                    (REPORTS, (record * size_of::<Report>() + bit / 8) as i32),
                );
                continue;
            }
            let (pointer, bytes) =
                instruction.location().map_or((None, 0), |it| scratch.place(it, ports, record * tape.spills));
            let register =
                pointer.map(|pointer| point(code, &mut pointers, ports, encoder.takes_an_index, record, pointer));
            let index = register.filter(|_| encoder.takes_an_index);
            let base = if encoder.takes_an_index { pointer.map(first_record) } else { register }.unwrap_or(SCRATCH);
            let width = encoder.machine.register_bytes / VECTOR_BYTES;
            let form = Form { address: (base, bytes.try_into().ok()?), index, width, has_short_words: true };
            match instruction {
                Instruction::Shuffle { number, to, first, second } => (encoder.shuffle)(
                    code,
                    &mut scratch,
                    &circuit.shuffles[usize::from(number)],
                    (to, first, second),
                    form,
                ),
                _ => (encoder.plain)(code, instruction, form),
            }?;
        }
        Some(())
    };
    let records = encoder.records_per_turn as i32;
    dynasm!(code; .arch x64
        ; push rbx; push rbp; push r13; push r14; push r15
        ; mov rbp, [r8 + 8]; mov r9, [r8 + 16]; mov r8, [r8]
        ; sub rdx, records; jb >rest; .align 32; turn:
    );
    turn(&mut code, encoder.records_per_turn)?;
    let [number_bytes, report_bytes] = [size_of::<u32>(), size_of::<Report>()].map(|bytes| records * bytes as i32);
    dynasm!(code; .arch x64; add r8, number_bytes; add r9, report_bytes; sub rdx, records; jae <turn; rest:);
    if records > 1 {
        dynasm!(code; .arch x64; add rdx, records; jz >end);
        turn(&mut code, 1)?;
    }
    dynasm!(code; .arch x64; end:; pop r15; pop r14; pop r13; pop rbp; pop rbx; vzeroupper; ret);
    Some(scratch.with_code(code.finalize().ok()?))
}

/// The register that holds the first record's `pointer`.
fn first_record(pointer: Pointer) -> u8 {
    match pointer {
        Pointer::Links => Rq::RBP as u8,
        Pointer::Source(_) => Rq::RDI as u8,
        Pointer::Target => Rq::RSI as u8,
    }
}

/// The register that holds a `pointer` of one `record` in this turn, or if it `is_an_index`, its words from the first's.
fn point(
    code: &mut Assembler,
    pointers: &mut Pointers,
    ports: &LinkedPorts,
    is_an_index: bool,
    record: usize,
    pointer: Pointer,
) -> u8 {
    // A source and a target are as far from the first.
    let held = if is_an_index && pointer == Pointer::Target { Pointer::Source(None) } else { pointer };
    let (register, is_new) = pointers.claim(record, held);
    if !is_new {
        return register;
    }
    let words = (if pointer == Pointer::Links { size_of::<[u32; LINKS]>() } else { ports.record_bytes } / 8) as i32;
    let number_bytes = size_of::<u32>() as i32;
    if let Pointer::Source(Some(link)) = pointer {
        let links = point(code, pointers, ports, true, record, Pointer::Links);
        dynasm!(code; .arch x64; imul Rd(register), [rbp + Rq(links) * 8 + link as i32 * number_bytes], words);
    } else {
        dynasm!(code; .arch x64; imul Rd(register), [r8 + record as i32 * number_bytes], words);
    }
    if !is_an_index {
        dynasm!(code; .arch x64; lea Rq(register), [Rq(first_record(pointer)) + Rq(register) * 8]);
    }
    register
}
