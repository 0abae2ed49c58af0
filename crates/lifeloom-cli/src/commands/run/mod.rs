//! `lifeloom run`: step a pattern and write what came of it.

mod outputs;
mod stats;
mod summary;

use crate::interrupt::cancel_on_interrupt;
use crate::start::StartFlags;
use crate::{console, numbers};
use lifeloom::{Control, Engine, Error, Result, Settings, Stop, World};
use lifeloom_core::encoding::list_in_words;
use lifeloom_core::engine;
use lifeloom_core::world::WorldExt;
use num_bigint::BigUint;
use outputs::Outputs;
use std::time::{Duration, Instant};
use summary::Summary;

const EXAMPLES: &str = "Examples:
  lifeloom run --rule armada --space torus:512x512 --soup 1/16 --generations 600 --output armada.gif
  lifeloom run glider.rle --space torus:64x64 --generations 1e6 --output later.rle --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// How many further steps to take: 1000, 1e6 or 2^40. 0 just converts
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = numbers::count)]
    generations: BigUint,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    start: StartFlags,

    #[command(flatten)]
    outputs: outputs::OutputFlags,

    #[command(flatten)]
    engine: EngineFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
struct EngineFlags {
    #[arg(long, default_value = "auto", help = list_in_words(engine::all()))]
    engine: Engine,

    /// The back end of a compiled rule: auto, avx2, avx512, neon or portable
    #[arg(long, default_value = "auto")]
    kernel: String,

    #[command(flatten)]
    threads: numbers::Threads,

    /// The most memory that the engine may hold, such as 512M or 2G
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    memory: Option<u64>,
}

impl EngineFlags {
    fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::default().engine(self.engine).threads(self.threads.get()).kernel(&self.kernel)?;
        if let Some(bytes) = self.memory {
            settings = settings.memory(bytes);
        }
        Ok(settings)
    }
}

pub fn run(args: Args) -> Result<()> {
    let settings = args.engine.settings()?;
    let plan = args.outputs.plan(&args.generations, args.json)?;
    let prints_cells = plan.prints_cells();
    let (mut document, seed) = args.start.load(|start| {
        World::check(&start.rule, &start.space, &settings)?;
        plan.check(&start.rule, &start.space)
    })?;
    let mut world = document.world(&settings)?;
    // The first cells go as soon as the engine has them: on a large field they are a third of the memory.
    document.pattern = Default::default();

    let mut outputs = plan.begin(&world)?;
    let control = cancel_on_interrupt()?;
    let mut stepping = Duration::ZERO;
    let ended = crate::progress::show(&args.generations, "generations", &control, || {
        advance(&mut world, &args.generations, &mut outputs, &control, &mut stepping)
    });

    // However the run ended, the generation that it reached is saved and reported.
    let mut failures: Vec<Error> = ended.err().into_iter().collect();
    failures.extend(outputs.finish(&world, document));
    let summary = Summary { world: &world, seed, stepping };
    let summary = if args.json { summary.json().to_string() } else { summary.text() };
    // Reading the cells may be what finds the card gone, so this comes last.
    failures.extend(world.card_failure().map(Error::system));
    failures.extend(console::summarise(&summary, prints_cells).err());
    console::last_failure(failures)
}

/// Steps in the longest strides that the outputs allow, which is a single one if none watches the run.
fn advance(
    world: &mut World,
    generations: &BigUint,
    outputs: &mut Outputs,
    control: &Control,
    stepping: &mut Duration,
) -> Result<()> {
    let end = world.generation() + generations;
    while *world.generation() < end {
        let left = &end - world.generation();
        let stride = outputs.stride(world).into_iter().fold(left, BigUint::min);
        let began = Instant::now();
        let stop =
            if control.is_cancelled() { Some(Stop::Cancelled) } else { outputs.advance(world, &stride, control) };
        *stepping += began.elapsed();
        if stop == Some(Stop::DeviceLost) {
            break;
        }
        outputs.observe(world)?;
        if let Some(stop) = stop.filter(|_| *world.generation() < end) {
            let cause = if stop == Stop::Memory { "reached the memory limit" } else { "interrupted" };
            return Err(Error::system(format!("{cause} at generation {} of {end}", world.generation())));
        }
    }
    Ok(())
}
