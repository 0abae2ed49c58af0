//! The trial that generated code passes before its first use. The oracle is [`Circuit::evaluate`], which interprets
//! the circuit itself, and so shares no step with the code under trial.

use super::{EmitFailure, Program};
use crate::circuit::Circuit;
use crate::linked::{LINKS, LinkedInput, LinkedLists, LinkedOutput, LinkedPorts, Report};
use crate::ports::{Ports, VECTOR_BYTES};
use fastrand::Rng;
use std::array::from_fn;

/// Enough for two turns of the widest loop, and an odd vector after them.
const VECTORS: usize = 5;

/// Runs `program` on random words, at its real ports.
///
/// # Safety
/// The program was made for `ports`.
pub(super) unsafe fn check(program: &dyn Program, circuit: &Circuit, ports: &Ports) -> Result<(), EmitFailure> {
    let vectors = vectors_without_overlap(&ports.outputs);
    let length = vectors * VECTOR_BYTES;
    let mut random = Rng::with_seed(1);
    let mut source = PortMemory::new(&ports.inputs_from(false), length, &mut random)?;
    let mut auxiliary = PortMemory::new(&ports.inputs_from(true), length, &mut random)?;
    let mut target = PortMemory::new(&ports.outputs, length, &mut random)?;
    let mut scratch = program.new_scratch();
    // SAFETY: each region holds `vectors` vectors at each of its ports, and the scratch is the program's own.
    unsafe { program.run(source.origin(), target.origin(), vectors, scratch.as_mut_ptr().cast(), auxiliary.origin()) };

    let agrees = (0..length).step_by(8).all(|along| {
        let region = |number| if ports.auxiliary.contains(&number) { &auxiliary } else { &source };
        // An input that no output needs may have no port.
        let input = |number| ports.inputs.get(number).map_or(0, |&port| region(number).word(port, along));
        ports.outputs.iter().zip(circuit.evaluate(input)).all(|(&port, value)| target.word(port, along) == value)
    });
    if agrees { Ok(()) } else { Err(EmitFailure::Mismatch) }
}

/// Runs a linked `program` on random records. Every output must also be wholly specified.
///
/// # Safety
/// The program was made for `ports`, on registers of so many `lanes`.
pub(super) unsafe fn check_linked(
    program: &dyn Program,
    circuit: &Circuit,
    ports: &LinkedPorts,
    lanes: usize,
) -> Result<(), EmitFailure> {
    const RECORDS: usize = 12;
    /// The last three are so sparse that their reports have clear bits too.
    const NUMBERS: [u32; VECTORS] = [4, 1, 11, 9, 10];
    const FIRST_SPARSE: usize = 7;
    let mut random = Rng::with_seed(1);
    let words = ports.record_bytes / size_of::<u32>();
    let mut word = |at: usize| {
        let is_empty = at / words >= FIRST_SPARSE && random.u8(..16) > 0;
        if is_empty { 0 } else { (uneven_word(&mut random) >> (at % 2 * 32)) as u32 }
    };
    let source = Vec::from_iter((0..RECORDS * words).map(&mut word));
    let links: [[u32; LINKS]; RECORDS] = from_fn(|_| from_fn(|_| random.u32(..RECORDS as u32)));
    let (mut target, mut reports) = (vec![0; source.len()], [Report::default(); VECTORS]);
    let (mut wanted_target, mut wanted_reports) = (target.clone(), reports);
    let lists = LinkedLists { numbers: NUMBERS.as_ptr(), links: links.as_ptr(), reports: reports.as_mut_ptr() };
    let mut scratch = program.new_scratch();
    let (from, to) = (source.as_ptr().cast(), target.as_mut_ptr().cast());
    // SAFETY: every number and link is that of a record, each number has a report, and the scratch is the program's own.
    unsafe { program.run(from, to, VECTORS, scratch.as_mut_ptr().cast(), (&raw const lists).cast()) };

    for (number, report) in NUMBERS.into_iter().zip(&mut wanted_reports) {
        let place = |record: u32, bytes: usize, lane: usize| record as usize * words + bytes / size_of::<u32>() + lane;
        let outputs = circuit.evaluate_lanes(lanes, |input, lane| match &ports.inputs[input] {
            LinkedInput::Constant(words) => words[lane],
            &LinkedInput::Record { link, bytes } => {
                source[place(link.map_or(number, |link| links[number as usize][link]), bytes, lane)]
            }
        });
        for (&port, output) in ports.outputs.iter().zip(outputs) {
            for (lane, bits) in output.into_iter().enumerate() {
                let word = bits.known().ok_or(EmitFailure::Mismatch)?;
                match port {
                    LinkedOutput::Record { bytes } => wanted_target[place(number, bytes, lane)] = word,
                    LinkedOutput::Report { bit } => report[bit / 32] |= u32::from(word != 0) << (bit % 32 + lane),
                }
            }
        }
    }
    if (target, reports) == (wanted_target, wanted_reports) { Ok(()) } else { Err(EmitFailure::Mismatch) }
}

fn vectors_without_overlap(outputs: &[isize]) -> usize {
    let mut sorted = outputs.to_vec();
    sorted.sort_unstable();
    sorted.windows(2).map(|pair| pair[0].abs_diff(pair[1]) / VECTOR_BYTES).fold(VECTORS, usize::min).max(1)
}

/// Memory with random words at some ports. They may be far apart, but the zeroed pages between are never touched.
struct PortMemory {
    bytes: Vec<u8>,
    lowest: isize,
}

impl PortMemory {
    fn new(ports: &[isize], length: usize, random: &mut Rng) -> Result<Self, EmitFailure> {
        let (lowest, highest) = (*ports.iter().min().unwrap_or(&0), *ports.iter().max().unwrap_or(&0));
        let size = highest.abs_diff(lowest).saturating_add(length);
        let mut bytes = bytemuck::allocation::try_zeroed_vec(size).map_err(|()| EmitFailure::NoRoomToCheck)?;
        for port in ports {
            for word in bytes[port.abs_diff(lowest)..][..length].chunks_exact_mut(8) {
                word.copy_from_slice(&uneven_word(random).to_ne_bytes());
            }
        }
        Ok(Self { bytes, lowest })
    }

    /// What the ports are counted from.
    fn origin(&mut self) -> *mut u64 {
        self.bytes.as_mut_ptr().wrapping_offset(self.lowest.wrapping_neg()).cast()
    }

    fn word(&self, port: isize, along: usize) -> u64 {
        bytemuck::pod_read_unaligned(&self.bytes[port.abs_diff(self.lowest) + along..][..8])
    }
}

/// Its quarters have densities of 3/4, 1/2, 1/4 and 1/8, since a count of many even bits is always near half.
fn uneven_word(random: &mut Rng) -> u64 {
    let [a, b, c] = [(); 3].map(|()| random.u64(..));
    let from_quarter = |quarter: u32| u64::MAX << (16 * quarter);
    // Each `&` with random bits halves the density of the lower quarters, and the `|` raises that of the top one.
    let thinned = a & (b | from_quarter(2)) & (c | from_quarter(1));
    thinned | b & from_quarter(3)
}
