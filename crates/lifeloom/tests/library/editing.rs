//! Painting a world and looking at part of it, on every engine, against plain sets of cells.

use crate::support::{advance, cells, glider, on, rule, world};
use lifeloom::{Bounds, Cell, Engine, Pattern, World};
use std::collections::BTreeSet;

const ENGINES: [Engine; 6] =
    [Engine::Auto, Engine::Reference, Engine::Changes, Engine::Dense, Engine::Tiles, Engine::HashLife];

fn window([left, top]: [i64; 2], [right, bottom]: [i64; 2]) -> Bounds {
    Bounds { min: [left, top, 0, 0], max: [right, bottom, 0, 0] }
}

/// About half the cells of a 12 by 12 square, and a different half for each corner.
fn blot([left, top]: [i64; 2]) -> Pattern {
    let square = (top..top + 12).flat_map(|y| (left..left + 12).map(move |x| [x, y, 0, 0]));
    square.filter(|[x, y, ..]| (x * x * 7 + y * y * y + x * y + left).rem_euclid(11) < 5).collect()
}

/// Where `pattern` lands, which an empty world shows.
fn landed(text: &str, space: &str, pattern: &Pattern) -> Pattern {
    let mut empty = world(text, space, &Pattern::default(), &on(Engine::Reference));
    empty.paint(pattern, true).unwrap();
    empty.pattern()
}

/// Paints at odd and even generations, over edges, and after the world has settled.
fn agree(text: &str, space: &str, [width, height]: [i64; 2]) {
    let mut oracle = world(text, space, &Pattern::default(), &on(Engine::Reference));
    let start = |engine| World::new(&rule(text), oracle.space(), &Pattern::default(), &on(engine).threads(2)).ok();
    let mut worlds: Vec<World> = ENGINES.into_iter().filter_map(start).collect();
    assert!(worlds.len() >= 3);
    let (middle, corner) = ([width / 2, height / 2], [width - 7, height - 5]);
    let edits = [(3, middle, true), (1, corner, true), (2, [-4, -6], false), (0, [-3, 22], true), (1, middle, false)];
    for (stride, at, alive) in edits.into_iter().chain([(2, corner, false), (3, [20, -8], true)]) {
        advance(&mut oracle, stride);
        let mut expected: BTreeSet<Cell> = oracle.pattern().cells().collect();
        for cell in landed(text, space, &blot(at)).cells() {
            _ = if alive { expected.insert(cell) } else { expected.remove(&cell) };
        }
        let expected: Pattern = expected.into_iter().collect();
        let before = oracle.pattern();
        oracle = world(text, space, &expected, &on(Engine::Reference)).at_generation(oracle.generation().clone());
        for world in &mut worlds {
            advance(world, stride);
            check(world, &before, at);
            world.paint(&blot(at), alive).unwrap();
            check(world, &expected, at);
        }
    }
}

fn check(world: &World, expected: &Pattern, [x, y]: [i64; 2]) {
    assert!(world.pattern() == *expected, "{world:?}");
    assert_eq!((world.bounds(), world.population()), (expected.bounds(), expected.population()), "{world:?}");
    for view in
        [window([x + 2, y + 3], [x + 9, y + 8]), window([i64::MIN, 2], [i64::MAX, i64::MAX]), window([5, 5], [4, 9])]
    {
        let part = world.pattern_in(&view);
        assert!(part.cropped(&view) == expected.cropped(&view), "{view:?} of {world:?}");
        assert!(part.difference(expected).is_empty(), "{view:?} of {world:?}");
    }
}

#[test]
fn every_engine_paints_alike() {
    for text in ["B3/S23", "B013/S23", "B0123478/S34678", "R2,C0,M1,S5..9,B6..8,NM"] {
        agree(text, "plane", [60, 60]);
        agree(text, "torus:67x45", [67, 45]);
        agree(text, "box:131x70", [131, 70]);
        agree(text, "klein:40x30", [40, 30]);
        agree(text, "torus:50x1", [50, 1]);
    }
}

#[test]
fn large_fields_are_painted_across_slabs() {
    agree("B3/S23", "torus:3001x4100", [3001, 4100]);
}

#[test]
fn wide_rules_paint_alike() {
    agree("R5,C0,M1,S34..58,B34..45,NM", "plane", [256, 256]);
}

#[test]
fn solid_fields_are_painted() {
    let solid: Pattern = (0..40).map(|at| [at % 7, at % 5 + 2, at % 3 * 4, 0]).collect();
    let [dense, reference] = [Engine::Dense, Engine::Reference].map(|engine| {
        let mut world = world("B5/S4,5", "torus:13x11x9", &Pattern::default(), &on(engine));
        world.paint(&solid, true).unwrap();
        assert_eq!((world.pattern(), world.bounds()), (solid.clone(), solid.bounds()));
        advance(&mut world, 2);
        world.pattern()
    });
    assert_eq!(dense, reference);
}

#[test]
fn cells_past_an_edge_wrap_or_are_dropped() {
    let stroke = cells(&[(-1, 0), (3, 3), (8, 9)]);
    assert_eq!(landed("B3/S23", "torus:8x8", &stroke), cells(&[(7, 0), (3, 3), (0, 1)]));
    assert_eq!(landed("B3/S23", "box:8x8", &stroke), cells(&[(3, 3)]));
}

#[test]
fn huge_patterns_are_never_listed() {
    let mut replicator = world("B1357/S1357", "plane", &glider(), &on(Engine::HashLife));
    advance(&mut replicator, (1 << 40) - 8);
    let (huge, far) = (replicator.pattern(), cells(&[(1 << 50, 0)]));
    replicator.paint(&far, true).unwrap();
    assert_eq!(replicator.population(), huge.population() + 1u8);
    replicator.paint(&huge, false).unwrap();
    assert_eq!(replicator.pattern(), far);

    let mut auto = world("B3/S23", "plane", &far, &on(Engine::Auto));
    auto.paint(&huge, true).unwrap();
    assert_eq!(auto.population(), huge.population() + 1u8);
    for (space, engine) in [("plane", Engine::Tiles), ("torus:64x64", Engine::Auto)] {
        let mut small = world("B3/S23", space, &glider(), &on(engine));
        assert!(small.paint(&huge, true).unwrap_err().to_string().contains("too large"));
        assert_eq!(small.pattern(), glider());
    }
}
