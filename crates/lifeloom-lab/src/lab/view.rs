//! What the page is shown of the world, and when.

use super::{Lab, Page};
use crate::files::offered_formats;
use crate::frames::{Snapshot, Visible};
use crate::messages::{Area, Viewport};
use crate::pacing::Pacer;
use lifeloom_core::os::Instant;
use lifeloom_core::render::counted_view;
use lifeloom_core::render::scene::{self, Camera, Size};
use lifeloom_core::space::{Family, Space};
use serde_json::{Value, json};

/// Comments go with every frame, so a file that is mostly comment shows only its first lines.
const MAX_COMMENT_BYTES: usize = 16 << 10;

impl Lab {
    /// Starts stepping and showing the world for a page, which can come back to it as `world_id`.
    pub fn attach(&mut self, world_id: String) {
        self.page = Some(Page { world_id, pacer: Pacer::new() });
        self.set_viewport(None);
        self.clock.resume();
    }

    /// The world is kept, but stands still until a page attaches. Its jobs are cancelled.
    pub fn detach(&mut self) {
        self.page = None;
        self.stop_jobs();
    }

    /// The page can take another frame.
    pub fn acknowledge(&mut self) {
        self.page.iter_mut().for_each(|page| page.pacer.acknowledge());
    }

    pub fn is_frame_due(&self) -> bool {
        self.frame_due().is_some_and(|due| due <= Instant::now())
    }

    pub(super) fn frame_due(&self) -> Option<Instant> {
        self.page.as_ref()?.pacer.frame_due(&self.unseen)
    }

    pub fn snapshot(&mut self) -> Snapshot {
        let began = Instant::now();
        let fresh = std::mem::take(&mut self.unseen).view;
        let visible = if self.is_scene() {
            self.scene.snapshot(&self.world).map(|scene| Visible::Scene(scene.into()))
        } else {
            self.viewport.map(|view| self.squares(view))
        };
        let status = self.status();
        self.page.iter_mut().for_each(|page| page.pacer.record(began));
        Snapshot { status, visible, colours: self.appearance.colours.clone(), fresh }
    }

    fn squares(&self, view: Viewport) -> Visible {
        let counted =
            || counted_view(&self.world, &self.appearance.colours, [view.x, view.y], view.size(), view.shrink);
        match self.floating.is_none().then(counted).flatten() {
            Some(image) => Visible::Blocks(view, image),
            None => Visible::Squares(view, self.with_floating(self.world.pattern_in(&view.bounds()))),
        }
    }

    pub(super) fn is_scene(&self) -> bool {
        scene::shows(self.world.space())
    }

    pub(super) fn set_viewport(&mut self, viewport: Option<Viewport>) {
        self.viewport = viewport;
        self.redraw();
    }

    /// Makes the next frame a fresh one.
    pub(super) fn redraw(&mut self) {
        self.unseen.view = true;
        self.unseen.request = true;
    }

    pub(super) fn aim(&mut self, gesture: impl FnOnce(&mut Camera, Size)) {
        self.unseen.request |= self.scene.aim(&self.world, gesture);
    }

    /// The protocol's `Status`.
    fn status(&self) -> Value {
        let Self { world, clock, history, .. } = self;
        let formats = offered_formats().filter(|entry| entry.format.check(world.space()).is_ok());
        let formats = formats
            .map(|entry| json!({ "extension": entry.extension(), "name": entry.name, "purpose": entry.purpose }));
        let families = Family::all().map(|family| [family.name(), family.title()]);
        json!({
            "world": self.page.as_ref().map(|page| &page.world_id),
            "run": history.timeline.run,
            "revision": self.revision,
            "rule": self.appearance.rule,
            "legend": self.appearance.legend,
            "space": world.space().to_string(),
            "family": Family::of(world.space()).name(),
            "families": Vec::from_iter(families),
            "graph": self.graph.as_ref().map(Space::to_string),
            "slices": self.scene.slices(world),
            "formats": Vec::from_iter(formats),
            "field": world.space().bounds().map(Area::from),
            "start": history.timeline.start.clone().map(|start| start.under_rule(world.rule())),
            "share": history.timeline.start.as_ref().and_then(|start| start.share_of(world.space())),
            "isStartEdited": history.timeline.edits.at_start,
            "followsStart": history.timeline.follows_start(),
            "isEdited": history.timeline.edits.any(),
            "selection": self.selection_report(),
            "aim": self.aims,
            "camera": self.camera,
            "title": history.timeline.last().name,
            "comments": shortened(&history.timeline.last().comments),
            "generation": world.generation().to_string(),
            "population": world.population().to_string(),
            "bounds": world.bounds().map(Area::from),
            "running": clock.is_running(),
            "speed": clock.speed(),
            "rate": clock.rate(),
            "engine": world.engine().to_string(),
            "kernel": world.kernel(),
            "can": {
                "back": self.position() > history.timeline.earliest(),
                "undo": !history.undos.is_empty() || self.floating.is_some(),
                "redo": !history.redos.is_empty() && self.floating.is_none(),
            },
            "notice": self.notice,
        })
    }
}

fn shortened(comments: &[String]) -> &[String] {
    let mut room = MAX_COMMENT_BYTES;
    let fits = |line: &&String| room.checked_sub(line.len() + 1).map(|left| room = left).is_some();
    &comments[..comments.iter().take_while(fits).count()]
}
