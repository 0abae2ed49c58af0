//! What the page is shown of the world.

use super::Lab;
use crate::serve::family::Family;
use crate::serve::files::CELL_FORMATS;
use crate::serve::frames::{Sight, Snapshot};
use crate::serve::messages::{Area, Viewport};
use lifeloom::{Format, Rule, Space};
use serde_json::{Value, json};

impl Lab {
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

pub(super) fn spellings(rule: &Rule) -> Value {
    json!({ "text": rule.text(), "short": rule.to_string(), "name": rule.name(), "golly": rule.golly() })
}

/// Comments go with every frame, so a file that is mostly comment shows only its first lines.
fn shortened(comments: &[String]) -> &[String] {
    let mut room = 16usize << 10;
    let fits = |line: &&String| room.checked_sub(line.len() + 1).map(|left| room = left).is_some();
    &comments[..comments.iter().take_while(fits).count()]
}
