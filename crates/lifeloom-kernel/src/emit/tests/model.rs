//! A model of the x86 instructions that the AVX-512 back end may use, fed by an independent decoder.

use crate::emit::native::MachineCode;
use iced_x86::{Code, Decoder, DecoderOptions, Instruction, OpKind, Register};
use std::array::from_fn;

type Vector = [u64; 4];

/// Where the model's three memories start. An access outside them panics.
const MEMORY: u64 = 1 << 40;
const GUIDE: u64 = 2 << 40;
const SCRATCH: u64 = 3 << 40;

struct Machine<'a> {
    general: [u64; 16],
    vectors: [Vector; 32],
    memories: [&'a mut [u8]; 3],
}

fn general(register: Register) -> usize {
    register as usize - Register::RAX as usize
}

fn vector(register: Register) -> usize {
    register as usize - Register::YMM0 as usize
}

/// As `Kernel::run_guided`.
pub fn run(code: &MachineCode, memory: &mut [u64], source: usize, target: usize, guide: &[u64], vectors: usize) {
    let (mut guide, mut scratch) = (guide.to_vec(), vec![0x5A5A; code.scratch_words]);
    let memories = [memory, &mut guide, &mut scratch].map(bytemuck::cast_slice_mut);
    let mut machine = Machine { general: [0; 16], vectors: [[0xDEAD_BEEF; 4]; 32], memories };
    for (register, argument) in [
        (Register::RDI, MEMORY + 8 * source as u64),
        (Register::RSI, MEMORY + 8 * target as u64),
        (Register::RDX, vectors as u64),
        (Register::RCX, SCRATCH),
        (Register::R8, GUIDE),
    ] {
        machine.general[general(register)] = argument;
    }
    let program: Vec<Instruction> = Decoder::new(64, &code.bytes, DecoderOptions::NONE).into_iter().collect();
    let (mut next, mut is_zero) = (0, false);
    loop {
        let instruction = &program[next];
        next += 1;
        match instruction.code() {
            Code::Add_rm64_imm8 | Code::Add_rm64_imm32 | Code::Dec_rm64 => {
                let step = if instruction.op_count() == 2 { instruction.immediate(1) } else { u64::MAX };
                let register = &mut machine.general[general(instruction.op0_register())];
                *register = register.wrapping_add(step);
                is_zero = *register == 0;
            }
            Code::Jne_rel32_64 if is_zero => {}
            Code::Jne_rel32_64 => {
                next = program.iter().position(|each| each.ip() == instruction.near_branch_target()).unwrap();
            }
            Code::VEX_Vzeroupper => {}
            Code::Retnq => return,
            _ => machine.execute(instruction),
        }
    }
}

impl Machine<'_> {
    fn execute(&mut self, instruction: &Instruction) {
        assert!(instruction.op_mask() == Register::None && !instruction.is_broadcast());
        let [a, b, c] = [0, 1, 2].map(|operand| self.read(instruction, operand));
        let immediate = instruction.immediate8();
        let result = from_fn(|word| {
            let (a, b, c) = (a[word], b[word], c[word]);
            match instruction.code() {
                Code::EVEX_Vmovdqu64_ymm_k1z_ymmm256 | Code::EVEX_Vmovdqu64_ymmm256_k1z_ymm => b,
                Code::EVEX_Vpandq_ymm_k1z_ymm_ymmm256b64 => b & c,
                Code::EVEX_Vpandnq_ymm_k1z_ymm_ymmm256b64 => !b & c,
                Code::EVEX_Vporq_ymm_k1z_ymm_ymmm256b64 => b | c,
                Code::EVEX_Vpxorq_ymm_k1z_ymm_ymmm256b64 => b ^ c,
                Code::EVEX_Vpsllq_ymm_k1z_ymmm256b64_imm8 => b << immediate,
                Code::EVEX_Vpsrlq_ymm_k1z_ymmm256b64_imm8 => b >> immediate,
                Code::EVEX_Vpternlogq_ymm_k1z_ymm_ymmm256b64_imm8 => (0..64).fold(0, |result, bit| {
                    let case = 4 * (a >> bit & 1) + 2 * (b >> bit & 1) + (c >> bit & 1);
                    result | u64::from(immediate >> case & 1) << bit
                }),
                other => panic!("{other:?} is not modelled"),
            }
        });
        match instruction.op0_kind() {
            OpKind::Memory => self.memory(instruction).copy_from_slice(bytemuck::bytes_of(&result)),
            _ => self.vectors[vector(instruction.op0_register())] = result,
        }
    }

    fn read(&mut self, instruction: &Instruction, operand: u32) -> Vector {
        match instruction.op_kind(operand) {
            OpKind::Memory => bytemuck::pod_read_unaligned(self.memory(instruction)),
            OpKind::Register if operand < instruction.op_count() => {
                self.vectors[vector(instruction.op_register(operand))]
            }
            _ => [0; 4],
        }
    }

    fn memory(&mut self, instruction: &Instruction) -> &mut [u8] {
        assert_eq!(instruction.memory_index(), Register::None);
        let base = self.general[general(instruction.memory_base())];
        let address = base.wrapping_add(instruction.memory_displacement64());
        &mut self.memories[(address / MEMORY - 1) as usize][(address % MEMORY) as usize..][..size_of::<Vector>()]
    }
}
