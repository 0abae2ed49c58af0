//! The NEON back end. Its registers have 128 bits, so a program is one loop with two turns a vector:
//!
//! | register | holds |
//! |---|---|
//! | `x0` | the source, advancing |
//! | `x1` | the target, advancing |
//! | `x2` | the turns left |
//! | `x3` | the spill slots |
//! | `x4` | the auxiliary buffer, advancing |
//! | `x8`–`x15` | *anchors*: addresses that a load's own offset could not reach |
//! | `v0`–`v30` | the tape's registers |
//! | `v31` | an operand from memory |
//!
//! The stack frame is `d8`–`d15`, which belong to the caller.

#![allow(clippy::useless_conversion, reason = "dynasm converts every register number")]

use super::code::MachineCode;

use crate::circuit::{Circuit, Gate};
use crate::machine::Machine;
use crate::ports::Ports;
use crate::tape::{Instruction, Location, Operand, Register};
use crate::ternary::TernaryForm;
use dynasmrt::aarch64::Aarch64Relocation;
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

/// The base registers in the table above.
const SOURCE: u8 = 0;
const TARGET: u8 = 1;
pub(super) const SPILLS: u8 = 3;
const AUXILIARY: u8 = 4;
const TURN_BYTES: usize = 16;
pub(super) const LOADED: Register = 31;
const FIRST_ANCHOR: u8 = 8;
const ANCHORS: usize = 8;

macro_rules! arm {
    ($code:expr; $($instructions:tt)*) => { dynasm!($code; .arch aarch64; $($instructions)*) };
}

pub(super) use arm;

pub(super) type Assembler = VecAssembler<Aarch64Relocation>;
/// A base register, and what is added to it.
pub(super) type Address = (u8, Displacement);

/// `None` if the loop is too long for a branch.
pub(crate) fn assemble(circuit: &Circuit, ports: &Ports, sha3: bool) -> Option<MachineCode> {
    let tape = Machine::neon(sha3).tape(circuit);
    let mut anchors = Anchors { ports, holding: [None; ANCHORS], made: 0 };
    let mut code = begin();
    arm!(code; add x2, x2, x2; turn:);
    for &instruction in &tape.instructions {
        let address = instruction.location().map(|place| anchors.address(&mut code, place));
        Writer { code: &mut code, address, has_short_words: false }.encode(instruction);
    }
    arm!(code; add x0, x0, 16; add x1, x1, 16; add x4, x4, 16);
    Some(MachineCode { bytes: finish(code)?, scratch_words: tape.spills * TURN_BYTES / 8, constants: Vec::new() })
}

/// Makes the stack frame.
pub(super) fn begin() -> Assembler {
    let mut code = Assembler::new(0);
    arm!(code; stp d8, d9, [sp, -64]!; stp d10, d11, [sp, 16]; stp d12, d13, [sp, 32]; stp d14, d15, [sp, 48]);
    code
}

/// Counts `x2` down, goes back to the label `turn` until it is 0, and returns.
pub(super) fn finish(mut code: Assembler) -> Option<Vec<u8>> {
    // A conditional branch reaches only a megabyte.
    arm!(code
        ; subs x2, x2, 1; b.eq >done; b <turn
        ; done:
        ; ldp d14, d15, [sp, 48]; ldp d12, d13, [sp, 32]; ldp d10, d11, [sp, 16]; ldp d8, d9, [sp], 64
        ; ret
    );
    code.finalize().ok()
}

/// What a load or a store can add to its base register.
#[derive(Clone, Copy)]
pub(super) enum Displacement {
    /// Twelve unsigned bits, which count whole registers.
    Aligned(u32),
    /// Nine signed bits, which count bytes.
    Near(i32),
}

impl Displacement {
    pub fn new(bytes: isize) -> Option<Self> {
        match bytes {
            0..65536 if bytes % 16 == 0 => Some(Self::Aligned(bytes as u32)),
            -256..256 => Some(Self::Near(bytes as i32)),
            _ => None,
        }
    }
}

/// Writes one instruction.
pub(super) struct Writer<'a> {
    pub code: &'a mut Assembler,
    /// Where its operand in memory is.
    pub address: Option<Address>,
    /// Whether shifts stay within 32 bits, and not 64.
    pub has_short_words: bool,
}

