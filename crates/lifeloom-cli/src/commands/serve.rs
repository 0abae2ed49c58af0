//! `lifeloom serve`: the lab, in a browser.

use crate::serve::{Resources, Server, Source};
use crate::{console, input, numbers};
use clap::builder::RangedU64ValueParser;
use lifeloom::{Overrides, Result};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// A pattern or .loom file for every new tab to start from
    file: Option<PathBuf>,

    /// The port to listen on; 0 is any free one [default: 7323, or another if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    /// The most threads that step each world [default: all cores but three, and at least one]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=4096))]
    threads: Option<usize>,

    /// The most memory that each world's engine may hold; its history may take a quarter more
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = numbers::bytes)]
    memory: u64,
}

pub fn run(args: Args) -> Result<()> {
    // Shading and the browser need cores of their own.
    let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get().saturating_sub(3).max(1));
    let resources = Resources { threads: args.threads.unwrap_or(spare_cores), memory: args.memory };
    let server = Server::bind(args.port, resources, args.file.as_deref().map(load).transpose()?)?;
    let address = server.address();
    console::print(&address)?;
    if !args.no_open
        && let Err(cause) = open::that_detached(&address)
    {
        console::warn(format!("cannot open a browser ({cause}); go to the address above"));
    }
    server.run()
}

fn load(path: &Path) -> Result<Source> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if Source::names_rule(&name) {
        return input::load_rule_and_grid(&path.to_string_lossy())?.rule_or_default().map(Source::Rule);
    }
    let document = input::load_pattern(path, &Overrides::default())?;
    document.warnings.iter().for_each(console::warn);
    Ok(Source::pattern(document, &name))
}
