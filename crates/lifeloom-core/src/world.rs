//! A pattern that evolves under a rule in a space.

use crate::chance::Draws;
use crate::control::{Control, ControlExt, Stop};
use crate::engine::auto::Switcher;
use crate::engine::{BlockGrid, Engine, EngineExt, Loss, Running, Setup};
use crate::error::{Error, Result};
use crate::geometry::{Bounds, is_near};
use crate::law::Background;
use crate::pattern::{Pattern, PatternExt};
use crate::placement::{check_inside, extent, located};
use crate::rule::{Rule, RuleExt};
use crate::settings::Settings;
use crate::space::{Space, SpaceExt};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use std::cell::OnceCell;
use std::fmt;

/// A pattern that evolves under a rule in a space.
///
/// A world is a uniform background plus the cells that differ from it. The background is dead unless
/// the rule gives birth from nothing (B0).
///
/// ```
/// # use lifeloom_core::{control::Control, pattern::Pattern, rule::Rule, settings::Settings, world::World};
/// let blinker: Pattern = (1..4).map(|x| [x, 2, 0, 0]).collect();
/// let mut world = World::new(&Rule::parse("B3/S23")?, &"torus:5x5".parse()?, &blinker, &Settings::default())?;
/// world.advance(&1u32.into(), &Control::new());
/// assert_eq!(world.pattern(), (1..4).map(|y| [2, y, 0, 0]).collect());
/// # Ok::<(), lifeloom_core::error::Error>(())
/// ```
pub struct World {
    rule: Rule,
    setup: Setup,
    generation: BigUint,
    background: Background,
    /// Present under a rule with chance. Its generation is not kept up.
    draws: Option<Draws>,
    running: Running,
    /// Present under [`Engine::Auto`].
    switcher: Option<Switcher>,
    /// The generation that the engine has fallen back to, if it lost its card since the world last changed.
    generation_held: OnceCell<BigUint>,
    /// What was said when it had to leave a card.
    card_failure: Option<String>,
}

impl World {
    /// Whether such a world could be made. It is cheap, so ask before making a large pattern.
    pub fn check(rule: &Rule, space: &Space, settings: &Settings) -> Result<()> {
        settings.engine.estimate(&setup(rule, space, settings)?, 0).map(drop)
    }

    /// A world at generation 0, in which the cells of `pattern` differ from the background.
    pub fn new(rule: &Rule, space: &Space, pattern: &Pattern, settings: &Settings) -> Result<Self> {
        Self::from_setup(rule, setup(rule, space, settings)?, pattern, settings.engine)
    }

    pub(crate) fn from_setup(rule: &Rule, setup: Setup, pattern: &Pattern, engine: Engine) -> Result<Self> {
        check_inside(pattern, &setup.space)?;
        pattern.check_states(setup.law.states)?;

        Ok(Self {
            rule: rule.clone(),
            generation: BigUint::ZERO,
            background: Background::under(&setup.law),
            draws: setup.law.has_chance().then(Draws::default),
            running: engine.start(&setup, pattern)?,
            switcher: (engine == Engine::Auto).then(|| Switcher::new(setup.clone())).transpose()?,
            generation_held: OnceCell::new(),
            card_failure: None,
            setup,
        })
    }

    /// Takes the present cells to be those of `generation`, as when a saved run goes on. Under B0 the
    /// generation decides the background that they differ from.
    #[must_use]
    pub fn at_generation(mut self, generation: BigUint) -> Self {
        self.generation = generation;
        self
    }

