//! The AVX-512 back end (F and VL). It takes two vectors a turn, in 32 registers, and has `vpternlog`, which is
//! any function of three inputs. Every vector instruction has one layout, with `~` marking inverted bits:
//!
//! | byte | bits, highest first |
//! |---|---|
//! | 0 | `0x62` |
//! | 1 | `~reg[3]`, `~rm[4]`, `~rm[3]`, `~reg[4]`, 0, the opcode map (3) |
//! | 2 | 1 for 64-bit elements, `~extra[3..0]`, 1, the prefix (2) |
//! | 3 | 0, `01` for 256 bits or `10` for 512, 0, `~extra[4]`, `000` for no mask |
//! | 4 | the opcode |
//! | 5 | the mode (2), `reg[2..0]`, `rm[2..0]` |
//! | then | any index byte, any displacement, and any immediate |

use super::code::MachineCode;
use super::linked::Scratch;
use super::x86::{Address, Assembler, Form, SHIFT_LEFT, SHIFT_RIGHT, assemble_loop};
use super::x86_linked::{self, LinkedEncoder, SCRATCH, ShuffleOperands};
use crate::allocate::allocate;
use crate::circuit::{Circuit, Gate};
use crate::lanes::{Shuffle, run_start};
use crate::linked::LinkedPorts;
use crate::machine::Machine;
use crate::ports::{Ports, VECTOR_BYTES};
use crate::tape::{Instruction, Location, Operand, Register};
use crate::ternary::Ternary;
use dynasmrt::DynasmApi;

const VECTORS_PER_TURN: usize = 2;
const LANES: u8 = 16;

/// The modes: what follows byte 5.
const ONE_BYTE_DISPLACEMENT: u8 = 0b01;
const FOUR_BYTE_DISPLACEMENT: u8 = 0b10;
const NO_MEMORY: u8 = 0b11;

#[derive(Clone, Copy)]
struct Opcode {
    map: u8,
    prefix: u8,
    byte: u8,
    has_long_words: bool,
}

const VPANDQ: Opcode = Opcode { map: 1, prefix: 1, byte: 0xDB, has_long_words: true };
const VPANDNQ: Opcode = Opcode { map: 1, prefix: 1, byte: 0xDF, has_long_words: true };
const VPORQ: Opcode = Opcode { map: 1, prefix: 1, byte: 0xEB, has_long_words: true };
const VPXORQ: Opcode = Opcode { map: 1, prefix: 1, byte: 0xEF, has_long_words: true };
const VPTERNLOGQ: Opcode = Opcode { map: 3, prefix: 1, byte: 0x25, has_long_words: true };
const VMOVDQU64_LOAD: Opcode = Opcode { map: 1, prefix: 2, byte: 0x6F, has_long_words: true };
const VMOVDQU64_STORE: Opcode = Opcode { map: 1, prefix: 2, byte: 0x7F, has_long_words: true };
/// `vpsllq` or `vpsrlq`, as `reg` says. The destination is `extra`.
const SHIFT: Opcode = Opcode { map: 1, prefix: 1, byte: 0x73, has_long_words: true };

/// `vpslld` or `vpsrld`.
const SHORT_SHIFT: Opcode = Opcode { map: 1, prefix: 1, byte: 0x72, has_long_words: false };
/// `reg` holds the lanes to take from the two operands, and is the destination.
const VPERMI2D: Opcode = Opcode { map: 2, prefix: 1, byte: 0x76, has_long_words: false };
/// The lanes of `rm` from the one that the immediate gives, and then those of `extra`.
const VALIGND: Opcode = Opcode { map: 3, prefix: 1, byte: 0x03, has_long_words: false };
/// `reg` is a mask register.
const VPTESTMD: Opcode = Opcode { map: 2, prefix: 1, byte: 0x27, has_long_words: false };
/// It stands for whatever is at a form's address.
const MEMORY: Operand = Operand::Memory(Location::Spill(0));

pub(crate) fn assemble(circuit: &Circuit, ports: &Ports) -> Option<MachineCode> {
    assemble_loop(&Machine::AVX512.tape(circuit), ports, VECTORS_PER_TURN, encode)
}

/// A record is only a few registers, whose gates mostly wait for each other. So two take turns, if they fit.
pub(crate) fn assemble_linked(circuit: &Circuit, ports: &LinkedPorts) -> Option<MachineCode> {
    /// What the waiting is taken to cost.
    const SLOWDOWN_ALONE: f64 = 1.2;
    let (whole, netlist) = (Machine::AVX512, Machine::AVX512.netlist(circuit));
    let half = Machine { registers: whole.registers / 2, ..whole };
    let (alone, paired) = (allocate(&netlist, &whole), allocate(&netlist, &half));
    let is_paired = paired.cycles(&half) < SLOWDOWN_ALONE * alone.cycles(&whole);
    let (tape, machine, records_per_turn) = if is_paired { (paired, half, 2) } else { (alone, whole, 1) };
    x86_linked::assemble(
        &tape,
        circuit,
        ports,
        &LinkedEncoder { machine, records_per_turn, takes_an_index: true, plain: encode, shuffle, report },
    )
}

