//! The threads and memory of a world.

use lifeloom::{Document, Result, Rule, Settings, Space, World};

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

    pub fn check(self, rule: &Rule, space: &Space) -> Result<()> {
        World::check(rule, space, &self.settings())
    }

    pub fn build(self, document: &Document) -> Result<World> {
        self.check(&document.rule, &document.space)?;
        let world = World::new(&document.rule, &document.space, &document.pattern, &self.settings())?;
        Ok(world.at_generation(document.generation.clone()))
    }
}
