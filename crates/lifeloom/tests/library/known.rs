//! Answers that come from outside Lifeloom.

use crate::support::{advance, cells, contenders, every_engine, glider, on, picture, population, world};
use lifeloom::{Engine, Settings, World};

const START: &str = "
    oo...o..o...o.o.
    .o.....o.ooo..o.
    ooo.oooo.oo..o..
    oo.ooo.o.o.oo..o
    o..o.o.o.oo..o.o
    .oooo.o..oo.oo.o
    ...o.o.oo...oooo
    ooo.o.o..oo.oooo
    .o........oo.o.o
    oooo..o..oo....o
    .ooo...oo.o.o.o.
    .....o.o.ooo.ooo
    .oo.o..o.....ooo
    .ooo..oooo.o.o..
    .o.oo...oo.oo.o.
    ..ooo.o.o.o.o.o.
";

/// Populations of `START` at generations 1, 10 and 100, on torus:37x29 and on the plane.
/// An array model, Golly 3.3 and Golly 5.1b1 agree on them.
const CATALOGUE: [(&str, [u64; 3], [u64; 3]); 18] = [
    ("life", [88, 64, 172], [88, 64, 100]),
    ("sandy-hv", [88, 108, 27], [88, 108, 27]),
    ("sandy-d", [88, 89, 7], [88, 89, 7]),
    ("amoeba", [100, 118, 13], [100, 118, 13]),
    ("electronic", [110, 79, 20], [110, 79, 20]),
    ("liquid", [164, 113, 34], [164, 113, 34]),
    ("armada", [180, 159, 168], [180, 159, 427]),
    ("wire", [94, 121, 97], [94, 121, 97]),
    ("twirl", [107, 83, 126], [107, 83, 126]),
    ("snakes", [77, 72, 109], [77, 92, 1609]),
    ("fractal-1", [189, 592, 702], [189, 657, 13857]),
    ("fractal-2", [195, 661, 682], [195, 785, 23197]),
    ("carpet", [119, 440, 461], [119, 537, 19938]),
    ("mice", [160, 73, 7], [160, 73, 7]),
    ("fiber", [164, 118, 98], [164, 118, 410]),
    ("smoke", [115, 39, 0], [115, 39, 0]),
    ("fall", [144, 103, 7], [144, 103, 7]),
    ("freezer", [185, 184, 177], [185, 184, 177]),
];

/// Oscillators and ships from an exhaustive search of small patterns: rule, picture, period and displacement.
const OBJECTS: [(&str, &str, u64, [i64; 2]); 35] = [
    ("sandy-hv", "o . o", 2, [0, 0]),
    ("sandy-hv", ".o. o.o .o.", 3, [0, 0]),
    ("sandy-hv", "o.o ... ... o.o", 4, [0, 0]),
    ("sandy-hv", ".o.o o..o .... o...", 24, [0, 0]),
    ("sandy-d", ".o o.", 2, [0, 0]),
    ("sandy-d", ".o. o.o .o.", 3, [0, 0]),
    ("sandy-d", "oo.oo o...o", 3, [0, -1]),
    ("sandy-d", "oo o. .. o. oo", 3, [-1, 0]),
    ("sandy-d", "..o .o. .o. o..", 4, [0, 0]),
    ("sandy-d", "o. .o .o o.", 6, [0, 0]),
    ("sandy-d", "..o .o. ... .oo o.. o..", 10, [0, 0]),
    ("amoeba", "o . o", 2, [0, 0]),
    ("amoeba", "..o. o..o .... o..o .o..", 4, [0, 0]),
    ("amoeba", "o. .o .o .o .o o.", 6, [0, 0]),
    ("amoeba", "o.o ... ooo ... .o.", 10, [0, 0]),
    ("electronic", ".o o.", 2, [0, 0]),
    ("electronic", "oo oo .o o.", 4, [0, 0]),
    ("electronic", "o. oo .o oo o.", 6, [0, 0]),
    ("electronic", ".o o. oo .o o.", 10, [0, 0]),
    ("electronic", "o.o ... o.o .o. .o. o..", 16, [0, 0]),
    ("armada", ".oo oo.", 2, [0, 0]),
    ("armada", "..oo. oo.oo .o...", 4, [0, 0]),
    ("armada", "oo. ooo oo.", 4, [-2, 0]),
    ("armada", "..oo .oo. .oo. oo..", 8, [0, 0]),
    ("wire", "o . o", 2, [0, 0]),
    ("wire", "o.. .o. ..o .o. o..", 6, [0, 0]),
    ("wire", ".o..o o...o o..o.", 8, [0, 0]),
    ("wire", "o...o o...o .o.o.", 10, [0, 0]),
    ("wire", "..o. ..oo oo.. .o..", 47, [0, 0]),
    ("twirl", "o . o", 2, [0, 0]),
    ("twirl", ".oo .oo .oo o..", 4, [1, 1]),
    ("twirl", "o.. .o. ooo .o. o..", 6, [0, 0]),
    ("snakes", "ooo ..o ... .o.", 2, [0, -2]),
    ("snakes", "o. oo o.", 3, [0, 0]),
    ("snakes", "o. oo .o o. oo o.", 6, [0, 0]),
];

