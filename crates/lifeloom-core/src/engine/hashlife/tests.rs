//! HashLife against `reference`, and against famous answers.

use super::*;
use crate::engine::EngineExt;
use crate::engine::reference::Reference;

use crate::rule::{Rule, RuleExt};
use crate::space::Space;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

type HashLife = super::HashLife<BitLeaf<1>>;

const PLENTY: u64 = 1 << 30;
const GLIDER: &str = ".o. ..o ooo";
const R_PENTOMINO: &str = ".oo oo. .o.";
const GOSPER_GUN: &str = "
    ........................o...........
    ......................o.o...........
    ............oo......oo............oo
    ...........o...o....oo............oo
    oo........o.....o...oo..............
    oo........o...o.oo....o.o...........
    ..........o.....o.......o...........
    ...........o...o....................
    ............oo......................";

fn setup(rule: &str, memory: u64) -> Setup {
    let law = Rule::parse(rule).unwrap().bind(&Space::plane()).unwrap();
    Setup { law, space: Space::plane(), threads: 1, memory, backend: Backend::best() }
}

fn drawn(rows: &str) -> Pattern {
    let rows = (0..).zip(rows.split_whitespace());
    rows.flat_map(|(y, row)| (0..).zip(row.bytes()).filter(|cell| cell.1 == b'o').map(move |(x, _)| [x, y, 0, 0]))
        .collect()
}

fn life(rows: &str, memory: u64) -> HashLife {
    HashLife::new(&setup("B3/S23", memory), &drawn(rows)).unwrap()
}

fn after(mut engine: HashLife, generations: BigUint) -> Pattern {
    assert_eq!(engine.leap(&generations, false, &Control::new()), (generations, None));
    engine.pattern()
}

fn node_count(engine: &mut HashLife) -> usize {
    engine.cache.recall_reserves();
    engine.cache.tables.nodes.held().count()
}

fn bytes<L: Leaf>(engine: &super::HashLife<L>) -> usize {
    engine.cache.tables.nodes.bytes() + engine.cache.tables.leaves.bytes()
}

fn soup(side: u32, seed: u64) -> Pattern {
    let space = format!("box:{side}x{side}").parse().unwrap();
    "full".parse::<crate::start::Soup>().unwrap().generate(&space, 0.4, seed).unwrap()
}

/// Six neighbours with no symmetry, one of them at the full reach.
fn random_rule(random: &mut ChaCha8Rng, reach: i32, births: &str) -> String {
    let mut offsets = std::collections::BTreeSet::from([(reach, -reach)]);
    let mut step = || (random.next_u32() % (2 * reach as u32 + 1)) as i32 - reach;
    while offsets.len() < 6 {
        offsets.insert((step(), step()));
    }
    let members: Vec<_> = offsets.iter().map(|(x, y)| format!("({x},{y})")).collect();
    let (birth, survival) = (1 + random.next_u32() % 3, 1 + random.next_u32() % 4);
    format!("group g = {}\nbirth g={birth}\nsurvive g={survival}..{}\n{births}", members.join(" "), survival + 1)
}

#[test]
fn random_rules_agree_with_the_reference() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for case in 0..36 {
        let births = ["", "birth g=0\n", "alive g=0,6\n"][case % 3];
        let rule = random_rule(&mut random, 1 + case as i32 % 4, births);
        let mut setup = setup(&rule, PLENTY);
        let soup = (0..400).filter(|_| random.next_u32() % 2 == 0);
        let soup: Pattern = soup.map(|at| [at % 20 - case as i64, at / 20 - 9, 0, 0]).collect();
        let mut reference = Reference::new(&setup, &soup).unwrap();
        setup.backend = Backend::available()[case / 12 % Backend::available().len()];
        setup.memory = if case % 5 < 2 { 100_000 } else { PLENTY };
        let mut engine = HashLife::new(&setup, &soup).unwrap();
        let mut background = Background::under(&setup.law).at(0);
        for generations in [1, 6, 1, 19] {
            let expected = reference.step(generations, background, &Control::new());
            assert_eq!(engine.step(generations, background, &Control::new()), expected, "{rule}");
            assert!(engine.pattern() == reference.pattern(), "{rule}");
            background =
                (0..generations).fold(background, |background, _| Background::under(&setup.law).after(background));
        }
    }
}

