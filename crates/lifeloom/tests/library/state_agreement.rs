//! Every engine, kernel and space against `reference`, on seeded random rules of many states, and with chance.

use crate::random::{Family, Random};
use crate::support::{advance, on, rule, world};
use lifeloom::{Bounds, Engine, Pattern, Settings, Soup, Space, World};

const STATES: [i64; 10] = [2, 3, 3, 4, 5, 8, 9, 17, 100, 256];
const FINITE: &[Engine] = &[Engine::Changes, Engine::Dense];
const PLAIN_FIELD: &[Engine] = &[Engine::Changes, Engine::Dense, Engine::Tiles];
const PLANE: &[Engine] = &[Engine::Tiles, Engine::HashLife];
const MESH: &[Engine] = &[Engine::Changes];

/// `auto`, and each of `engines` on every kernel that this processor has.
fn contenders(engines: &[Engine]) -> Vec<Settings> {
    let kernels = |&engine: &Engine| {
        let names = ["portable", "avx2", "avx512", "neon"]
            .into_iter()
            .take(if matches!(engine, Engine::Changes | Engine::Gpu) { 1 } else { 4 });
        names.filter_map(move |name| on(engine).kernel(name).ok())
    };
    engines.iter().flat_map(kernels).chain([on(Engine::Auto)]).collect()
}

/// Runs a soup, and paints over it part way. Returns whether it was still changing at the end.
fn agree(engines: &[Engine], text: &str, space: &str, random: &mut Random, strides: &[u64]) -> bool {
    let parsed: Space = space.parse().unwrap();
    let states = rule(text).states() as i64;
    let mut soup = |density: f64| {
        let shape = match parsed.dimensions() {
            _ if parsed.bounds().is_some() => "full",
            _ if space.starts_with("hyperbolic") => "disc:1",
            1 => "90",
            2 => "37x21",
            3 if space.starts_with("cairo") => "9x9",
            3 => "6x5x4",
            _ => "4x3x3x3",
        };
        let cells = shape.parse::<Soup>().unwrap().generate(&parsed, density, random.within(1..=9999) as u64).unwrap();
        random.in_states(&cells, states)
    };
    let (start, added, erased) = (soup(0.5), soup(0.05), soup(0.05));
    let mut oracle = world(text, space, &start, &on(Engine::Reference));
    let mut others = Vec::from_iter(contenders(engines).into_iter().map(|it| (world(text, space, &start, &it), it)));
    let mut is_lively = false;
    for (round, &stride) in strides.iter().enumerate() {
        let change = |world: &mut World| {
            if round == 2 {
                world.paint(&added, true).unwrap();
                world.paint(&erased, false).unwrap();
            }
            advance(world, stride);
        };
        let before = oracle.pattern();
        change(&mut oracle);
        let expected = oracle.pattern();
        is_lively = expected != before;
        for (other, settings) in &mut others {
            change(other);
            let case = format!("generation {} on {space} with {settings:?} under\n{text:.2000}", oracle.generation());
            assert!(other.pattern() == expected, "wrong cells in {case}");
            assert_eq!((other.population(), other.bounds()), (expected.population(), expected.bounds()), "{case}");
            assert_eq!(other.populations(), expected.populations(), "{case}");
            let window = Bounds { min: [1, 0, 0, 0], max: [9, 6, 1, 1] };
            assert!(other.pattern_in(&window).cropped(&window) == expected.cropped(&window), "wrong window in {case}");
        }
    }
    is_lively
}

/// Draws rules and spaces until `cases` soups were lively.
#[track_caller]
fn hold(seed: u64, cases: usize, engines: &[Engine], strides: &[u64], draw: impl Fn(&mut Random) -> (String, String)) {
    let mut random = Random::new(seed);
    let draws = (0..3 * cases).filter(|_| {
        let (text, space) = draw(&mut random);
        agree(engines, &text, &space, &mut random, strides)
    });
    assert_eq!(draws.take(cases).count(), cases, "too few soups were lively");
}

const LONG: &[u64] = &[0, 1, 1, 3, 10, 1];
const SHORT: &[u64] = &[0, 1, 2, 1];

fn on_offsets(random: &mut Random, dimensions: usize, reach: i64, is_quiet: bool) -> String {
    let states = random.pick(&STATES);
    random.transition_rule(states, is_quiet, |random| random.offsets(dimensions, reach, 7))
}

fn on_contacts(random: &mut Random, is_quiet: bool) -> String {
    let states = random.pick(&STATES);
    random.transition_rule(states, is_quiet, |random| (random.pick(&["touching", "edges", "touching*2"]).into(), 3))
}

