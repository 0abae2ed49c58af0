//! One suite for every back end, against the plain evaluator. `scripts/test-neon` runs it under emulation.

mod linked;
mod model;

use super::native::{avx2, avx512, neon};
use super::*;
use crate::backend::has_sha3;
use crate::machine::Machine;
use crate::tape::Instruction;
use crate::{Adder, Kernel, Signal, VECTOR_WORDS};
use fastrand::Rng;

/// Gates read any earlier signal, so large circuits keep far more values alive than there are registers.
fn random_circuit(random: &mut Rng, inputs: usize, gates: usize, outputs: usize) -> Circuit {
    let mut circuit = Circuit::default();
    let mut signals: Vec<Signal> = (0..inputs).map(|number| circuit.input(number)).collect();
    signals.push(Signal::ZERO);
    let pick = |random: &mut Rng, signals: &[Signal]| random.choice(signals).unwrap().inverted_if(random.bool());
    for _ in 0..gates {
        let [a, b, c] = [(); 3].map(|()| pick(random, &signals));
        match random.u8(..10) {
            0 => signals.push(circuit.shift(a, random.i8(-63..64))),
            1 | 2 => signals.push(circuit.and(a, b)),
            3 => signals.push(circuit.or(a, b)),
            4 => signals.push(circuit.select(a, b, c)),
            5 => signals.extend(sum(&mut circuit, &[a, b, c])),
            _ => signals.push(circuit.xor(a, b)),
        }
    }
    (0..outputs).for_each(|_| circuit.output(pick(random, &signals)));
    circuit
}

fn sum(circuit: &mut Circuit, bits: &[Signal]) -> Vec<Signal> {
    let mut adder = Adder::new(bits.len());
    bits.iter().for_each(|&bit| adder.add(circuit, bit));
    adder.finish(circuit)
}

/// A run, and all of memory before and after it.
struct RandomCase {
    circuit: Circuit,
    ports: Ports,
    source: usize,
    target: usize,
    vectors: usize,
    auxiliary: Vec<u64>,
    before: Vec<u64>,
    after: Vec<u64>,
}

fn trial(number: usize) -> RandomCase {
    let random = &mut Rng::with_seed(number as u64);
    let (inputs, outputs, vectors) = (random.usize(1..40), random.usize(1..60), random.usize(0..40));
    let circuit = random_circuit(random, inputs, [0, 10, 100, 1500][number % 4], outputs);
    // In words. Each passes the limit of one more way to encode an address.
    let (reach, words) = ([50, 600, 20_000][number % 3], vectors * VECTOR_WORDS);
    let auxiliary_inputs: Vec<usize> = (0..inputs).filter(|_| number % 5 < 2 && random.bool()).collect();
    let mut input = |number| {
        let (lowest, unit) =
            (if auxiliary_inputs.contains(&number) { 0 } else { -8 * reach as isize }, 1 << random.u8(..6));
        random.isize(lowest..8 * (reach as isize - 1)) / unit * unit
    };
    let spacing = words + VECTOR_WORDS + reach / 50;
    let ports = Ports {
        inputs: (0..inputs).map(&mut input).collect(),
        outputs: (0..outputs).map(|number| 8 * spacing as isize * (number as isize - 3)).collect(),
        auxiliary: auxiliary_inputs,
    };
    let (source, target) = (reach, 2 * reach + words + 3 * spacing);
    let [before, auxiliary]: [Vec<u64>; 2] =
        [target + outputs * spacing, reach + words].map(|length| (0..length).map(|_| random.u64(..)).collect());
    let mut after = before.clone();
    for word in 0..words {
        let values = circuit.evaluate(|number| {
            let (memory, origin) = if ports.auxiliary.contains(&number) { (&auxiliary, 0) } else { (&before, source) };
            let start = (8 * (origin + word)).wrapping_add_signed(ports.inputs[number]);
            bytemuck::pod_read_unaligned(&bytemuck::cast_slice(memory)[start..start + 8])
        });
        for (port, value) in ports.outputs.iter().zip(values) {
            after[(target + word).wrapping_add_signed(port / 8)] = value;
        }
    }
    RandomCase { circuit, ports, source, target, vectors, auxiliary, before, after }
}

#[test]
fn every_back_end_agrees_with_the_evaluator() {
    println!("back ends: {:?}; sha3: {}", Backend::available(), has_sha3());
    for number in 0..300 {
        let RandomCase { circuit, ports, source, target, vectors, auxiliary, before, after } = trial(number);
        for backend in Backend::available() {
            let (mut kernel, mut memory) = (Kernel::new(&circuit, &ports, backend), before.clone());
            assert_eq!(kernel.backend(), backend, "trial {number}: {:?}", warning());
            kernel.run_with_auxiliary(&mut memory, source, target, &auxiliary, vectors);
            assert!(memory == after, "trial {number} on {backend:?}");
        }
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "slow under emulation, and the same on every processor")]
fn avx512_agrees_with_the_evaluator_on_a_model() {
    for (number, mut trial) in (0..300).map(trial).enumerate() {
        let code = avx512::assemble(&trial.circuit, &trial.ports).unwrap();
        model::run(&code, &mut trial.before, trial.source, trial.target, &trial.auxiliary, trial.vectors);
        assert!(trial.before == trial.after, "trial {number}");
    }
}

