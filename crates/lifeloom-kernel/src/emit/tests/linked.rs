//! Linked kernels, on every back end that has them. Making one checks it against the plain evaluator.

use super::super::{EmitFailure, check::check_linked, emit_linked};
use crate::{Backend, Circuit, LINKS, LinkedInput, LinkedKernel, LinkedOutput, LinkedPorts, Signal, warning};
use fastrand::Rng;

const RECORD_BYTES: usize = 256;

fn random_case(random: &mut Rng, lanes: usize, gates: usize) -> (Circuit, LinkedPorts) {
    let registers = RECORD_BYTES / 4 / lanes;
    let mut input = |_| match random.usize(..LINKS + 3) {
        0 => LinkedInput::Constant((0..lanes).map(|_| random.u32(..)).collect()),
        link => LinkedInput::Record { link: link.checked_sub(3), bytes: 4 * lanes * random.usize(..registers) },
    };
    let mut ports =
        LinkedPorts { inputs: (0..30).map(&mut input).collect(), outputs: Vec::new(), record_bytes: RECORD_BYTES };
    let mut circuit = Circuit::default();
    let mut signals: Vec<Signal> = (0..ports.inputs.len()).map(|number| circuit.input(number)).collect();
    for _ in 0..gates {
        let [a, b, c] = [(); 3].map(|()| *random.choice(&signals).unwrap());
        let turn = random.usize(..lanes);
        let signal = match random.u8(..8) {
            0 => circuit.shift(a, random.i8(-31..32)),
            1 => circuit.gather(&Vec::from_iter((0..lanes).map(|lane| Some((a, (lane + turn) % lanes))))),
            2 if a != b => {
                let lane = |at| Some(if at == 0 || random.bool() { (a, at) } else { (b, (at + turn) % lanes) });
                circuit.gather(&Vec::from_iter((0..lanes).map(lane)))
            }
            // AVX2 cannot move the lanes of two operands, and has no need to.
            3 if lanes != 8 => {
                circuit.gather(&Vec::from_iter((turn..turn + lanes).map(|at| Some(([a, b][at / lanes], at % lanes)))))
            }
            4 => circuit.select(a, b, c),
            5 => circuit.and(a, !b),
            _ => circuit.xor(a, b),
        };
        signals.push(signal);
    }
    for register in 0..registers {
        circuit.output(random.choice(&signals).unwrap().inverted_if(random.bool()));
        ports.outputs.push(LinkedOutput::Record { bytes: 4 * lanes * register });
    }
    for bit in [0, 16 + if lanes == 4 { 12 } else { 0 }, 48] {
        circuit.output(*random.choice(&signals).unwrap());
        ports.outputs.push(LinkedOutput::Report { bit });
    }
    (circuit, ports)
}

fn back_ends() -> impl Iterator<Item = (Backend, usize)> {
    Backend::available().into_iter().filter_map(|backend| Some((backend, LinkedKernel::lanes(backend)?)))
}

#[test]
fn every_back_end_agrees_with_the_evaluator() {
    for (backend, lanes) in back_ends() {
        for seed in 0..120 {
            let (circuit, ports) = random_case(&mut Rng::with_seed(seed), lanes, [0, 20, 100, 1500][seed as usize % 4]);
            assert!(LinkedKernel::new(&circuit, &ports, backend).is_some(), "{seed} on {backend:?}: {:?}", warning());
        }
    }
}

#[test]
fn the_check_finds_a_wrong_link_a_wrong_report_and_an_unspecified_lane() {
    for (backend, lanes) in back_ends() {
        let copy = |link, bit, last_lane: Option<usize>| {
            let mut circuit = Circuit::default();
            let input = circuit.input(0);
            let from = (1..lanes).map(Some).chain([last_lane]);
            let moved = circuit.gather(&Vec::from_iter(from.map(|lane| lane.map(|lane| (input, lane)))));
            [moved, input].into_iter().for_each(|signal| circuit.output(signal));
            let outputs = vec![LinkedOutput::Record { bytes: 0 }, LinkedOutput::Report { bit }];
            (circuit, LinkedPorts { inputs: vec![LinkedInput::Record { link, bytes: 0 }], outputs, record_bytes: 64 })
        };
        let (circuit, ports) = copy(Some(2), 0, Some(0));
        let program = emit_linked(&circuit, &ports, backend).unwrap();
        for (circuit, ports) in [copy(Some(3), 0, Some(0)), copy(Some(2), 16, Some(0)), copy(Some(2), 0, None)] {
            // SAFETY: these ports have records of the size that the program was made for.
            assert!(matches!(unsafe { check_linked(&*program, &circuit, &ports, lanes) }, Err(EmitFailure::Mismatch)));
        }
    }
}
