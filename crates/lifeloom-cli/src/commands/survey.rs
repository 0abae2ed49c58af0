//! `lifeloom survey`: search rule space.

use crate::interrupt::cancel_on_interrupt;
use crate::outputs::{Form, Output};
use crate::start::fresh_seed;
use crate::{console, input, numbers, progress};
use clap::builder::RangedU64ValueParser;
use lifeloom::internal::{Ledger, Ranking, Survey, SurveyOptions};
use lifeloom::{Error, Result};
use std::path::PathBuf;
use std::time::Instant;

const EXAMPLES: &str = "Examples:
  lifeloom survey --db life-like.db --output life-like.html      all 131,072 Life-like rules
  lifeloom survey --rule amoeba --rules 5000 --output near.html   random rules on Amoeba's groups
  lifeloom survey --rule bays-5766 --search mutate --soups 500
  lifeloom survey --db all.db --merge first.db --merge second.db";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The rule whose groups are counted: a catalogue name, a string, a .loom file or rule text [default: Life]
    #[arg(short, long)]
    rule: Option<String>,

    /// The space [default: the rule's open lattice, usually the plane]
    #[arg(long)]
    space: Option<String>,

    /// enumerate, sample or mutate [default: enumerate up to 2^20 rules, and otherwise sample]
    #[arg(long, value_name = "HOW")]
    search: Option<String>,

    /// How many rules to try; 0 only reports on --db [default: all of an enumeration, or 2000; with --merge, none]
    #[arg(long, value_name = "N", value_parser = numbers::small_count)]
    rules: Option<u64>,

    /// The number of the first rule
    #[arg(long, value_name = "K", value_parser = numbers::small_count)]
    first: Option<u64>,

    /// How many soups a promising rule gets [default: 100]
    #[arg(long, value_name = "N", value_parser = numbers::small_count)]
    soups: Option<u64>,

    /// What each soup fills [default: 16x16, 12x12x12 or 6x6x6x6]
    #[arg(long, value_name = "SIZE")]
    soup: Option<String>,

    /// The share of a soup's cells that are alive [default: 0.5; 0.3 in 3D, 0.2 in 4D]
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,

    /// Fixes the rules and the soups [default: that of --db, or a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Keep the results in this SQLite file, resume from it, and report on all that it holds
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,

    /// Add the rules of another store to --db; repeatable
    #[arg(long, value_name = "FILE", requires = "db")]
    merge: Vec<PathBuf>,

    /// Write a gallery of the best rules (.html), or every rule (.json or .csv); repeatable
    #[arg(short, long, value_name = "FILE")]
    output: Vec<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// How many of the best rules to print and to picture
    #[arg(long, value_name = "N", default_value = "30", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    top: usize,

    #[command(flatten)]
    threads: numbers::Threads,
}

impl Args {
    /// What the flags leave out is taken from `stored`, if any.
    fn options(&self, stored: Option<SurveyOptions>) -> Result<SurveyOptions> {
        let given = self.rule.as_deref().map(input::load_rule_and_grid).transpose()?.unwrap_or_default();
        let seed = self.seed.or(stored.as_ref().map(|stored| stored.seed)).unwrap_or_else(fresh_seed);
        let stored = stored.unwrap_or_default();
        Ok(SurveyOptions {
            rule: given.rule.map(|rule| rule.to_string()).or(stored.rule),
            space: self.space.clone().or(given.space.map(|space| space.to_string())).or(stored.space),
            search: self.search.clone().or(stored.search),
            soup: self.soup.clone().or(stored.soup),
            density: self.density.or(stored.density),
            soups: self.soups.or(stored.soups),
            seed,
        })
    }
}

pub fn run(args: Args) -> Result<()> {
    let began = Instant::now();
    let stores: Vec<_> = args.db.iter().chain(&args.merge).collect();
    let outputs: Vec<_> = args.output.iter().map(|path| Output::plan(path, &stores)).collect::<Result<_>>()?;

    // Every refusal comes before any store is made or changed.
    let stored = stores.iter().find_map(|path| Ledger::<Survey>::options_at(path).transpose()).transpose()?;
    let is_report =
        !args.merge.is_empty() && args.rules.or(args.first).is_none() || args.rules == Some(0) && stored.is_some();
    let survey = Survey::new(&args.options(stored)?)?;
    let numbers = if is_report { 0..0 } else { survey.numbers(args.first.unwrap_or(0), args.rules)? };
    args.merge.iter().try_for_each(|other| Ledger::check(&survey, other))?;
    let mut ledger = Ledger::open(&survey, args.db.as_deref())?;
    args.merge.iter().try_for_each(|other| ledger.merge(other))?;

    survey.warning().iter().for_each(console::warn);
    let control = cancel_on_interrupt()?;
    let missing = numbers::total(&ledger.missing(numbers.clone())?);
    progress::show(&missing.into(), "rules", &control, || ledger.run(numbers, args.threads.get(), &control))?;

    // However the run ended, the rules that it finished are reported.
    let ranking = Ranking::new(&survey, ledger.outcomes()?);
    let json = |top| {
        let mut json = ranking.json(top);
        json["seconds"] = began.elapsed().as_secs_f64().into();
        json.to_string()
    };
    let render = |form| match form {
        Form::Html => ranking.html(args.top),
        Form::Json => Ok(json(usize::MAX) + "\n"),
        Form::Csv => Ok(ranking.csv()),
    };
    let mut failures: Vec<_> = outputs.iter().filter_map(|output| output.write(render).err()).collect();
    failures.extend(console::print(if args.json { json(args.top) } else { ranking.table(args.top) }).err());
    if control.is_cancelled() {
        let advice = if args.db.is_some() { "; the same command resumes" } else { "" };
        failures.push(Error::system(format!("interrupted after {} of {missing} rules{advice}", control.done())));
    }
    console::last_failure(failures)
}
