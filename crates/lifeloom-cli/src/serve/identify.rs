//! Identifying a selection.

use super::lab::Lab;
use super::routes::aside;
use super::specimens::{listing, specimen};
use lifeloom::{Bounds, Control, Document, Result, Settings, Space};
use serde_json::{Value, json};
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

const GENERATIONS: u64 = 50_000;
const PATIENCE: Duration = Duration::from_secs(20);

/// Each takes a core and a world of its own, so few go on at once.
static IDENTIFYING: Semaphore = Semaphore::const_new(2);

/// Cells lifted from a world, which can move on meanwhile.
pub struct Question {
    document: Document,
    control: Control,
}

impl Lab {
    /// Cuts short the question before.
    pub fn question(&mut self, area: Bounds) -> Result<Question> {
        let mut document = Document::new(self.lifted(&area)?, self.world.rule().clone(), Space::plane());
        // In a rule with birth from nothing, the generation decides the background.
        document.generation.clone_from(self.world.generation());
        std::mem::take(&mut self.identifying).cancel();
        Ok(Question { document, control: self.identifying.clone() })
    }
}

impl Question {
    /// The protocol's `Identity`.
    pub async fn answer(self) -> Result<Value> {
        aside(&IDENTIFYING, move || {
            let (control, rule) = (self.control.until(Instant::now() + PATIENCE), &self.document.rule);
            let identity = lifeloom::identify(&self.document, GENERATIONS, &Settings::default().threads(1), &control)?;
            Ok(json!({
                "kind": identity.kind.name(),
                "object": identity.object.map(|object| specimen(&object, None, rule)).transpose()?,
                "settles_at": identity.settles_at,
                "generations": identity.generations,
                "leaves": listing(identity.leaves.iter().map(|(object, count)| (object, Some(*count))), rule)?,
                "emits": listing(identity.emits.iter().map(|object| (object, None)), rule)?,
            }))
        })
        .await
    }
}
