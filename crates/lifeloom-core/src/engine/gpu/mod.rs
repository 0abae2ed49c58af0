//! `gpu`: every cell of a torus or a box, on a graphics card.
//!
//! The field [stays on the card](field), where each thread takes [several generations](pipeline) for each pass over
//! memory, in a [shape](shape) that is [chosen by trial](tuning). Cells are [counted](counting) there too.
//!
//! A card can fail, and its memory goes with it. So the engine keeps a *copy* of the field, which it renews now and then.

mod card;
mod counting;
mod field;
mod layout;
mod pipeline;
mod program;
mod shader;
mod shape;
#[cfg(test)]
mod tests;
mod tuning;

use super::dense::Dense;
use super::{BlockGrid, Engine, Estimate, Loss, Setup, Stepped, Stepper, fold, zeroed};
use crate::chance::Draws;
use crate::compile::is_compilable;
use crate::control::{Control, ControlExt, Stop};
use crate::error::{Error, Result};
use crate::geometry::Bounds;
use crate::law::Background;
use crate::os::Instant;
use crate::pattern::{Pattern, State};
use crate::space::Edges;
use bytesize::ByteSize;
use card::Card;
use counting::{Counters, Totals};
use field::CardField;
use num_bigint::BigUint;
use program::{layout_of, table_of};
use shape::ThreadShape;
use std::cell::{OnceCell, Ref, RefCell};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tuning::Tuner;

/// A shader's coordinates have 32 bits, and must have room beyond the ends.
const MAX_SIDE: i64 = 1 << 30;
/// The copy is renewed after stepping for so many times as long as that takes, but no sooner than the time below.
const STEPPING_TIMES_COPYING: u32 = 50;
const LEAST_BETWEEN_COPIES: Duration = Duration::from_secs(2);

/// The field as it was when it last crossed to or from the card.
struct FieldCopy {
    words: Vec<u32>,
    /// The generations that the card has taken since, and their time.
    behind: u64,
    age: Duration,
    /// How long it took to cross.
    cost: Duration,
}

struct Gpu {
    field: CardField,
    tuner: Tuner,
    counters: Counters,
    /// Those of the present generation, once they have been asked for.
    totals: OnceCell<Totals>,
    copy: RefCell<FieldCopy>,
    background: Background,
    draws: Draws,
    /// The state of the background in the present generation.
    is_background_alive: bool,
    setup: Setup,
    /// Whether the generations since the copy are taken again if the card is lost.
    replays: bool,
}

/// Why the engine cannot run `setup` on any card.
fn check(Setup { law, space, .. }: &Setup) -> Result<()> {
    let why = if space.bounds().is_none() {
        "it is unbounded; use a torus or a box"
    } else if !space.edges.are_plain() {
        "its edges are shifted or twisted; use dense"
    } else if law.tiling.kinds() > 1 {
        "its cells are of several kinds; use dense"
    } else if space.sides.iter().flatten().any(|&side| side > MAX_SIDE) {
        "a side is longer than 2^30"
    } else if !is_compilable(law) {
        "the rule is too large to compile; use dense"
    } else {
        return Ok(());
    };
    Err(Error::bad_input(format!("the gpu engine cannot run {space}: {why}")))
}

/// Whether `auto` should look for a card. Giving one a pass takes longer than stepping a smaller field does.
pub(super) fn may_gain(setup: &Setup) -> bool {
    const LEAST_CELLS: u64 = 1 << 20;
    setup.cells().is_some_and(|cells| cells >= LEAST_CELLS) && check(setup).is_ok()
}

/// Wakes the card and compiles the rule on another thread, which then says whether real hardware is ready to start at once.
pub(super) fn prepare(setup: &Setup) -> Arc<OnceLock<bool>> {
    let is_ready = Arc::new(OnceLock::new());
    let (answer, setup) = (is_ready.clone(), fold::folded(setup).into_owned());
    let compiles = move |card: Arc<Card>| card.is_hardware && Tuner::new(card, &setup, Vec::new()).is_ok();
    if std::thread::Builder::new().spawn(move || answer.set(Card::shared().is_ok_and(compiles))).is_err() {
        is_ready.get_or_init(|| false);
    }
    is_ready
}

