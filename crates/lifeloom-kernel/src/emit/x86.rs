//! What the x86-64 back ends share. A program is one loop, a vector a turn, with no stack frame:
//!
//! | register | holds |
//! |---|---|
//! | `rdi` | the source, advancing |
//! | `rsi` | the target, advancing |
//! | `rdx` | the vectors left |
//! | `rcx` | the spill slots |
//! | `r8` | the guide, advancing |
//! | `ymm0` and up | the tape's registers |

use super::native::MachineCode;
use crate::kernel::{Ports, VECTOR_BYTES, VECTOR_WORDS};
use crate::tape::{Instruction, Place, Tape};
use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

pub(super) type Assembler = VecAssembler<X64Relocation>;

/// The loop round `tape`. `None` if a port is too far for a 32-bit displacement.
pub(super) fn assemble_loop(
    tape: &Tape,
    ports: &Ports,
    encode: fn(&mut Assembler, Instruction, &Ports) -> Option<()>,
) -> Option<MachineCode> {
    let mut code = Assembler::new(0);
    dynasm!(code; .arch x64; turn:);
    for &instruction in &tape.instructions {
        encode(&mut code, instruction, ports)?;
    }
    if !ports.guided.is_empty() {
        dynasm!(code; .arch x64; add r8, 32);
    }
    dynasm!(code; .arch x64; add rdi, 32; add rsi, 32; dec rdx; jnz <turn; vzeroupper; ret);
    Some(MachineCode { bytes: code.finalize().ok()?, scratch_words: tape.spills * VECTOR_WORDS })
}

/// A place's base register and displacement.
pub(super) fn address(place: Place, ports: &Ports) -> Option<(u8, i32)> {
    let (base, bytes) = match place {
        Place::Input(number) if ports.guided.contains(&number) => (Rq::R8, ports.inputs[number]),
        Place::Input(number) => (Rq::RDI, ports.inputs[number]),
        Place::Output(number) => (Rq::RSI, ports.outputs[number]),
        Place::Spill(slot) => (Rq::RCX, (slot * VECTOR_BYTES) as isize),
    };
    Some((base as u8, bytes.try_into().ok()?))
}