#[test]
fn the_gosper_gun_gains_a_glider_every_thirty_generations_for_ever() {
    let far = BigUint::from(1u8) << 100u32;
    let near = 60 + (&far % 30u8).to_u64().unwrap();
    let mut reference = Reference::new(&setup("B3/S23", PLENTY), &drawn(GOSPER_GUN)).unwrap();
    reference.step(near, false, &Control::new());
    let expected = reference.population() + (&far - near) / 30u8 * 5u8;
    assert_eq!(after(life(GOSPER_GUN, PLENTY), far).population(), expected);
}

#[test]
fn a_glider_flies_past_any_coordinate() {
    let distance = (BigUint::from(1u8) << 400u32) + 12_345u32;
    let [min, max] = after(life(GLIDER, PLENTY), &distance * 4u8).exact_bounds().unwrap();
    assert_eq!([&min[0], &min[1], &(&max[0] - 2)], [&distance.into(); 3]);
}

#[test]
fn a_glider_needs_nodes_in_proportion_to_the_digits_of_its_generation() {
    let nodes = |generations: BigUint| {
        let mut engine = life(GLIDER, PLENTY);
        assert_eq!(engine.leap(&generations, false, &Control::new()).1, None);
        node_count(&mut engine)
    };
    let all_ones = |bits: u32| (BigUint::from(1u8) << bits) - 1u8;
    for count in [all_ones, |digits| BigUint::from(3u8).pow(digits)] {
        let [near, far] = [100, 400].map(|digits| nodes(count(digits)));
        assert!(far < 5 * near, "{near} nodes, and then {far}");
    }
}

#[test]
fn collecting_garbage_changes_no_cell() {
    let generations = BigUint::from(5_001u32);
    let expected = after(life(R_PENTOMINO, PLENTY), generations.clone());
    assert_eq!(expected.population(), 116u8.into());
    for memory in [least_bytes::<BitLeaf<1>>() as u64, 60_000, 200_000] {
        assert_eq!(after(life(R_PENTOMINO, memory), generations.clone()), expected);
    }
}

#[test]
fn collecting_while_groups_of_squares_are_unfinished_changes_no_cell() {
    let soup = soup(256, 1);
    let [mut cramped, mut roomy] = [2 << 20, PLENTY].map(|it| HashLife::new(&setup("B3/S23", it), &soup).unwrap());
    for engine in [&mut cramped, &mut roomy] {
        assert_eq!(engine.step(2048, false, &Control::new()).stop, None);
    }
    assert!(cramped.cache.tables.nodes.headroom(1) >= 2 * interner::LEAST_HEADROOM && bytes(&roomy) > 8 << 20);
    assert_eq!(cramped.pattern(), roomy.pattern());
}

#[test]
fn a_pattern_that_outgrows_memory_stops_on_a_whole_generation() {
    let start = |memory| HashLife::new(&setup("B2/S", memory), &drawn("oo.o .o.. o..o ..oo")).unwrap();
    let (mut cramped, mut roomy) = (start(50_000), start(PLENTY));
    let stepped = cramped.step(100_000, false, &Control::new());
    assert_eq!(stepped.stop, Some(Stop::Memory));
    assert!(stepped.generations > 50 && bytes(&cramped) <= 50_000);
    roomy.step(stepped.generations, false, &Control::new());
    assert_eq!(cramped.pattern(), roomy.pattern());
}

#[test]
fn endless_recomputing_stops_and_more_memory_lets_it_finish() {
    let soup = soup(128, 1);
    let start = |memory| HashLife::new(&setup("B3/S23", memory), &soup).unwrap();
    let (mut cramped, far) = (start(100_000), BigUint::from(1u8) << 40u32);
    let (done, stop) = cramped.leap(&far, false, &Control::new());
    assert_eq!(stop, Some(Stop::Memory));
    assert_eq!(cramped.pattern(), after(start(PLENTY), done.clone()));
    cramped.set_memory(PLENTY);
    assert_eq!(after(cramped, &far - done), after(start(PLENTY), far));
}

