//! A soup that is run again, with enough kept to go back to any generation near its end.

use super::scratch::ScratchWorld;
use super::soup::SAMPLE_INTERVAL;
use lifeloom_core::pattern::Pattern;

pub(super) struct Replay {
    end: u64,
    /// The population at each sample.
    pub populations: Vec<u64>,
    /// Generations and their cells, ever closer together towards the end.
    copies: Vec<(u64, Pattern)>,
}

impl Replay {
    /// Loads `soup`, which will be run to the generation `end`.
    pub fn start(world: &mut ScratchWorld, soup: &Pattern, end: u64) -> Self {
        world.load_pattern(soup);
        Self { end, populations: vec![world.population()], copies: vec![(0, soup.clone())] }
    }

    pub fn run_to(&mut self, world: &mut ScratchWorld, generation: u64) {
        /// Most soups are proved within so many samples of settling.
        const NEAREST_COPY: u64 = 8;
        while world.generation() < generation {
            world.step((SAMPLE_INTERVAL - world.generation() % SAMPLE_INTERVAL).min(generation - world.generation()));
            if world.generation().is_multiple_of(SAMPLE_INTERVAL) {
                self.populations.push(world.population());
                let samples_left = (self.end - world.generation()) / SAMPLE_INTERVAL;
                if samples_left.is_power_of_two() && samples_left >= NEAREST_COPY {
                    self.copies.push((world.generation(), world.pattern()));
                }
            }
        }
    }

    /// Puts the cells of an earlier `generation` in `world`.
    pub fn go_back_to(&self, world: &mut ScratchWorld, generation: u64) {
        let (copied_at, cells) = self.copies.iter().rfind(|(at, _)| *at <= generation).expect("the soup is kept");
        world.load_pattern(cells);
        world.step(generation - copied_at);
    }
}
