//! One suite for every back end, against the plain evaluator.

use fastrand::Rng;
use lifeloom_kernel::{Adder, Backend, Circuit, Draft, Kernel, Ports, Signal, Specification, VECTOR_WORDS, minimise};

/// Gates read any earlier signal, so large circuits keep far more values alive than there are registers.
fn random_circuit(random: &mut Rng, inputs: usize, gates: usize, outputs: usize) -> Circuit {
    let mut circuit = Circuit::default();
    let mut signals: Vec<Signal> = (0..inputs).map(|number| circuit.input(number)).collect();
    signals.push(Signal::ZERO);
    let pick = |random: &mut Rng, signals: &[Signal]| random.choice(signals).unwrap().inverted_if(random.bool());
    for _ in 0..gates {
        let (a, b) = (pick(random, &signals), pick(random, &signals));
        signals.push(match random.u8(..8) {
            0 => circuit.shift(a, random.i8(-63..64)),
            1 | 2 => circuit.and(a, b),
            3 => circuit.or(a, b),
            _ => circuit.xor(a, b),
        });
    }
    (0..outputs).for_each(|_| circuit.output(pick(random, &signals)));
    circuit
}

#[test]
fn every_back_end_agrees_with_the_evaluator() {
    let mut random = Rng::with_seed(2);
    for trial in 0..300 {
        let (inputs, outputs, vectors) = (random.usize(1..40), random.usize(1..60), random.usize(0..40));
        let circuit = random_circuit(&mut random, inputs, [0, 10, 100, 1500][trial % 4], outputs);
        let words = vectors * VECTOR_WORDS;
        let ports = Ports {
            guided: Vec::new(),
            inputs: (0..inputs).map(|_| random.isize(-400..393)).collect(),
            outputs: (0..outputs).map(|number| (8 * number * (words + 1)) as isize).collect(),
        };
        let (source, target) = (50, 100 + words);
        let before: Vec<u64> = (0..target + outputs * (words + 1)).map(|_| random.u64(..)).collect();
        let bytes: Vec<u8> = before.iter().flat_map(|word| word.to_ne_bytes()).collect();
        let mut expected = before.clone();
        for word in 0..words {
            let values = circuit.evaluate(|number| {
                let start = (8 * (source + word)).wrapping_add_signed(ports.inputs[number]);
                u64::from_ne_bytes(bytes[start..start + 8].try_into().unwrap())
            });
            for (port, value) in ports.outputs.iter().zip(values) {
                expected[target + word + *port as usize / 8] = value;
            }
        }
        for backend in Backend::available() {
            let (mut kernel, mut memory) = (Kernel::new(&circuit, &ports, backend), before.clone());
            assert_eq!(kernel.backend(), backend);
            kernel.run(&mut memory, source, target, vectors);
            assert!(memory == expected, "trial {trial} on {backend:?}");
        }
    }
}

#[test]
#[should_panic(expected = "stays inside its memory")]
fn a_kernel_refuses_to_leave_its_memory() {
    let circuit = random_circuit(&mut Rng::with_seed(3), 1, 0, 1);
    Kernel::new(&circuit, &Ports { inputs: vec![1], outputs: vec![0], guided: vec![] }, Backend::best()).run(
        &mut [0; 8],
        4,
        0,
        1,
    );
}

#[test]
fn the_adder_sums_weights() {
    let mut random = Rng::with_seed(4);
    for _ in 0..100 {
        let weights: Vec<u64> = (0..random.usize(..40)).map(|_| random.u64(..20)).collect();
        let (mut circuit, mut adder) = (Circuit::default(), Adder::default());
        for (number, &weight) in weights.iter().enumerate() {
            let input = circuit.input(number);
            adder.add(&mut circuit, input, weight);
        }
        adder.finish(&mut circuit, weights.iter().sum()).into_iter().for_each(|bit| circuit.output(bit));
        for set in [u64::MAX, random.u64(..)] {
            let bits = circuit.evaluate(|number| set >> number & 1);
            let expected: u64 = weights.iter().enumerate().map(|(number, weight)| weight * (set >> number & 1)).sum();
            assert_eq!(bits.iter().rev().fold(0, |sum, bit| 2 * sum + (bit & 1)), expected);
        }
    }
}

fn minimised(inputs: usize, cases: &[(u64, bool)]) -> Circuit {
    let mut draft = Draft::default();
    draft.variables = (0..inputs).map(|number| draft.circuit.input(number)).collect();
    let circuit = minimise(&[draft], &Specification { cases: cases.to_vec() }, 3000);
    for &(case, output) in cases {
        assert_eq!(circuit.evaluate(|number| case >> number & 1)[0] & 1 == 1, output, "case {case}");
    }
    circuit
}

#[test]
fn minimised_circuits_meet_random_tables() {
    let mut random = Rng::with_seed(5);
    for inputs in 0..=11 {
        let cases: Vec<_> = (0..1 << inputs).map(|case| (case, random.bool())).collect();
        minimised(inputs, &cases);
    }
}

#[test]
fn the_minimiser_finds_known_optima() {
    let table =
        |inputs: usize, output: fn(u64) -> bool| (0..1 << inputs).map(|case| (case, output(case))).collect::<Vec<_>>();
    assert_eq!(minimised(3, &table(3, |case| case.count_ones() >= 2)).gate_count(), 4);
    assert_eq!(minimised(6, &table(6, |case| case.count_ones() % 2 == 1)).gate_count(), 5);
    assert_eq!(minimised(3, &[(0, false), (7, true)]).gate_count(), 0);
}