/// Its speed depends wholly on the card, and is given as the worst.
pub(super) fn estimate(setup: &Setup) -> Result<Estimate> {
    check(setup)?;
    let card = Card::shared()?;
    // The copy is there twice while it is renewed, and the card has two generations.
    let fields = if card.has_own_memory { 2 } else { 4 };
    let bytes = (layout_of(setup).words() as u64).saturating_mul(fields * size_of::<u32>() as u64);
    setup.afford(Engine::Gpu, bytes)?;
    Ok(Estimate { bytes, nanoseconds: f64::INFINITY })
}

pub(super) fn start(setup: &Setup, pattern: &Pattern) -> Result<Box<dyn Stepper>> {
    estimate(setup)?;
    let (card, setup) = (Card::shared()?, fold::folded(setup));
    let buffer_words = card.buffer_bytes as usize / size_of::<u32>();
    Ok(Box::new(Gpu::new(card, &setup, pattern, ThreadShape::candidates(&setup.law), buffer_words)?))
}

impl Gpu {
    /// It may use these `shapes`, and buffers of at most so many words.
    fn new(
        card: Arc<Card>,
        setup: &Setup,
        pattern: &Pattern,
        mut shapes: Vec<ThreadShape>,
        buffer_words: usize,
    ) -> Result<Self> {
        let layout = layout_of(setup);
        let too_large = |why: String| {
            Error::bad_input(format!("{} is too large for the graphics card {}: {why}", setup.space, card.name))
        };
        let reach = layout.reordered(setup.law.reach())[3];
        let slabs_for = |shape: &ThreadShape| layout.slabs(buffer_words, shape.depth * reach);
        shapes.retain(|shape| slabs_for(shape).is_some());
        let deepest = shapes.iter().max_by_key(|shape| shape.depth).unwrap_or(&ThreadShape::SINGLE);
        let slabs = slabs_for(deepest).ok_or_else(|| {
            let (layer, buffer) = (ByteSize(4 * layout.layer_words() as u64), ByteSize(4 * buffer_words as u64));
            too_large(format!(
                "a layer takes {layer}, and a buffer of {buffer} cannot hold it with those that it reads"
            ))
        })?;
        let tuner = Tuner::new(card.clone(), setup, shapes)?;
        let field =
            CardField::new(card.clone(), layout, slabs, setup.space.edges == Edges::Wrapped, &table_of(&setup.law))
                .map_err(|cause| {
                    too_large(format!("it needs {} there ({cause})", ByteSize(2 * 4 * layout.words() as u64)))
                })?;
        let began = Instant::now();
        let mut words = zeroed(layout.words())?;
        let edited = layout.paint(&mut words, pattern, true);
        field.write(edited.start, &words[edited]).map_err(|lost| card.error(lost))?;
        Ok(Self {
            field,
            tuner,
            counters: Counters::default(),
            totals: OnceCell::new(),
            copy: FieldCopy { words, behind: 0, age: Duration::ZERO, cost: began.elapsed() }.into(),
            background: Background::under(&setup.law),
            draws: Draws::default(),
            is_background_alive: false,
            setup: setup.clone(),
            replays: false,
        })
    }

    fn is_lost(&self) -> bool {
        self.field.card.failure().is_some()
    }

    /// Brings the copy up to date, unless that is cancelled or the card is lost. It is replaced only by a whole new one.
    fn renewed_copy(&self, control: &Control) -> Ref<'_, FieldCopy> {
        if self.copy.borrow().behind > 0 && !self.is_lost() {
            let began = Instant::now();
            let mut words = vec![0; self.field.layout.words()];
            if self.field.read_all(&mut words, control).unwrap_or(false) {
                self.copy.replace(FieldCopy { words, behind: 0, age: Duration::ZERO, cost: began.elapsed() });
            }
        }
        if self.replays && self.is_lost() {
            self.replay();
        }
        self.copy.borrow()
    }

    /// Takes the copy on to the present generation without the card, if there is room to.
    fn replay(&self) {
        let (layout, copy) = (&self.field.layout, &mut *self.copy.borrow_mut());
        let cells = || layout.pattern(&layout.bounds(), |row| &copy.words[row]);
        let Some(Ok(mut dense)) = (copy.behind > 0).then(|| Dense::new(&self.setup, &cells())) else { return };
        dense.set_draws(self.draws.later(copy.behind.wrapping_neg()));
        let background = self.is_background_alive ^ (copy.behind % 2 == 1 && self.background.alternates());
        dense.step(std::mem::take(&mut copy.behind), background, &Control::new());
        copy.words.fill(0);
        layout.paint(&mut copy.words, &dense.pattern(), true);
    }

    fn totals(&self) -> Totals {
        if !self.is_lost()
            && let Some(totals) = self.totals.get().cloned().or_else(|| self.counters.totals(&self.field))
        {
            return self.totals.get_or_init(|| totals).clone();
        }
        let pattern = self.pattern();
        let populations =
            pattern.populations().into_iter().map(|(state, count)| (state, count.try_into().unwrap_or(u64::MAX)));
        Totals { populations: populations.collect(), bounds: pattern.bounds() }
    }
}

