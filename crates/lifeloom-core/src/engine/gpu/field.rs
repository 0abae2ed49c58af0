//! A field on the card: its slabs, moving cells to and from them, and passes over them.

use super::card::{Batch, Bindings, Card, Lost, MAX_GROUPS, WORKGROUP};
use super::layout::{CardLayout, Parameters};
use super::program::Program;
use crate::chance::{Draws, halves};
use crate::control::{Control, ControlExt};
use crate::os::Instant;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use wgpu::Buffer;

/// The card is given about this much at a time. A desktop's watchdog allows two seconds.
const BATCH_TIME: Duration = Duration::from_millis(25);
/// The most that crosses to or from the card at a time.
const TRANSFER_WORDS: usize = 4 << 20;

pub(super) struct Slab {
    pub layers: Range<usize>,
    /// A pass reads one, and writes the other.
    buffers: [Buffer; 2],
}

pub(super) struct CardField {
    pub card: Arc<Card>,
    pub layout: CardLayout,
    pub slabs: Vec<Slab>,
    /// The layers that each slab keeps on each side of its own. It is 0 if there is one slab.
    pub halo: usize,
    wraps: bool,
    /// Which of the buffers has the cells.
    present: usize,
    /// What a table's cells are looked up in.
    pub table: Buffer,
}

/// How far the present pass has got.
#[derive(Default, PartialEq, Eq)]
struct Progress {
    slab: usize,
    groups: u64,
}

impl CardField {
    /// An empty field, or why the card has no room for it.
    pub fn new(
        card: Arc<Card>,
        layout: CardLayout,
        (slabs, halo): (Vec<Range<usize>>, usize),
        wraps: bool,
        table: &[u32],
    ) -> Result<Self, String> {
        let buffer = |layers: &Range<usize>| card.buffer((layers.len() + 2 * halo) * layout.layer_words());
        let slab = |layers| Slab { buffers: [buffer(&layers), buffer(&layers)], layers };
        let (slabs, table_buffer) =
            card.attempt(|| (slabs.into_iter().map(slab).collect(), card.buffer(table.len())))?;
        card.write(&table_buffer, 0, table);
        Ok(Self { card, layout, slabs, halo, wraps, present: 0, table: table_buffer })
    }

