//! Every engine against `reference`, on seeded random rules, spaces and soups.

use crate::random::{Family, Random};
use crate::support::{advance, contenders, on, rule, world};
use lifeloom::{Cell, Engine, Pattern, Settings, World};
use std::collections::HashSet;

/// Uneven strides, so that calls start on both backgrounds and end inside an engine's batch.
const STRIDES: [u64; 6] = [0, 1, 1, 3, 14, 1];

fn difference(a: &Pattern, b: &Pattern) -> Pattern {
    let [a, b] = [a, b].map(|pattern| pattern.cells().collect::<HashSet<Cell>>());
    a.symmetric_difference(&b).copied().collect()
}

/// Returns whether the soup was lively, which is still changing at the end.
fn agree(text: &str, space: &str, soup: &Pattern, strides: &[u64]) -> bool {
    agree_among(contenders(), text, space, soup, strides)
}

pub fn agree_among(contenders: Vec<Settings>, text: &str, space: &str, soup: &Pattern, strides: &[u64]) -> bool {
    let mut oracle = world(text, space, soup, &on(Engine::Reference));
    let start = |settings| (World::new(oracle.rule(), oracle.space(), soup, &settings).unwrap(), settings);
    let mut others: Vec<_> = contenders.into_iter().map(start).collect();
    let mut lively = false;
    for &stride in strides {
        let before = oracle.pattern();
        advance(&mut oracle, stride);
        let expected = oracle.pattern();
        lively = expected != before;
        for (other, settings) in &mut others {
            advance(other, stride);
            let case = format!("generation {} on {space} with {settings:?} under\n{text}", oracle.generation());
            let found = other.pattern();
            assert!(found == expected, "{:?} is wrong in {case}", difference(&found, &expected).cells().next());
            assert_eq!(other.population(), oracle.population(), "{case}");
            assert_eq!(other.generation(), oracle.generation(), "{case}");
            if let (1, Some(flips)) = (stride, other.flips()) {
                assert!(flips == difference(&before, &expected), "wrong flips in {case}");
            }
        }
    }
    lively
}

/// Draws rules, in spaces of at most `cells` cells, until `cases` soups were lively: dull ones prove little.
fn hold(seed: u64, cases: usize, dimensions: usize, cells: i64, make_rule: impl Fn(&mut Random) -> String) {
    let mut random = Random::new(seed);
    let draws = (0..4 * cases).filter(|_| {
        let (text, space) = (make_rule(&mut random), random.space(dimensions, cells));
        agree(&text, &space, &random.soup(&space), &STRIDES)
    });
    assert_eq!(draws.take(cases).count(), cases, "too few soups were lively");
}

fn hold_family(seed: u64, cases: usize, cells: i64, family: Family) {
    hold(seed, cases, family.dimensions, cells, |random| random.group_rule(&family));
}

const SMALL: Family = Family { dimensions: 2, groups: 1..=3, members: 3..=9, reach: 1, weights: 1..=1, clauses: 2..=5 };

#[test]
fn asymmetric_overlapping_groups() {
    hold_family(1, 50, 4000, SMALL);
}

#[test]
fn weights_of_either_sign() {
    hold_family(2, 40, 2000, Family { reach: 2, weights: -4..=6, ..SMALL });
}

#[test]
fn long_ranges() {
    hold_family(3, 20, 2000, Family { members: 5..=30, reach: 7, ..SMALL });
    hold_family(4, 10, 2000, Family { reach: 40, ..SMALL });
}

#[test]
fn circuits_that_spill_registers() {
    hold_family(5, 10, 500, Family { groups: 6..=10, members: 10..=20, reach: 3, clauses: 20..=30, ..SMALL });
}

#[test]
fn counts_too_wide_for_a_table_or_a_word() {
    hold_family(6, 12, 500, Family { groups: 1..=2, weights: -9000..=9000, ..SMALL });
    hold_family(7, 12, 500, Family { groups: 6..=9, weights: -9000..=9000, clauses: 8..=10, ..SMALL });
}

