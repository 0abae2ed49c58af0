//! One tab's world, with its history, its clock and its view.

use super::census::LiveCensus;
use super::clock::Clock;
use super::family::{Family, shares_cells};
use super::files::{CELL_FORMATS, Source};
use super::frames::{Sight, Snapshot};
use super::history::{Checkpoint, History, Timeline};
use super::messages::{Area, Speed, Viewport};
use super::scene::Stage;
use super::survey::{LiveSurvey, Standing};
use lifeloom::{
    Control, Document, Error, Format, Overrides, Pattern, Result, Rule, Settings, Space, Stop, World, internal,
};
use num_bigint::BigUint;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The least stepping between checkpoints, and so about the longest replay for a step back.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(100);
/// Checkpoints take one part in this many of the time, at most.
const CHECKPOINT_SHARE: u32 = 40;
/// Long enough for `auto` to finish a trial of HashLife. Requests still interrupt it.
const SEEKING_SLICE: Duration = Duration::from_millis(600);
/// A step or a short replay ends within its request, so the page never sees it half done.
const PROMPT_SEEK: Duration = Duration::from_millis(50);
const MAX_PATIENCE: Duration = Duration::from_secs(4);

/// What each world may use.
#[derive(Clone, Copy)]
pub struct Resources {
    pub threads: usize,
    pub memory: u64,
}

impl Resources {
    fn settings(self) -> Settings {
        Settings::default().threads(self.threads).memory(self.memory)
    }

    pub(super) fn check(self, rule: &Rule, space: &Space) -> Result<()> {
        World::check(rule, space, &self.settings())
    }

    pub(super) fn build(self, document: &Document) -> Result<World> {
        self.check(&document.rule, &document.space)?;
        let world = World::new(&document.rule, &document.space, &document.pattern, &self.settings())?;
        Ok(world.at_generation(document.generation.clone()))
    }
}

/// What has happened since the last snapshot.
#[derive(Default)]
pub struct Unseen {
    pub request: bool,
    pub steps: bool,
    pub view: bool,
}

pub struct Lab {
    pub world: World,
    pub clock: Clock,
    pub resources: Resources,
    pub unseen: Unseen,
    pub history: History,
    /// Counts starts and opened files.
    pub runs: u64,
    /// Whether the last undo step is a stroke's, which the next stroke may join.
    pub stroking: bool,
    /// Of the running rule.
    pub census: Option<LiveCensus>,
    /// It outlives changes of the rule, since trying its rules is one.
    pub survey: Option<LiveSurvey>,
    /// The survey that the command line named, which is listed until the page starts its own.
    pub stored_survey: Option<Arc<Standing>>,
    /// Cuts short the selection that is being identified.
    pub identifying: Control,
    pub stage: Stage,
    /// The graph that the command line named, which is the only one that a page can have.
    pub graph: Option<Space>,
    notice: Option<String>,
    viewport: Option<Viewport>,
    /// The rule as the status gives it, which is too slow to work out for each frame.
    spellings: Value,
    /// Whether the cells were edited since the last checkpoint. One is then due before the next step.
    unrecorded: bool,
    until_checkpoint: Duration,
    /// The least time for a slice. It grows while slices are too short to finish a step.
    patience: Duration,
}

/// A lab without its engine, which is cheap to copy.
#[derive(Clone)]
pub struct Saved {
    history: History,
    clock: Clock,
    resources: Resources,
    runs: u64,
    graph: Option<Space>,
    stored_survey: Option<Arc<Standing>>,
}

impl Saved {
    pub fn restore(self) -> Result<Lab> {
        let Self { history, clock, resources, runs, graph, stored_survey } = self;
        let world = resources.build(history.timeline.last())?;
        Ok(Lab {
            spellings: spellings(world.rule()),
            world,
            clock,
            resources,
            unseen: Unseen::default(),
            history,
            runs,
            stroking: false,
            census: None,
            survey: None,
            stored_survey,
            identifying: Control::new(),
            stage: Stage::default(),
            graph,
            notice: None,
            viewport: None,
            unrecorded: false,
            until_checkpoint: CHECKPOINT_INTERVAL,
            patience: Duration::ZERO,
        })
    }
}

