//! Canonical codes: Catagolue's apgcodes, minimised over the symmetries that the rule really has.
//!
//! A line is written as a plane one cell high. In three dimensions the layers are joined by `-`, and in four the
//! stacks of layers by `.`. There, only the phases and orientations with the thinnest box compete.
//!
//! With more than two states, the body has a part for each bit of the states' [`Spelling`], joined by `_`.

use super::cycle::LatticeCycle;
use crate::census::live::{LiveCell, have_states, pattern_of};
use crate::census::object::{Kind, Object, code};
use lifeloom_core::format::Spelling;
use lifeloom_core::geometry::{Cell, difference};
use lifeloom_core::law::{Background, Law};
use lifeloom_core::rule::symmetry::symmetries;
use lifeloom_core::space::{Tiling, Turn};
use std::iter::repeat_n;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The rows that one digit holds.
const STRIP: i64 = 5;
/// What leads to the next strip, layer and stack of layers.
const SEPARATORS: [char; 3] = ['z', '-', '.'];
/// The most empty columns that `y` and a digit stand for.
const LONGEST_GAP: usize = 39;

/// Gives objects their canonical codes under one law.
#[derive(Clone, Debug)]
pub(in crate::census) struct Namer {
    turns: Vec<Turn>,
    tiling: Tiling,
    background: Background,
    spelling: Spelling,
    /// Whether there are three axes or more, and so too many orientations to write them all out.
    is_solid: bool,
}

impl Namer {
    pub fn new(law: &Law) -> Self {
        let is_solid = law.tiling.is_square() && law.dimensions > 2;
        Self {
            turns: symmetries(law),
            tiling: law.tiling,
            background: Background::under(law),
            spelling: Spelling::under(law),
            is_solid,
        }
    }

    /// All of `cycle` as one still life, oscillator or ship.
    pub fn name(&self, cycle: &LatticeCycle) -> Object {
        let kind = Kind::of_cycle(cycle.period(), cycle.motion != [0; 4]);
        self.name_as(kind, cycle.even_phases(self.background), cycle.period(), cycle.motion)
    }

    /// The object of `kind` with the shortest body over `phases`, in all orientations.
    pub fn name_as<'a>(
        &self,
        kind: Kind,
        phases: impl Iterator<Item = &'a [LiveCell]> + Clone,
        period: u64,
        displacement: Cell,
    ) -> Object {
        let views = phases.flat_map(|phase| {
            let sides = if self.is_solid { sides(phase) } else { [0; 4] };
            self.turns.iter().map(move |&turn| (thickness(sides, turn), phase, turn))
        });
        let thinnest = views.clone().map(|(thickness, ..)| thickness).min();
        let (body, phase, turn) = views
            .filter(|&(thickness, ..)| Some(thickness) == thinnest)
            .map(|(_, phase, turn)| (self.body(&cornered(phase, turn, self.tiling)), phase, turn))
            .min_by(|(one, ..), (other, ..)| (one.len(), one).cmp(&(other.len(), other)))
            .expect("an object has a phase, and a rule has the identity");
        Object {
            code: code(kind, period, phase.len(), Some(&body)),
            kind,
            period,
            tiling: self.tiling,
            displacement: difference(self.tiling.turned(turn, displacement), self.tiling.turned(turn, [0; 4])),
            cells: pattern_of(&cornered(phase, turn, self.tiling)),
        }
    }

    /// The body of cells with no negative coordinate.
    fn body(&self, cells: &[LiveCell]) -> String {
        if !have_states(cells) {
            return wechsler(cells.iter().map(|&(cell, _)| cell));
        }
        let bits = |&(_, state): &LiveCell| self.spelling.bits(state);
        let part = |bit: u32| wechsler(cells.iter().filter(|cell| bits(cell) >> bit & 1 == 1).map(|&(cell, _)| cell));
        let highest = cells.iter().map(bits).fold(1, u16::max).ilog2();
        Vec::from_iter((0..=highest).map(part)).join("_")
    }
}

fn sides(cells: &[LiveCell]) -> Cell {
    let along = |axis: usize| cells.iter().map(move |(cell, _)| cell[axis]);
    std::array::from_fn(|axis| along(axis).max().unwrap_or(0) - along(axis).min().unwrap_or(0))
}

/// The sides of a turned box, the last axis first.
fn thickness(sides: Cell, turn: Turn) -> Cell {
    let [x, y, z, w] = Tiling::Square.turned(turn, sides).map(i64::abs);
    [w, z, y, x]
}

/// The turned cells, moved so that the lowest corner of their box is the origin, or as near as the tiling allows.
fn cornered(cells: &[LiveCell], turn: Turn, tiling: Tiling) -> Vec<LiveCell> {
    let mut turned: Vec<LiveCell> = cells.iter().map(|&(cell, state)| (tiling.turned(turn, cell), state)).collect();
    let corner =
        tiling.translation(std::array::from_fn(|axis| turned.iter().map(|(cell, _)| cell[axis]).min().unwrap_or(0)));
    for (cell, _) in &mut turned {
        *cell = std::array::from_fn(|axis| cell[axis] - corner[axis]);
    }
    turned
}

/// The extended Wechsler format of cells with no negative coordinate.
fn wechsler(cells: impl IntoIterator<Item = Cell>) -> String {
    let mut bits: Vec<([i64; 4], usize)> =
        cells.into_iter().map(|[x, y, z, w]| ([w, z, y / STRIP, x], 1 << (y % STRIP))).collect();
    bits.sort_unstable();
    let mut text = String::new();
    // The place of the next digit, slowest axis first.
    let mut pen = [0; 4];
    for column in bits.chunk_by(|one, other| one.0 == other.0) {
        let place = column[0].0;
        for (axis, &separator) in SEPARATORS.iter().rev().enumerate() {
            if place[axis] > pen[axis] {
                text.extend(repeat_n(separator, (place[axis] - pen[axis]) as usize));
                pen[axis] = place[axis];
                pen[axis + 1..].fill(0);
            }
        }
        push_gap(&mut text, (place[3] - pen[3]) as usize);
        text.push(DIGITS[column.iter().map(|(_, bit)| bit).sum::<usize>()].into());
        pen[3] = place[3] + 1;
    }
    if text.is_empty() { "0".into() } else { text }
}

fn push_gap(text: &mut String, columns: usize) {
    text.extend(repeat_n("yz", columns / LONGEST_GAP));
    match columns % LONGEST_GAP {
        0 => {}
        short @ 1..=3 => text.push(['0', 'w', 'x'][short - 1]),
        long => text.extend(['y', DIGITS[long - 4].into()]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_shortened() {
        for (gap, text) in [(0, "11"), (1, "101"), (3, "1x1"), (4, "1y01"), (39, "1yz1"), (41, "1yzw1")] {
            assert_eq!(wechsler([[0; 4], [gap + 1, 0, 0, 0]]), text);
        }
    }

    #[test]
    fn every_axis_has_its_separator() {
        assert_eq!(wechsler([[1, 1, 0, 0], [0, 10, 0, 0], [0, 5, 2, 0], [2, 0, 1, 1]]), "02zz1--z1.-w1");
    }
}