fn shuffle(
    code: &mut Assembler,
    scratch: &mut Scratch,
    lanes: &Shuffle,
    (to, first, second): ShuffleOperands,
    form: Form,
) -> Option<()> {
    match (run_start(lanes, second == Operand::Register(first)), second) {
        (Some(start @ ..LANES), Operand::Register(second)) => {
            evex(code, form, VALIGND, [to, second], Operand::Register(first), Some(start));
            return Some(());
        }
        (Some(start @ LANES..), _) => {
            evex(code, form, VALIGND, [to, first], second, Some(start - LANES));
            return Some(());
        }
        _ => {}
    }
    let sources = scratch.constant(lanes.iter().map(|from| from.unwrap_or(0).into())) as i32;
    evex(code, Form { address: (SCRATCH, sources), index: None, ..form }, VMOVDQU64_LOAD, [to, 0], MEMORY, None);
    evex(code, form, VPERMI2D, [to, first], second, None);
    Some(())
}

fn report(code: &mut Assembler, _: &mut Scratch, from: Register, address: Address) {
    const K1: u8 = 1;
    /// `kmovw` to memory, with a base from `r8` up.
    const KMOVW_STORE: [u8; 4] = [0xC4, 0xC1, 0x78, 0x91];
    let (base, bytes) = address;
    debug_assert!(base >= 8 && bytes < 128);
    let form = Form { address, index: None, width: VECTORS_PER_TURN, has_short_words: true };
    evex(code, form, VPTESTMD, [K1, from], Operand::Register(from), None);
    code.extend(KMOVW_STORE);
    code.extend([ONE_BYTE_DISPLACEMENT << 6 | K1 << 3 | base & 7, bytes as u8]);
}

fn encode(code: &mut Assembler, instruction: Instruction, form: Form) -> Option<()> {
    let mut put = |opcode, reg, extra, rm, immediate| evex(code, form, opcode, [reg, extra], rm, immediate);
    match instruction {
        Instruction::Shuffle { .. } => unreachable!("only linked kernels shuffle"),
        Instruction::Zero { to } => put(VPXORQ, to, to, Operand::Register(to), None),
        Instruction::Load { to, from } => put(VMOVDQU64_LOAD, to, 0, Operand::Memory(from), None),
        Instruction::Store { to, from } => put(VMOVDQU64_STORE, from, 0, Operand::Memory(to), None),
        Instruction::StoreInverse { to, from, spare } => {
            put(VPTERNLOGQ, spare, from, Operand::Register(from), Some(!Ternary::INPUTS[2]));
            put(VMOVDQU64_STORE, spare, 0, Operand::Memory(to), None)
        }
        Instruction::Gate { gate, to, first, second } => {
            let opcode = match gate {
                Gate::And => VPANDQ,
                Gate::Or => VPORQ,
                Gate::Xor => VPXORQ,
                Gate::NotAnd => VPANDNQ,
            };
            put(opcode, to, first, second, None)
        }
        Instruction::Shift { to, from, by } => put(
            if form.has_short_words { SHORT_SHIFT } else { SHIFT },
            if by < 0 { SHIFT_RIGHT } else { SHIFT_LEFT },
            to,
            Operand::Register(from),
            Some(by.unsigned_abs()),
        ),
        // The destination is also the first operand.
        Instruction::Ternary { function, to, first, second, third } => {
            let (function, second, third) = if to == second {
                (function.swapped(0, 1), first, third)
            } else if third == Operand::Register(to) {
                (function.swapped(0, 2), second, Operand::Register(first))
            } else {
                if to != first {
                    put(VMOVDQU64_LOAD, to, 0, Operand::Register(first), None);
                }
                (function, second, third)
            };
            put(VPTERNLOGQ, to, second, third, Some(function.0))
        }
    }
    Some(())
}

fn evex(
    code: &mut Assembler,
    Form { address: (base, bytes), index, width, .. }: Form,
    opcode: Opcode,
    [reg, extra]: [Register; 2],
    rm: Operand,
    immediate: Option<u8>,
) {
    // No base is `rsp` or `r12`, which would need an index byte even with no index.
    let (rm, displacement) = match rm {
        Operand::Register(register) => (register, None),
        Operand::Memory(_) => (base, Some(bytes)),
    };
    // A one-byte displacement counts whole registers.
    let unit = (width * VECTOR_BYTES) as i32;
    let short = displacement.filter(|bytes| bytes % unit == 0).and_then(|bytes| i8::try_from(bytes / unit).ok());
    let mode = match (short, displacement) {
        (Some(_), _) => ONE_BYTE_DISPLACEMENT,
        (None, Some(_)) => FOUR_BYTE_DISPLACEMENT,
        (None, None) => NO_MEMORY,
    };
    /// In place of a base, `rm` says that an index byte follows. That has the scale (2), the index and the base.
    const HAS_INDEX: u8 = 0b100;
    const TIMES_EIGHT: u8 = 0b11;
    let index = index.filter(|_| displacement.is_some());
    // A base has no fifth bit, so the index's fourth goes there.
    let rm = rm | index.map_or(0, |index| (index & 8) << 1);
    let inverted = |register: u8, bit: u8| !register >> bit & 1;
    code.extend([
        0x62,
        inverted(reg, 3) << 7 | inverted(rm, 4) << 6 | inverted(rm, 3) << 5 | inverted(reg, 4) << 4 | opcode.map,
        u8::from(opcode.has_long_words) << 7 | 0b100 | (!extra & 15) << 3 | opcode.prefix,
        (width as u8) << 5 | inverted(extra, 4) << 3,
        opcode.byte,
        mode << 6 | (reg & 7) << 3 | index.map_or(rm & 7, |_| HAS_INDEX),
    ]);
    code.extend(index.map(|index| TIMES_EIGHT << 6 | (index & 7) << 3 | rm & 7));
    match (short, displacement) {
        (Some(units), _) => code.push_i8(units),
        (None, Some(bytes)) => code.push_i32(bytes),
        (None, None) => {}
    }
    code.extend(immediate);
}
