//! What a run prints when it ends.

use lifeloom::World;
use lifeloom_core::rule::RuleExt;
use lifeloom_core::space::SpaceExt;
use lifeloom_core::world::WorldExt;
use serde_json::{Map, Number, Value, json};
use std::time::Duration;

pub struct Summary<'a> {
    pub world: &'a World,
    pub seed: Option<u64>,
    pub stepping: Duration,
}

impl Summary<'_> {
    pub fn json(&self) -> Value {
        let world = self.world;
        let axes = world.space().dimensions();
        let corner = |corner: &[_]| corner[..axes].iter().map(exact).collect::<Vec<_>>();
        // A hyperbolic cell has an address, and no coordinates to bound.
        let pattern = world.pattern();
        let bounds = pattern.exact_bounds().filter(|_| world.space().has_bounding_boxes());
        let by_state =
            pattern.populations().into_iter().map(|(state, count)| (state.to_string(), exact(&count).into()));
        json!({
            "rule": world.rule().to_string(),
            "space": world.space().to_string(),
            "engine": world.engine().to_string(),
            "kernel": world.kernel(),
            "adapter": world.adapter(),
            "generation": exact(world.generation()),
            "population": exact(&world.population()),
            "states": world.rule().states(),
            "by_state": Map::from_iter(by_state),
            "background": u8::from(world.background()),
            "bounds": bounds.map(|[min, max]| json!({ "min": corner(&min), "max": corner(&max) })),
            "seed": self.seed,
            "step_seconds": self.stepping.as_secs_f64(),
        })
    }

    pub fn text(&self) -> String {
        let world = self.world;
        // Counting the cells may show that a card is lost, which changes the generation.
        let population = world.population();
        let kernel = world.kernel().map(|kernel| format!(" ({kernel})"));
        let kernel = kernel.or(world.adapter().map(|adapter| format!(" on {adapter}"))).unwrap_or_default();
        let background = if world.background() { " dead cells on a live background" } else { "" };
        let rows = [
            ("rule", Some(world.rule().name().map_or_else(|| world.rule().to_string(), str::to_owned))),
            ("space", Some(world.space().to_string())),
            ("seed", self.seed.map(|seed| seed.to_string())),
            ("engine", Some(format!("{}{kernel}", world.engine()))),
            ("generation", Some(world.generation().to_string())),
            ("population", Some(format!("{population}{background}"))),
            ("by state", self.by_state()),
            ("stepping", (!self.stepping.is_zero()).then(|| format!("{:.2?}", self.stepping))),
        ];
        let lines = rows.into_iter().filter_map(|(label, value)| Some(format!("{label:<12}{}", value?)));
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Such as `head: 3, tail: 3, wire: 40`, or `1: 16, 2: 10` where states have no names.
    fn by_state(&self) -> Option<String> {
        const MAX_LISTED: usize = 12;
        let names = Some(self.world.rule()).filter(|rule| rule.states() > 2)?.state_names();
        let populations = self.world.populations();
        let listed = populations.iter().take(MAX_LISTED).map(|(state, count)| {
            format!("{}: {count}", names[usize::from(*state)].clone().unwrap_or_else(|| state.to_string()))
        });
        let rest = (populations.len() > MAX_LISTED).then(|| format!("and {} more", populations.len() - MAX_LISTED));
        Some(Vec::from_iter(listed.chain(rest)).join(", ")).filter(|list| !list.is_empty())
    }
}

fn exact(number: &impl ToString) -> Number {
    number.to_string().parse().expect("with arbitrary precision, any digits are a JSON number")
}
