//! What the tests share.

use lifeloom::{Control, Engine, Pattern, Rule, Settings, World};

/// The engines that are held to `reference`, and whether each uses kernels and threads.
const ENGINES: &[(Engine, bool)] = &[(Engine::Changes, false), (Engine::Auto, false), (Engine::Dense, true)];

/// Every engine but `reference`, on every kernel that this processor has and several thread counts.
pub fn contenders() -> Vec<Settings> {
    let mut all = Vec::new();
    for &(engine, compiled) in ENGINES {
        if !compiled {
            all.push(on(engine));
            continue;
        }
        for settings in [on(engine), on(engine).kernel("portable").unwrap()] {
            all.extend([1, 2, 5].map(|threads| settings.clone().threads(threads)));
        }
    }
    all
}

pub fn every_engine() -> impl Iterator<Item = Settings> {
    contenders().into_iter().chain([on(Engine::Reference)])
}

pub fn on(engine: Engine) -> Settings {
    Settings::default().engine(engine)
}

pub fn rule(text: &str) -> Rule {
    Rule::parse(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

pub fn world(text: &str, space: &str, pattern: &Pattern, settings: &Settings) -> World {
    World::new(&rule(text), &space.parse().unwrap(), pattern, settings)
        .unwrap_or_else(|error| panic!("{text}\non {space} with {settings:?}: {error}"))
}

pub fn advance(world: &mut World, generations: u64) {
    assert_eq!(world.advance(&generations.into(), &Control::new()), None);
}

pub fn population(world: &World) -> u64 {
    world.population().try_into().unwrap()
}

pub fn cells(points: &[(i64, i64)]) -> Pattern {
    points.iter().map(|&(x, y)| [x, y, 0, 0]).collect()
}

/// The cells drawn as `o`, in rows parted by white space.
pub fn picture(rows: &str) -> Pattern {
    let rows = rows.split_whitespace().zip(0..);
    rows.flat_map(|(row, y)| row.match_indices('o').map(move |(x, _)| [x as i64, y, 0, 0])).collect()
}

pub fn glider() -> Pattern {
    picture(".o. ..o ooo")
}
