//! The census, held to published figures and to `reference`.

use crate::support::{advance, on, population, rule, world};
use lifeloom::{Cell, Census, Control, Engine, Entry, Kind, Object, Pattern, Soups, Space, Symmetry, Tally, World};
use std::collections::HashSet;
use std::ops::Range;

/// From Catagolue's census of 1.77e14 objects in 16x16 soups of Life. Credit: Catagolue's contributors.
const LIFE_SHARES: [(&str, f64); 12] = [
    ("xs4_33", 0.308876),
    ("xp2_7", 0.286847),
    ("xs6_696", 0.163687),
    ("xq4_153", 0.087816),
    ("xs7_2596", 0.048294),
    ("xs5_253", 0.044649),
    ("xs6_356", 0.030762),
    ("xs4_252", 0.009722),
    ("xs8_6996", 0.009457),
    ("xs7_25ac", 0.003132),
    ("xp2_7e", 0.002189),
    ("xs12_g8o653z11", 0.001589),
];
const LIFE_OBJECTS_PER_SOUP: f64 = 21.85;

/// Life, but for a survival that only the cell above can give.
const UPRIGHT: &str = "group a = moore(1); group up = (0,-1); birth a=3; survive a=2-3; survive a=5 up=0";
const WIDE: &str = "group a = moore(2); birth a=7-8; survive a=6-9";

fn census(text: &str, soup: &str) -> Census {
    let soups = Soups::new(&soup.parse().unwrap(), &Space::plane(), 0.5, Symmetry::default(), 1).unwrap();
    Census::new(&rule(text), soups).unwrap()
}

fn tally(census: &Census, numbers: Range<u64>, threads: usize) -> Tally {
    census.run(numbers, threads, &Control::new(), |_| {}).unwrap()
}

fn entries(tally: &Tally) -> impl Iterator<Item = &Entry> {
    tally.objects().into_iter().chain(tally.finds())
}

/// The first entry that is wanted, in up to 2,000 soups.
fn search(census: &Census, is_wanted: impl Fn(&Object) -> bool) -> Option<Entry> {
    let control = Control::new();
    let mut found = None;
    let look = |batch: &Tally| {
        if let Some(entry) = entries(batch).find(|entry| is_wanted(&entry.object)) {
            found.get_or_insert_with(|| entry.clone());
            control.cancel();
        }
    };
    census.run(0..2000, 1, &control, look).unwrap();
    found
}

fn reference(text: &str, object: &Object) -> World {
    world(text, "plane", &object.cells, &on(Engine::Reference))
}

/// The object's phases, once it is seen to come back after its period and no sooner.
fn replayed(text: &str, object: &Object) -> Vec<Pattern> {
    let mut world = reference(text, object);
    let background = world.background();
    let mut phases = Vec::new();
    for generation in 1..=object.period {
        phases.push(world.pattern());
        advance(&mut world, 1);
        let is_back = world.background() == background && from_first(&world.pattern()) == from_first(&object.cells);
        assert_eq!(is_back, generation == object.period, "{text} {} at {generation}", object.code);
    }
    assert_eq!(world.pattern(), object.cells.translated(object.displacement), "{text} {}", object.code);
    phases
}

/// Once its wake has formed, the box of a gun or a puffer repeats while the whole grows.
fn check_engine(text: &str, object: &Object) {
    let (mut world, periods) = (reference(text, object), (384 / object.period).max(16));
    advance(&mut world, periods * object.period);
    let before = population(&world);
    let views = [0, 1, 2, 3].map(|more| {
        let back = object.displacement.map(|step| -step * (periods + more) as i64);
        let view = world.pattern().translated(back).cropped(&object.cells.bounds().unwrap());
        advance(&mut world, object.period);
        view
    });
    assert!(!views[0].is_empty() && views.iter().all(|view| *view == views[0]), "{text} {}", object.code);
    assert!(population(&world) > before, "{text} {}", object.code);
    assert_eq!(object.kind == Kind::Gun, object.displacement == [0; 4]);
}

fn from_first(pattern: &Pattern) -> Vec<Cell> {
    let first = pattern.cells().next().unwrap_or_default();
    pattern.translated(first.map(|at| -at)).cells().collect()
}