#[test]
fn other_dimensions() {
    for dimensions in [1, 3, 4] {
        hold_family(8, 20, 1500, Family { dimensions, reach: 2, weights: -1..=2, ..SMALL });
    }
}

#[test]
fn map_rules() {
    hold(9, 12, 2, 1000, Random::map_rule);
}

#[test]
fn hensel_rules() {
    hold(10, 16, 2, 1000, Random::hensel_rule);
}

#[test]
fn birth_from_nothing() {
    for text in ["B01/S2", "B0123478/S01234678", "B026/S1", "group a = (1,0)*-2 (0,-1) (2,1); alive a=-1..0"] {
        hold(11, 8, 2, 1500, |_| text.into());
    }
}

/// Here a cell meets one neighbour at several offsets, or meets itself.
#[test]
fn every_tiny_space() {
    let mut random = Random::new(12);
    for kind in ["torus", "box"] {
        for (width, height) in (1..=4).flat_map(|width| (1..=4).map(move |height| (width, height))) {
            let space = format!("{kind}:{width}x{height}");
            let weighted = random.group_rule(&Family { reach: 3, weights: -2..=3, ..SMALL });
            for text in ["B3/S23", "B0246/S135", &weighted] {
                agree(text, &space, &random.soup(&space), &STRIDES);
            }
        }
    }
}

#[test]
fn fields_large_enough_to_share_between_threads() {
    let mut random = Random::new(13);
    for space in ["torus:521x301", "box:300x517"] {
        assert!(agree(&random.group_rule(&SMALL), space, &random.soup(space), &[1, 4]));
    }
}

/// Too long for `reference`, so the engines are held to each other.
#[test]
fn a_long_run_from_a_small_seed() {
    let seed = crate::support::picture("oo. .oo .o.").translated([3, 690, 0, 0]);
    let (rule, space) = (rule("B3/S23"), "torus:1031x700".parse().unwrap());
    let run = |settings| {
        let mut world = World::new(&rule, &space, &seed, &settings).unwrap();
        advance(&mut world, 1103);
        world.pattern()
    };
    let ends: Vec<Pattern> = contenders().into_iter().map(run).collect();
    // The R-pentomino settles at generation 1103, with 116 cells.
    assert_eq!(ends[0].population(), 116u32.into());
    assert!(ends.iter().all(|end| *end == ends[0]));
}

/// A driver is slow to compile, so there are fewer cases. No stride is a multiple of a pass.
#[test]
#[cfg(feature = "gpu")]
fn on_a_graphics_card() {
    let mut random = Random::new(14);
    let agrees = |text: &str, space: &str| {
        agree_among(vec![on(Engine::Gpu)], text, space, &Random::new(15).soup(space), &[1, 19, 0, 7])
    };
    let mut lively = 0;
    for (dimensions, reach) in
        [(1, 1), (1, 3), (1, 40), (2, 1), (2, 1), (2, 1), (2, 2), (2, 5), (2, 40), (3, 1), (3, 2), (4, 1)]
    {
        let text = random.group_rule(&Family { dimensions, reach, weights: -1..=2, ..SMALL });
        lively += (0..3).filter(|_| agrees(&text, &random.space(dimensions, 3000))).count();
    }
    assert!(lively >= 15, "only {lively} soups were lively");
    for (text, space) in [
        ("B026/S1", "box:67x33"),
        ("B0123478/S01234678", "torus:96x31"),
        (&random.map_rule(), "torus:129x9"),
        ("B2/S34H", "hex/torus:38x26"),
        ("B2/S34H", "hex/box:37x25"),
    ] {
        assert!(agrees(text, space), "{text} on {space}");
    }
    for side in 1..=3 {
        agrees("B3/S23", &format!("torus:{side}x{}", 4 - side));
    }
}
