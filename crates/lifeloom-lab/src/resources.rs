//! What the host lends to a lab.

use lifeloom_core::engine::Engine;
use lifeloom_core::error::Result;
use lifeloom_core::format::Document;
use lifeloom_core::rule::Rule;
use lifeloom_core::settings::Settings;
use lifeloom_core::space::Space;
use lifeloom_core::world::World;

/// What each world may use.
#[derive(Clone, Copy)]
pub struct Resources {
    pub threads: usize,
    pub memory: u64,
    /// Whether a world goes to the graphics card whenever that can run it, with no trial.
    pub prefers_gpu: bool,
    /// Gives the seed for a new soup, mutation or search.
    pub fresh_seed: fn() -> u64,
}

impl Resources {
    fn settings(self) -> Settings {
        Settings::default().threads(self.threads).memory(self.memory)
    }

    pub(crate) fn check(self, rule: &Rule, space: &Space) -> Result<()> {
        World::check(rule, space, &self.settings())
    }

    pub(crate) fn build(self, document: &Document) -> Result<World> {
        self.check(&document.rule, &document.space)?;
        let on_the_card = self.prefers_gpu.then(|| document.world(&self.settings().engine(Engine::Gpu)).ok());
        on_the_card.flatten().map_or_else(|| document.world(&self.settings()), Ok)
    }
}
