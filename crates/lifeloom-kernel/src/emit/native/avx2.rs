//! The AVX2 back end.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::code::MachineCode;
use super::linked::Scratch;
use super::x86::{Address, Assembler, Form, SHIFT_LEFT, SHIFT_RIGHT, assemble_loop};
use super::x86_linked::{self, LinkedEncoder, SCRATCH, ShuffleOperands};
use crate::circuit::{Circuit, Gate};
use crate::lanes::Shuffle;
use crate::linked::LinkedPorts;
use crate::machine::Machine;
use crate::ports::Ports;
use crate::tape::{Instruction, Operand, Register};
use dynasmrt::{DynasmApi, dynasm};

const LANES: u8 = 8;
/// A linked program keeps the last register for its reports.
const SPARE: Register = 15;
const VECTORS_PER_TURN: usize = 1;

pub(crate) fn assemble(circuit: &Circuit, ports: &Ports) -> Option<MachineCode> {
    assemble_loop(&Machine::AVX2.tape(circuit), ports, VECTORS_PER_TURN, encode)
}

pub(crate) fn assemble_linked(circuit: &Circuit, ports: &LinkedPorts) -> Option<MachineCode> {
    let machine = Machine { registers: SPARE.into(), ..Machine::AVX2 };
    let encoder = LinkedEncoder { machine, records_per_turn: 1, takes_an_index: false, plain: encode, shuffle, report };
    x86_linked::assemble(&machine.tape(circuit), circuit, ports, &encoder)
}

/// `None` if both operands' lanes move.
fn shuffle(
    code: &mut Assembler,
    scratch: &mut Scratch,
    lanes: &Shuffle,
    (to, first, second): ShuffleOperands,
    form: Form,
) -> Option<()> {
    let is_one_operand = second == Operand::Register(first);
    let moves = |from: u8| is_one_operand || from >= LANES;
    let moved = Vec::from_iter(lanes.iter().flatten().filter(|&&from| moves(from)).map(|from| from % LANES));
    let (base, bytes) = form.address;
    if let (Operand::Memory(_), &[lane]) = (second, &moved[..]) {
        // The load does the moving.
        dynasm!(code; .arch x64; vpbroadcastd Ry(to), DWORD [Rq(base) + bytes + 4 * i32::from(lane)]);
    } else {
        let sources = scratch.constant(lanes.iter().map(|from| u32::from(from.unwrap_or(0) % LANES))) as i32;
        dynasm!(code; .arch x64; vmovdqu Ry(to), [Rq(SCRATCH) + sources]);
        match second {
            Operand::Register(second) => dynasm!(code; .arch x64; vpermd Ry(to), Ry(to), Ry(second)),
            Operand::Memory(_) => dynasm!(code; .arch x64; vpermd Ry(to), Ry(to), [Rq(base) + bytes]),
        }
    }
    let mut kept = 0u8;
    for (from, at) in lanes.iter().zip(0..).filter(|(from, _)| from.is_some_and(|from| !moves(from))) {
        kept |= (*from == Some(at)).then_some(1 << at)?;
    }
    if kept != 0 {
        // `vpblendd to, to, first, kept`, whose operands dynasm 5.1 puts in the wrong fields.
        let prefix = [0xC4, (!to & 8) << 4 | 0b0100_0011 | (!first & 8) << 2, (!to & 15) << 3 | 0b101];
        code.extend(prefix.into_iter().chain([0x02, 0b1100_0000 | (to & 7) << 3 | first & 7, kept]));
    }
    Some(())
}

fn report(code: &mut Assembler, scratch: &mut Scratch, from: Register, (base, bytes): Address) {
    let zeros = scratch.constant([0; LANES as usize]) as i32;
    /// `vmovmskps eax, ymm15`, which dynasm 5.1 refuses.
    const TOP_BITS_OF_SPARE: [u8; 5] = [0xC4, 0xC1, 0x7C, 0x50, 0xC7];
    dynasm!(code; .arch x64; vpcmpeqd Ry(SPARE), Ry(from), [Rq(SCRATCH) + zeros]);
    code.extend(TOP_BITS_OF_SPARE);
    dynasm!(code; .arch x64; not eax; mov [Rq(base) + bytes], al);
}

fn encode(code: &mut Assembler, instruction: Instruction, form: Form) -> Option<()> {
    let (base, bytes) = form.address;
    macro_rules! gate {
        ($gate:expr, $($operands:tt)*) => {
            match $gate {
                Gate::And => dynasm!(code; .arch x64; vpand $($operands)*),
                Gate::Or => dynasm!(code; .arch x64; vpor $($operands)*),
                Gate::Xor => dynasm!(code; .arch x64; vpxor $($operands)*),
                Gate::NotAnd => dynasm!(code; .arch x64; vpandn $($operands)*),
            }
        };
    }
    match instruction {
        Instruction::Zero { to } => dynasm!(code; .arch x64; vpxor Ry(to), Ry(to), Ry(to)),
        Instruction::Load { to, .. } => dynasm!(code; .arch x64; vmovdqu Ry(to), [Rq(base) + bytes]),
        Instruction::Store { from, .. } => dynasm!(code; .arch x64; vmovdqu [Rq(base) + bytes], Ry(from)),
        Instruction::StoreInverse { to, from, spare } => {
            dynasm!(code; .arch x64; vpcmpeqd Ry(spare), Ry(spare), Ry(spare); vpxor Ry(spare), Ry(spare), Ry(from));
            encode(code, Instruction::Store { to, from: spare }, form)?;
        }
        Instruction::Gate { gate, to, first, second: Operand::Register(second) } => {
            gate!(gate, Ry(to), Ry(first), Ry(second))
        }
        Instruction::Gate { gate, to, first, second: Operand::Memory(_) } => {
            gate!(gate, Ry(to), Ry(first), [Rq(base) + bytes]);
        }
        Instruction::Ternary { .. } => unreachable!("a plain netlist has two-input gates"),
        Instruction::Shuffle { .. } => unreachable!("only linked kernels shuffle"),
        Instruction::Shift { to, from, by } => {
            // dynasm 5.1 encodes `vpsrlq` on 128 bits only. A shift right is one left with another `reg` field, which
            // is bits 3 to 5 of the byte before the count.
            let mut left = Assembler::new(0);
            if form.has_short_words {
                dynasm!(left; .arch x64; vpslld Ry(to), Ry(from), by.abs());
            } else {
                dynasm!(left; .arch x64; vpsllq Ry(to), Ry(from), by.abs());
            }
            let mut bytes = left.finalize().ok()?;
            *bytes.iter_mut().nth_back(1)? ^= if by < 0 { (SHIFT_LEFT ^ SHIFT_RIGHT) << 3 } else { 0 };
            code.extend(bytes);
        }
    }
    Some(())
}
