//! The circuit for one turn of a thread's loop, which reads one layer and writes another, several generations on.
//!
//! A thread holds a small *window* of each layer: a few words of a few rows, with margins. It moves along the last axis,
//! and each generation works on the layer that the one before has just made possible. What a generation needs of earlier
//! layers, such as their rows' sums, is kept from earlier turns. So cells cross to memory once a pass, and threads share
//! nothing.

use super::layout::{CardLayout, WORD_CELLS};
use super::shape::{MARGIN_CELLS, ThreadShape};
use crate::compile::{Input, Plane, Stencil};
use crate::law::Law;
use hashbrown::HashMap;
use lifeloom_kernel::{Circuit, LoopBody, LoopInput, Signal};
use std::cell::RefCell;

/// A word of the window: along x, and along the two middle axes, counted from the thread's first.
pub(super) type WindowPlace = [i32; 3];

/// The words that a thread holds of one plane of a layer.
#[derive(Clone, Copy)]
pub(super) struct Window {
    /// How many there are before the thread's own, along each axis, and how many in all.
    margins: [usize; 3],
    size: [usize; 3],
    /// The cells by which each word starts before the stored one of its number.
    pub setback: usize,
}

impl Window {
    pub fn new(shape: ThreadShape, reach: [usize; 4]) -> Self {
        let setback = if shape.depth > 1 { MARGIN_CELLS } else { 0 };
        let margins = [
            if setback > 0 { 0 } else { reach[0].div_ceil(WORD_CELLS) },
            shape.depth * reach[1],
            shape.depth * reach[2],
        ];
        let own = [shape.words + usize::from(setback > 0), shape.rows, 1];
        Self { margins, size: [0, 1, 2].map(|axis| own[axis] + 2 * margins[axis]), setback }
    }

    pub fn len(&self) -> usize {
        self.size.iter().product()
    }

    pub fn places(&self) -> impl Iterator<Item = WindowPlace> + use<> {
        let Self { margins, size, .. } = *self;
        let place = move |number: usize| [number % size[0], number / size[0] % size[1], number / size[0] / size[1]];
        (0..self.len()).map(place).map(move |place| [0, 1, 2].map(|axis| place[axis] as i32 - margins[axis] as i32))
    }

    /// Outside the window any value will do, since only the margins can depend on it.
    fn get(&self, words: &[Signal], place: WindowPlace) -> Signal {
        let along = |axis: usize| {
            self.margins[axis].checked_add_signed(place[axis] as isize).filter(|&at| at < self.size[axis])
        };
        let number = || Some((along(2)? * self.size[1] + along(1)?) * self.size[0] + along(0)?);
        number().map_or(Signal::ZERO, |number| words[number])
    }
}

/// A name for a number that may be negative.
pub(super) fn named(number: i32) -> String {
    number.to_string().replace('-', "m")
}

/// The 32 cells that start so many cells into the word that `word` gives for 0. Neither is an inverse.
fn word_from(circuit: &mut Circuit, cells: i32, word: impl Fn(i32) -> Signal) -> Signal {
    let (first, skipped) = (cells.div_euclid(WORD_CELLS as i32), cells.rem_euclid(WORD_CELLS as i32) as i8);
    let low = circuit.shift(word(first), -skipped);
    let high = if skipped == 0 { Signal::ZERO } else { circuit.shift(word(first + 1), WORD_CELLS as i8 - skipped) };
    circuit.or(low, high)
}

#[derive(Default)]
struct Inputs(RefCell<HashMap<LoopInput, usize>>);

impl Inputs {
    fn get(&self, circuit: &mut Circuit, input: LoopInput) -> Signal {
        let mut numbers = self.0.borrow_mut();
        let next = numbers.len();
        circuit.input(*numbers.entry(input).or_insert(next))
    }

    fn expression(&self, circuit: &mut Circuit, text: String) -> Signal {
        self.get(circuit, LoopInput::Expression(text))
    }

    fn in_order(self) -> Vec<LoopInput> {
        let mut numbered = Vec::from_iter(self.0.into_inner());
        numbered.sort_unstable_by_key(|&(_, number)| number);
        numbered.into_iter().map(|(input, _)| input).collect()
    }
}

