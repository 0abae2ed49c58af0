//! Rules with chance: their pinned draws, known densities, saved runs and refusals.

use crate::support::{advance, on, population, rule, world};
use lifeloom::{Document, Engine, Format, Overrides, Pattern, Rule, Settings, Soup, World};

fn soup(space: &str, density: f64) -> Pattern {
    "full".parse::<Soup>().unwrap().generate(&space.parse().unwrap(), density, 1).unwrap()
}

/// A rule, a space, a seed, a generation, and the 64 cells that the step from there gives in an empty world, with the first
/// as the lowest bit. They come from a separate program, written from docs/chance.md. Users keep seeds, so none may change.
#[rustfmt::skip]
const PINNED: [(&str, &str, u64, u64, u64); 5] = [
    ("alive chance 0.5", "torus:64", 0, 0, 0xb8b2b61bb77c7d57),
    ("alive chance 0.91", "torus:8x8", 1, 1, 0xe7effffbfffcffff),
    ("survive; birth chance 0.3", "torus:4x4x4", 18446744073709551615, 1099511627779, 0x4a41009630008082),
    ("0 -> 1; update 0.25", "torus:2x4x2x4", 123456789, 77, 0x0cc3a41404201019),
    ("1 -> 0; 0 -> 1 chance 0.6447", "torus:32x2", 4294967296, 5, 0xc70edfd5e0f7cf9e),
];

#[test]
fn the_draws_never_change() {
    for (text, space, seed, generation, expected) in PINNED {
        for engine in [Engine::Reference, Engine::Dense].into_iter().chain(cfg!(feature = "gpu").then_some(Engine::Gpu))
        {
            let empty = world(text, space, &Pattern::default(), &on(engine));
            let mut world = empty.with_seed(seed).at_generation(generation.into());
            advance(&mut world, 1);
            let last = world.space().bounds().unwrap().max;
            let index = |cell: [i64; 4]| (0..4).rev().fold(0, |index, axis| index * (last[axis] + 1) + cell[axis]);
            assert_eq!(world.pattern().cells().map(|cell| 1u64 << index(cell)).sum::<u64>(), expected, "{text}");
        }
    }
}

/// The densities are from an independent NumPy simulation.
#[test]
fn percolation_and_asynchronous_life_have_their_known_densities() {
    for (one, two, densities) in [
        (0.705485, 0.705485, [0.464, 0.323, 0.225]),
        (0.69, 0.69, [0.41, 0.18, 0.003]),
        (0.75, 0.75, [0.607, 0.592, 0.594]),
        (0.6447, 0.873762, [0.575, 0.402, 0.273]),
    ] {
        let text = format!("group g = (-1) (0); alive g=1 chance {one}; alive g=2 chance {two}");
        let mut ring = world(&text, "torus:200000", &soup("torus:200000", 1.0), &Settings::default());
        for (stride, expected) in [20, 180, 1800].into_iter().zip(densities) {
            advance(&mut ring, stride);
            assert!((population(&ring) as f64 / 200_000.0 - expected).abs() < 0.015, "{text}: {ring:?}");
        }
    }
    for (update, expected) in [(0.25, 0.422), (0.5, 0.385), (0.8, 0.209), (0.95, 0.029)] {
        let cells = soup("torus:512x512", 0.5);
        let mut field = world(&format!("life; update {update}"), "torus:512x512", &cells, &Settings::default());
        advance(&mut field, 2000);
        assert!((population(&field) as f64 / 512.0 / 512.0 - expected).abs() < 0.01, "update {update}");
    }
}

#[test]
fn slabs_and_threads_make_the_same_draws() {
    let cells = soup("torus:3000x2500", 0.3);
    let [tiles, dense] = [Engine::Tiles, Engine::Dense].map(|engine| {
        let mut world = world("life; update 0.9", "torus:3000x2500", &cells, &on(engine).threads(3)).with_seed(5);
        advance(&mut world, 11);
        world.pattern()
    });
    assert!(tiles == dense);
}

#[test]
fn a_saved_run_goes_on_as_it_would_have() {
    for (text, format) in
        [("life; update 0.8", "rle"), ("labyrinth", "mc"), ("forest-fire", "rle"), ("noisy-vote", "world")]
    {
        let mut first = world(text, "torus:40x30", &soup("torus:40x30", 0.4), &Settings::default()).with_seed(u64::MAX);
        advance(&mut first, 7);
        let (mut document, mut file) =
            (Document::new(Pattern::default(), rule(text), first.space().clone()), Vec::new());
        document.capture(&first);
        document.write(Format::from_extension(format).unwrap(), &mut file).unwrap();
        let mut second = Document::read(&file, &Overrides::default()).unwrap().world(&Settings::default()).unwrap();
        for world in [&mut first, &mut second] {
            advance(world, 9);
        }
        assert!(first.pattern() == second.pattern(), "{text} as {format}");
    }
}

#[test]
fn what_cannot_take_chance_says_so() {
    let refusal = |text: &str, engine| {
        let made =
            Rule::parse(text).and_then(|rule| World::new(&rule, &"plane".parse()?, &Pattern::default(), &on(engine)));
        made.unwrap_err().to_string()
    };
    assert!(refusal("life; update 0.5", Engine::HashLife).contains("chance"));
    assert!(refusal("noisy-vote", Engine::Auto).contains("finite space"));
    for probability in ["1.01", "-0.1", "nan", "1e400", "half"] {
        assert!(
            refusal(&format!("alive touching=3 chance {probability}"), Engine::Auto).contains("0 to 1"),
            "{probability}"
        );
    }
}

#[test]
fn the_new_words_may_still_name_groups() {
    let text = "group chance = edges; group update = touching; alive chance=1 update=1-2";
    assert_eq!(world(text, "plane", &Pattern::default(), &on(Engine::HashLife)).seed(), None);
}
