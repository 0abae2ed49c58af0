//! The AVX2 back end. A program is one loop, a vector a turn, with no stack frame:
//!
//! | register | holds |
//! |---|---|
//! | `rdi` | the source, advancing |
//! | `rsi` | the target, advancing |
//! | `rdx` | the vectors left |
//! | `rcx` | the spill slots |
//! | `r8` | the guide, advancing |
//! | `ymm0`–`ymm15` | the tape's registers |

use super::Program;
use crate::allocate::allocate;
use crate::circuit::{Circuit, Gate};
use crate::kernel::{Ports, VECTOR_WORDS};
use crate::tape::{Instruction, Operand, Place};
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};
use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

type Assembler = VecAssembler<X64Relocation>;
type Entry = unsafe extern "sysv64" fn(*const u64, *mut u64, usize, *mut u64, *const u64);

pub(super) struct Code {
    buffer: ExecutableBuffer,
    spills: usize,
}

impl Code {
    /// `None` if a port is too far for a 32-bit displacement, or the system refuses executable memory.
    pub fn new(circuit: &Circuit, ports: &Ports) -> Option<Self> {
        let tape = allocate(circuit, 16);
        let mut code = Assembler::new(0);
        dynasm!(code; .arch x64; turn:);
        for &instruction in &tape.instructions {
            assemble(&mut code, instruction, ports)?;
        }
        if !ports.guided.is_empty() {
            dynasm!(code; .arch x64; add r8, 32);
        }
        dynasm!(code; .arch x64; add rdi, 32; add rsi, 32; dec rdx; jnz <turn; vzeroupper; ret);
        let bytes = code.finalize().ok()?;

        // The pages are writable here and executable afterwards, never both.
        let mut writable = MutableBuffer::new(bytes.len()).ok()?;
        writable.set_len(bytes.len());
        writable.copy_from_slice(&bytes);
        Some(Self { buffer: writable.make_exec().ok()?, spills: tape.spills })
    }
}

impl Program for Code {
    fn scratch_words(&self) -> usize {
        self.spills * VECTOR_WORDS
    }

    unsafe fn run(&self, source: *const u64, target: *mut u64, vectors: usize, scratch: *mut u64, guide: *const u64) {
        // SAFETY: the buffer holds a function of this signature, `emit` checked that the processor has
        // AVX2, and the code touches only the ports and spill slots that the caller vouches for.
        unsafe {
            std::mem::transmute::<*const u8, Entry>(self.buffer.as_ptr())(source, target, vectors, scratch, guide)
        }
    }
}

/// A place's base register and displacement.
fn address(place: Place, ports: &Ports) -> Option<(u8, i32)> {
    let (base, bytes) = match place {
        Place::Input(number) if ports.guided.contains(&number) => (Rq::R8, ports.inputs[number]),
        Place::Input(number) => (Rq::RDI, ports.inputs[number]),
        Place::Output(number) => (Rq::RSI, ports.outputs[number]),
        Place::Spill(slot) => (Rq::RCX, (slot * VECTOR_WORDS * 8) as isize),
    };
    Some((base as u8, bytes.try_into().ok()?))
}

#[allow(clippy::useless_conversion, reason = "dynasm converts every register number")]
fn assemble(code: &mut Assembler, instruction: Instruction, ports: &Ports) -> Option<()> {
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
        Instruction::Load { to, from } => {
            let (base, bytes) = address(from, ports)?;
            dynasm!(code; .arch x64; vmovdqu Ry(to), [Rq(base) + bytes]);
        }
        Instruction::Store { to, from } => {
            let (base, bytes) = address(to, ports)?;
            dynasm!(code; .arch x64; vmovdqu [Rq(base) + bytes], Ry(from));
        }
        Instruction::StoreInverse { to, from, spare } => {
            dynasm!(code; .arch x64; vpcmpeqd Ry(spare), Ry(spare), Ry(spare); vpxor Ry(spare), Ry(spare), Ry(from));
            assemble(code, Instruction::Store { to, from: spare }, ports)?;
        }
        Instruction::Gate { gate, to, first, second: Operand::Register(second) } => {
            gate!(gate, Ry(to), Ry(first), Ry(second))
        }
        Instruction::Gate { gate, to, first, second: Operand::Memory(place) } => {
            let (base, bytes) = address(place, ports)?;
            gate!(gate, Ry(to), Ry(first), [Rq(base) + bytes]);
        }
        Instruction::Shift { to, from, by: by @ 0.. } => dynasm!(code; .arch x64; vpsllq Ry(to), Ry(from), by),
        Instruction::Shift { to, from, by } => {
            // dynasm 5.1 encodes `vpsrlq` on 128 bits only. It is `vpsllq` with the opcode extension 2 for 6.
            let mut left = Assembler::new(0);
            dynasm!(left; .arch x64; vpsllq Ry(to), Ry(from), -by);
            let mut bytes = left.finalize().ok()?;
            *bytes.iter_mut().nth_back(1)? ^= (6 ^ 2) << 3;
            code.extend(bytes);
        }
    }
    Some(())
}
