//! What a `World` refuses, and how it stops and goes on.

use crate::support::{advance, cells, every_engine, glider, on, picture, population, rule, world};
use lifeloom::{Control, Engine, ErrorKind, Pattern, Settings, Stop, World};
use num_bigint::BigUint;

fn refusal(space: &str, pattern: &Pattern, settings: &Settings) -> String {
    let error = World::new(&rule("B3/S23"), &space.parse().unwrap(), pattern, settings).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadInput);
    error.to_string()
}

#[test]
fn a_cell_outside_the_space_is_named() {
    for (space, cell, expected) in [
        ("torus:8x6", [3, 6, 0, 0], "(3,6) is outside torus:8x6, whose cells run from (0,0) to (7,5)"),
        ("box:8x6", [-1, 0, 0, 0], "(-1,0) is outside box:8x6"),
        ("box:8x6", [1, 1, 2, 0], "(1,1,2) is outside box:8x6, which is 2-dimensional"),
        ("plane", [i64::MAX, 0, 0, 0], "(9223372036854775807,0) is outside plane"),
    ] {
        let message = refusal(space, &[[0; 4], cell].into_iter().collect(), &on(Engine::Reference));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_field_too_large_for_memory_is_refused_before_any_work() {
    for engine in [Engine::Dense, Engine::Changes, Engine::Reference] {
        let settings = on(engine).memory(1 << 20);
        let check = |space: &str| World::check(&rule("B3/S23"), &space.parse().unwrap(), &settings);
        check("torus:64x64").unwrap();
        for space in ["torus:8192x8192", "box:281474976710656x281474976710656"] {
            assert_eq!(check(space).unwrap_err().to_string(), refusal(space, &glider(), &settings));
        }
    }
    let message = refusal("torus:8192x8192", &glider(), &on(Engine::Changes).memory(1 << 20));
    assert!(message.ends_with("needs 80.0 MiB, and the limit is 1.0 MiB"), "{message}");
}

#[test]
fn growth_past_the_memory_limit_stops_on_a_whole_generation() {
    let seed = cells(&[(100, 100)]);
    for engine in [Engine::Changes, Engine::Reference] {
        let mut limited = world("B1/S", "torus:200x200", &seed, &on(engine).memory(60_000));
        assert_eq!(limited.advance(&1000u32.into(), &Control::new()), Some(Stop::Memory), "{engine}");
        let mut free = world("B1/S", "torus:200x200", &seed, &on(Engine::Reference));
        advance(&mut free, limited.generation().try_into().unwrap());
        assert!(population(&free) > 1);
        assert_eq!(limited.pattern(), free.pattern(), "{engine}");
    }
}

#[test]
fn a_cancelled_run_is_whole_and_can_go_on() {
    for settings in every_engine() {
        let mut world = world("B3/S23", "torus:8x8", &glider(), &settings);
        let control = Control::new();
        let stop = std::thread::scope(|scope| {
            let run = scope.spawn(|| world.advance(&(BigUint::from(1u32) << 100), &control));
            while control.done() == 0 && !run.is_finished() {
                std::thread::yield_now();
            }
            control.cancel();
            run.join().unwrap()
        });
        assert_eq!(stop, Some(Stop::Cancelled));
        assert_eq!(*world.generation(), control.done().into(), "{settings:?}");
        // The glider laps this torus in 32 generations.
        advance(&mut world, 32 - control.done() % 32);
        assert_eq!(world.pattern(), glider(), "{settings:?}");
    }
}

#[test]
fn a_still_world_skips_to_any_generation() {
    let mut world = world("B3/S23", "box:6x6", &picture("oo o."), &on(Engine::Changes));
    let far = BigUint::from(1u32) << 200;
    assert_eq!(world.advance(&far, &Control::new()), None);
    assert_eq!((world.generation(), world.pattern()), (&far, picture("oo oo")));
    assert_eq!(world.flips(), Some(Pattern::default()));
}

#[test]
fn a_saved_run_goes_on_from_its_own_background() {
    for settings in every_engine() {
        let mut whole = world("B026/S1", "torus:21x17", &glider(), &settings);
        advance(&mut whole, 3);
        let mut resumed = world("B026/S1", "torus:21x17", &whole.pattern(), &settings).at_generation(3u32.into());
        assert!(resumed.background());
        advance(&mut whole, 4);
        advance(&mut resumed, 4);
        assert!(population(&whole) > 0);
        assert_eq!((resumed.generation(), resumed.pattern()), (whole.generation(), whole.pattern()), "{settings:?}");
    }
}

#[test]
fn engines_and_kernels_go_by_name() {
    for name in ["auto", "reference", "changes", "dense", "tiles", "hashlife"] {
        assert_eq!(name.parse::<Engine>().unwrap().to_string(), name);
    }
    assert!("quick".parse::<Engine>().unwrap_err().to_string().contains("auto, reference, changes, dense"));
    assert!(Settings::default().kernel("auto").is_ok() && Settings::default().kernel("portable").is_ok());
    assert!(Settings::default().kernel("sse").unwrap_err().to_string().contains("portable"));
}
