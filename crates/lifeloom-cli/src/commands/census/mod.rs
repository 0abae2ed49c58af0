//! `lifeloom census`: count what soups leave.

mod subject;
mod watch;

use crate::interrupt::cancel_on_interrupt;
use crate::outputs::{Form, Output, make_folder};
use crate::{console, numbers};
use clap::builder::RangedU64ValueParser;
use lifeloom::internal::{OutputFile, Report};
use lifeloom::{Error, Result, Store};
use std::path::{Path, PathBuf};
use std::time::Instant;
use subject::Subject;
use watch::Watch;

const EXAMPLES: &str = "Examples:
  lifeloom census --soups 1e4 --output life.html
  lifeloom census --rule armada --soup 8x8 --soups 2000 --db armada.db
  lifeloom census --rule B36/S23 --soups 1000 --objects found
  lifeloom census --db all.db --merge first.db --merge second.db";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// How many soups, such as 1000 or 1e6. Those that --db already has are not run again
    #[arg(long, value_name = "N", value_parser = numbers::small_count, required_unless_present = "db")]
    soups: Option<u64>,

    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = numbers::small_count, requires = "soups")]
    first: u64,

    /// Keep the results in this SQLite file, resume from it, and report on all that it holds
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

    /// Add the soups of another store to --db; repeatable
    #[arg(long, value_name = "FILE", requires = "db")]
    merge: Vec<PathBuf>,

    /// Write a report: .html, .json or .csv; repeatable
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    /// Save the commonest objects of each kind in this folder, as ship-1.rle, still-1.rle and so on
    #[arg(long, value_name = "DIR")]
    objects: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// How many of the commonest objects the table shows, and --objects saves of each kind
    #[arg(long, value_name = "N", default_value = "20", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    top: usize,

    #[command(flatten)]
    threads: numbers::Threads,

    #[command(flatten)]
    subject: Subject,
}

pub fn run(args: Args) -> Result<()> {
    let began = Instant::now();
    let end = args.first.checked_add(args.soups.unwrap_or(0));
    let numbers = args.first..end.ok_or_else(|| Error::bad_input("--first plus --soups must be below 2^64"))?;
    let threads = args.threads.get();
    let stores: Vec<_> = args.db.iter().chain(&args.merge).collect();
    let outputs: Vec<_> = args.output.iter().map(|path| Output::plan(path, &stores)).collect::<Result<_>>()?;

    // Every refusal comes before any store is made or changed.
    let stored = stores.iter().find_map(|path| Store::census_at(path).transpose()).transpose()?;
    let census = args.subject.census(stored.as_ref())?;
    args.merge.iter().try_for_each(|other| Store::check(other, &census))?;
    if let (Some(path), None, None) = (&args.db, &stored, args.soups) {
        return Err(Error::bad_input(format!("there is no store at {}; give --soups to start one", path.display())));
    }
    args.objects.as_deref().map_or(Ok(()), |folder| make_folder(folder, &["ship-1.rle"]))?;
    let mut store = args.db.as_ref().map(|path| Store::open(path, &census)).transpose()?;
    census.rule().warnings(census.space()).iter().for_each(console::warn);

    let control = cancel_on_interrupt()?;
    let (tally, seeds) = match &mut store {
        Some(store) => {
            args.merge.iter().try_for_each(|other| store.merge(other, threads, &control))?;
            if !numbers.is_empty() {
                let mut watch = Watch::new(numbers::total(&store.missing(numbers.clone())?));
                store.run(numbers, threads, &control, |batch| watch.see(batch))?;
            }
            (store.tally()?, store.seeds()?)
        }
        None => {
            let mut watch = Watch::new(numbers.end - numbers.start);
            (census.run(numbers, threads, &control, |batch| watch.see(batch))?, Vec::new())
        }
    };

    // However the run ended, the soups that it finished are reported.
    let report = Report::new(&census, &tally, began.elapsed()).with_seeds(seeds);
    let render = |form| match form {
        Form::Html => report.html(),
        Form::Json => Ok(report.json() + "\n"),
        Form::Csv => Ok(report.csv()),
    };
    let mut failures: Vec<_> = outputs.iter().filter_map(|output| output.write(render).err()).collect();
    failures.extend(args.objects.and_then(|folder| save_objects(&report, args.top, &folder).err()));
    failures.extend(console::print(if args.json { report.json() } else { report.table(args.top) }).err());
    if control.is_cancelled() {
        let advice = if store.is_some() { "; the same command resumes" } else { "" };
        failures.push(Error::system(format!("interrupted with {} soups counted{advice}", tally.soups())));
    }
    console::last_failure(failures)
}

fn save_objects(report: &Report, top: usize, folder: &Path) -> Result<()> {
    report.files(top)?.iter().try_for_each(|(name, text)| OutputFile::save(&folder.join(name), text))
}
