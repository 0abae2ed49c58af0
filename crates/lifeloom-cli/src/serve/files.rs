//! Opening and saving. Files come and go as bytes: a page never names a path.

use super::history::Timeline;
use super::lab::{Lab, Resources};
use super::messages::Start;
use crate::start::fresh_seed;
use lifeloom::{Animation, Control, Document, Error, Format, Overrides, Picture, Result, Rule};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const GIF_FRAMES: usize = 150;
/// A world too slow for all the frames gets a shorter GIF.
const GIF_TIME: Duration = Duration::from_secs(10);

/// What a file held.
pub enum Source {
    Pattern(Box<Document>),
    Rule(Rule),
}

impl Source {
    pub fn names_rule(name: &str) -> bool {
        name.to_ascii_lowercase().ends_with(".loom")
    }

    /// A pattern with no name of its own takes its file's.
    pub fn pattern(mut document: Document, name: &str) -> Self {
        document.name = document.name.or_else(|| (!name.is_empty()).then(|| name.into()));
        Self::Pattern(Box::new(document))
    }

    pub(super) fn read(bytes: &[u8], name: &str) -> Result<Self> {
        let rule = || lifeloom::read_rule(bytes).map(Self::Rule);
        if Self::names_rule(name) {
            return rule();
        }
        let pattern = Document::read(bytes, &Overrides::default()).map(|document| Self::pattern(document, name));
        pattern.or_else(|error| rule().map_err(|_| error))
    }
}

impl Lab {
    /// A pattern opens paused. A rule takes over the cells, or gets a soup if no run has begun.
    pub fn open(&mut self, source: Source) -> Result<Value> {
        match source {
            Source::Pattern(document) => {
                let warnings = [document.warnings.clone(), document.rule.warnings(&document.space)].concat();
                self.begin(Timeline::new(*document, None))?;
                self.set_running(false);
                Ok(json!({ "kind": "pattern", "warnings": warnings }))
            }
            Source::Rule(rule) => {
                let mut choice = Overrides::default();
                choice.rule = Some(rule);
                let soup = Start { shape: "1/4".into(), density: 0.5, seed: fresh_seed().to_string() };
                let warnings = if self.runs == 0 { self.start(choice, Some(soup)) } else { self.adopt(choice) }?;
                Ok(json!({ "kind": "rule", "warnings": warnings }))
            }
        }
    }
}

/// The media type and the bytes of `document` in `format`.
pub fn save(document: &Document, format: &str, resources: Resources) -> Result<(&'static str, Vec<u8>)> {
    const TEXT: &str = "text/plain; charset=utf-8";
    let cells = |format| {
        let mut file = Vec::new();
        document.write(format, &mut file).map(|_| (TEXT, file))
    };
    match format {
        "rle" => cells(Format::Rle),
        "mc" => cells(Format::Macrocell),
        "loom" => Ok((TEXT, (document.rule.text() + "\n").into_bytes())),
        "png" => Ok(("image/png", Picture::default().png(&resources.build(document)?)?)),
        "gif" => Ok(("image/gif", coming_generations(document, resources)?)),
        _ => Err(Error::bad_input(format!("`{format}` is not a format; the lab saves rle, mc, loom, png and gif"))),
    }
}

fn coming_generations(document: &Document, resources: Resources) -> Result<Vec<u8>> {
    let mut world = resources.build(document)?;
    let mut animation = Animation::new(&Picture::default(), &world)?;
    let control = Control::new().until(Instant::now() + GIF_TIME);
    for _ in 0..GIF_FRAMES {
        animation.add_frame(&world)?;
        if control.is_cancelled() || world.advance(&1u8.into(), &control).is_some() {
            break;
        }
    }
    let mut file = Vec::new();
    animation.finish(&mut file).map(|()| file)
}
