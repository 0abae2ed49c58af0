//! Compiled rules on each engine against `reference`. The bytes choose groups, weights, clauses, a space and its cells.

#![no_main]

use lifeloom::{Control, Engine, Pattern, Rule, Settings, Space, World};
use std::collections::BTreeMap;

/// Choices from bytes, which go round again when they run out.
struct Choices<'a>(std::iter::Cycle<std::slice::Iter<'a, u8>>);

impl Choices<'_> {
    fn within(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.0.next().copied().unwrap_or(0)) % (high - low + 1)
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.within(0, options.len() as i64 - 1) as usize]
    }

    fn rule(&mut self, dimensions: usize) -> String {
        let (mut text, mut groups) = (String::new(), Vec::new());
        for name in 0..self.within(1, 3) {
            let reach = self.pick(&[1, 2, 5]);
            let mut members = BTreeMap::new();
            for _ in 0..self.within(1, 14) {
                let offset: Vec<_> = (0..dimensions).map(|_| self.within(-reach, reach).to_string()).collect();
                members.insert(offset.join(","), self.pick(&[1, 1, 1, 1, 2, 3, -1, -2, 64, -1000]));
            }
            let list: Vec<_> = members.iter().map(|(offset, weight)| format!("({offset})*{weight}")).collect();
            text += &format!("group g{name} = {}\n", list.join(" "));
            groups.push(Vec::from_iter(members.into_values()));
        }
        for _ in 0..self.within(1, 5) {
            text += self.pick(&["birth", "survive", "alive"]);
            for (name, weights) in groups.iter().enumerate().skip(self.within(0, groups.len() as i64 - 1) as usize) {
                let [a, b] = [(); 2].map(|()| weights.iter().map(|weight| weight * self.within(0, 1)).sum::<i64>());
                text += &format!(" g{name}={}..{}", a.min(b), a.max(b));
            }
            text += "\n";
        }
        text
    }
}

/// Spaces, and the sides of the box that is filled.
const SPACES: [(&str, [i64; 4]); 12] = [
    ("torus:67x5", [67, 5, 1, 1]),
    ("box:9x11", [9, 11, 1, 1]),
    ("torus:2x3", [2, 3, 1, 1]),
    ("klein:8x7", [8, 7, 1, 1]),
    ("cross:6x7", [6, 7, 1, 1]),
    ("hex/torus:7x6", [7, 6, 1, 1]),
    ("torus:131", [131, 1, 1, 1]),
    ("torus:5x4x3", [5, 4, 3, 1]),
    ("box:3x3x3x3", [3, 3, 3, 3]),
    ("plane", [5, 4, 1, 1]),
    ("open:1", [40, 1, 1, 1]),
    ("open:3", [2, 2, 2, 1]),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut choices = Choices(bytes.iter().cycle());
    let (name, [x, y, z, w]) = choices.pick(&SPACES);
    let engine = choices.pick(&[Engine::Dense, Engine::Dense, Engine::Tiles, Engine::HashLife, Engine::Changes]);
    let kernel = choices.pick(&["auto", "avx2", "portable"]);
    let space: Space = name.parse().unwrap();
    let text = choices.rule(space.dimensions());
    let rule = Rule::parse(&text).unwrap();
    let cells = (0..x * y * z * w).map(|at| [at % x, at / x % y, at / (x * y) % z, at / (x * y * z)]);
    let soup: Pattern = cells.filter(|_| choices.within(0, 1) == 1).collect();
    let run = |engine| {
        let settings = Settings::default().engine(engine).threads(1).kernel(kernel).ok()?;
        let mut world = World::new(&rule, &space, &soup, &settings).ok()?;
        Some([1u8, 2].map(|steps| (world.advance(&steps.into(), &Control::new()), world.pattern())))
    };
    // The processor may lack the kernel, and the engine may not take the space.
    let Some(states) = run(engine).or_else(|| run(Engine::Auto)) else { return };
    assert!(Some(states) == run(Engine::Reference), "{engine} with {kernel} on {space} under\n{text}");
});