fn counter(inputs: usize) -> Circuit {
    let mut circuit = Circuit::default();
    let bits: Vec<Signal> = (0..inputs).map(|number| circuit.input(number)).collect();
    sum(&mut circuit, &bits).into_iter().for_each(|bit| circuit.output(bit));
    circuit
}

#[test]
fn a_full_adder_is_two_ternary_instructions_or_three_with_a_selection() {
    let logic = |has: fn(_) -> bool| {
        let tape = Machine { has_ternary: Some(has), ..Machine::AVX512 }.tape(&counter(15));
        let is_logic = |each: &&Instruction| matches!(each, Instruction::Gate { .. } | Instruction::Ternary { .. });
        tape.instructions.iter().filter(is_logic).count()
    };
    // Fifteen bits take eleven full adders.
    assert_eq!(logic(|_| false), 11 * 5);
    assert_eq!(logic(|function| [0xCA, 0xAC, 0xE2, 0xB8, 0xE4, 0xD8].contains(&function.0)), 11 * 3);
    assert_eq!(logic(|_| true), 11 * 2);
}

fn one_gate(gate: fn(&mut Circuit, Signal, Signal) -> Signal) -> Circuit {
    let mut circuit = Circuit::default();
    let (a, b) = (circuit.input(0), circuit.input(1));
    let output = gate(&mut circuit, a, b);
    circuit.output(output);
    circuit
}

#[test]
#[cfg(target_pointer_width = "64")]
fn ports_past_32_bits_work_or_fall_to_the_interpreter() {
    let far = 5 << 30;
    let ports = Ports { inputs: vec![-far, 32 - far], outputs: vec![64 - far], auxiliary: vec![] };
    for backend in Backend::available() {
        let (mut kernel, mut memory) = (Kernel::new(&one_gate(Circuit::and), &ports, backend), [0; 12]);
        assert_eq!(kernel.backend(), if backend == Backend::Neon { backend } else { Backend::Portable });
        memory[..8].copy_from_slice(&[1, 3, 5, 7, 6, 6, 6, 6]);
        kernel.run(&mut memory, far as usize / 8, far as usize / 8, 1);
        assert_eq!(memory[8..], [0, 2, 4, 6]);
    }
}

#[test]
fn wrong_code_gives_way_to_the_interpreter() {
    let ports = Ports { inputs: vec![0, 32], outputs: vec![0], auxiliary: vec![] };
    let (right, wrong) = (one_gate(Circuit::xor), one_gate(Circuit::or));
    for backend in Backend::available() {
        let code = match backend {
            Backend::Avx2 => avx2::assemble(&wrong, &ports),
            Backend::Avx512 => avx512::assemble(&wrong, &ports),
            Backend::Neon => neon::assemble(&wrong, &ports, false),
            Backend::Wasm | Backend::Portable => continue,
        };
        // SAFETY: the code is for these ports, and for a back end that this processor has.
        let (program, used) = unsafe { adopt(native::load(&code.unwrap()), &right, &ports, backend) };
        assert_eq!(used, Backend::Portable);
        assert!(warning().unwrap().contains("portable kernel in place of"));
        // SAFETY: the program was made for these ports.
        let verdicts = [&right, &wrong].map(|circuit| unsafe { check::check(&*program, circuit, &ports) });
        assert!(matches!(verdicts, [Ok(()), Err(EmitFailure::Mismatch)]));
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn neon_keeps_the_registers_of_its_caller() {
    extern "C" fn run(trial: &mut RandomCase, kernel: &mut Kernel) {
        kernel.run_with_auxiliary(&mut trial.before, trial.source, trial.target, &trial.auxiliary, trial.vectors);
    }
    let mut trial = trial(3);
    let mut kernel = Kernel::new(&trial.circuit, &trial.ports, Backend::Neon);
    let mut kept: [u64; 8] = std::array::from_fn(|index| index as u64);
    // SAFETY: a call under the C convention, with all that it may change declared.
    unsafe {
        std::arch::asm!(
            "bl {run}", run = sym run, in("x0") &raw mut trial, in("x1") &raw mut kernel,
            inout("d8") kept[0], inout("d9") kept[1], inout("d10") kept[2], inout("d11") kept[3],
            inout("d12") kept[4], inout("d13") kept[5], inout("d14") kept[6], inout("d15") kept[7],
            clobber_abi("C"),
        );
    }
    assert!(trial.vectors > 0 && trial.before == trial.after);
    assert_eq!(kept, [0, 1, 2, 3, 4, 5, 6, 7]);
}

#[test]
#[should_panic(expected = "stays inside its memory")]
fn a_kernel_refuses_to_leave_its_memory() {
    let ports = Ports { inputs: vec![0, 1], outputs: vec![0], auxiliary: vec![] };
    Kernel::new(&one_gate(Circuit::and), &ports, Backend::best()).run(&mut [0; 8], 4, 0, 1);
}
