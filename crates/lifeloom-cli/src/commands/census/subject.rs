//! The flags that say what a census is of.

use crate::input;
use crate::start::fresh_seed;
use lifeloom::{Census, Overrides, Result, Soup, Soups, Space, Symmetry};

#[derive(clap::Args)]
#[command(next_help_heading = "Soups")]
pub struct Subject {
    /// A catalogue name, a string such as B36/S23, a .loom file or rule text [default: Life]
    #[arg(short, long)]
    rule: Option<String>,

    /// An unbounded space [default: the rule's open lattice, usually the plane]
    #[arg(long)]
    space: Option<Space>,

    /// The box that each soup fills [default: 16x16]
    #[arg(long, value_name = "SIZE")]
    soup: Option<Soup>,

    /// The share of a soup's cells that are alive [default: 0.5]
    #[arg(long, value_name = "SHARE")]
    density: Option<f64>,

    /// C1, C2, C4, D2, D2h, D2x, D4, D4x or D8 [default: C1, which is none]
    #[arg(long)]
    symmetry: Option<Symmetry>,

    /// Fixes the soups [default: the one that --db last ran, or a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Subject {
    /// The census that the flags ask for. Those that are left out take their values from `stored`, if any.
    pub fn census(&self, stored: Option<&Census>) -> Result<Census> {
        let mut given = self.rule.as_deref().map_or(Ok(Overrides::default()), input::load_rule_and_grid)?;
        given.rule = given.rule.or(stored.map(|census| census.rule().clone()));
        let rule = given.rule_or_default()?;
        let stored = stored.map(Census::soups);
        let space = self.space.as_ref().or(given.space.as_ref()).or(stored.map(Soups::space));
        let space = space.cloned().unwrap_or_else(|| rule.default_space());
        let soups = Soups::new(
            self.soup.as_ref().or(stored.map(Soups::shape)).unwrap_or(&Soup::standard(&space)),
            &space,
            self.density.or(stored.map(Soups::density)).unwrap_or(0.5),
            self.symmetry.or(stored.map(Soups::symmetry)).unwrap_or_default(),
            self.seed.or(stored.map(Soups::seed)).unwrap_or_else(fresh_seed),
        )?;
        Census::new(&rule, soups)
    }
}