/// One turn, for generations with these circuits for a cell. The outputs are by row, then word, then the cell's own.
/// The names that it uses are those that `shader.rs` declares.
pub(super) fn turn(law: &Law, layout: &CardLayout, wraps: bool, shape: ThreadShape, cells: &[&Stencil]) -> LoopBody {
    let reach = layout.reordered(law.reach());
    let (window, lag) = (Window::new(shape, reach), reach[3] as i32);
    let (mut circuit, inputs) = (Circuit::default(), Inputs::default());
    let load = |circuit: &mut Circuit, plane: usize, [word, a, b]: WindowPlace| {
        let stored = [word - 1, word].map(|word| {
            let (row, place) = (format!("row_{}_{}", named(a), named(b)), named(word));
            inputs.expression(circuit, format!("cells(layer_start, {row}, {plane}, place_{place})"))
        });
        word_from(circuit, -(window.setback as i32), |word| stored[(word + 1) as usize])
    };
    // Along the last axis a displacement is never forwards, and so is a number of turns to go back.
    let displace = |circuit: &mut Circuit, words: &[Signal], [x, a, b, turns]: [i32; 4]| {
        let displaced = |[word, own_a, own_b]: WindowPlace| {
            let now = word_from(circuit, x, |further| window.get(words, [word + further, own_a + a, own_b + b]));
            (turns..0)
                .fold(now, |it, _| if it == Signal::ZERO { it } else { inputs.get(circuit, LoopInput::Previous(it)) })
        };
        Vec::from_iter(window.places().map(displaced))
    };
    let draws = Vec::from_iter(law.draws());
    let draw = |circuit: &mut Circuit, number: usize, [word, a, b]: WindowPlace| {
        let run = layout.reordered([
            format!("word + {word}"),
            format!("a + {a}"),
            format!("b + {b}"),
            format!("layer - {lag}"),
        ]);
        inputs.expression(
            circuit,
            format!("passing(key{number}, {}u, vec4({}))", draws[number].threshold(), run.join(", ")),
        )
    };

    let mut planes = Vec::from_iter(
        (0..law.planes()).map(|plane| Vec::from_iter(window.places().map(|it| load(&mut circuit, plane, it)))),
    );
    for (cell, generation) in cells.iter().zip(1..) {
        let source = |circuit: &mut Circuit, number: usize| match cell.inputs[number] {
            Input { plane: Plane::StateBit(bit), offset } => {
                let [x, a, b, layer] = layout.reordered(offset);
                (planes[bit].clone(), [x, a, b, layer - lag])
            }
            Input { plane: Plane::Draw(number), .. } => {
                (window.places().map(|it| draw(circuit, number, it)).collect(), [0; 4])
            }
            Input { plane: Plane::KindBit(_), .. } => unreachable!("the cells are of one kind"),
        };
        planes = circuit.embed_displaced(&cell.circuit, window.len(), source, displace);
        // Nothing may be born beyond a wall. After the last generation, it is enough that nothing there is stored.
        for words in planes.iter_mut().filter(|_| !wraps && generation < cells.len() as i32) {
            for (bits, [word, a, b]) in words.iter_mut().zip(window.places()) {
                let row = format!(
                    "all_if(is_layer_inside(layer - {}) && row_{}_{} >= 0)",
                    generation * lag,
                    named(a),
                    named(b)
                );
                let masks = [row, format!("walls_{}", named(word))].map(|mask| inputs.expression(&mut circuit, mask));
                *bits = masks.into_iter().fold(*bits, |bits, mask| circuit.and(bits, mask));
            }
        }
    }
    let planes =
        Vec::from_iter(planes.iter().map(|words| circuit.displaced(words, [window.setback as i32, 0, 0, 0], displace)));
    for (row, word) in (0..shape.rows as i32).flat_map(|row| (0..shape.words as i32).map(move |word| (row, word))) {
        planes.iter().for_each(|words| circuit.output(window.get(words, [word, row, 0])));
    }
    LoopBody::new(&circuit, &inputs.in_order())
}