#[test]
fn transitions_on_fields_and_the_plane() {
    hold(1, 16, PLAIN_FIELD, LONG, |random| (on_offsets(random, 2, 1, true), random.space(2, 2000)));
    hold(2, 8, PLAIN_FIELD, LONG, |random| (on_offsets(random, 2, 3, true), random.space(2, 2000)));
    hold(3, 12, PLANE, LONG, |random| (on_offsets(random, 2, 1, true), "plane".into()));
    hold(4, 4, PLANE, LONG, |random| (on_offsets(random, 2, 3, true), "plane".into()));
}

#[test]
fn state_0_changing_among_zeros() {
    for dimensions in 1..=4 {
        hold(5, 6, FINITE, LONG, |random| (on_offsets(random, dimensions, 2, false), random.space(dimensions, 1500)));
    }
    hold(6, 3, MESH, LONG, |random| (on_contacts(random, false), "sphere:3".into()));
    let error = World::new(&rule("states 3; any -> next"), &Space::plane(), &Pattern::default(), &Settings::default());
    assert!(error.unwrap_err().to_string().contains("needs a finite space"));
}

#[test]
fn generations_forms() {
    let family = Family { dimensions: 2, groups: 1..=3, members: 3..=16, reach: 2, weights: -1..=2, clauses: 2..=5 };
    let decaying =
        |random: &mut Random| format!("states {}\n{}", random.pick(&STATES[1..]), random.group_rule(&family));
    hold(7, 16, FINITE, LONG, |random| (decaying(random), random.space(2, 2000)));
    for text in ["345/2/4", "/2/3", "2-a3/2ce3/6", "23/2/200", "12/2/5H"] {
        hold(8, 1, PLANE, &[0, 1, 2, 33], |_| (text.into(), "plane".into()));
    }
}

#[test]
fn other_dimensions() {
    hold(9, 4, PLANE, LONG, |random| (on_offsets(random, 1, 2, true), "open:1".into()));
    hold(10, 6, &[Engine::Tiles], LONG, |random| (on_offsets(random, 3, 1, true), "open:3".into()));
    hold(11, 3, &[Engine::Tiles], SHORT, |random| (on_offsets(random, 4, 1, true), "open:4".into()));
}

#[test]
fn twisted_edges_tilings_and_meshes() {
    for space in
        ["klein:21x14", "cross:13x10", "hex/torus:20x14", "triangle/torus:20x14", "cairo/box:9x8", "tetrakis/torus:8x6"]
    {
        hold(12, 3, FINITE, LONG, |random| (on_contacts(random, true), space.into()));
    }
    for space in ["hex/plane", "triangle/plane"] {
        hold(13, 2, PLANE, SHORT, |random| (on_contacts(random, true), space.into()));
    }
    hold(14, 2, &[Engine::Tiles], SHORT, |random| (on_contacts(random, true), "cairo/plane".into()));
    hold(15, 4, MESH, LONG, |random| (on_contacts(random, true), "sphere:4".into()));
    hold(16, 3, MESH, &[0, 1, 1, 1], |random| (on_contacts(random, true), "hyperbolic:7,3".into()));
}

/// Past range 4 on the plane, and with a thousand members on a field, running sums do the counting.
#[test]
fn long_ranges() {
    hold(17, 6, &[Engine::Tiles], SHORT, |random| (on_offsets(random, 2, 9, true), "plane".into()));
    for (is_quiet, space) in [(true, "torus:30x21"), (false, "box:33x10")] {
        let wide = |random: &mut Random| random.transition_rule(5, is_quiet, |_| ("moore(16)".into(), 400));
        hold(18, 2, &[Engine::Dense], SHORT, |random| (wide(random), space.into()));
    }
    hold(19, 1, FINITE, SHORT, |_| ("R7,C3,M1,S60..85,B20..70,NM".into(), "torus:40x31".into()));
}

/// The small ones become gates, and the large ones are looked up.
#[test]
fn tables() {
    for (states, neighbours, width) in
        [(2, 8, 3), (3, 4, 5), (5, 8, 4), (9, 4, 12), (29, 4, 200), (6, 8, 400), (256, 4, 20)]
    {
        hold(20, 1, PLAIN_FIELD, LONG, |random| (random.tree_rule(states, neighbours, width), "torus:41x33".into()));
        hold(21, 1, PLANE, LONG, |random| (random.tree_rule(states, neighbours, width), "plane".into()));
    }
}

#[test]
fn fields_in_slabs_on_several_threads() {
    for space in ["torus:3000x2500", "box:3000x2500"] {
        let cells = "full".parse::<Soup>().unwrap().generate(&space.parse().unwrap(), 0.3, 1).unwrap();
        let [tiles, dense] = [Engine::Tiles, Engine::Dense].map(|engine| {
            let mut world = world("345/2/6", space, &cells, &on(engine).threads(3));
            advance(&mut world, 19);
            world.pattern()
        });
        assert!(tiles == dense && dense.populations().len() == 5, "{space}");
    }
}

