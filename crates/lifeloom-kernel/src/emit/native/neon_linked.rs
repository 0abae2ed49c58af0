//! The loop of a linked program on 64-bit Arm, with one record a turn:
//!
//! | register | holds |
//! |---|---|
//! | `x0`, `x1` | the first record's source and target |
//! | `x2` | the records left |
//! | `x3` | the scratch |
//! | `x4` | the numbers, advancing |
//! | `x5` | the first record's links |
//! | `x6` | the reports, advancing |
//! | `w7` | the bytes in a record |
//! | `x8`–`x15` | pointers |
//! | `v30` | a constant |

#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::code::MachineCode;
use super::linked::{Pointer, Pointers, Scratch};
use super::neon::{Assembler, Displacement, SPILLS, Writer, arm, begin, finish};
use crate::circuit::Circuit;
use crate::lanes::{Shuffle, run_start};
use crate::linked::{LINKS, LinkedPorts, Report};
use crate::machine::Machine;
use crate::tape::{Instruction, Register};
use dynasmrt::{DynasmApi, DynasmLabelApi, dynasm};

const LANES: u8 = 4;
const CONSTANT: Register = 30;
const NUMBERS: u8 = 4;

/// `None` if the scratch is too large for a displacement.
pub(crate) fn assemble(circuit: &Circuit, ports: &LinkedPorts, sha3: bool) -> Option<MachineCode> {
    let machine = Machine { registers: CONSTANT.into(), ..Machine::neon(sha3) };
    let tape = machine.tape(circuit);
    let mut scratch = Scratch::new(machine.register_bytes, tape.spills);
    let mut pointers = Pointers::new(&[8, 9, 10, 11, 12, 13, 14, 15]);
    let mut code = begin();
    let record_bytes = u32::from(u16::try_from(ports.record_bytes).ok()?);
    arm!(code; ldp x5, x6, [x4, 8]; ldr x4, [x4]; movz w7, record_bytes; turn:);
    for &instruction in &tape.instructions {
        if let Some((from, bit)) = ports.report(instruction) {
            // Each lane that has any bit set keeps its own bit of the report, and then they are added up.
            load_constant(&mut code, scratch.constant((0..LANES).map(|lane| 1 << (bit % 8) << lane)))?;
            let byte = (bit / 8) as u32;
            arm!(code; cmtst v31.s4, V(from).s4, V(from).s4; and v31.b16, v31.b16, v30.b16; addv s31, v31.s4; str b31, [x6, byte]);
            continue;
        }
        let (pointer, bytes) = instruction.location().map_or((None, 0), |place| scratch.place(place, ports, 0));
        let base = pointer.map_or(SPILLS, |pointer| point(&mut code, &mut pointers, pointer));
        let address = Some((base, Displacement::new(bytes as isize)?));
        let mut writer = Writer { code: &mut code, address, has_short_words: true };
        if let Instruction::Shuffle { number, to, first, second } = instruction {
            let second = writer.in_register(second);
            shuffle(&mut code, &mut scratch, &circuit.shuffles[usize::from(number)], to, [first, second])?;
        } else {
            writer.encode(instruction);
        }
    }
    let report_bytes = size_of::<Report>() as u32;
    arm!(code; add x4, x4, 4; add x6, x6, report_bytes);
    Some(scratch.with_code(finish(code)?))
}

fn load_constant(code: &mut Assembler, bytes: usize) -> Option<()> {
    let Displacement::Aligned(bytes) = Displacement::new(bytes as isize)? else { return None };
    arm!(code; ldr q30, [x3, bytes]);
    Some(())
}

fn shuffle(
    code: &mut Assembler,
    scratch: &mut Scratch,
    lanes: &Shuffle,
    to: Register,
    operands: [Register; 2],
) -> Option<()> {
    if let Some(start) = run_start(lanes, operands[0] == operands[1]) {
        let (low, high) = (operands[usize::from(start / LANES)], operands[usize::from(1 - start / LANES)]);
        let skipped_bytes = u32::from(start % LANES) * 4;
        arm!(code; ext V(to).b16, V(low).b16, V(high).b16, skipped_bytes);
        return Some(());
    }
    for (operand, from) in (0..).zip(operands) {
        /// A look-up skips a byte whose index is out of range.
        const SKIPPED: u32 = u32::MAX;
        let bytes_of = |lane: u8| u32::from_le_bytes([0, 1, 2, 3].map(|byte| lane % LANES * 4 + byte));
        let bytes = lanes.iter().map(|lane| lane.filter(|lane| lane / LANES == operand).map_or(SKIPPED, bytes_of));
        load_constant(code, scratch.constant(bytes))?;
        if operand == 0 {
            arm!(code; tbl V(to).b16, {V(from).b16 * 1}, v30.b16);
        } else {
            arm!(code; tbx V(to).b16, {V(from).b16 * 1}, v30.b16);
        }
    }
    Some(())
}

/// The register that holds one of the record's pointers.
fn point(code: &mut Assembler, pointers: &mut Pointers, pointer: Pointer) -> u8 {
    const LINKS_SHIFT: u32 = size_of::<[u32; LINKS]>().ilog2();
    let (register, is_new) = pointers.claim(0, pointer);
    if is_new {
        let (list, number_at) = match pointer {
            Pointer::Source(Some(link)) => (point(code, pointers, Pointer::Links), 4 * link as u32),
            _ => (NUMBERS, 0),
        };
        arm!(code; ldr W(register), [XSP(list), number_at]);
        match pointer {
            Pointer::Links => arm!(code; add X(register), x5, X(register), lsl LINKS_SHIFT),
            Pointer::Source(_) => arm!(code; umaddl X(register), W(register), w7, x0),
            Pointer::Target => arm!(code; umaddl X(register), W(register), w7, x1),
        }
    }
    register
}