    pub fn cells<'a>(&self, slab: &'a Slab) -> &'a Buffer {
        &slab.buffers[self.present]
    }

    /// Where some `words` of the whole field are: in which buffers, from which word, and how many.
    fn pieces(&self, words: Range<usize>) -> impl Iterator<Item = (&Buffer, usize, usize)> {
        let layer_words = self.layout.layer_words();
        self.slabs.iter().filter_map(move |slab| {
            let own = slab.layers.start * layer_words..slab.layers.end * layer_words;
            let shared = words.start.max(own.start)..words.end.min(own.end);
            (!shared.is_empty())
                .then(|| (self.cells(slab), shared.start - own.start + self.halo * layer_words, shared.len()))
        })
    }

    /// Sets the field's words from `first` on.
    pub fn write(&self, first: usize, words: &[u32]) -> Result<(), Lost> {
        for (mut part, first) in words.chunks(TRANSFER_WORDS).zip((first..).step_by(TRANSFER_WORDS)) {
            for (buffer, start, length) in self.pieces(first..first + part.len()) {
                self.card.write(buffer, start, &part[..length]);
                part = &part[length..];
            }
            self.card.batch().run()?;
        }
        Ok(())
    }

    /// Fills `words` with the whole field, unless it is cancelled first.
    pub fn read_all(&self, words: &mut [u32], control: &Control) -> Result<bool, Lost> {
        for (part, first) in words.chunks_mut(TRANSFER_WORDS).zip((0..).step_by(TRANSFER_WORDS)) {
            if control.is_cancelled() {
                return Ok(false);
            }
            self.card.read(self.pieces(first..first + part.len()), part)?;
        }
        Ok(true)
    }

    /// The words of some `stretches`, one after another.
    pub fn read(&self, stretches: &[Range<usize>]) -> Result<Vec<u32>, Lost> {
        let mut words = vec![0; stretches.iter().map(Range::len).sum()];
        self.card.read(stretches.iter().flat_map(|stretch| self.pieces(stretch.clone())), &mut words)?;
        Ok(words)
    }

    /// Takes at least one pass and at `most` so many, in about [`BATCH_TIME`] if a pass is shorter than that. Gives how many.
    /// If it is cancelled in mid-pass, that one is dropped, and the field is still whole.
    pub fn run(&mut self, program: &mut Program, most: u64, draws: Draws, control: &Control) -> Result<u64, Lost> {
        // A deadline that came in every pass would let none finish.
        let control = control.without_deadline();
        let mut progress = Progress::default();
        let mut passes = 0;
        let card = self.card.clone();
        loop {
            let began = Instant::now();
            let mut batch = card.batch();
            let mut given = 0;
            while given < program.groups_per_batch && passes < most && !batch.is_full() {
                let draws = draws.later(passes * program.shape.depth as u64);
                given += self.add_dispatch(&mut batch, program, &mut progress, program.groups_per_batch - given, draws);
                if progress.slab == self.slabs.len() {
                    (progress, passes, self.present) = (Progress::default(), passes + 1, 1 - self.present);
                    // Beginning a pass that will not fit would keep the caller waiting for the next batch too.
                    if given + self.groups_in_a_pass(program) > program.groups_per_batch {
                        break;
                    }
                }
            }
            batch.run()?;
            program.fit_batches(given, began.elapsed(), BATCH_TIME);
            if passes > 0 || control.is_cancelled() {
                return Ok(passes);
            }
        }
    }

    fn groups_in_a_pass(&self, program: &Program) -> u64 {
        self.slabs.iter().map(|slab| self.groups_in(slab, program)).sum()
    }

    fn groups_in(&self, slab: &Slab, program: &Program) -> u64 {
        program.shape.threads(&self.layout, slab.layers.len(), program.strip).div_ceil(WORKGROUP)
    }

    /// Adds at `most` so many workgroups of the present pass, and says how many.
    fn add_dispatch(
        &self,
        batch: &mut Batch,
        program: &Program,
        progress: &mut Progress,
        most: u64,
        draws: Draws,
    ) -> u64 {
        if *progress == Progress::default() {
            self.fill_halos(batch);
        }
        let slab = &self.slabs[progress.slab];
        let all = self.groups_in(slab, program);
        let groups = (all - progress.groups).min(most).min(MAX_GROUPS);
        let parameters = Parameters {
            first_group: progress.groups as u32,
            strip: program.strip as u32,
            world: draws.world,
            seed: halves(draws.seed),
            generation: halves(draws.generation),
            ..self.layout.parameters(&slab.layers, self.halo)
        };
        let buffers =
            Bindings { source: self.cells(slab), target: &slab.buffers[1 - self.present], table: &self.table };
        batch.dispatch(&program.pipeline, buffers, &parameters, groups);
        progress.groups += groups;
        if progress.groups == all {
            *progress = Progress { slab: progress.slab + 1, groups: 0 };
        }
        groups
    }

    fn fill_halos(&self, batch: &mut Batch) {
        let (count, layer) = (self.slabs.len(), self.layout.layer_words());
        let joins = if self.halo == 0 { 0 } else { count - usize::from(!self.wraps) };
        for (upper, lower) in (0..joins).map(|upper| (&self.slabs[upper], &self.slabs[(upper + 1) % count])) {
            let (halo, end) = (self.halo * layer, (self.halo + upper.layers.len()) * layer);
            batch.copy((self.cells(lower), halo), (self.cells(upper), end), halo);
            batch.copy((self.cells(upper), end - halo), (self.cells(lower), 0), halo);
        }
    }
}
