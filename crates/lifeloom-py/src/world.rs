//! Stepping cells.

use crate::Outcome;
use crate::document::Document;
use crate::patience::{Progress, abandonably, patiently};
use lifeloom::{Pattern, Picture, Settings, Stop};
use lifeloom_core::world::WorldExt;
use num_bigint::BigUint;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

#[pyclass(frozen, module = "lifeloom._native")]
pub struct World(Arc<Mutex<lifeloom::World>>);

#[pymethods]
impl World {
    #[new]
    fn new(py: Python, start: Py<Document>, engine: &str, threads: usize, memory: Option<u64>) -> Outcome<Self> {
        let settings =
            memory.into_iter().fold(Settings::default().engine(engine.parse()?).threads(threads), Settings::memory);
        abandonably(py, start.get().is_small(), move || Ok(Self(Arc::new(start.get().0.world(&settings)?.into()))))
    }

    fn advance(&self, py: Python, generations: BigUint, progress: Progress) -> Outcome<()> {
        let world = &mut *self.world()?;
        match patiently(py, progress, |control| Ok(world.advance(&generations, control)))? {
            Some(Stop::Memory) => {
                let message =
                    format!("stopped at generation {}: going on would pass the memory limit", world.generation());
                Err(PyMemoryError::new_err(message).into())
            }
            Some(Stop::DeviceLost) => Err(lifeloom::Error::system(world.card_failure().unwrap_or_default()).into()),
            _ => Ok(()),
        }
    }

    fn paint(&self, cells: &Document, alive: bool) -> Outcome<()> {
        Ok(self.world()?.paint(&cells.0.pattern, alive)?)
    }

    fn snapshot(&self) -> Outcome<Document> {
        let mut world = self.world()?;
        let mut document = lifeloom::Document::new(Pattern::default(), world.rule().clone(), world.space().clone());
        document.capture(&world);
        world.check_card()?;
        Ok(Document(document))
    }

    fn generation(&self) -> Outcome<BigUint> {
        Ok(self.world()?.generation().clone())
    }

    fn seed(&self) -> Outcome<Option<u64>> {
        Ok(self.world()?.seed())
    }

    fn population(&self) -> Outcome<BigUint> {
        let mut world = self.world()?;
        let population = world.population();
        world.check_card()?;
        Ok(population)
    }

    fn background(&self) -> Outcome<bool> {
        Ok(self.world()?.background())
    }

    fn engine(&self) -> Outcome<String> {
        Ok(self.world()?.engine().to_string())
    }

    fn png(&self, py: Python, scale: Option<u32>, palette: Option<&str>) -> Outcome<Vec<u8>> {
        let picture = Picture::default().palette(palette.map(str::parse).transpose()?.unwrap_or_default());
        let picture = scale.into_iter().fold(picture, Picture::scale);
        let same = Self(self.0.clone());
        abandonably(py, false, move || picture.png(&*same.world()?))
    }
}

impl World {
    /// Waiting for the lock while holding the GIL could deadlock.
    fn world(&self) -> lifeloom::Result<MutexGuard<'_, lifeloom::World>> {
        self.0.try_lock().map_err(|cause| match cause {
            TryLockError::WouldBlock => lifeloom::Error::bad_input("the world is in use on another thread"),
            TryLockError::Poisoned(_) => lifeloom::Error::system("the world was lost in an earlier failure"),
        })
    }
}
