use super::*;
use crate::pattern::Pattern;
use crate::pattern::bitmap::bitmaps;
use crate::start::{Densities, Soups, Symmetry};

const CASES: [(&str, &str); 12] = [
    ("life", "torus:37x21"),
    ("life", "box:300x170"),
    ("life", "torus:1x1"),
    ("B013/S24", "box:20x9"),
    ("345/2/4", "torus:33x18"),
    ("W30", "torus:149"),
    ("W105", "box:70"),
    ("hive", "hex/torus:12x10"),
    ("group far = (3,0,-2) (0,1,0) (-1,-2,1); alive far=1,3", "torus:9x5x4"),
    ("group far = (1,0,-2,1) (0,1,0,0) (-1,-2,1,-1); alive far=1,3", "box:9x5x4x3"),
    ("B3/S23; update 0.6", "torus:45x11"),
    ("forest-fire", "klein:16x12"),
];

fn soups(rule: &Rule, space: &Space, worlds: u64) -> Vec<Pattern> {
    let densities = Densities::new(&[0.3, 0.2][..rule.states().min(3) - 1]).unwrap();
    let soups = Soups::with_densities(&"full".parse().unwrap(), space, &densities, Symmetry::default(), 1).unwrap();
    (0..worlds).map(|number| soups.soup(number)).collect()
}

/// The world at this place in a batch, so many generations after generation 3, by the reference engine.
fn expected(rule: &Rule, space: &Space, cells: &Pattern, world: usize, generations: u64) -> Pattern {
    let alone = World::new(rule, space, cells, &Settings::default().engine(Engine::Reference)).unwrap();
    let draws = Draws { seed: 9, world: world as u32, ..Draws::default() };
    let mut alone = alone.at_generation(3u8.into()).with_draws(draws);
    alone.advance(&generations.into(), &Control::new());
    alone.pattern()
}

fn packed(batch: &Batch, worlds: &[Pattern]) -> Vec<Vec<u8>> {
    let plane = |bit: usize, cells: &Pattern| {
        let planes = bitmaps(cells, [0; 4], batch.sides()).unwrap();
        planes.get(bit).cloned().unwrap_or_else(|| vec![0; batch.world_bytes()])
    };
    (0..batch.setup.law.planes()).map(|bit| worlds.iter().flat_map(|cells| plane(bit, cells)).collect()).collect()
}

#[test]
fn a_batch_runs_as_its_worlds_do_alone() {
    for (text, space) in CASES {
        let (rule, space) = (Rule::parse(text).unwrap(), space.parse().unwrap());
        let worlds = soups(&rule, &space, 5);
        let mut batch = Batch::new(&rule, &space, worlds.len(), &Settings::default().threads(2)).unwrap();
        // So the last group is a lone world.
        batch.group = batch.group.min(4);
        let start = Start { bitmaps: &packed(&batch, &worlds), seed: 9, generation: 3u8.into() };
        let times = Times { first: 0u8.into(), every: 1u8.into(), samples: 3 };
        let after = |time| (0..).zip(&worlds).map(move |(world, cells)| (world, cells, time));
        let all = (0..3).flat_map(after).map(|(world, cells, time)| expected(&rule, &space, cells, world, time));
        let all = Vec::from_iter(all);
        assert!(batch.frames(&start, &times, &Control::new()).unwrap() == packed(&batch, &all), "{text} on {space}");
        let count = |cells: &Pattern, state| cells.cell_states().filter(|it| usize::from(it.1) == state).count() as u64;
        let counts = all.iter().flat_map(|cells| (1..rule.states()).map(move |state| count(cells, state)));
        assert_eq!(batch.counts(&start, &times, &Control::new()).unwrap(), Vec::from_iter(counts), "{text} on {space}");
    }
}

#[test]
fn bytes_step_as_cells_do_on_every_kernel() {
    let kernels = ["portable", "avx2", "avx512", "neon"].into_iter();
    for settings in kernels.filter_map(|name| Settings::default().kernel(name).ok()) {
        for (text, space) in CASES {
            let (rule, space) = (Rule::parse(text).unwrap(), space.parse().unwrap());
            let (worlds, batch) = (soups(&rule, &space, 2), Batch::new(&rule, &space, 2, &settings).unwrap());
            // Without fast gates, packing the cells may be worth it.
            let is_fast = matches!(settings.backend.name(), "avx2" | "avx512");
            if is_fast || batch.setup.law.has_chance() {
                assert_eq!(batch.suits_bytes(1), !batch.setup.law.has_chance(), "{text}");
            }
            let bytes = |cells: Pattern| {
                let mut bytes = vec![0; batch.sides().iter().product::<i64>() as usize];
                for (cell, state) in cells.cell_states() {
                    let index = batch.sides().iter().zip(cell).rev().fold(0, |index, (side, at)| index * side + at);
                    bytes[index as usize] = state;
                }
                bytes
            };
            let after = |time| Vec::from_iter(worlds.iter().flat_map(|it| bytes(expected(&rule, &space, it, 0, time))));
            if batch.suits_bytes(1) {
                let (cells, mut next) = (after(0), after(0));
                batch.step_bytes(&cells, &mut next, 3, 2);
                assert!(next == after(2), "{text} on {space} with {settings:?}");
            }
        }
    }
}
