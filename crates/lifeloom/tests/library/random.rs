//! Seeded random rules, spaces and soups.

use base64::Engine as _;
use lifeloom::{Pattern, Space};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// What the groups of a random rule are like.
pub struct Family {
    pub dimensions: usize,
    pub groups: RangeInclusive<i64>,
    pub members: RangeInclusive<i64>,
    pub reach: i64,
    pub weights: RangeInclusive<i64>,
    pub clauses: RangeInclusive<i64>,
}

pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn within(&mut self, range: RangeInclusive<i64>) -> i64 {
        range.start() + (self.0.next_u64() % (range.end() - range.start() + 1) as u64) as i64
    }

    fn chance(&mut self, percent: i64) -> bool {
        self.within(1..=100) <= percent
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.within(0..=choices.len() as i64 - 1) as usize]
    }

    /// Groups that overlap, may hold the cell itself, and have no symmetry.
    pub fn group_rule(&mut self, family: &Family) -> String {
        let mut text = String::new();
        let mut groups = Vec::new();
        for name in 0..self.within(family.groups.clone()) {
            let mut members = BTreeMap::new();
            for _ in 0..self.within(family.members.clone()) {
                let offset: Vec<_> =
                    (0..family.dimensions).map(|_| self.within(-family.reach..=family.reach).to_string()).collect();
                let weight = self.within(family.weights.clone());
                members.insert(offset.join(","), if weight == 0 { 1 } else { weight });
            }
            let list: Vec<_> = members.iter().map(|(offset, weight)| format!("({offset})*{weight}")).collect();
            text += &format!("group g{name} = {}\n", list.join(" "));
            groups.push(members.into_values().collect::<Vec<_>>());
        }

        // With more clauses each must be harder to match, or every cell would live.
        let clauses = self.within(family.clauses.clone());
        let conditions = (clauses.ilog2() as usize).clamp(1, groups.len());
        let mut next_group = (0..groups.len()).cycle();
        for clause in 0..clauses {
            text += if clause == 0 { "birth" } else { self.pick(&["birth", "survive", "alive"]) };
            for name in next_group.by_ref().take(conditions) {
                text += &format!(" g{name}={}", self.counts(&groups[name]));
            }
            text += "\n";
        }
        text
    }

    /// Ranges that hold about half of the counts met in soups, which keeps a rule lively.
    fn counts(&mut self, weights: &[i64]) -> String {
        let mut met: Vec<i64> = (0..18)
            .map(|_| {
                let density = self.within(5..=70);
                weights.iter().filter(|_| self.chance(density)).sum()
            })
            .collect();
        met.sort_unstable();
        let ranges = if weights.len() < 5 { 1 } else { 3 };
        let range = |_| {
            let low = self.within(0..=14) as usize;
            format!("{}..{}", met[low], met[low + 3])
        };
        (0..ranges).map(range).collect::<Vec<_>>().join(",")
    }

    pub fn map_rule(&mut self) -> String {
        let table: Vec<u8> = (0..64).map(|_| self.within(0..=255) as u8).collect();
        format!("MAP{}", base64::engine::general_purpose::STANDARD_NO_PAD.encode(table))
    }

    pub fn hensel_rule(&mut self) -> String {
        format!("B{}/S{}", self.hensel_counts(), self.hensel_counts())
    }

    fn hensel_counts(&mut self) -> String {
        const LETTERS: [&str; 5] = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz"];
        let mut text = String::new();
        for count in 0..=8 {
            if self.chance(55) {
                let letters: String = LETTERS[count.min(8 - count)].chars().filter(|_| self.chance(40)).collect();
                let minus = if !letters.is_empty() && self.chance(50) { "-" } else { "" };
                text += &format!("{count}{minus}{letters}");
            }
        }
        text
    }

    /// A torus or a box of at most `cells` cells, with sides that are tiny, odd or near a word's width.
    pub fn space(&mut self, dimensions: usize, cells: i64) -> String {
        let mut left = cells;
        let mut sides = Vec::new();
        for _ in 0..dimensions {
            let side = match self.within(0..=9) {
                0 | 1 => self.within(1..=3),
                2 => self.pick(&[16, 32, 63, 64, 65, 128, 255, 256, 257]),
                3 => self.within(100..=600),
                _ => self.within(4..=[300, 50, 15, 8][dimensions - 1]),
            };
            let side = side.min(left);
            left /= side;
            let place = self.within(0..=sides.len() as i64);
            sides.insert(place as usize, side.to_string());
        }
        format!("{}:{}", self.pick(&["torus", "box"]), sides.join("x"))
    }

    pub fn soup(&mut self, space: &str) -> Pattern {
        let [x, y, z, w] = space.parse::<Space>().unwrap().bounds().unwrap().max.map(|max| max + 1);
        let density = self.pick(&[5, 30, 50, 50, 70]);
        let all = (0..x * y * z * w).map(|at| [at % x, at / x % y, at / (x * y) % z, at / (x * y * z)]);
        all.filter(|_| self.chance(density)).collect()
    }
}
