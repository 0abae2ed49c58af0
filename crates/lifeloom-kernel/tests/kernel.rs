//! The adder and the minimiser. The back ends are tested in `src/emit/tests/`.

use fastrand::Rng;
use lifeloom_kernel::{Adder, Circuit, Draft, Specification, minimise};

#[test]
fn the_adder_sums_weights_and_flags_an_overflow() {
    let mut random = Rng::with_seed(4);
    for _ in 0..100 {
        let weights: Vec<u64> = (0..random.usize(..40)).map(|_| random.u64(..20)).collect();
        let exact_bits = random.usize(..12);
        let (mut circuit, mut adder) = (Circuit::default(), Adder::new(exact_bits));
        for (number, &weight) in weights.iter().enumerate() {
            let (input, mut term) = (circuit.input(number), Adder::new(exact_bits));
            term.add(&mut circuit, input);
            adder.add_sum(&mut circuit, &term, weight);
        }
        adder.finish(&mut circuit).into_iter().for_each(|bit| circuit.output(bit));
        for set in [u64::MAX, random.u64(..)] {
            let bits = circuit.evaluate(|number| set >> number & 1);
            let expected: u64 = weights.iter().enumerate().map(|(number, weight)| weight * (set >> number & 1)).sum();
            let expected = expected % (1 << exact_bits) + (u64::from(expected >> exact_bits > 0) << exact_bits);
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
