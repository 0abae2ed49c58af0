//! A start that shows each catalogue rule at its best, from the `Gallery:` comment in its file.

use std::sync::{LazyLock, OnceLock};

use super::CatalogueEntry;
use crate::{Control, Picture, Result, Rule, Settings, Soup, Space, World, polyomino};

const THUMBNAIL_SPACE: &str = "96x96";

/// A catalogue rule, and how to start it.
#[derive(Debug)]
pub struct Showcase {
    /// The rule.
    pub entry: &'static CatalogueEntry,
    /// The name of a space.
    pub space: &'static str,
    /// A soup such as `1/4`, or `polyomino-N`.
    pub shape: &'static str,
    /// A soup's density.
    pub density: f64,
    /// The seed of the random cells.
    pub seed: u64,
    /// The generation that the thumbnail shows.
    moment: u32,
    thumbnail: OnceLock<Result<Vec<u8>>>,
}

impl Showcase {
    /// One for each catalogue rule, in the same order.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Showcase>> = LazyLock::new(|| {
            let flat = Rule::catalogue().iter().filter(|entry| entry.space().is_none());
            flat.map(|entry| Showcase::read(entry).expect("the tests read every comment")).collect()
        });
        &ALL
    }

    fn read(entry: &'static CatalogueEntry) -> Option<Self> {
        let line = entry.rule().source.lines().find_map(|line| line.strip_prefix("# Gallery: "))?;
        let value = |key: &str| line.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        Some(Self {
            entry,
            space: value("space")?,
            shape: value("start")?,
            density: value("density")?.parse().ok()?,
            seed: value("seed")?.parse().ok()?,
            moment: value("thumbnail")?.parse().ok()?,
            thumbnail: OnceLock::new(),
        })
    }

    /// A PNG of the same start on a small field, some generations on: a white pixel for each live cell, on black.
    pub fn thumbnail(&self) -> Result<Vec<u8>> {
        self.thumbnail.get_or_init(|| self.draw()).clone()
    }

    fn draw(&self) -> Result<Vec<u8>> {
        let kind = self.space.split(':').next().unwrap_or_default();
        let space: Space = format!("{kind}:{THUMBNAIL_SPACE}").parse()?;
        let cells = match self.shape.strip_prefix("polyomino-").and_then(|cells| cells.parse().ok()) {
            Some(cells) => polyomino(cells, &space, self.seed)?,
            None => self.shape.parse::<Soup>()?.generate(&space, self.density, self.seed)?,
        };
        let mut world = World::new(self.entry.rule(), &space, &cells, &Settings::default())?;
        world.advance(&self.moment.into(), &Control::new());
        Picture::default().scale(1).palette("#000,#fff".parse()?).png(&world)
    }
}