    /// Fixes the draws of a rule with `chance` or `update`, which are otherwise those of seed 0. Another rule has none.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.draws = self.draws.map(|draws| Draws { seed, ..draws });
        self
    }

    /// Gives the world the draws of its place in a batch.
    pub(crate) fn with_draws(mut self, draws: Draws) -> Self {
        self.draws = self.draws.and(Some(draws));
        self
    }

    /// The seed of the draws, if the rule makes any.
    pub fn seed(&self) -> Option<u64> {
        self.draws.map(|draws| draws.seed)
    }

    /// The draws of the next step.
    pub(crate) fn draws(&self) -> Option<Draws> {
        self.draws.map(|draws| Draws { generation: self.generation.iter_u64_digits().next().unwrap_or(0), ..draws })
    }

    /// If the engine has lost its card, goes back to the generation that it holds, and on to the processor. Under `auto`
    /// that is no reason to stop, unless generations were lost too.
    fn recover(&mut self) -> Option<Stop> {
        let loss = self.running.stepper.loss()?;
        let mut is_harmless = self.is_harmless(&loss);
        match Engine::Auto.start(&self.setup, &self.running.stepper.pattern()) {
            Ok(running) => {
                self.generation -= loss.generations;
                self.generation_held.take();
                self.running = running;
                self.switcher = Switcher::new(self.setup.clone()).ok();
            }
            // The old engine still gives the cells, and says how old they are.
            Err(_) => is_harmless = false,
        }
        if is_harmless {
            lifeloom_kernel::warn(|| format!("going on without the graphics card, which was lost: {}", loss.cause));
            return None;
        }
        self.card_failure = Some(self.describe(&loss));
        Some(Stop::DeviceLost)
    }

    fn is_harmless(&self, loss: &Loss) -> bool {
        self.switcher.is_some() && loss.generations == 0
    }

    fn describe(&self, Loss { cause, .. }: &Loss) -> String {
        format!("the graphics card was lost ({cause}), so the world is back at generation {}", self.generation())
    }

    /// Puts another engine in the place of its own, with the same cells.
    #[cfg(all(test, feature = "gpu"))]
    pub(crate) fn running_on(self, running: Running) -> Self {
        Self { running, ..self }
    }

    fn give_draws(&mut self) {
        if let Some(draws) = self.draws() {
            self.running.stepper.set_draws(draws);
            self.switcher.iter_mut().for_each(|switcher| switcher.set_draws(draws));
        }
    }

    /// Takes `generations` more steps, and reports each to `control`. If it stops early it says why,
    /// and the world is whole at the generation reached.
    pub fn advance(&mut self, generations: &BigUint, control: &Control) -> Option<Stop> {
        if let Some(stop) = self.recover() {
            return Some(stop);
        }
        let mut left = generations.clone();
        while !left.is_zero() {
            if self.running.stepper.is_settled() && left.bits() > 1 && !control.is_cancelled() {
                let pairs = &left >> 1u8 << 1u8;
                control.report(pairs.to_u64().unwrap_or(u64::MAX));
                left -= &pairs;
                self.generation += pairs;
                continue;
            }
            let background = self.background();
            self.give_draws();
            let (done, stop) = match &mut self.switcher {
                Some(switcher) => switcher.leap(&mut self.running, &left, background, control),
                None => self.running.stepper.leap(&left, background, control),
            };
            left -= &done;
            self.generation += done;
            if let Some(stop) = self.recover() {
                return Some(stop);
            }
            if stop.is_some_and(|stop| stop != Stop::DeviceLost) && !left.is_zero() {
                return stop;
            }
        }
        None
    }

    /// Gives `cells` their states, which differ from the background, if `alive`, and makes them match it otherwise. Those
    /// past a joined edge land where it leads, and those past a wall are dropped. After an error nothing has been painted.
    pub fn paint(&mut self, cells: &Pattern, alive: bool) -> Result<()> {
        /// More words than this are not listed unless the world is loaded afresh, which checks its memory.
        const MAX_LISTED: u64 = 1 << 22;
        if alive {
            cells.check_states(self.setup.law.states)?;
        }
        let mut cells = located(cells, self.space())?;
        let is_listable = |cells: &Pattern| {
            !cells.is_tree()
                || cells.expanded_words() <= MAX_LISTED
                    && cells.bounds().is_none_or(|it| is_near(it.min) && is_near(it.max))
        };
        let takes_trees = self.engine().holds_trees();
        if !alive && !takes_trees && !is_listable(&cells) {
            cells = self.pattern().intersection(&cells);
        }
        check_inside(&cells, self.space())?;
        if cells.is_empty() || (takes_trees || is_listable(&cells)) && self.running.stepper.paint(&cells, alive) {
            return Ok(());
        }
        let edited = self.pattern().painted(&cells, alive);
        self.check_card()?;
        let engine = if self.switcher.is_some() { Engine::Auto } else { self.engine() };
        self.running = engine.start(&self.setup, &edited)?;
        Ok(())
    }

    /// The number of the current generation. It goes back if a graphics card is [lost](Stop::DeviceLost), which reading the
    /// cells may bring to light, so ask for them first.
    pub fn generation(&self) -> &BigUint {
        match self.running.stepper.loss() {
            Some(loss) => self.generation_held.get_or_init(|| &self.generation - loss.generations),
            None => &self.generation,
        }
    }

    /// The number of cells that differ from the background.
    pub fn population(&self) -> BigUint {
        self.running.stepper.population()
    }

    /// The [`populations`](Pattern::populations) of the pattern, which may cost far less than the pattern itself.
    #[doc(hidden)]
    pub fn populations(&self) -> Vec<(u8, BigUint)> {
        self.running.stepper.populations()
    }

    /// Whether the background is alive.
    pub fn background(&self) -> bool {
        self.background.at(self.generation().bit(0).into())
    }

    /// The cells that differ from the background.
    pub fn pattern(&self) -> Pattern {
        self.space().keep_numbers(self.running.stepper.pattern())
    }

    /// The part of the [`pattern`](Self::pattern) in `window`, and perhaps more of it. In a large world this costs
    /// far less than the whole. Use [`Pattern::cropped`] to drop the extra cells.
    pub fn pattern_in(&self, window: &Bounds) -> Pattern {
        let window = window.intersection(&extent(self.space()));
        window
            .map_or_else(Pattern::default, |window| self.space().keep_numbers(self.running.stepper.pattern_in(&window)))
    }

    /// The smallest box that holds the [`pattern`](Self::pattern), unless that is empty.
    pub fn bounds(&self) -> Option<Bounds> {
        self.running.stepper.bounds()
    }

    /// The cells that joined or left the [`pattern`](Self::pattern) in the last generation, if the
    /// world was made with [`Engine::Changes`].
    #[doc(hidden)]
    pub fn flips(&self) -> Option<Pattern> {
        self.running.stepper.flips().filter(|_| self.switcher.is_none()).map(|flips| self.space().keep_numbers(flips))
    }

    /// Whether a deadline cut short the trial of another engine, which the next advance should leave time for.
    #[doc(hidden)]
    pub fn awaits_trial(&self) -> bool {
        self.switcher.as_ref().is_some_and(Switcher::is_retrying)
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The space.
    pub fn space(&self) -> &Space {
        &self.setup.space
    }

    /// The engine in use, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        self.running.engine
    }

    /// The name of the kernel, if the engine in use runs compiled code.
    pub fn kernel(&self) -> Option<&'static str> {
        self.running.stepper.kernel().map(|backend| backend.name())
    }
}

