//! The oracle: the definition of a generation, written over a set of cells.

use super::singly::{Outcome, step_singly};
use super::{Engine, Estimate, Setup, Stepped, Stepper};
use crate::control::{Control, Stop};
use crate::error::Result;
use crate::geometry::{Cell, Offset};
use crate::pattern::Pattern;
use crate::space::{Contact, Mesh};
use hashbrown::HashSet;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A cell in a half-full hash set.
const BYTES_PER_CELL: u64 = 2 * size_of::<Cell>() as u64;
const NANOSECONDS_PER_LOOKUP: f64 = 30.0;

pub(super) struct Reference {
    setup: Setup,
    neighbourhood: Vec<Offset>,
    /// The cells that differ from the background.
    cells: HashSet<Cell>,
}

/// The engine stores no field, but a pattern that fills a finite one takes a bit a cell.
pub(super) fn estimate(setup: &Setup, population: u64) -> Result<Estimate> {
    let bytes = population.saturating_mul(BYTES_PER_CELL).max(setup.cells().unwrap_or(0) / 8);
    setup.afford(Engine::Reference, bytes)?;
    let lookups = population as f64 * (setup.law.neighbourhood().len() as f64).powi(2);
    Ok(Estimate { bytes, nanoseconds: lookups * NANOSECONDS_PER_LOOKUP })
}

impl Reference {
    pub fn new(setup: &Setup, pattern: &Pattern) -> Result<Self> {
        estimate(setup, pattern.population().to_u64().unwrap_or(u64::MAX))?;
        Ok(Self { setup: setup.clone(), neighbourhood: setup.law.neighbourhood(), cells: pattern.cells().collect() })
    }

    fn generation(&mut self, background: bool) -> Outcome {
        let Setup { law, space, memory, .. } = &self.setup;

        // A cell that reads only background becomes background, so only these can differ next.
        let mut readers = HashSet::new();
        for &cell in &self.cells {
            if let Some(mesh) = &space.mesh {
                readers.insert(cell);
                mesh.neighbours(cell, |reader, _| _ = readers.insert(reader));
            } else {
                for &offset in &self.neighbourhood {
                    space.readers(cell, offset, |reader| _ = readers.insert(reader));
                }
            }
            if (self.cells.len() + readers.len()) as u64 * BYTES_PER_CELL > *memory {
                return Outcome::Stopped(Stop::Memory);
            }
        }

        let alive =
            |cell, offset| background ^ space.neighbour(cell, offset).is_some_and(|cell| self.cells.contains(&cell));
        let next_background = law.next_background(background);
        let next = |cell| match &space.mesh {
            Some(mesh) => self.next_on_mesh(mesh, cell, background),
            None => law.next_from(|offset| alive(cell, offset)),
        };
        readers.retain(|&cell| next(cell) != next_background);
        self.cells = readers;
        Outcome::Stepped
    }

    fn next_on_mesh(&self, mesh: &Mesh, cell: Cell, background: bool) -> bool {
        let alive = |cell| background ^ self.cells.contains(&cell);
        let (mut edges, mut corners) = (0, 0);
        mesh.neighbours(cell, |other, contact| match contact {
            Contact::Edge => edges += usize::from(alive(other)),
            Contact::Corner => corners += usize::from(alive(other)),
        });
        self.setup.law.next_by_contact(alive(cell), edges, corners)
    }
}

impl Stepper for Reference {
    fn step(&mut self, generations: u64, background: bool, control: &Control) -> Stepped {
        let alternates = self.setup.law.next_background(background) != background;
        step_singly(generations, background, alternates, control, |background| self.generation(background))
    }

    fn population(&self) -> BigUint {
        self.cells.len().into()
    }

    fn pattern(&self) -> Pattern {
        self.cells.iter().copied().collect()
    }
}
