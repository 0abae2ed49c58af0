//! `auto` goes by the clock, so these tests step until it has switched, and never ask how soon it did.

use crate::support::{advance, cells, glider, on, picture, world};
use lifeloom::{Control, Engine, Settings, World};
use num_bigint::BigUint;

/// Returns the generations that it took.
fn step_until(world: &mut World, engine: Engine, stride: u64) -> u64 {
    let strides = (1..100_000).find(|_| {
        advance(world, stride);
        world.engine() == engine
    });
    stride * strides.unwrap_or_else(|| panic!("auto never chose {engine}"))
}

#[test]
fn a_small_seed_starts_on_tiles_and_moves_to_dense_as_it_explodes() {
    let (space, seed) = ("torus:1024x1024", cells(&[(512, 512), (513, 512), (512, 514)]));
    let mut auto = world("B2/S", space, &seed, &Settings::default());
    assert_eq!(auto.engine(), Engine::Tiles);
    let generations = step_until(&mut auto, Engine::Dense, 25);
    let mut dense = world("B2/S", space, &seed, &on(Engine::Dense));
    advance(&mut dense, generations);
    assert_eq!(auto.pattern(), dense.pattern());
}

#[test]
fn a_field_that_falls_quiet_leaves_dense_even_a_step_at_a_time() {
    // The dust dies at once, and leaves the glider.
    let dust = (0..300).flat_map(|x| (10..300).map(move |y| [3 * x, 3 * y, 0, 0]));
    let mut auto = world("B3/S23", "torus:1024x1024", &dust.chain(glider().cells()).collect(), &Settings::default());
    assert_eq!(auto.engine(), Engine::Dense);
    let generations = step_until(&mut auto, Engine::Tiles, 1);
    advance(&mut auto, 4096 - generations % 4096);
    assert_eq!(auto.pattern(), glider());
}

/// Neither run could ever end on the engine that it starts on.
#[test]
fn regular_patterns_reach_huge_generations() {
    let mut flight = world("B3/S23", "plane", &glider(), &Settings::default());
    advance(&mut flight, 1 << 60);
    assert_eq!(flight.pattern(), glider().translated([1 << 58, 1 << 58, 0, 0]));

    let blinker = picture("... ooo");
    let mut small = world("B3/S23", "torus:5x5", &blinker, &Settings::default());
    assert_eq!(small.advance(&(BigUint::from(1u32) << 100), &Control::new()), None);
    assert_eq!(small.pattern(), blinker);
}