#[test]
fn a_jump_that_is_always_interrupted_still_ends_with_the_right_cells() {
    let (mut engine, cancelled, mut interruptions) = (life(R_PENTOMINO, PLENTY), Control::new(), 0);
    cancelled.cancel();
    while engine.jump(11, 0, &cancelled) == Err(Stop::Cancelled) {
        assert_eq!(engine.root.pattern(1, &engine.cache), drawn(R_PENTOMINO));
        interruptions += 1;
    }
    assert!(interruptions > 2);
    assert_eq!(engine.pattern(), after(life(R_PENTOMINO, PLENTY), 2048u32.into()));
}

#[test]
fn calls_of_one_size_reuse_their_results() {
    let mut engine = life("ooo", PLENTY);
    let mut nodes_after = |calls: usize| {
        (0..calls).for_each(|_| assert_eq!(engine.step(100, false, &Control::new()).stop, None));
        node_count(&mut engine)
    };
    assert_eq!(nodes_after(3), nodes_after(20));
}

#[test]
fn other_spaces_and_wider_rules_are_refused_by_name() {
    let refusal = |setup: Setup| estimate(&setup).unwrap_err().to_string();
    assert!(refusal(Setup { space: "torus:8x8".parse().unwrap(), ..setup("B3/S23", PLENTY) }).contains("torus:8x8"));
    assert!(refusal(setup("group g = (5,0) (0,1)\nbirth g=1", PLENTY)).contains("range up to 4"));
}

/// Runs a soup on far more threads than a test machine has cores, and gives how many took part.
fn threads_agree_with_tiles<L: Leaf>(rule: &str, memory: u64, generations: u64, seed: u64) -> usize {
    let setup = Setup { threads: 16, ..setup(rule, memory) };
    let mut tiles =
        Engine::Tiles.start(&Setup { threads: 1, memory: PLENTY, ..setup.clone() }, &soup(160, seed)).unwrap();
    let mut engine = super::HashLife::<L>::new(&setup, &soup(160, seed)).unwrap();
    let background = Background::under(&setup.law).at(0);
    tiles.stepper.step(generations, background, &Control::new());
    assert_eq!(engine.step(generations, background, &Control::new()).stop, None, "{rule} in {memory} bytes");
    assert!(engine.pattern() == tiles.stepper.pattern(), "{rule} in {memory} bytes");
    assert!(bytes(&engine) as u64 <= memory);
    engine.workspaces.len()
}

#[test]
fn many_threads_give_the_same_cells_in_any_memory() {
    for (seed, (memory, least_threads)) in (0..).zip([(300_000, 2), (1 << 20, 4), (4 << 20, 8), (PLENTY, 16)]) {
        assert!(threads_agree_with_tiles::<BitLeaf<1>>("B3/S23", memory, 1500, seed) >= least_threads);
        assert!(threads_agree_with_tiles::<BitLeaf<1>>("B026/S1", 2 * memory, 131, seed) > 1);
        assert!(threads_agree_with_tiles::<BitLeaf<2>>("345/2/4", 4 * memory, 200, seed) > 1);
    }
}

#[test]
fn threads_that_race_make_no_node_twice() {
    let nodes = |threads| {
        let mut engine = HashLife::new(&Setup { threads, ..setup("B3/S23", PLENTY) }, &soup(256, 2)).unwrap();
        assert_eq!(engine.step(1024, false, &Control::new()).stop, None);
        assert_eq!(engine.workspaces.len(), threads);
        node_count(&mut engine)
    };
    assert_eq!(nodes(8), nodes(1));
}

#[test]
fn threads_that_are_often_cancelled_end_with_the_right_cells() {
    let mut engine = HashLife::new(&Setup { threads: 8, ..setup("B3/S23", 4 << 20) }, &soup(256, 3)).unwrap();
    let (mut left, mut cancellations) = (2048, 0);
    while left > 0 {
        let deadline = crate::os::Instant::now() + std::time::Duration::from_millis(2);
        let stepped = engine.step(left, false, &Control::new().until(deadline));
        assert_ne!(stepped.stop, Some(Stop::Memory));
        left -= stepped.generations;
        cancellations += usize::from(stepped.stop.is_some());
    }
    assert!(cancellations > 0);
    assert!(engine.pattern() == after(HashLife::new(&setup("B3/S23", PLENTY), &soup(256, 3)).unwrap(), 2048u32.into()));
}