fn plane_engines() -> [Settings; 3] {
    [Engine::Auto, Engine::Tiles, Engine::HashLife].map(on)
}

fn populations(mut world: World, strides: &[u64]) -> Vec<u64> {
    let after = |&stride| {
        advance(&mut world, stride);
        population(&world)
    };
    strides.iter().map(after).collect()
}

#[test]
fn catalogue_rules_on_a_torus() {
    for (name, expected, _) in CATALOGUE {
        for settings in every_engine() {
            let world = world(name, "torus:37x29", &picture(START), &settings);
            assert_eq!(populations(world, &[1, 9, 90]), expected, "{name} with {settings:?}");
        }
    }
}

#[test]
fn catalogue_rules_on_the_plane() {
    for (name, _, expected) in CATALOGUE {
        let unbounded = world(name, "plane", &picture(START), &on(Engine::Reference));
        assert_eq!(populations(unbounded, &[1, 9]), expected[..2], "{name}");
        for settings in plane_engines() {
            let world = world(name, "plane", &picture(START), &settings);
            assert_eq!(populations(world, &[1, 9, 90]), expected, "{name} with {settings:?}");
        }
        for settings in contenders() {
            // Nothing reaches these walls in 100 generations.
            let world = world(name, "box:216x216", &picture(START).translated([100, 100, 0, 0]), &settings);
            assert_eq!(populations(world, &[1, 9, 90]), expected, "{name} with {settings:?}");
        }
    }
}

#[test]
fn catalogue_objects_first_return_after_their_period() {
    for (name, rows, period, [x, y]) in OBJECTS {
        let start = picture(rows);
        let moved = start.translated([x, y, 0, 0]);
        for settings in plane_engines() {
            let mut world = world(name, "plane", &start, &settings);
            let returned = (1..=period).find(|_| {
                advance(&mut world, 1);
                world.pattern() == moved
            });
            assert_eq!(returned, Some(period), "{rows} under {name} with {settings:?}");
        }
    }
}

/// OEIS A147562, from generation 1.
#[test]
fn fractal_1_is_the_ulam_warburton_automaton() {
    let expected = [5, 9, 21, 25, 37, 49, 85, 89, 101, 113, 149, 161, 197, 233, 341];
    for settings in every_engine() {
        let world = world("fractal-1", "box:31x31", &cells(&[(15, 15)]), &settings);
        assert_eq!(populations(world, &[1; 15]), expected, "{settings:?}");
    }
}

/// A cell that copies the one at (2,-1) carries the picture the other way: left by 2 and down by 1.
#[test]
fn a_cell_is_seen_from_minus_the_offset() {
    let start = cells(&[(4, 2), (1, 0), (6, 4)]);
    for settings in every_engine() {
        for (space, expected) in [("torus:7x5", &[(2, 3), (6, 1), (4, 0)][..]), ("box:7x5", &[(2, 3)])] {
            let mut world = world("group a = (2,-1); alive a=1", space, &start, &settings);
            advance(&mut world, 1);
            assert_eq!(world.pattern(), cells(expected), "{space} with {settings:?}");
        }
    }
}

#[test]
fn each_of_four_axes_has_its_direction() {
    let start = [[0, 0, 0, 0]].into_iter().collect();
    for settings in every_engine() {
        let mut world = world("group a = (1,-1,2,-3); alive a=1", "torus:3x4x5x6", &start, &settings);
        advance(&mut world, 1);
        assert_eq!(world.pattern().cells().collect::<Vec<_>>(), [[2, 1, 3, 3]], "{settings:?}");
    }
}

#[test]
fn a_lone_cell_on_the_smallest_torus_is_its_own_eight_neighbours() {
    for settings in every_engine() {
        for (text, space, expected) in [("B3/S8", "torus:1x1", 1), ("B3/S0", "torus:1x1", 0), ("B3/S0", "box:1x1", 1)] {
            let world = world(text, space, &cells(&[(0, 0)]), &settings);
            assert_eq!(populations(world, &[1]), [expected], "{text} on {space} with {settings:?}");
        }
    }
}

/// This rule is Life with the states exchanged, so a glider of holes flies through a live background.
#[test]
fn a_glider_flies_in_a_live_background() {
    for settings in every_engine() {
        let mut world = world("B0123478/S01234678", "box:9x9", &glider(), &settings);
        advance(&mut world, 8);
        assert!(world.background());
        assert_eq!(world.pattern(), glider().translated([2, 2, 0, 0]), "{settings:?}");
    }
}

/// Under B0/S only cells with nothing alive around them are born. One cell leaves a 3x3 hole in the
/// live field, and then only the middle of the hole is born.
#[test]
fn an_alternating_background() {
    for settings in every_engine() {
        let mut world = world("B0/S", "box:5x5", &cells(&[(1, 1)]), &settings);
        advance(&mut world, 1);
        assert_eq!((world.background(), world.pattern()), (true, picture("ooo ooo ooo")), "{settings:?}");
        advance(&mut world, 1);
        assert_eq!((world.background(), world.pattern()), (false, cells(&[(1, 1)])), "{settings:?}");
    }
}