impl Lab {
    /// An empty world, or the one in `source`.
    pub fn new(resources: Resources, source: Option<Source>, survey: Option<Standing>) -> Result<Self> {
        let life = Overrides::default().rule_or_default()?;
        let empty = Document::new(Pattern::default(), life, "torus:256x256".parse()?);
        let history = History::new(Timeline::new(empty, None), resources.memory / 4);
        let (clock, stored_survey) = (Clock::paused(Speed::PerSecond(25)), survey.map(Arc::new));
        let mut lab = Saved { history, clock, resources, runs: 0, graph: None, stored_survey }.restore()?;
        source.map(|source| lab.open(source)).transpose()?;
        let surveyed = lab.stored_survey.as_deref().map(Standing::space);
        let named = [Some(lab.world.space()), surveyed];
        lab.graph = named.into_iter().flatten().find(|space| Family::of(space) == Family::Graph).cloned();
        Ok(lab)
    }

    pub fn save(&mut self) -> Saved {
        self.checkpoint();
        Saved {
            history: self.history.clone(),
            clock: self.clock.clone(),
            resources: self.resources,
            runs: self.runs,
            graph: self.graph.clone(),
            stored_survey: self.stored_survey.clone(),
        }
    }

    /// The present, with the name and comments of the file that it came from.
    pub fn document(&self) -> Document {
        let labels = self.history.timeline.last();
        let mut document = Document::new(Pattern::default(), labels.rule.clone(), labels.space.clone());
        (document.name, document.author) = (labels.name.clone(), labels.author.clone());
        document.comments.clone_from(&labels.comments);
        document.capture(&self.world);
        document
    }

    /// Brings the timeline up to the present.
    fn checkpoint(&mut self) {
        if self.unrecorded || self.history.timeline.last().generation != *self.world.generation() {
            let began = Instant::now();
            let checkpoint = Checkpoint::new(self.document(), std::mem::take(&mut self.unrecorded));
            self.history.timeline.push(checkpoint);
            self.history.trim();
            self.until_checkpoint = CHECKPOINT_INTERVAL.max(began.elapsed() * CHECKPOINT_SHARE);
        }
    }

    /// Makes the present the next thing to undo to.
    fn remember(&mut self) {
        self.checkpoint();
        self.history.remember();
    }

    /// During a replay the world is not yet the one that the user sees, so it must not be changed.
    pub fn check_arrived(&self) -> Result<()> {
        let on_the_way = |goal| Err(Error::bad_input(format!("still going back to generation {goal}; try again then")));
        self.clock.replay_goal().map_or(Ok(()), on_the_way)
    }

    /// Changes cells by hand, as a new undo step unless it `joins` the last.
    pub fn edit(&mut self, joins: bool, change: impl FnOnce(&mut World) -> Result<()>) -> Result<()> {
        self.check_arrived()?;
        if !joins {
            self.checkpoint();
        }
        if let Err(error) = change(&mut self.world) {
            if !joins {
                self.world = self.resources.build(self.history.timeline.last())?;
            }
            return Err(error);
        }
        if !joins {
            self.history.remember();
        }
        (self.unrecorded, self.history.timeline.edited, self.unseen.request) = (true, true, true);
        self.stroking = false;
        Ok(())
    }

    /// Swaps the rule under the same cells, as an undo step.
    pub fn change_rule(&mut self, rule: Rule) -> Result<()> {
        if is_spelt_alike(&rule, self.world.rule()) {
            return Ok(());
        }
        self.check_arrived()?;
        let mut document = self.document();
        document.rule = rule;
        let world = self.resources.build(&document)?;
        self.remember();
        self.history.timeline.push(Checkpoint::new(document, true));
        self.install(world);
        Ok(())
    }