/// The same rule, with a chance on some of its clauses or transitions, and sometimes an `update`.
fn with_chance(text: &str, random: &mut Random) -> String {
    let is_step =
        |line: &str| line.contains("->") || ["birth", "survive", "alive"].iter().any(|it| line.starts_with(it));
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    for line in lines.iter_mut().filter(|line| is_step(line)) {
        *line += random.pick(&["", "", " chance 0.5", " chance 0.91", " chance 0.013", " chance 1", " chance 0"]);
    }
    lines.join("\n") + random.pick(&["\nupdate 0.8", "\nupdate 0.999", ""])
}

#[test]
fn chance_on_lattices() {
    let noisy = |random: &mut Random, dimensions, reach, is_quiet| {
        with_chance(&on_offsets(random, dimensions, reach, is_quiet), random)
    };
    hold(22, 8, &[Engine::Dense, Engine::Tiles], LONG, |random| (noisy(random, 2, 1, true), random.space(2, 2000)));
    for dimensions in 1..=4 {
        hold(23, 3, &[Engine::Dense], LONG, |random| {
            (noisy(random, dimensions, 2, false), random.space(dimensions, 1500))
        });
        hold(24, 2, &[Engine::Tiles], SHORT, |random| {
            (noisy(random, dimensions, 1, true), format!("open:{dimensions}"))
        });
    }
    hold(25, 2, &[], SHORT, |random| (noisy(random, 2, 9, true), "plane".into()));
    for text in [
        "B3/S23; update 0.9",
        "B2-a3/S12; update 0.5",
        "345/2/4; update 0.7",
        "R7,C2,M1,S60..112,B55..115,NM; update 0.5",
    ] {
        hold(26, 1, if text.starts_with('R') { &[] } else { &[Engine::Tiles] }, LONG, |_| {
            (text.into(), "plane".into())
        });
        hold(27, 1, &[Engine::Dense], SHORT, |_| (text.into(), "torus:131x40".into()));
    }
    // A block sleeps under Life, and must not when it may die.
    let fading = "birth touching=3; survive touching=2-3 chance 0.999";
    hold(28, 1, &[Engine::Tiles], &[0, 1, 1, 200, 100], |_| (fading.into(), "plane".into()));
}

#[test]
fn chance_on_twisted_edges_tilings_and_meshes() {
    let spaces: [(&[Engine], &[&str]); 3] = [
        (&[Engine::Dense], &["klein:21x14", "hex/torus:20x14", "triangle/torus:20x14", "cairo/box:9x8"]),
        (&[Engine::Tiles], &["hex/plane", "triangle/plane", "cairo/plane"]),
        (MESH, &["sphere:4", "hyperbolic:7,3"]),
    ];
    for (engines, spaces) in spaces {
        for &space in spaces {
            let mut random = Random::new(29);
            for _ in 0..3 {
                let text = with_chance(&on_contacts(&mut random, true), &mut random);
                agree(engines, &text, space, &mut random, SHORT);
            }
            hold(30, 1, engines, &[0, 1, 1, 1], |_| ("B23/S23; update 0.6".into(), space.into()));
        }
    }
}

#[test]
fn a_state_past_the_count_is_refused() {
    let cell = Pattern::from_states([([0; 4], 4)]);
    let mut empty = world("345/2/4", "plane", &Pattern::default(), &Settings::default());
    let starting = World::new(empty.rule(), empty.space(), &cell, &Settings::default()).unwrap_err();
    for error in [starting, empty.paint(&cell, true).unwrap_err()] {
        assert_eq!(error.to_string(), "a cell is in state 4, but the rule's states run from 0 to 3");
    }
}

#[test]
#[cfg(feature = "gpu")]
fn states_tables_and_chance_on_a_graphics_card() {
    const STRIDES: [u64; 4] = [1, 9, 2, 5];
    for dimensions in 1..=4 {
        let draw = |random: &mut Random| {
            (on_offsets(random, dimensions, 1, dimensions % 2 == 1), random.space(dimensions, 1500))
        };
        hold(40, 2, &[Engine::Gpu], &STRIDES, draw);
        hold(41, 2, &[Engine::Gpu], &STRIDES, |random| {
            let (text, space) = draw(random);
            (with_chance(&text, random), space)
        });
    }
    // The first table becomes gates, and the second is looked up.
    for (states, neighbours, width) in [(3, 4, 2), (9, 8, 30)] {
        hold(42, 2, &[Engine::Gpu], &STRIDES, |random| {
            (random.tree_rule(states, neighbours, width), random.space(2, 1500))
        });
    }
}
