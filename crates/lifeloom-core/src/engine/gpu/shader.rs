//! The text of a stepping shader: the loop round a [turn](super::pipeline), and what it reads and writes.

use super::layout::{CardLayout, WORD_CELLS};
use super::pipeline::{Window, named, turn};
use super::shape::ThreadShape;
use crate::compile::{Stencil, for_a_card};
use crate::error::{Error, Result};
use crate::law::{Background, Law, StateTable};
use std::collections::BTreeSet;

/// A driver would take too long over more.
const MAX_INSTRUCTIONS: usize = 20_000;
/// The gates of a cell, times the words of a window that they are built for.
const MAX_GATES_BUILT: usize = 2_000_000;
/// A turn that is shorter than this is written twice, which lets the driver rename what it keeps in place of moving it.
const SHORT_TURN: usize = 600;

pub(super) struct Shader {
    pub source: String,
    /// Those of one turn.
    pub instructions: usize,
    /// The words that a thread keeps from turn to turn.
    pub variables: usize,
}

impl Shader {
    /// The shader for passes that start on `background`. Of the layout's sides it depends only on whether the width is
    /// whole words, so it can be checked on a small field.
    pub fn new(law: &Law, layout: &CardLayout, wraps: bool, shape: ThreadShape, background: bool) -> Result<Self> {
        let too_large = || Error::bad_input("this rule's circuit is too large for the gpu engine; use dense");
        let stencils = [for_a_card(law, background)?, for_a_card(law, Background::under(law).after(background))?];
        let cells: Vec<&Stencil> = stencils.iter().cycle().take(shape.depth).collect();
        let reach = layout.reordered(law.reach());
        let window = Window::new(shape, reach);
        let lookup = stencils[0].lookup.as_deref();
        let gates: usize = cells.iter().map(|cell| cell.circuit.size() + reach[3] * cell.inputs.len()).sum();
        if gates.saturating_mul(window.len()) > MAX_GATES_BUILT || lookup.is_some() && shape != ThreadShape::SINGLE {
            return Err(too_large());
        }
        let body = turn(law, layout, wraps, shape, &cells);
        if body.instructions + body.variables > MAX_INSTRUCTIONS {
            return Err(too_large());
        }

        let (looking_up, outputs) = match lookup {
            Some(table) => looked_up(table, &body.outputs),
            None => (String::new(), body.outputs),
        };
        let planes = law.planes();
        let store = |(number, bits): (usize, &String)| {
            let (row, word, plane) = (number / planes / shape.words, number / planes % shape.words, number % planes);
            format!("store(written, a + {row}, b, {plane}, word + {word}, {bits});\n")
        };
        let lag = shape.depth * reach[3];
        let one_turn = format!(
            "{{
                let layer_start = select(OUTSIDE, stored * layer_words(), is_layer_inside(layer));
                {statements}
                let written = layer - {lag};
                if written >= first && written < end {{
                    {looking_up}
                    {stores}
                }}
                layer++;
                stored = next_stored_layer(stored);
            }}",
            statements = body.statements,
            stores = String::from_iter(outputs.iter().enumerate().map(store)),
        );
        let keys =
            law.draws().enumerate().map(|(place, draw)| format!("let key{place} = draw_key({}u);\n", draw.number));
        let source = format!(
            "const WRAPS = {wraps};
            const IS_ALIGNED = {is_aligned};
            {helpers}
            {draws}
            @compute @workgroup_size(WORKGROUP)
            fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) within: u32) {{
                let counts = (vec3<u32>(given.sides.xyz) - 1u) / vec3({width}u, {rows}u, 1u) + 1u;
                let number = thread_number(group, within);
                let word = i32(number % counts.x) * {words};
                let a = i32(number / counts.x % counts.y) * {rows};
                let b = i32(number / counts.x / counts.y % counts.z);
                let first = given.first_layer + i32(number / counts.x / counts.y / counts.z) * given.strip;
                let end = min(first + given.strip, given.first_layer + given.layers);
                if first >= end {{
                    return;
                }}
                {places}
                {keys}
                {declarations}
                var layer = first - {lag};
                var stored = first_stored_layer(layer);
                while layer < end + {lag} {{
                    {turns}
                }}
            }}",
            is_aligned = layout.sides[0].is_multiple_of(WORD_CELLS),
            helpers = include_str!("step.wgsl"),
            draws = if law.has_chance() { include_str!("draws.wgsl") } else { "" },
            width = shape.words * WORD_CELLS,
            words = shape.words,
            rows = shape.rows,
            places = places(&window),
            keys = String::from_iter(keys),
            declarations = body.declarations,
            turns = one_turn.repeat(if body.variables > 0 && body.instructions < SHORT_TURN && shape.depth > 1 {
                2
            } else {
                1
            }),
        );
        Ok(Self { source, instructions: body.instructions, variables: body.variables })
    }
}

/// Declares where the window's rows and words are, which is the same in every turn.
fn places(window: &Window) -> String {
    let mut lines = BTreeSet::new();
    for [word, a, b] in window.places() {
        lines.insert(format!("let row_{}_{} = row_start(a + {a}, b + {b});\n", named(a), named(b)));
        lines.insert(format!(
            "let walls_{} = between_walls(32 * (word + {word}) - {});\n",
            named(word),
            window.setback
        ));
        lines.extend([word - 1, word].map(|word| format!("let place_{} = word_place(word + {word});\n", named(word))));
    }
    lines.into_iter().collect()
}

/// Statements that look up each of a word's cells, given the bits of the `digits` that it reads, and the planes that result.
fn looked_up(table: &StateTable, digits: &[String]) -> (String, Vec<String>) {
    let bits = table.diagram.digit_bits();
    let planes = Vec::from_iter((0..bits).map(|plane| format!("plane{plane}")));
    let step = |digit: &[String]| {
        let parts = digit.iter().enumerate().map(|(bit, word)| format!(" + ((({word} >> cell) & 1u) << {bit}u)"));
        format!("node = table[node{}];\n", String::from_iter(parts))
    };
    let statements = format!(
        "{}
        for (var cell = 0u; cell < 32u; cell++) {{
            var node = 0u;
            {}
            {}
        }}",
        String::from_iter(planes.iter().map(|plane| format!("var {plane} = 0u;\n"))),
        String::from_iter(digits.chunks(bits).map(step)),
        String::from_iter(
            planes.iter().enumerate().map(|(bit, plane)| format!("{plane} |= ((node >> {bit}u) & 1u) << cell;\n"))
        ),
    );
    (statements, planes)
}