    /// Moves to the end of `timeline`, or changes nothing if it fails.
    pub fn switch(&mut self, timeline: Timeline, undoable: bool) -> Result<()> {
        let world = self.resources.build(timeline.last())?;
        if undoable {
            self.remember();
        }
        self.history.timeline = timeline;
        self.install(world);
        Ok(())
    }

    fn install(&mut self, world: World) {
        if !is_spelt_alike(world.rule(), self.world.rule()) {
            self.spellings = spellings(world.rule());
        }
        self.census.take_if(|census| world.rule() != self.world.rule() || !shares_cells(census.space(), world.space()));
        if world.space() != self.world.space() {
            self.stage.forget_camera();
            self.unseen.view = true;
        }
        self.world = world;
        (self.unrecorded, self.stroking, self.unseen.request, self.notice) = (false, false, true, None);
        self.clock.rewind();
        self.history.trim();
    }

    /// Undoes, or else redoes. With nothing there, it does nothing.
    pub fn retrace(&mut self, undo: bool) -> Result<()> {
        self.checkpoint();
        let History { timeline, undos, redos, .. } = &mut self.history;
        let (from, to) = if undo { (undos, redos) } else { (redos, undos) };
        let world = from.back().map(|timeline| self.resources.build(timeline.last())).transpose()?;
        if let Some((world, other)) = world.zip(from.pop_back()) {
            to.push_back(std::mem::replace(timeline, other));
            self.install(world);
        }
        Ok(())
    }

    /// The generation that the user takes the world to be at, which a replay has yet to reach.
    pub fn position(&self) -> &BigUint {
        self.clock.replay_goal().unwrap_or(self.world.generation())
    }

    /// Heads for `goal`, to pause there. Going back past a change drops it, so that can be undone.
    pub fn go_to(&mut self, goal: BigUint) -> Result<()> {
        let is_replay = goal < *self.position() || self.clock.replay_goal().is_some_and(|old| goal <= old + 1u8);
        if goal < *self.world.generation() {
            if self.unrecorded {
                self.checkpoint();
            }
            let timeline = &self.history.timeline;
            let too_far = || Error::bad_input(format!("the history goes back to generation {}", timeline.earliest()));
            self.switch(timeline.until(&goal).ok_or_else(too_far)?, timeline.has_change_after(&goal))?;
        }
        self.clock.seek(goal, is_replay);
        self.notice = None;
        self.advance(&Control::new().until(Instant::now() + PROMPT_SEEK));
        // A replay gets a whole slice unseen, or a step back would flash its checkpoint.
        let is_replaying = self.clock.replay_goal().is_some();
        (self.unseen.request, self.unseen.steps) = (!is_replaying, false);
        Ok(())
    }

    /// Back to the first cells, paused. The rule stays, so that a new one can be tried from the start.
    pub fn reset(&mut self) -> Result<()> {
        if self.unrecorded {
            self.checkpoint();
        }
        let old = &self.history.timeline;
        let mut first = old.first().clone();
        first.rule = self.world.rule().clone();
        let undoable = old.has_change_after(&first.generation);
        let mut timeline = Timeline::new(first, old.start.clone());
        timeline.edited = old.edited;
        self.switch(timeline, undoable)?;
        self.clock.set_running(false);
        Ok(())
    }

    pub fn set_running(&mut self, running: bool) {
        self.clock.set_running(running);
        self.notice.take_if(|_| running);
        self.unseen.request = true;
    }

    /// Steps if the clock says so, until `control` is cancelled or it is about time for a frame.
    pub fn step(&mut self, control: &Control, frame: Instant) {
        let least = if self.clock.is_seeking() { self.patience.max(SEEKING_SLICE) } else { self.patience };
        self.advance(&control.until(frame.max(Instant::now() + least)));
    }

