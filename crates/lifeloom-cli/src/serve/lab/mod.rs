//! One tab's world, with its history, its clock and its view.

mod changes;
mod resources;
mod status;
mod stepping;

pub use resources::Resources;

use super::census::LiveCensus;
use super::clock::Clock;
use super::family::Family;
use super::files::Source;
use super::history::{History, Timeline};
use super::messages::{Speed, Viewport};
use super::scene::Stage;
use super::survey::{LiveSurvey, Standing};
use changes::CHECKPOINT_INTERVAL;
use lifeloom::{Control, Document, Overrides, Pattern, Result, Space, World};
use serde_json::Value;
use status::spellings;
use std::sync::Arc;
use std::time::Duration;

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

    /// Stops the work that goes on beside the world.
    pub fn rest(&self) {
        self.identifying.cancel();
        self.census.iter().for_each(LiveCensus::stop);
        self.survey.iter().for_each(LiveSurvey::stop);
    }
}