impl Stepper for Gpu {
    fn step(&mut self, generations: u64, mut background: bool, control: &Control) -> Stepped {
        let mut done = 0;
        while done < generations && !self.is_lost() && !control.is_cancelled() {
            let left = generations - done;
            let Some(program) = self.tuner.program(left, background, control) else { break };
            let depth = program.shape.depth as u64;
            // After an odd pass on a background that alternates, the next needs the other program.
            let most = if depth == 1 && self.background.alternates() { 1 } else { left / depth };
            let began = Instant::now();
            let Ok(passes) = self.field.run(program, most, self.draws, control) else { break };
            let (taken, took) = (passes * depth, began.elapsed());
            self.tuner.record(taken, took);
            self.totals.take();
            self.draws = self.draws.later(taken);
            background ^= taken % 2 == 1 && self.background.alternates();
            self.is_background_alive = background;
            done += taken;
            control.report(taken);

            let copy = self.copy.get_mut();
            copy.behind += taken;
            copy.age += took;
            if copy.age > LEAST_BETWEEN_COPIES.max(STEPPING_TIMES_COPYING * copy.cost) {
                self.renewed_copy(&control.without_deadline());
            }
        }
        let stop =
            if self.is_lost() { Some(Stop::DeviceLost) } else { (done < generations).then_some(Stop::Cancelled) };
        Stepped { generations: done, stop }
    }

    fn set_draws(&mut self, draws: Draws) {
        self.draws = draws;
    }

    fn population(&self) -> BigUint {
        self.totals().populations.iter().map(|(_, count)| count).sum::<u64>().into()
    }

    fn populations(&self) -> Vec<(State, BigUint)> {
        self.totals().populations.into_iter().map(|(state, count)| (state, count.into())).collect()
    }

    fn bounds(&self) -> Option<Bounds> {
        self.totals().bounds
    }

    fn pattern(&self) -> Pattern {
        let (layout, copy) = (&self.field.layout, self.renewed_copy(&Control::new()));
        layout.pattern(&layout.bounds(), |row| &copy.words[row])
    }

    fn pattern_in(&self, window: &Bounds) -> Pattern {
        /// Each row is a command to the card, and with more than this it is quicker to read everything.
        const MOST_ROWS: usize = 1 << 14;
        const MOST_WORDS: usize = 1 << 24;
        let layout = &self.field.layout;
        let rows = Vec::from_iter(layout.rows(window).map(|(.., words)| words).take(MOST_ROWS + 1));
        let is_small = rows.len() <= MOST_ROWS && rows.len() * rows[0].len() <= MOST_WORDS.min(layout.words() / 2);
        if is_small
            && !self.is_lost()
            && self.copy.borrow().behind > 0
            && let Ok(words) = self.field.read(&rows)
        {
            let mut rows = words.chunks(rows[0].len());
            return layout.pattern(window, |_| rows.next().expect("every row was read"));
        }
        let copy = self.renewed_copy(&Control::new());
        layout.pattern(window, |row| &copy.words[row])
    }

    fn count_blocks(&self, blocks: BlockGrid, state: Option<State>) -> Option<Vec<u32>> {
        (!self.is_lost()).then(|| self.counters.blocks(&self.field, blocks, state))?
    }

    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        self.renewed_copy(&Control::new());
        self.totals.take();
        let words = &mut self.copy.get_mut().words;
        let edited = self.field.layout.paint(words, cells, alive);
        // If the card is lost, the copy has the edit, and the next step says so.
        if self.field.card.failure().is_none() {
            let _ = self.field.write(edited.start, &words[edited]);
        }
        true
    }

    fn adapter(&self) -> Option<String> {
        Some(self.field.card.name.clone())
    }

    fn replay_after_a_loss(&mut self) {
        self.replays = true;
    }

    fn loss(&self) -> Option<Loss> {
        let cause = self.field.card.failure()?.into();
        Some(Loss { generations: self.renewed_copy(&Control::new()).behind, cause })
    }
}
