//! The `tiles` engine, on the plane and on bounded grids.

use crate::agreement::agree_among;
use crate::random::{Family, Random};
use crate::support::{advance, glider, on, picture, population, world};
use lifeloom::{Control, Engine, Pattern, Settings, Soup, Stop};
use num_bigint::BigUint;

fn every_kernel() -> Vec<Settings> {
    ["avx512", "avx2", "neon", "portable"].into_iter().filter_map(|name| on(Engine::Tiles).kernel(name).ok()).collect()
}

fn soup(size: &str, space: &str, seed: u64) -> Pattern {
    size.parse::<Soup>().unwrap().generate(&space.parse().unwrap(), 0.4, seed).unwrap()
}

#[test]
fn random_rules_agree_with_the_reference() {
    let mut random = Random::new(41);
    let (mut cases, mut lively) = (0, 0);
    for reach in [1, 1, 1, 2, 2, 3, 3, 4, 4, 6] {
        let text = random.group_rule(&Family {
            dimensions: 2,
            groups: 1..=2,
            members: 4..=8,
            reach,
            weights: -1..=2,
            clauses: 2..=3,
        });
        let bounded = (0..4).map(|_| (random.space(2, 5000), "full"));
        let others = [
            ("plane", "30x20"),
            (":T0,3", "40x3"),
            (":T33,0", "33x9"),
            (":P0,57", "5x57"),
            ("torus:1x2", "full"),
            ("box:29x1", "full"),
        ];
        for (space, size) in bounded.chain(others.map(|(space, size)| (space.into(), size))) {
            lively += usize::from(agree_among(
                every_kernel(),
                &text,
                &space,
                &soup(size, &space, cases),
                &[0, 1, 1, 3, 2, 4, 1],
            ));
            cases += 1;
        }
    }
    assert!(lively > 40, "only {lively} of {cases} soups were lively");
}

/// Long enough for tiles to sleep, wake again and be swept away.
#[test]
fn settling_soups_agree_with_the_reference() {
    for (seed, text) in (0..).zip(["B3/S23", "sandy-d", "B0123478/S01234678", "B026/S1"]) {
        for space in ["plane", "torus:83x61", "box:60x57"] {
            agree_among(every_kernel(), text, space, &soup("24x24", space, seed), &[101, 1, 60, 33]);
        }
    }
}

/// The tiles to wake are listed in another way once there are 64.
#[test]
fn a_field_that_grows_past_128_tiles_agrees_with_the_reference() {
    let corners: Pattern = (0..4).flat_map(|at| [0, 1].map(|x| [at % 2 * 150 + x, at / 2 * 150, 0, 0])).collect();
    assert!(agree_among(every_kernel(), "B2/S", "plane", &corners, &[40, 41, 40]));
}

/// The figures are the well-known ones, as listed on LifeWiki.
#[test]
fn methuselahs_end_as_they_should() {
    for (start, generation, end) in [
        (".oo oo. .o.", 1103, 116),
        (".o ...o oo..ooo", 5206, 633),
        ("......o oo .o...ooo", 130, 0),
        ("o...ooo ooo..o .o", 17331, 1744),
    ] {
        for engine in [Engine::Tiles, Engine::Auto] {
            let mut world = world("B3/S23", "plane", &picture(start), &on(engine));
            advance(&mut world, generation - 1);
            assert_ne!(population(&world), end);
            advance(&mut world, 1);
            assert_eq!(population(&world), end);
        }
    }
}

#[test]
fn gaps_and_trails_take_no_memory() {
    let corners = [[-(1 << 61), 1 << 61, 0, 0], [1 << 61, -(1 << 61), 0, 0]];
    let gliders = |moved: i64| -> Pattern {
        corners
            .iter()
            .flat_map(|&[x, y, ..]| glider().translated([x + moved, y + moved, 0, 0]).cells().collect::<Vec<_>>())
            .collect()
    };
    let mut world = world("B3/S23", "plane", &gliders(0), &on(Engine::Tiles).memory(100_000));
    advance(&mut world, 400_000);
    assert_eq!(world.pattern(), gliders(100_000));
}

#[test]
fn period_two_skips_to_any_generation() {
    let mut world = world("B3/S23", "plane", &picture("ooo"), &on(Engine::Tiles));
    let far = (BigUint::from(1u32) << 200) + 1u32;
    assert_eq!(world.advance(&far, &Control::new()), None);
    assert_eq!((world.generation(), world.pattern()), (&far, picture("o o o").translated([1, -1, 0, 0])));
}

#[test]
fn growth_stops_at_the_memory_limit_on_a_whole_generation() {
    let mut limited = world("B1/S", "plane", &picture("o"), &on(Engine::Tiles).memory(30_000));
    advance(&mut limited, 1);
    assert_eq!(limited.advance(&1000u32.into(), &Control::new()), Some(Stop::Memory));
    let mut free = world("B1/S", "plane", &picture("o"), &on(Engine::Reference));
    advance(&mut free, limited.generation().try_into().unwrap());
    assert!(population(&free) > 1);
    assert_eq!(limited.pattern(), free.pattern());
}
