//! What the x86-64 back ends share. A program is one loop, with no stack frame:
//!
//! | register | holds |
//! |---|---|
//! | `rdi` | the source, advancing |
//! | `rsi` | the target, advancing |
//! | `rdx` | the vectors left after this turn |
//! | `rcx` | the spill slots |
//! | `r8` | the auxiliary buffer, advancing |
//! | `ymm0` or `zmm0`, and up | the tape's registers |

use super::code::MachineCode;
use crate::ports::{Ports, VECTOR_BYTES, VECTOR_WORDS};
use crate::tape::{Instruction, Location, Tape};
use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

pub(super) type Assembler = VecAssembler<X64Relocation>;

/// The shifts share an opcode, and are told apart by these values of the `reg` field.
pub(super) const SHIFT_LEFT: u8 = 6;
pub(super) const SHIFT_RIGHT: u8 = 2;

/// A base register and a displacement.
pub(super) type Address = (u8, i32);

/// What an encoder needs to know, besides the instruction.
#[derive(Clone, Copy)]
pub(super) struct Form {
    /// Where its operand in memory is, if it has one.
    pub address: Address,
    /// A register that counts words on from there.
    pub index: Option<u8>,
    /// The vectors in a register.
    pub width: usize,
    /// Whether shifts stay within 32 bits, and not 64.
    pub has_short_words: bool,
}

/// Encodes any instruction but a shuffle.
pub(super) type Encoder = fn(&mut Assembler, Instruction, Form) -> Option<()>;

/// The loop round `tape`, on `width` vectors a turn, which is 1 or 2. An odd vector at the end gets a copy of the
/// tape to itself. `None` if a port is too far for a 32-bit displacement.
pub(super) fn assemble_loop(tape: &Tape, ports: &Ports, width: usize, encode: Encoder) -> Option<MachineCode> {
    let mut code = Assembler::new(0);
    let body = |code: &mut Assembler, width| {
        tape.instructions.iter().try_for_each(|&each| {
            let address = each.location().map_or(Some(Address::default()), |place| address(place, ports, width))?;
            encode(code, each, Form { address, index: None, width, has_short_words: false })
        })
    };
    let (vectors, bytes) = (width as i32, (width * VECTOR_BYTES) as i32);
    dynasm!(code; .arch x64; sub rdx, vectors; jb >rest; .align 32; turn:);
    body(&mut code, width)?;
    if !ports.auxiliary.is_empty() {
        dynasm!(code; .arch x64; add r8, bytes);
    }
    dynasm!(code; .arch x64; add rdi, bytes; add rsi, bytes; sub rdx, vectors; jae <turn; rest:);
    if width > 1 {
        dynasm!(code; .arch x64; add rdx, vectors; jz >end);
        body(&mut code, 1)?;
    }
    dynasm!(code; .arch x64; end:; vzeroupper; ret);
    Some(MachineCode {
        bytes: code.finalize().ok()?,
        scratch_words: tape.spills * width * VECTOR_WORDS,
        constants: Vec::new(),
    })
}

fn address(place: Location, ports: &Ports, width: usize) -> Option<Address> {
    let (base, bytes) = match place {
        Location::Input(number) if ports.auxiliary.contains(&number) => (Rq::R8, ports.inputs[number]),
        Location::Input(number) => (Rq::RDI, ports.inputs[number]),
        Location::Output(number) => (Rq::RSI, ports.outputs[number]),
        Location::Spill(slot) => (Rq::RCX, (slot * width * VECTOR_BYTES) as isize),
    };
    Some((base as u8, bytes.try_into().ok()?))
}
