//! What the native back ends share in a linked program: which pointers are in registers, and what lies in the scratch.

use super::code::MachineCode;
use crate::linked::{LinkedInput, LinkedOutput, LinkedPorts};
use crate::tape::Location;

/// An address that belongs to one record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointer {
    Links,
    /// Its source, or that of the record at a link.
    Source(Option<usize>),
    Target,
}

/// Where an operand is: so many bytes from a record's pointer, or from the start of the scratch.
pub(super) type Place = (Option<Pointer>, usize);

/// The registers that hold pointers, from the least recently used to the most.
pub(super) struct Pointers(Vec<(u8, Option<(usize, Pointer)>)>);

impl Pointers {
    pub fn new(registers: &[u8]) -> Self {
        Self(registers.iter().map(|&register| (register, None)).collect())
    }

    /// The register for a `pointer` of one `record` in this turn, and whether it has yet to be worked out.
    pub fn claim(&mut self, record: usize, pointer: Pointer) -> (u8, bool) {
        let known = self.0.iter().position(|&(_, holds)| holds == Some((record, pointer)));
        let (register, _) = self.0.remove(known.unwrap_or(0));
        self.0.push((register, Some((record, pointer))));
        (register, known.is_none())
    }
}

/// The scratch holds the spill slots, and then the constants.
pub(super) struct Scratch {
    register_bytes: usize,
    spills: usize,
    constants: Vec<Vec<u32>>,
}

impl Scratch {
    pub fn new(register_bytes: usize, spills: usize) -> Self {
        Self { register_bytes, spills, constants: Vec::new() }
    }

    /// Where a register's worth of `words` is, in bytes.
    pub fn constant(&mut self, words: impl IntoIterator<Item = u32>) -> usize {
        let words = Vec::from_iter(words);
        let number = self.constants.iter().position(|known| *known == words).unwrap_or_else(|| {
            self.constants.push(words);
            self.constants.len() - 1
        });
        (self.spills + number) * self.register_bytes
    }

    /// The record's own spill slots start at `first_spill`.
    pub fn place(&mut self, location: Location, ports: &LinkedPorts, first_spill: usize) -> Place {
        match location {
            Location::Spill(slot) => (None, (first_spill + slot) * self.register_bytes),
            Location::Input(number) => match &ports.inputs[number] {
                LinkedInput::Constant(words) => (None, self.constant(words.clone())),
                &LinkedInput::Record { link, bytes } => (Some(Pointer::Source(link)), bytes),
            },
            Location::Output(number) => match ports.outputs[number] {
                LinkedOutput::Record { bytes } => (Some(Pointer::Target), bytes),
                LinkedOutput::Report { .. } => {
                    unreachable!("a report is no inverse, and is stored in a way of its own")
                }
            },
        }
    }

    pub fn with_code(self, bytes: Vec<u8>) -> MachineCode {
        let mut constants = vec![0; self.spills * self.register_bytes / size_of::<u32>()];
        constants.extend(self.constants.concat());
        MachineCode { bytes, scratch_words: constants.len().div_ceil(2), constants }
    }
}
