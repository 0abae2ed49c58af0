//! The files that a run writes: checked before it, fed during it, and put in place after it.

use super::stats::Stats;
use crate::cell_files::{self, FileKind, output_help, save, write_all};
use crate::numbers;
use lifeloom::{Animation, Control, Document, Error, Palette, Picture, Result, Rule, Space, Stop, World};
use lifeloom_core::space::SpaceExt;
use num_bigint::BigUint;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    #[arg(short, long, value_name = "FILE", help = output_help())]
    output: Vec<PathBuf>,

    /// Write a CSV row for each generation
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,

    /// Pixels along a cell's side [default: to suit the space]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    scale: Option<u32>,

    /// Generations between a GIF's frames, or a 1D picture's rows [default: for about 300 frames or 2048 rows at most]
    #[arg(long, value_name = "N", value_parser = numbers::positive_count)]
    frame_step: Option<BigUint>,

    /// loom, paper, ember, ocean, moss, mono, or colours from dead to alive such as #000,#ffb648; with many states, one for each state
    #[arg(long)]
    palette: Option<Palette>,
}

/// Outputs whose names and folders are known to be good.
pub struct OutputPlan {
    files: Vec<(PathBuf, FileKind)>,
    stats: Option<PathBuf>,
    picture: Picture,
    frame_step: Option<BigUint>,
    generations: BigUint,
}

impl OutputFlags {
    pub fn plan(self, generations: &BigUint, prints_json: bool) -> Result<OutputPlan> {
        let files = cell_files::plan(&self.output, self.stats.as_ref(), prints_json)?;
        let picture = Picture::default().palette(self.palette.unwrap_or_default());
        let picture = self.scale.into_iter().fold(picture, Picture::scale);
        Ok(OutputPlan {
            files,
            stats: self.stats,
            picture,
            frame_step: self.frame_step,
            generations: generations.clone(),
        })
    }
}

impl OutputPlan {
    /// Refuses a space, or states, that one of the outputs cannot show.
    pub fn check(&self, rule: &Rule, space: &Space) -> Result<()> {
        cell_files::check(&self.files, &self.picture, rule, space)
    }

    pub fn prints_cells(&self) -> bool {
        cell_files::is_printed(&self.files)
    }

    /// Starts the outputs that watch the run, and shows them its first generation.
    pub fn begin(self, world: &World) -> Result<Outputs> {
        let default_step =
            if world.space().is_line() { Animation::default_row_step } else { Animation::default_frame_step };
        let frame_step = self.frame_step.clone().unwrap_or_else(|| default_step(&self.generations));
        let animated = self.files.iter().filter(|(_, kind)| kind.is_animated(world.space()));
        let animations = animated.map(|(path, kind)| Ok((path.clone(), *kind, Animation::new(&self.picture, world)?)));
        let mut outputs = Outputs {
            animations: animations.collect::<Result<_>>()?,
            stats: self.stats.as_deref().map(|path| Stats::create(path, world)).transpose()?,
            frame_step,
            last_observed: world.generation().clone(),
            last_frame: world.generation().clone(),
            plan: self,
        };
        outputs.write_rows()?;
        outputs.add_frame(world)?;
        Ok(outputs)
    }
}

/// The outputs of a run in progress.
pub struct Outputs {
    plan: OutputPlan,
    stats: Option<Stats>,
    animations: Vec<(PathBuf, FileKind, Animation)>,
    frame_step: BigUint,
    /// The generation last given to `observe`.
    last_observed: BigUint,
    /// The generation of the last frame.
    last_frame: BigUint,
}

impl Outputs {
    /// The most generations that may pass between calls to [`observe`](Self::observe), if there is a limit.
    pub fn stride(&self, world: &World) -> Option<BigUint> {
        let to_frame = (!self.animations.is_empty()).then(|| &self.last_frame + &self.frame_step - world.generation());
        to_frame.into_iter().chain(self.stats.as_ref().map(|_| Stats::MAX_STRIDE.into())).min()
    }

    /// Takes a [`stride`](Self::stride), or less.
    pub fn advance(&mut self, world: &mut World, stride: &BigUint, control: &Control) -> Option<Stop> {
        match &mut self.stats {
            Some(stats) => stats.advance(world, stride, control),
            None => world.advance(stride, control),
        }
    }

    pub fn observe(&mut self, world: &World) -> Result<()> {
        if *world.generation() == self.last_observed {
            return Ok(());
        }
        self.last_observed.clone_from(world.generation());
        self.write_rows()?;
        if self.last_observed >= &self.last_frame + &self.frame_step { self.add_frame(world) } else { Ok(()) }
    }

    fn write_rows(&mut self) -> Result<()> {
        // A file that missed a row is not put back, so it is never committed.
        let Some(mut stats) = self.stats.take() else { return Ok(()) };
        stats.write_rows()?;
        self.stats = Some(stats);
        Ok(())
    }

    fn add_frame(&mut self, world: &World) -> Result<()> {
        self.last_frame.clone_from(world.generation());
        self.animations.iter_mut().try_for_each(|(.., animation)| animation.add_frame(world))
    }

    /// Writes every file for the generation reached. One that fails does not stop the rest.
    pub fn finish(mut self, world: &World, mut document: Document) -> Vec<Error> {
        let mut results = Vec::new();
        if *world.generation() != self.last_frame {
            results.push(self.add_frame(world));
        }
        results.extend(self.stats.map(Stats::commit));
        for (path, kind, animation) in self.animations {
            results.push(save(&path, |file| match kind {
                FileKind::Png => write_all(file, &animation.diagram()?),
                _ => animation.finish(file),
            }));
        }
        // Pictures come first, so that their copy of the cells and the document's are never held together.
        for (path, _) in
            self.plan.files.iter().filter(|(_, kind)| *kind == FileKind::Png && !kind.is_animated(world.space()))
        {
            results.push(save(path, |file| write_all(file, &self.plan.picture.png(world)?)));
        }
        if self.plan.files.iter().any(|(_, kind)| !matches!(kind, FileKind::Png | FileKind::Gif)) {
            document.capture(world);
        }
        results.extend(self.plan.files.iter().map(|(path, kind)| cell_files::save_cells(path, *kind, &document)));
        results.into_iter().filter_map(Result::err).collect()
    }
}