/// Whether `origin` comes to hold one of `phases`, any way round, with no other cell touching it.
fn makes(text: &str, origin: &Pattern, phases: &[Pattern]) -> bool {
    let turns = |phase: Pattern| std::iter::successors(Some(phase), |phase| Some(phase.rotated())).take(4);
    let images = phases.iter().flat_map(|phase| [phase.clone(), phase.flipped(0)]).flat_map(turns);
    let images: HashSet<_> = images.map(|image| from_first(&image)).collect();
    let mut world = world(text, "plane", origin, &on(Engine::Tiles).threads(1));
    (0..2048).any(|_| {
        advance(&mut world, 24);
        let live: HashSet<_> = world.pattern().cells().map(|[x, y, ..]| (x, y)).collect();
        let stands_at = |image: &Vec<Cell>, (x, y): (i64, i64)| {
            let is_live = |cell: &Cell| live.contains(&(x + cell[0], y + cell[1]));
            let around = image.iter().flat_map(|&[x, y, ..]| (0..9).map(move |n| [x + n % 3 - 1, y + n / 3 - 1, 0, 0]));
            image.iter().all(is_live) && around.filter(is_live).all(|cell| image.contains(&cell))
        };
        images.iter().any(|image| live.iter().any(|&at| stands_at(image, at)))
    })
}

fn check(text: &str, census: &Census, entry: &Entry) {
    let object = &entry.object;
    if matches!(object.kind, Kind::Gun | Kind::Puffer) {
        return check_engine(text, object);
    }
    let phases = replayed(text, object);
    assert!(makes(text, &census.origin(entry), &phases), "{text}: soup {} makes no {}", entry.soup, object.code);
}

#[test]
fn life_has_its_published_shares() {
    const SOUPS: u64 = 2000;
    let tally = tally(&census("life", "16x16"), 0..SOUPS, 2);
    assert!(tally.unsettled() <= 4);
    let objects = tally.objects();
    let total = objects.iter().map(|entry| entry.count).sum::<u64>() as f64;
    // Four standard errors. A soup's count has a deviation of about 25.
    let per_soup = total / SOUPS as f64;
    assert!((per_soup - LIFE_OBJECTS_PER_SOUP).abs() < 4.0 * 25.0 / (SOUPS as f64).sqrt(), "{per_soup}");
    for (code, known) in LIFE_SHARES {
        let share = objects.iter().find(|entry| entry.object.code == code).expect(code).count as f64 / total;
        // Objects come in families, such as four blinkers, which about doubles the variance.
        assert!((share - known).abs() < 4.0 * (2.0 * known * (1.0 - known) / total).sqrt(), "{code}: {share}");
    }
}

#[test]
fn small_soups_give_the_known_ships() {
    for (text, speed) in [
        ("sandy-d", "c/3 orthogonal"),
        ("armada", "2c/4 orthogonal"),
        ("twirl", "c/4 diagonal"),
        ("snakes", "2c/2 orthogonal"),
    ] {
        let census = census(text, "8x8");
        let ship = search(&census, |object| object.kind == Kind::Ship && object.speed().unwrap() == speed);
        check(text, &census, &ship.expect(text));
    }
}

#[test]
fn every_entry_replays_and_comes_from_its_soup() {
    for (text, soups) in [("life", 20), (UPRIGHT, 10), ("B017/S1", 6), (WIDE, 30), ("twirl", 4)] {
        let census = census(text, "12x12");
        let tally = tally(&census, 0..soups, 2);
        assert!(entries(&tally).count() > 1, "{text}");
        entries(&tally).for_each(|entry| check(text, &census, entry));
    }
}

#[test]
fn tallies_depend_on_neither_threads_nor_ranges() {
    for (text, soups) in [("life", 60), ("twirl", 4)] {
        let census = census(text, "16x16");
        let whole = tally(&census, 0..soups, 1);
        assert_eq!(whole.soups(), soups);
        assert_eq!(tally(&census, 0..soups, 5), whole, "{text}");
        let mut pieces = Tally::default();
        for numbers in [soups / 2..soups, 0..1, 1..1, 1..soups / 2] {
            pieces.merge(&tally(&census, numbers, 2));
        }
        assert_eq!(pieces, whole, "{text}");
    }
}

#[test]
fn a_soup_that_makes_a_puffer_reports_it() {
    // Every soup is one cell, which draws a line to the right for ever.
    let text = "group left = (-1,0); birth left=1; survive";
    let soups = Soups::new(&"1x1".parse().unwrap(), &Space::plane(), 1.0, Symmetry::default(), 1).unwrap();
    let tally = tally(&Census::new(&rule(text), soups).unwrap(), 0..1, 1);
    assert_eq!((tally.exploded(), tally.objects().len()), (1, 0));
    let puffer = tally.finds().into_iter().find(|entry| entry.object.kind == Kind::Puffer).unwrap();
    assert_eq!((puffer.object.period, puffer.object.displacement), (1, [1, 0, 0, 0]));
    check_engine(text, &puffer.object);
}
