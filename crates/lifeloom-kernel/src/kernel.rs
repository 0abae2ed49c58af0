//! A circuit made runnable.

use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::diagram::Diagram;
use crate::emit::{CacheLine, Lookup, Program, emit};

use crate::ports::{Ports, VECTOR_WORDS};
use crate::recent::Recent;
use std::sync::Arc;

/// Runs a circuit along a stretch of memory. Clones share their code, and can run on other threads.
#[derive(Clone)]
pub struct Kernel {
    program: Arc<dyn Program>,
    backend: Backend,
    input_span: PortSpan,
    output_span: PortSpan,
    auxiliary_span: Option<PortSpan>,
    scratch: Vec<CacheLine>,
}

/// The lowest and the highest word at which some ports start, rounded outwards.
#[derive(Clone, Copy)]
struct PortSpan {
    low: isize,
    high: isize,
}

impl PortSpan {
    fn of(ports: &[isize]) -> Self {
        let low = ports.iter().min().unwrap_or(&0).div_euclid(8);
        let high = ports.iter().max().unwrap_or(&0).saturating_add(7).div_euclid(8);
        Self { low, high }
    }

    /// Whether `vectors` vectors at every port, counted from word `start`, lie inside `memory`.
    #[inline]
    fn fits(self, memory: &[u64], start: usize, vectors: usize) -> bool {
        /// No slice or span has this many words. So the clamps pass nothing that is outside, and no sum overflows.
        const TOO_MANY_WORDS: usize = 1 << (usize::BITS - 3);
        let start = start.min(TOO_MANY_WORDS) as i64;
        let words = (vectors.min(memory.len() + 1) * VECTOR_WORDS) as i64;
        start + self.low as i64 >= 0 && start + self.high as i64 + words <= memory.len() as i64
    }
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

    /// A kernel whose outputs are looked up in `diagram`, whose values are digits too. For each value, `circuit` gives the
    /// bits of each level's digit in turn, and `ports` has an output for each bit. Low bits come first.
    pub fn with_lookup(circuit: &Circuit, diagram: &Diagram, ports: &Ports, backend: Backend) -> Self {
        let (lookup, backend) = Lookup::new(circuit, diagram, ports, backend);
        Self::running(Arc::new(lookup), ports, backend)
    }

    fn compile(circuit: &Circuit, ports: &Ports, backend: Backend) -> Self {
        let (program, backend) = emit(circuit, ports, backend);
        Self::running(program, ports, backend)
    }

    fn running(program: Arc<dyn Program>, ports: &Ports, backend: Backend) -> Self {
        let scratch = program.new_scratch();
        let auxiliary_span = (!ports.auxiliary.is_empty()).then(|| PortSpan::of(&ports.inputs_from(true)));
        Self {
            program,
            backend,
            input_span: PortSpan::of(&ports.inputs_from(false)),
            output_span: PortSpan::of(&ports.outputs),
            auxiliary_span,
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
        self.run_with_auxiliary(memory, source, target, &[], vectors);
    }

    /// As [`Self::run`], with the auxiliary inputs read at their ports from word `i` of `auxiliary`.
    #[inline]
    pub fn run_with_auxiliary(
        &mut self,
        memory: &mut [u64],
        source: usize,
        target: usize,
        auxiliary: &[u64],
        vectors: usize,
    ) {
        let is_inside = self.input_span.fits(memory, source, vectors) && self.output_span.fits(memory, target, vectors);
        assert!(
            is_inside && self.auxiliary_span.is_none_or(|span| span.fits(auxiliary, 0, vectors)),
            "a kernel stays inside its memory"
        );
        if vectors > 0 {
            let base = memory.as_mut_ptr();
            let scratch = self.scratch.as_mut_ptr().cast();
            let (source, target) = (base.wrapping_add(source), base.wrapping_add(target));
            // SAFETY: every port was just checked against its memory, and `new` sized and aligned the scratch.
            unsafe { self.program.run(source, target, vectors, scratch, auxiliary.as_ptr()) }
        }
    }
}