    fn advance(&mut self, control: &Control) {
        let Some(stride) = self.clock.stride(self.world.generation()) else { return };
        if self.unrecorded || self.until_checkpoint.is_zero() {
            self.checkpoint();
        }
        let (before, began) = (self.world.generation().clone(), Instant::now());
        let stop = self.world.advance(&stride, control);
        let (taken, took) = (self.world.generation() - before, began.elapsed());
        self.until_checkpoint = self.until_checkpoint.saturating_sub(took);
        self.clock.record(&taken, self.world.generation());
        let is_stuck = taken == BigUint::ZERO;
        self.patience = if is_stuck { MAX_PATIENCE.min(2 * took) } else { Duration::ZERO };
        self.unseen.steps |= !is_stuck;
        self.unseen.request |= !self.clock.is_running();
        if stop == Some(Stop::Memory) {
            let limit = indicatif::HumanBytes(self.resources.memory);
            self.halt(&format!("Paused: the pattern has outgrown the memory limit of {limit}. --memory raises it."));
        }
    }

    fn halt(&mut self, notice: &str) {
        self.set_running(false);
        self.notice = Some(notice.into());
    }

    /// Leaves an engine whose state cannot be trusted.
    pub fn recover(&mut self, notice: &str) {
        let _ = self.switch(self.history.timeline.clone(), false);
        self.halt(notice);
    }

    /// Stops the work that goes on beside the world.
    pub fn rest(&self) {
        self.identifying.cancel();
        self.census.iter().for_each(LiveCensus::stop);
        self.survey.iter().for_each(LiveSurvey::stop);
    }

    pub fn look(&mut self, viewport: Option<Viewport>) {
        self.viewport = viewport;
        (self.unseen.view, self.unseen.request) = (true, true);
    }

    pub fn snapshot(&mut self, id: &str) -> Snapshot {
        let fresh = std::mem::take(&mut self.unseen).view;
        let sight = if self.is_scene() {
            self.shot().map(Sight::Scene)
        } else {
            self.viewport.map(|view| Sight::Squares(view, self.world.pattern_in(&view.bounds())))
        };
        let Self { world, clock, history, .. } = &*self;
        let formats = CELL_FORMATS
            .into_iter()
            .filter(|name| Format::from_extension(name).is_some_and(|it| it.check(world.space()).is_ok()));
        let status = json!({
            "world": id,
            "run": self.runs,
            "rule": self.spellings,
            "space": world.space().to_string(),
            "family": Family::of(world.space()),
            "graph": self.graph.as_ref().map(Space::to_string),
            "slices": self.slices(),
            "formats": Vec::from_iter(formats),
            "field": world.space().bounds().map(Area::from),
            "start": history.timeline.start,
            "title": history.timeline.last().name,
            "comments": shortened(&history.timeline.last().comments),
            "generation": world.generation().to_string(),
            "population": world.population().to_string(),
            "bounds": world.bounds().map(Area::from),
            "running": clock.is_running(),
            "speed": clock.speed(),
            "rate": clock.rate(),
            "engine": world.engine().to_string(),
            "can": {
                "back": self.position() > history.timeline.earliest(),
                "undo": !history.undos.is_empty(),
                "redo": !history.redos.is_empty(),
            },
            "notice": self.notice,
        });
        Snapshot { status, sight, fresh }
    }
}

fn is_spelt_alike(one: &Rule, other: &Rule) -> bool {
    one == other && internal::editable_text(one) == internal::editable_text(other)
}

fn spellings(rule: &Rule) -> Value {
    json!({ "text": rule.text(), "short": rule.to_string(), "name": rule.name(), "golly": rule.golly() })
}

/// Comments go with every frame, so a file that is mostly comment shows only its first lines.
fn shortened(comments: &[String]) -> &[String] {
    let mut room = 16usize << 10;
    let fits = |line: &&String| room.checked_sub(line.len() + 1).map(|left| room = left).is_some();
    &comments[..comments.iter().take_while(fits).count()]
}
