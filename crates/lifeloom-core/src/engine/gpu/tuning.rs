//! Choosing a thread's shape, by timing each on the run's own passes. No model could, since cards and drivers differ so.
//!
//! A driver may take seconds over a shader, so it does that on another thread, and the wait can be cancelled.

use super::card::Card;
use super::program::{Program, layout_of};
use super::shader::Shader;
use super::shape::ThreadShape;
use crate::control::Control;
use crate::engine::Setup;
use crate::error::Result;
use crate::law::Background;
use crate::os::Instant;
use crate::space::Edges;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// A shape is timed for at least so long, and so many batches. The first few are small.
const TRIAL_TIME: Duration = Duration::from_millis(100);
const TRIAL_BATCHES: usize = 2;
/// Another shape is tried only if the run, past and to come, is so many times as long as all the compiling would be.
const RUN_TIMES_COMPILING: f64 = 8.0;
/// A thread has at most 255 registers on most cards, and more gates than this gain nothing by depth.
const MAX_VARIABLES: usize = 200;
const MAX_INSTRUCTIONS: usize = 2500;
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A shape's program for each background that a pass can start on, by that background.
type Programs = [Option<Program>; 2];

struct Entrant {
    shape: ThreadShape,
    programs: Programs,
    /// The best of its batches, in generations a second.
    rate: f64,
    batches: usize,
    time: Duration,
}

impl Entrant {
    fn is_timed(&self) -> bool {
        self.time >= TRIAL_TIME && self.batches >= TRIAL_BATCHES
    }
}

pub(super) struct Tuner {
    card: Arc<Card>,
    setup: Setup,
    /// The first has the single shape. Only the last may still be on trial.
    entrants: Vec<Entrant>,
    untried: VecDeque<ThreadShape>,
    compiling: Option<(Instant, Receiver<Result<Option<Entrant>>>)>,
    stepping_time: Duration,
    compiling_time: Duration,
    /// The entrant that was chosen last.
    chosen: usize,
}

/// `None` if the shape is too large to be worth trying.
fn compile(card: &Arc<Card>, setup: &Setup, shape: ThreadShape) -> Result<Option<Entrant>> {
    let (background, wraps) = (Background::under(&setup.law), setup.space.edges == Edges::Wrapped);
    let mut programs = Programs::default();
    for state in (0..background.period()).map(|generation| background.at(generation)) {
        let shader = Shader::new(&setup.law, &layout_of(setup), wraps, shape, state);
        let is_small =
            shader.as_ref().is_ok_and(|it| it.variables <= MAX_VARIABLES && it.instructions <= MAX_INSTRUCTIONS);
        if shape != ThreadShape::SINGLE && !is_small {
            return Ok(None);
        }
        programs[usize::from(state)] = Some(Program::new(card, setup, &shader?, shape, state)?);
    }
    Ok(Some(Entrant { shape, programs, rate: 0.0, batches: 0, time: Duration::ZERO }))
}

impl Tuner {
    /// Compiles the single shape now, and the `untried` when they are wanted.
    pub fn new(card: Arc<Card>, setup: &Setup, untried: Vec<ThreadShape>) -> Result<Self> {
        let began = Instant::now();
        Ok(Self {
            entrants: compile(&card, setup, ThreadShape::SINGLE)?.into_iter().collect(),
            card,
            setup: setup.clone(),
            untried: untried.into(),
            compiling: None,
            stepping_time: Duration::ZERO,
            compiling_time: began.elapsed(),
            chosen: 0,
        })
    }

    /// The program for the next of the generations `left`. `None` if it was cancelled while waiting for one.
    pub fn program(&mut self, left: u64, background: bool, control: &Control) -> Option<&mut Program> {
        while self.compiling.is_some() || self.begin_compiling(left) {
            self.finish_compiling(control)?;
        }
        let fitting = || (0..self.entrants.len()).filter(|&it| self.entrants[it].shape.depth as u64 <= left);
        let on_trial = fitting().rfind(|&it| it > 0 && !self.entrants[it].is_timed());
        let fastest = fitting().max_by(|&a, &b| self.entrants[a].rate.total_cmp(&self.entrants[b].rate));
        self.chosen = on_trial.or(fastest).unwrap_or(0);
        self.entrants[self.chosen].programs[usize::from(background)].as_mut()
    }

    /// Notes that the last program took so many `generations` in some `time`.
    pub fn record(&mut self, generations: u64, time: Duration) {
        let entrant = &mut self.entrants[self.chosen];
        entrant.rate = entrant.rate.max(generations as f64 / time.as_secs_f64());
        entrant.batches += 1;
        entrant.time += time;
        self.stepping_time += time;
    }

    /// Sends the next shape to the driver, if it is time to.
    fn begin_compiling(&mut self, left: u64) -> bool {
        let Some(&shape) = self.untried.front().filter(|shape| shape.depth as u64 <= left) else { return false };
        if let [_, .., latest] = &self.entrants[..] {
            let rate = self.entrants.iter().map(|entrant| entrant.rate).fold(0.0, f64::max);
            let run_seconds = self.stepping_time.as_secs_f64() + left as f64 / rate;
            let with_one_more = 1.0 + 1.0 / self.entrants.len() as f64;
            if !latest.is_timed()
                || run_seconds < RUN_TIMES_COMPILING * with_one_more * self.compiling_time.as_secs_f64()
            {
                return false;
            }
        }
        self.untried.pop_front();
        let (card, setup, (sender, receiver)) = (self.card.clone(), self.setup.clone(), channel());
        // If there is no thread to be had, the sender is dropped, and the shape is passed over.
        let _ = std::thread::Builder::new().spawn(move || sender.send(compile(&card, &setup, shape)).is_ok());
        self.compiling = Some((Instant::now(), receiver));
        true
    }

    fn finish_compiling(&mut self, control: &Control) -> Option<()> {
        while let Some((began, receiver)) = &self.compiling {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) if control.is_cancelled() => return None,
                Err(RecvTimeoutError::Timeout) => continue,
                Ok(Ok(entrant)) => self.entrants.extend(entrant),
                Ok(Err(error)) if self.card.failure().is_none() => {
                    lifeloom_kernel::warn(|| format!("using a slower shader: {error}"))
                }
                Ok(Err(_)) | Err(RecvTimeoutError::Disconnected) => {}
            }
            self.compiling_time += began.elapsed();
            self.compiling = None;
        }
        Some(())
    }

    #[cfg(test)]
    pub fn shapes_used(&self) -> Vec<ThreadShape> {
        self.entrants.iter().filter(|entrant| entrant.batches > 0).map(|entrant| entrant.shape).collect()
    }
}
