//! `lifeloom serve`: the lab, in a browser.

use crate::serve::Server;
use crate::start::fresh_seed;
use crate::{console, input, interrupt, numbers};
use lifeloom::{Engine, Error, Result, Settings, Space, World};
use lifeloom_core::os::{cores, memory_allowance};
use lifeloom_lab::{Lab, Resources, Source, Standing};
use lifeloom_search::survey::{Ranking, Survey};
use lifeloom_store::Ledger;
use std::path::{Path, PathBuf};

/// Left for painting and for the browser.
const RESERVED_CORES: usize = 3;
const DEFAULT_MEMORY: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// A pattern or rule file for every new tab to start from
    file: Option<PathBuf>,

    /// A catalogue name, a string such as B36/S23, a .loom or .rule file, or rule text [default: the file's, or Life]
    #[arg(short, long)]
    rule: Option<String>,

    /// Such as hex/torus:64x64 or graph:edges.csv [default: the file's]
    #[arg(long)]
    space: Option<Space>,

    /// A store from `lifeloom survey --db`, to show in the Survey panel. It is only read
    #[arg(long, value_name = "FILE")]
    survey: Option<PathBuf>,

    /// The port to listen on; 0 is any free one [default: 7323, or another if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// The most threads that step each world [default: all cores but three, and at least one]
    #[arg(long, value_name = "N", value_parser = numbers::thread_count())]
    threads: Option<usize>,

    /// The most memory that each world's engine may hold; its history may take a quarter more [default: 1G, or less on a small machine]
    #[arg(long, value_name = "SIZE", value_parser = numbers::bytes)]
    memory: Option<u64>,

    /// Run every torus and box on the graphics card, without first trying whether that is faster
    #[arg(long)]
    gpu: bool,

    #[command(flatten)]
    reading: input::Reading,
}

pub fn run(args: Args) -> Result<()> {
    if args.gpu {
        // Any small world shows whether there is a card.
        World::check(&"life".parse()?, &"torus:8x8".parse()?, &Settings::default().engine(Engine::Gpu))?;
    }
    let resources = Resources {
        prefers_gpu: args.gpu,
        threads: args.threads.unwrap_or_else(|| cores().saturating_sub(RESERVED_CORES).max(1)),
        memory: args.memory.unwrap_or_else(|| DEFAULT_MEMORY.min(memory_allowance() / 2)),
        fresh_seed,
    };
    let survey = args.survey.as_deref().map(stored_survey).transpose()?;
    let mut reading = args.reading.overrides(None, args.file.as_deref())?;
    // In the lab, a table is opened.
    reading.table_advice = None;
    let server = Server::bind(args.port, Lab::new(resources, reading, source(&args)?, survey)?)?;
    let address = server.address();
    interrupt::end_on_interrupt("the lab is closed");
    console::print(&address)?;
    if !args.no_open
        && let Err(cause) = open::that_detached(&address)
    {
        console::warn(format!("cannot open a browser ({cause}); go to the address above"));
    }
    server.run()
}

fn stored_survey(path: &Path) -> Result<Standing> {
    let missing =
        || Error::bad_input(format!("there is no survey in {}; `lifeloom survey --db` makes one", path.display()));
    let options = Ledger::<Survey>::options_at(path)?.ok_or_else(missing)?;
    let survey = Survey::new(&options, &lifeloom_store::graphs_at(path)?)?;
    let ledger = Ledger::at(&survey, path)?;
    let outcomes = ledger.outcomes()?;
    let note = Ranking::new(&survey, outcomes.clone()).with_old(&ledger.old_numbers()?).note();
    Ok(Standing::stored(survey, outcomes, path.file_name().map(|name| name.to_string_lossy()).as_deref())
        .with_note(note))
}

fn source(args: &Args) -> Result<Option<Source>> {
    let file = args.file.as_ref().map(|path| (path, path.to_string_lossy()));
    let (rule_file, pattern_file) = match file {
        Some((path, name)) if input::holds_rule(path) => (Some(name), None),
        file => (None, file.map(|(path, _)| path)),
    };
    let rule = args.rule.as_deref().or(rule_file.as_deref());
    let mut overrides = args.reading.overrides(rule, pattern_file.map(PathBuf::as_path))?;
    overrides.space = args.space.clone().or(overrides.space);
    let Some(path) = pattern_file else {
        return Ok((rule.is_some() || args.space.is_some()).then_some(Source::Choice(overrides)));
    };
    let document = input::load_pattern(path, &overrides)?;
    document.warnings.iter().for_each(console::warn);
    Ok(Some(Source::pattern(document, &path.file_name().unwrap_or_default().to_string_lossy())))
}
