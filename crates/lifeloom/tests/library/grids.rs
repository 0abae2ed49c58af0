//! Golly's bounded grids: shifted, twisted and half unbounded.

use crate::random::{Family, Random};
use crate::support::{advance, cells, on, population, rule, world};
use lifeloom::{Engine, Pattern, Soup, World};

const FINITE_ENGINES: [Engine; 3] = [Engine::Changes, Engine::Dense, Engine::Auto];

fn grids(width: i64, height: i64, shift: i64) -> [String; 10] {
    [
        format!(":P{width},{height}"),
        format!(":T{width},{height}"),
        format!(":T{width}{shift:+},{height}"),
        format!(":T{width},{height}{shift:+}"),
        format!(":K{width}*,{height}"),
        format!(":K{width}*+1,{height}"),
        format!(":K{width},{height}*"),
        format!(":K{width},{height}*+1"),
        format!(":C{width},{height}"),
        format!(":S{}", width.min(height)),
    ]
}

/// Returns whether the soup still changes at the end.
fn agree(text: &str, grid: &str, soup: &Pattern) -> bool {
    let mut oracle = world(text, grid, soup, &on(Engine::Reference));
    let mut others = FINITE_ENGINES.map(|engine| (engine, world(text, grid, soup, &on(engine))));
    let mut lively = false;
    for stride in [1, 4, 1] {
        let before = oracle.pattern();
        advance(&mut oracle, stride);
        lively = oracle.pattern() != before;
        for (engine, other) in &mut others {
            advance(other, stride);
            assert!(other.pattern() == oracle.pattern(), "{engine} on {grid} under\n{text}");
            assert_eq!(other.population(), oracle.population(), "{engine} on {grid} under\n{text}");
        }
    }
    lively
}

#[test]
fn engines_agree_on_every_grid() {
    let mut random = Random::new(31);
    let (mut cases, mut lively) = (0, 0);
    for (width, height) in [(1, 1), (1, 4), (2, 1), (2, 2), (3, 5), (8, 6), (37, 22), (262, 3), (4, 131)] {
        for reach in [1, 3, 12] {
            let family =
                Family { dimensions: 2, groups: 1..=2, members: 3..=6, reach, weights: -1..=2, clauses: 2..=3 };
            let text = random.group_rule(&family);
            for grid in grids(width, height, random.within(-9..=9)) {
                lively += usize::from(agree(&text, &grid, &random.soup(&grid)));
                cases += 1;
            }
        }
    }
    assert!(lively > cases / 3, "only {lively} of {cases} soups were lively");
}

/// A rule that copies the cell at one offset shows what is read there.
#[test]
fn edges_join_as_in_golly() {
    for (grid, offset, start, expected) in [
        (":T6+2,4", "(0,-1)", (1, 3), &[(3, 0)][..]),
        (":T6,4-1", "(1,0)", (0, 1), &[(5, 2)]),
        ("klein:6x4", "(0,-1)", (1, 3), &[(4, 0)]),
        (":K6*+1,4", "(0,-1)", (1, 3), &[(3, 0)]),
        (":K6,4", "(1,0)", (0, 1), &[(5, 2)]),
        ("cross:6x4", "(-1,-1)", (0, 0), &[(0, 0), (1, 1)]),
        (":S5", "(0,-1)", (0, 2), &[(2, 0), (0, 3)]),
        (":T0,4", "(1,1)", (0, 0), &[(-1, 3)]),
        (":P4,0", "(1,1)", (0, 0), &[]),
    ] {
        let text = format!("group a = {offset}; alive a=1");
        let mut copied = world(&text, grid, &cells(&[start]), &on(Engine::Reference));
        advance(&mut copied, 1);
        assert!(copied.pattern() == cells(expected), "{grid}");
    }
}

#[test]
fn soups_on_strips_are_centred_on_the_bounded_side_and_on_zero() {
    let soup = |name: &str| name.parse::<Soup>().unwrap().generate(&":T0,10".parse().unwrap(), 1.0, 1);
    let bounds = soup("20x4").unwrap().bounds().unwrap();
    assert_eq!((bounds.min, bounds.max), ([-10, 3, 0, 0], [9, 6, 0, 0]));
    assert!(soup("4x11").unwrap_err().to_string().contains("along y is 10"));
    assert!(soup("full").unwrap_err().to_string().contains("give its sides"));
}

#[test]
fn dense_folds_offsets_that_pass_a_small_field() {
    let far = "group a = (500,0) (0,500) (1,1); birth a=1; survive a=1-2";
    let strobing = "group a = (500,0) (0,-500) (1,1); birth a=0,2; survive a=1";
    let cancelling = "group a = (500,0) (484,0)*-1; group b = (1,1) (0,1); alive a=0 b=1";
    let mut random = Random::new(32);
    for grid in grids(8, 8, 3) {
        for text in [far, strobing, cancelling] {
            let soup = random.soup(&grid);
            agree(text, &grid, &soup);
            assert!(population(&world(text, &grid, &soup, &on(Engine::Dense).memory(1 << 20))) > 0);
        }
    }
}

#[test]
fn changes_refuses_a_load_of_minutes() {
    let space = "torus:2000x2000".parse().unwrap();
    let soup = "full".parse::<Soup>().unwrap().generate(&space, 0.5, 1).unwrap();
    let refusal = World::new(&rule("group a = moore(60); alive a=7000-8000"), &space, &soup, &on(Engine::Changes));
    assert!(refusal.err().unwrap().to_string().contains("minutes to load"));
}