/// What Lifeloom's own crates ask of a world, which is no part of the public API.
#[easy_ext::ext(WorldExt)]
#[doc(hidden)]
pub impl World {
    /// As [`World::advance`], and after each generation adds the population of every state but 0 to `counts`.
    fn advance_counting(&mut self, generations: u64, control: &Control, counts: &mut Vec<BigUint>) -> Option<Stop> {
        let background = self.background();
        self.give_draws();
        if let Some(stepped) = self.running.stepper.step_counting(generations, background, control, counts) {
            self.generation += stepped.generations;
            return stepped.stop;
        }
        for _ in 0..generations {
            if let Some(stop) =
                if control.is_cancelled() { Some(Stop::Cancelled) } else { self.advance(&1u8.into(), control) }
            {
                return Some(stop);
            }
            let counted = counts.len();
            self.add_counts(counts);
            if let Some(stop) = self.recover() {
                counts.truncate(counted);
                return Some(stop);
            }
        }
        None
    }

    /// The name of the graphics card, if the engine in use runs on one.
    fn adapter(&self) -> Option<String> {
        self.running.stepper.adapter()
    }

    /// If a graphics card has failed under this world: a sentence that says so, and where that left it.
    fn card_failure(&self) -> Option<String> {
        let loss = self.running.stepper.loss().filter(|loss| !self.is_harmless(loss));
        loss.map(|loss| self.describe(&loss)).or_else(|| self.card_failure.clone())
    }

    /// Fails, once, if the world has gone back because its card was lost. Ask after reading cells.
    fn check_card(&mut self) -> Result<()> {
        self.recover().and_then(|_| self.card_failure()).map_or(Ok(()), |failure| Err(Error::system(failure)))
    }

    /// As [`Stepper::count_blocks`](crate::engine::Stepper::count_blocks).
    fn count_blocks(&self, blocks: BlockGrid, state: Option<u8>) -> Option<Vec<u32>> {
        self.running.stepper.count_blocks(blocks, state)
    }

    /// Adds the present population of every state but 0 to `counts`.
    fn add_counts(&self, counts: &mut Vec<BigUint>) {
        let first = counts.len();
        if self.setup.law.states == 2 {
            return counts.push(self.population());
        }
        counts.resize(first + self.setup.law.states - 1, BigUint::ZERO);
        self.populations().into_iter().for_each(|(state, count)| counts[first + usize::from(state) - 1] = count);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("space", self.space())
            .field("generation", &self.generation)
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}

pub(crate) fn setup(rule: &Rule, space: &Space, settings: &Settings) -> Result<Setup> {
    let law = rule.bind(space)?;
    space.mesh.as_ref().map_or(Ok(()), |mesh| Background::check_uniform(&law, mesh))?;
    if space.bounds().is_none() && law.zero_changes(space) {
        let example = ["torus:300", "torus:256x256", "torus:32x32x32", "torus:12x12x12x12"][space.axes() - 1];
        return Err(Error::bad_input(format!(
            "under this rule state 0 changes among zeros, so it needs a finite space such as {example}, and {space} is unbounded"
        )));
    }
    let Settings { threads, memory, backend, .. } = *settings;
    Ok(Setup { law, space: space.clone(), threads, memory, backend })
}
