//! Escaped ships and threads, against `hashlife` and one thread. The library's tests hold all engines to `reference`.

use super::*;
use crate::engine::{Engine, EngineExt};
use crate::rule::{Rule, RuleExt};
use crate::space::Space;
use crate::start::Soup;

fn setup(rule: &str, space: &str) -> Setup {
    let space: Space = space.parse().unwrap();
    let law = Rule::parse(rule).unwrap().bind(&space).unwrap();
    Setup { law, space, threads: 1, memory: 1 << 30, backend: Backend::best() }
}

fn drawn(rows: &str, [left, top]: [i64; 2]) -> impl Iterator<Item = Cell> {
    let rows = (top..).zip(rows.split_whitespace());
    rows.flat_map(move |(y, row)| {
        (left..).zip(row.bytes()).filter(|cell| cell.1 == b'o').map(move |(x, _)| [x, y, 0, 0])
    })
}

const SOUTH_EAST: &str = ".o. ..o ooo";
const SOUTH_WEST: &str = ".o. o.. ooo";
const FAST_EAST: &str = "o..o. ....o o...o .oooo";

/// Compares everything that can be read, after each of the `steps`. Gives whether there were escaped ships then.
fn follow(setup: &Setup, start: &Pattern, steps: &[u64]) -> Vec<bool> {
    let mut tiles = Tiles::new(setup, start).unwrap();
    let mut oracle = Engine::HashLife.start(setup, start).unwrap().stepper;
    let background = Background::under(&setup.law).at(0);
    let compare = |&generations: &u64| {
        assert_eq!(
            tiles.step(generations, background, &Control::new()),
            oracle.step(generations, background, &Control::new())
        );
        assert!(tiles.pattern() == oracle.pattern() && tiles.cells() == oracle.cells());
        assert_eq!((tiles.population(), tiles.populations()), (oracle.population(), oracle.populations()));
        assert_eq!(tiles.bounds(), oracle.bounds());
        !tiles.escapes.is_empty()
    };
    steps.iter().map(compare).collect()
}

#[test]
fn soups_lose_their_ships_and_no_cell() {
    for rule in ["B3/S23", "B36/S23", "B0123478/S01234678"] {
        let soup = |seed| "24x24".parse::<Soup>().unwrap().generate(&Space::plane(), 0.4, seed).unwrap();
        let escapes =
            (0..24).filter(|&seed| follow(&setup(rule, "plane"), &soup(seed), &[700, 1, 801, 1500, 1]).contains(&true));
        assert!(escapes.count() > 0, "{rule}");
    }
}

#[test]
fn a_ship_is_put_back_for_what_catches_it_up() {
    // The fast ships are in a pair, which is never taken out. They reach the glider's path as it gets there.
    let mut collisions = 0;
    for offset in -6..6 {
        let pair = drawn(FAST_EAST, [-700, 700 + offset]).chain(drawn(FAST_EAST, [-712, 700 + offset]));
        let start: Pattern = drawn(SOUTH_EAST, [0, 0]).chain(pair).collect();
        assert_eq!(follow(&setup("B3/S23", "plane"), &start, &[1000, 1790, 1211])[..2], [true, false]);
        let mut tiles = Tiles::new(&setup("B3/S23", "plane"), &start).unwrap();
        tiles.step(4000, false, &Control::new());
        collisions += usize::from(tiles.population() != start.population());
    }
    assert!(collisions > 3);
}

#[test]
fn ships_that_will_meet_are_not_both_taken_out() {
    for apart in 1000..1008 {
        let start = drawn(SOUTH_EAST, [0, 0]).chain(drawn(SOUTH_WEST, [apart, apart % 3])).collect();
        follow(&setup("B3/S23", "plane"), &start, &[1500, 1501]);
    }
}

#[test]
fn an_edit_reaches_an_escaped_ship() {
    for generations in [2000, 2001] {
        let mut tiles = Tiles::new(&setup("B3/S23", "plane"), &drawn(SOUTH_EAST, [0, 0]).collect()).unwrap();
        tiles.step(generations, false, &Control::new());
        assert!(!tiles.escapes.is_empty() && !tiles.is_settled());
        assert!(tiles.paint(&tiles.pattern(), false));
        tiles.step(4, false, &Control::new());
        assert!(tiles.pattern().is_empty() && tiles.is_settled());
    }
}

#[test]
fn many_threads_give_the_cells_of_one() {
    for (rule, space, soup, generations) in [
        ("B3/S23", "plane", "1500x1500", 301),
        ("B026/S1", "torus:1201x1103", "full", 21),
        ("345/2/4", "plane", "1100x1100", 40),
        ("group a = moore(1); birth a=3; survive a=2-3; update 0.9", "box:1000x1000", "full", 6),
        ("B5..7/S4..8", "open:3", "90x90x90", 15),
        ("B6..9/S5..12", "open:4", "30x30x14x14", 3),
    ] {
        let setup = setup(rule, space);
        let soup = soup.parse::<Soup>().unwrap().generate(&setup.space, 0.2, 1).unwrap();
        let [one, many] = [1, 5].map(|threads| {
            let mut engine = Engine::Tiles.start(&Setup { threads, ..setup.clone() }, &soup).unwrap().stepper;
            assert_eq!(engine.step(generations, false, &Control::new()).stop, None);
            engine.pattern()
        });
        assert!(one == many && !one.is_empty(), "{rule} on {space}");
    }
}

#[test]
fn a_great_many_lone_ships_are_simply_stepped() {
    let start = (0..10_000).flat_map(|at| drawn("ooo o.. .o.", [84 * at, 84 * at])).collect();
    assert_eq!(follow(&setup("B3/S23", "plane"), &start, &[4]), [false]);
}
