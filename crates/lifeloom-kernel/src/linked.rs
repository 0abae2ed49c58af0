//! A circuit made runnable on scattered records, which name each other by number.

use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::emit::{CacheLine, Program, emit_linked};
use crate::machine::Machine;
use crate::tape::{Instruction, Location, Register};
use std::sync::Arc;

/// The records that each one names.
pub const LINKS: usize = 8;

/// Bits that a kernel gives for each record that it has run on. Bytes with no port are left as they are.
pub type Report = [u32; 2];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkedInput {
    /// A register's worth, so many `bytes` into the record's source, or that of the one at this `link`.
    Record { link: Option<usize>, bytes: usize },
    /// A word for each lane.
    Constant(Vec<u32>),
}

#[derive(Clone, Copy, Debug)]
pub enum LinkedOutput {
    /// So many bytes into the record's target.
    Record { bytes: usize },
    /// Whether each lane has any bit set, from this bit of the [`Report`] on. It is a multiple of the lanes, and the rest
    /// of its byte is cleared. The signal is no inverse.
    Report { bit: usize },
}

/// Where a linked kernel finds each input and puts each output.
#[derive(Clone, Debug, Default)]
pub struct LinkedPorts {
    pub inputs: Vec<LinkedInput>,
    pub outputs: Vec<LinkedOutput>,
    /// A multiple of 64.
    pub record_bytes: usize,
}

impl LinkedPorts {
    /// If this is the store of a report: its register, and its first bit.
    pub(crate) fn report(&self, instruction: Instruction) -> Option<(Register, usize)> {
        let Instruction::Store { to: Location::Output(number), from } = instruction else { return None };
        let LinkedOutput::Report { bit } = self.outputs[number] else { return None };
        Some((from, bit))
    }
}

/// Where the records are, by number.
#[derive(Clone, Copy)]
pub struct Records {
    pub source: *const u8,
    pub target: *mut u8,
    pub links: *const [u32; LINKS],
}

/// What a linked program is given in place of an auxiliary buffer. Its code knows this layout.
#[repr(C)]
pub(crate) struct LinkedLists {
    pub numbers: *const u32,
    pub links: *const [u32; LINKS],
    pub reports: *mut Report,
}

/// Runs a circuit on records where they lie. Clones share their code, and can run on other threads.
#[derive(Clone)]
pub struct LinkedKernel {
    program: Arc<dyn Program>,
    scratch: Vec<CacheLine>,
    record_bytes: usize,
}

impl LinkedKernel {
    /// The 32-bit lanes in a register of `backend`, unless it has no linked kernels.
    pub fn lanes(backend: Backend) -> Option<usize> {
        (backend != Backend::Portable).then(|| Machine::of(backend).lanes())
    }

    /// `None` if `backend` cannot run it. Then [`warning`](crate::warning) may say why.
    pub fn new(circuit: &Circuit, ports: &LinkedPorts, backend: Backend) -> Option<Self> {
        let program = emit_linked(circuit, ports, backend)?;
        Some(Self { scratch: program.new_scratch(), program, record_bytes: ports.record_bytes })
    }

    /// Whether the places of so many `records`, in words, fit in 32 bits.
    #[inline]
    pub fn can_reach(&self, records: usize) -> bool {
        records as u64 * (self.record_bytes / size_of::<u64>()) as u64 <= u32::MAX.into()
    }

    /// Runs on each of the records `numbers`, and gives each a report.
    ///
    /// # Safety
    /// Those records and all that they link to exist, and [can be reached](Self::can_reach). Nothing else uses the
    /// targets of `numbers` meanwhile, or writes to any source or link.
    #[inline]
    pub unsafe fn run(&mut self, records: Records, numbers: &[u32], reports: &mut [Report]) {
        let reports = reports[..numbers.len()].as_mut_ptr();
        let lists = LinkedLists { numbers: numbers.as_ptr(), links: records.links, reports };
        if !numbers.is_empty() {
            let scratch = self.scratch.as_mut_ptr().cast();
            // SAFETY: the caller vouches for the records, each has a report, and the scratch is the program's own.
            unsafe {
                self.program.run(
                    records.source.cast(),
                    records.target.cast(),
                    numbers.len(),
                    scratch,
                    (&raw const lists).cast(),
                )
            }
        }
    }
}
