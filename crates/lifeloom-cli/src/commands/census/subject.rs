//! The flags that say what a census is of.

use crate::input;
use crate::start::fresh_seed;
use lifeloom::internal::CensusOptions;
use lifeloom::{Census, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Soups")]
pub struct Subject {
    /// A catalogue name, a string such as B36/S23, a .loom file or rule text [default: Life]
    #[arg(short, long)]
    rule: Option<String>,

    /// An unbounded space [default: the rule's open lattice, usually the plane]
    #[arg(long)]
    space: Option<String>,

    /// The box that each soup fills [default: 16x16]
    #[arg(long, value_name = "SIZE")]
    soup: Option<String>,

    /// The share of a soup's cells that are alive [default: 0.5]
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,

    /// C1, C2, C4, D2, D2h, D2x, D4, D4x or D8 [default: C1, which is none]
    #[arg(long)]
    symmetry: Option<String>,

    /// Fixes the soups [default: the one that --db last ran, or a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Subject {
    /// The census that the flags ask for. Those that are left out take their values from `stored`, if any.
    pub fn census(&self, stored: Option<&Census>) -> Result<Census> {
        let given = self.rule.as_deref().map(input::load_rule_and_grid).transpose()?.unwrap_or_default();
        let seed = self.seed.or(stored.map(Census::seed)).unwrap_or_else(fresh_seed);
        let stored = stored.map(CensusOptions::of).unwrap_or_default();
        let options = CensusOptions {
            rule: given.rule.map(|rule| rule.to_string()).or(stored.rule),
            space: self.space.clone().or(given.space.map(|space| space.to_string())).or(stored.space),
            soup: self.soup.clone().or(stored.soup),
            density: self.density.or(stored.density),
            symmetry: self.symmetry.clone().or(stored.symmetry),
            seed,
        };
        options.census()
    }
}
