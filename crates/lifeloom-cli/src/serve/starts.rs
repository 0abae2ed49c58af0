//! Starting a run, and taking one to another rule or space.

use super::history::Timeline;
use super::lab::Lab;
use super::messages::Start;
use lifeloom::{Bounds, Cell, Document, Error, Overrides, Pattern, Result, Rule, Soup, Space, internal};
use num_bigint::BigUint;

/// Stands in for a share of the field where there is no field.
const PLANE_SOUP: &str = "256x256";

impl Lab {
    /// Starts from generation 0, keeping whatever is not given. Returns warnings.
    pub fn start(&mut self, choice: Overrides, start: Option<Start>) -> Result<Vec<String>> {
        let rule = choice.rule.unwrap_or_else(|| self.world.rule().clone());
        let space = choice.space.unwrap_or_else(|| self.world.space().clone());
        self.resources.check(&rule, &space)?;
        let mut warnings = rule.warnings(&space);
        let start = start.or_else(|| self.history.timeline.start.clone()).map(|start| start.suited_to(&space));
        let document = match &start {
            Some(start) => Document::new(start.cells(&space, self.resources.memory)?, rule, space),
            None => {
                let mut first = self.history.timeline.first().clone();
                first.generation = BigUint::ZERO;
                moved(first, rule, space, &mut warnings)
            }
        };
        self.begin(Timeline::new(document, start)).map(|()| warnings)
    }

    /// The blank world before the first run is not worth an undo step.
    pub fn begin(&mut self, timeline: Timeline) -> Result<()> {
        self.switch(timeline, self.runs > 0 || !self.history.undos.is_empty())?;
        self.runs += 1;
        Ok(())
    }

    /// Takes a rule, and the space too if its string names one.
    pub fn adopt(&mut self, choice: Overrides) -> Result<Vec<String>> {
        let rule = choice.rule_or_default()?;
        match choice.space.filter(|space| space != self.world.space()) {
            Some(space) => self.move_cells(rule, space),
            None => {
                let warnings = rule.warnings(self.world.space());
                self.change_rule(rule).map(|()| warnings)
            }
        }
    }

    pub fn move_to(&mut self, rule: Rule, space: Space) -> Result<Vec<String>> {
        if self.history.timeline.start.is_none() || self.history.timeline.edited {
            return self.move_cells(rule, space);
        }
        let mut choice = Overrides::default();
        (choice.rule, choice.space) = (Some(rule), Some(space));
        self.start(choice, None)
    }

    fn move_cells(&mut self, rule: Rule, space: Space) -> Result<Vec<String>> {
        self.resources.check(&rule, &space)?;
        let mut warnings = rule.warnings(&space);
        self.check_arrived()?;
        let first = moved(self.history.timeline.first().clone(), rule.clone(), space.clone(), &mut Vec::new());
        let mut timeline = Timeline::new(first, None);
        timeline.skip_to(moved(self.document(), rule, space, &mut warnings));
        timeline.edited = self.history.timeline.edited;
        self.begin(timeline).map(|()| warnings)
    }
}

/// Keeps the cells' place about the centre if they fit so, and otherwise centres them and crops the rest.
fn moved(mut document: Document, rule: Rule, space: Space, warnings: &mut Vec<String>) -> Document {
    let centre = |bounds: Option<Bounds>| -> Cell {
        std::array::from_fn(|axis| bounds.map_or(0, |it| it.min[axis].midpoint(it.max[axis].saturating_add(1))))
    };
    let towards_centre = |from: Option<Bounds>| -> Cell {
        std::array::from_fn(|axis| centre(space.bounds())[axis].saturating_sub(centre(from)[axis]))
    };
    if let Some(cells) = document.pattern.bounds() {
        let step = towards_centre(document.space.bounds());
        let fits = |cell: Cell| space.contains(std::array::from_fn(|axis| cell[axis].saturating_add(step[axis])));
        let step = if fits(cells.min) && fits(cells.max) { step } else { towards_centre(Some(cells)) };
        let all = document.pattern.translated(step);
        document.pattern = space.bounds().map_or_else(|| all.clone(), |field| all.cropped(&field));
        let lost = all.population() - document.pattern.population();
        if lost != BigUint::ZERO {
            warnings.push(format!("{lost} cells do not fit in {space}; undo brings them back"));
        }
    }
    (document.rule, document.space) = (rule, space);
    document
}

impl Start {
    /// The sides of a soup that is given by them.
    fn sides(&self) -> Option<[u64; 2]> {
        let (width, height) = self.shape.split_once(['x', 'X', '×'])?;
        Some([width.trim().parse().ok()?, height.trim().parse().ok()?])
    }

    /// The nearest start that `space` has room for.
    fn suited_to(mut self, space: &Space) -> Self {
        match (space.bounds(), self.sides()) {
            (None, None) if self.shape == "full" || self.shape.contains('/') => self.shape = PLANE_SOUP.into(),
            (Some(field), Some([width, height])) => {
                self.shape = format!("{}x{}", width.min(field.side(0)), height.min(field.side(1)));
            }
            _ => {}
        }
        self
    }

    fn cells(&self, space: &Space, memory: u64) -> Result<Pattern> {
        let bad_seed = |_| Error::bad_input(format!("a seed is a whole number from 0 to {}", u64::MAX));
        let seed = self.seed.trim().parse().map_err(bad_seed)?;
        if self.shape == "empty" {
            return Ok(Pattern::default());
        }
        if let Some(cells) = self.shape.strip_prefix("polyomino-") {
            let cells = cells.parse().map_err(|_| Error::bad_input("a polyomino's size is a number of cells"))?;
            return lifeloom::polyomino(cells, space, seed);
        }
        let soup: Soup = self.shape.parse()?;
        if internal::soup_bytes(&soup, space)? > memory.into() {
            return Err(Error::bad_input(format!("the soup `{soup}` is too large for the memory limit")));
        }
        soup.generate(space, self.density, seed)
    }
}