impl Writer<'_> {
    pub fn encode(&mut self, instruction: Instruction) {
        match instruction {
            Instruction::Zero { to } => arm!(self.code; eor V(to).B16, V(to).B16, V(to).B16),
            Instruction::Load { to, .. } => self.load(to),
            Instruction::Store { from, .. } => self.store(from),
            Instruction::Shuffle { .. } => unreachable!("only linked kernels shuffle"),
            Instruction::StoreInverse { from, spare, .. } => {
                arm!(self.code; mvn V(spare).B16, V(from).B16);
                self.store(spare);
            }
            Instruction::Gate { gate, to, first, second } => {
                let second = self.in_register(second);
                match gate {
                    Gate::And => arm!(self.code; and V(to).B16, V(first).B16, V(second).B16),
                    Gate::Or => arm!(self.code; orr V(to).B16, V(first).B16, V(second).B16),
                    Gate::Xor => arm!(self.code; eor V(to).B16, V(first).B16, V(second).B16),
                    Gate::NotAnd => arm!(self.code; bic V(to).B16, V(second).B16, V(first).B16),
                }
            }
            Instruction::Shift { to, from, by } => {
                let places = u32::from(by.unsigned_abs());
                match (by < 0, self.has_short_words) {
                    (true, false) => arm!(self.code; ushr V(to).D2, V(from).D2, places),
                    (false, false) => arm!(self.code; shl V(to).D2, V(from).D2, places),
                    (true, true) => arm!(self.code; ushr V(to).S4, V(from).S4, places),
                    (false, true) => arm!(self.code; shl V(to).S4, V(from).S4, places),
                }
            }
            Instruction::Ternary { function, to, first, second, third } => {
                let operands = [first, second, self.in_register(third)];
                let (form, order) = TernaryForm::of(function).expect("only functions with a form are fused");
                self.ternary(form, to, order.map(|operand| operands[operand]));
            }
        }
    }

    fn ternary(&mut self, form: TernaryForm, to: Register, [a, b, c]: [Register; 3]) {
        match form {
            TernaryForm::Parity => arm!(self.code; eor3 V(to).B16, V(a).B16, V(b).B16, V(c).B16),
            TernaryForm::ClearAndXor => arm!(self.code; bcax V(to).B16, V(a).B16, V(b).B16, V(c).B16),
            // A selection overwrites an operand, and there is an instruction for each.
            TernaryForm::Select if to == b => arm!(self.code; bif V(to).B16, V(c).B16, V(a).B16),
            TernaryForm::Select if to == c => arm!(self.code; bit V(to).B16, V(b).B16, V(a).B16),
            TernaryForm::Select => {
                if to != a {
                    arm!(self.code; mov V(to).B16, V(a).B16);
                }
                arm!(self.code; bsl V(to).B16, V(b).B16, V(c).B16);
            }
        }
    }

    pub fn in_register(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Register(register) => register,
            Operand::Memory(_) => {
                self.load(LOADED);
                LOADED
            }
        }
    }

    fn load(&mut self, to: Register) {
        match self.address.expect("a load has an address") {
            (base, Displacement::Aligned(bytes)) => arm!(self.code; ldr Q(to), [XSP(base), bytes]),
            (base, Displacement::Near(bytes)) => arm!(self.code; ldur Q(to), [XSP(base), bytes]),
        }
    }

    fn store(&mut self, from: Register) {
        match self.address.expect("a store has an address") {
            (base, Displacement::Aligned(bytes)) => arm!(self.code; str Q(from), [XSP(base), bytes]),
            (base, Displacement::Near(bytes)) => arm!(self.code; stur Q(from), [XSP(base), bytes]),
        }
    }
}

struct Anchors<'a> {
    ports: &'a Ports,
    /// The base register and the distance from it that each anchor holds, at this point of a turn.
    holding: [Option<(u8, isize)>; ANCHORS],
    made: usize,
}

impl Anchors<'_> {
    /// Reaches `place` from its base register, from an anchor, or else from a new anchor.
    fn address(&mut self, code: &mut Assembler, place: Location) -> Address {
        let (base, bytes) = match place {
            Location::Input(number) if self.ports.auxiliary.contains(&number) => (AUXILIARY, self.ports.inputs[number]),
            Location::Input(number) => (SOURCE, self.ports.inputs[number]),
            Location::Output(number) => (TARGET, self.ports.outputs[number]),
            Location::Spill(slot) => (SPILLS, (slot * TURN_BYTES) as isize),
        };
        let mut known = [(base, Some((base, 0)))].into_iter().chain((FIRST_ANCHOR..).zip(self.holding));
        let reached = known.find_map(|(register, holds)| {
            let (_, distance) = holds.filter(|&(from, _)| from == base)?;
            Some((register, Displacement::new(bytes.checked_sub(distance)?)?))
        });
        reached.unwrap_or_else(|| (self.anchor(code, base, bytes), Displacement::Aligned(0)))
    }

    /// Points the oldest anchor at `bytes` from `base`.
    fn anchor(&mut self, code: &mut Assembler, base: u8, bytes: isize) -> u8 {
        let slot = self.made % ANCHORS;
        self.holding[slot] = Some((base, bytes));
        self.made += 1;
        let anchor = FIRST_ANCHOR + slot as u8;
        let part = |shift: u32| (bytes.unsigned_abs() as u64 >> shift & 0xFFFF) as u32;
        arm!(code; movz X(anchor), part(0));
        for shift in [16, 32, 48].into_iter().filter(|&shift| part(shift) != 0) {
            arm!(code; movk X(anchor), part(shift), lsl shift);
        }
        if bytes < 0 {
            arm!(code; sub X(anchor), X(base), X(anchor));
        } else {
            arm!(code; add X(anchor), X(base), X(anchor));
        }
        anchor
    }
}
