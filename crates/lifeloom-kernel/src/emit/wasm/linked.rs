//! A linked program's function, with one record a turn. The record's pointers are locals.

use super::assemble::{AUXILIARY, Place, SOURCE, TARGET, Writer, at, first_free_local, vector_locals};
use crate::circuit::Circuit;
use crate::linked::{LINKS, LinkedInput, LinkedLists, LinkedOutput, LinkedPorts, Report};
use crate::machine::Machine;
use crate::tape::{Location, Operand};
use std::mem::offset_of;
use wasm_encoder::{BlockType, Function, ValType};

pub(super) fn function(circuit: &Circuit, ports: &LinkedPorts) -> Function {
    const OTHER_POINTERS: usize = 7;
    let tape = Machine::WASM.tape(circuit);
    let mut function =
        Function::new([(vector_locals(&tape), ValType::V128), ((OTHER_POINTERS + LINKS) as u32, ValType::I32)]);
    let locals: [u32; OTHER_POINTERS + 1] = std::array::from_fn(|place| first_free_local(&tape) + place as u32);
    let [numbers, all_links, reports, number, links, own, target, first_linked] = locals;
    let port = |location: Location| match location {
        Location::Input(input) => match &ports.inputs[input] {
            LinkedInput::Constant(words) => Place::Constant(bytemuck::pod_read_unaligned(bytemuck::cast_slice(words))),
            &LinkedInput::Record { link, bytes } => {
                Place::Memory { pointer: link.map_or(own, |link| first_linked + link as u32), offset: at(bytes) }
            }
        },
        Location::Output(output) => match ports.outputs[output] {
            LinkedOutput::Record { bytes } => Place::Memory { pointer: target, offset: at(bytes) },
            LinkedOutput::Report { .. } => unreachable!("a report is stored in a way of its own"),
        },
        Location::Spill(_) => unreachable!("a spill slot is a local"),
    };
    let mut writer =
        Writer { code: function.instructions(), port: &port, shuffles: &circuit.shuffles, has_short_words: true };

    let code = &mut writer.code;
    let fields = [offset_of!(LinkedLists, numbers), offset_of!(LinkedLists, links), offset_of!(LinkedLists, reports)];
    for (list, field) in [numbers, all_links, reports].into_iter().zip(fields) {
        code.local_get(AUXILIARY).i32_load(at(field)).local_set(list);
    }
    code.loop_(BlockType::Empty).local_get(numbers).i32_load(at(0)).local_set(number);
    let record_bytes = ports.record_bytes as i32;
    let link_bytes = size_of::<[u32; LINKS]>() as i32;
    for (pointer, first, stride) in
        [(links, all_links, link_bytes), (own, SOURCE, record_bytes), (target, TARGET, record_bytes)]
    {
        code.local_get(number).i32_const(stride).i32_mul().local_get(first).i32_add().local_set(pointer);
    }
    for (link, pointer) in (0..LINKS).zip(first_linked..) {
        code.local_get(links).i32_load(at(4 * link)).i32_const(record_bytes).i32_mul();
        code.local_get(SOURCE).i32_add().local_set(pointer);
    }
    for &instruction in &tape.instructions {
        if let Some((from, bit)) = ports.report(instruction) {
            writer.code.local_get(reports);
            writer.push(Operand::Register(from));
            writer
                .code
                .v128_const(0)
                .i32x4_ne()
                .i32x4_bitmask()
                .i32_const(bit as i32 % 8)
                .i32_shl()
                .i32_store8(at(bit / 8));
        } else {
            writer.encode(instruction);
        }
    }
    writer.advance(numbers, size_of::<u32>() as i32);
    writer.advance(reports, size_of::<Report>() as i32);
    writer.end_loop();
    function
}
