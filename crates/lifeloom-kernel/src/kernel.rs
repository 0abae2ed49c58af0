//! A circuit made runnable.

use crate::allocate::allocate;
use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::emit::{CacheLine, Program, emit};
use crate::netlist::Netlist;
use crate::recent::Recent;
use std::sync::Arc;

/// The 64-bit words in a vector, the unit that kernels work in.
pub const VECTOR_WORDS: usize = 4;
pub(crate) const VECTOR_BYTES: usize = 8 * VECTOR_WORDS;

/// Where a kernel finds each input and puts each output: in bytes from its source and its target.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ports {
    /// By input number.
    pub inputs: Vec<isize>,
    /// By output number. They are at least a vector apart.
    pub outputs: Vec<isize>,
    /// The inputs that are counted from the start of a separate, fixed *guide*, and not from the source.
    pub guided: Vec<usize>,
}

impl Ports {
    /// The ports of the inputs that are counted from the guide, or else of those counted from the source.
    pub(crate) fn inputs_from(&self, guide: bool) -> Vec<isize> {
        let numbered = self.inputs.iter().enumerate();
        numbered.filter(|(number, _)| self.guided.contains(number) == guide).map(|(_, &port)| port).collect()
    }
}

/// Runs a circuit along a stretch of memory. Clones share their code, and can run on other threads.
#[derive(Clone)]
pub struct Kernel {
    program: Arc<dyn Program>,
    backend: Backend,
    /// The lowest and the highest word that a port touches.
    input_span: (isize, isize),
    output_span: (isize, isize),
    guide_span: Option<(isize, isize)>,
    scratch: Vec<CacheLine>,
}

/// A rough count of processor cycles for one vector, for comparing circuits.
pub fn estimate_cycles(circuit: &Circuit) -> f64 {
    allocate(&Netlist::plain(circuit), 16).cycles()
}

impl Kernel {
    /// Compiles for `backend`, or for the portable one if that cannot be done: see [`Self::backend`] and
    /// [`warning`](crate::warning).
    pub fn new(circuit: &Circuit, ports: &Ports, backend: Backend) -> Self {
        static RECENT: Recent<(Circuit, Ports, Kernel)> = Recent::new(8);
        /// A larger circuit is not worth its memory.
        const MAX_NODES: usize = 10_000;
        let known = RECENT.find(|(known, at, kernel)| {
            let is_same = at == ports && known.outputs == circuit.outputs && known.nodes == circuit.nodes;
            (is_same && kernel.backend == backend).then(|| kernel.clone())
        });
        known.unwrap_or_else(|| {
            let kernel = Self::compile(circuit, ports, backend);
            if circuit.nodes.len() <= MAX_NODES {
                RECENT.add((circuit.clone(), ports.clone(), kernel.clone()));
            }
            kernel
        })
    }

    fn compile(circuit: &Circuit, ports: &Ports, backend: Backend) -> Self {
        let (program, backend) = emit(circuit, ports, backend);
        let span = |ports: &[isize]| {
            let (low, high) = (ports.iter().min().unwrap_or(&0), ports.iter().max().unwrap_or(&0));
            (low.div_euclid(8), high.saturating_add(7).div_euclid(8))
        };
        let scratch = program.new_scratch();
        let guide_span = (!ports.guided.is_empty()).then(|| span(&ports.inputs_from(true)));
        Self {
            program,
            backend,
            input_span: span(&ports.inputs_from(false)),
            output_span: span(&ports.outputs),
            guide_span,
            scratch,
        }
    }

    /// The back end in use.
    #[inline]
    pub fn backend(&self) -> Backend {
        self.backend
    }

    /// For each word `i` of `vectors` vectors, reads the inputs at their ports from word `source + i`, and
    /// writes the outputs at theirs from word `target + i`. If a word is both read and written, what is read is unspecified.
    ///
    /// # Panics
    /// If any of those words is outside `memory`.
    #[inline]
    pub fn run(&mut self, memory: &mut [u64], source: usize, target: usize, vectors: usize) {
        self.run_guided(memory, source, target, &[], vectors);
    }

    /// As [`Self::run`], with the guided inputs read at their ports from word `i` of `guide`.
    #[inline]
    pub fn run_guided(&mut self, memory: &mut [u64], source: usize, target: usize, guide: &[u64], vectors: usize) {
        // No slice or span has 2^60 words. So the clamps pass nothing that is outside, and the sums cannot overflow.
        let fits = |memory: &[u64], start: usize, (low, high): (isize, isize)| {
            let (length, start) = (memory.len() as i64, start.min(1 << (usize::BITS - 3)) as i64);
            let words = (vectors.min(memory.len() + 1) * VECTOR_WORDS) as i64;
            start + low as i64 >= 0 && start + high as i64 + words <= length
        };
        let is_inside = fits(memory, source, self.input_span) && fits(memory, target, self.output_span);
        assert!(
            is_inside && self.guide_span.is_none_or(|span| fits(guide, 0, span)),
            "a kernel stays inside its memory"
        );
        if vectors > 0 {
            let (base, scratch) = (memory.as_mut_ptr(), self.scratch.as_mut_ptr().cast());
            let (source, target) = (base.wrapping_add(source), base.wrapping_add(target));
            // SAFETY: every port was just checked against its memory, and `new` sized and aligned the scratch.
            unsafe { self.program.run(source, target, vectors, scratch, guide.as_ptr()) }
        }
    }
}
