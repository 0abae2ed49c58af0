//! A small two-dimensional field whose whole generation is one kernel, with no halo to fill.
//!
//! As in the rest of `dense`, the field is cut into far-apart blocks, and a register holds one cell of each. Here the
//! blocks along x are the bits of a 32-bit lane, and those along y are the lanes. So a neighbour is another register,
//! and across a block's edge it is that register with its bits or its lanes turned round.

use super::Dense;
use crate::compile::{CYCLES_PER_NANOSECOND, Input, Plane, Stencil, compile_phases, for_each_background, number_in};
use crate::control::{Control, ControlExt, Stop};
use crate::engine::{Setup, Stepped, Stepper};
use crate::law::{Background, Law};
use crate::pattern::{Pattern, PatternBuilder, PatternExt, set_bits};
use crate::space::{Edges, Space};
use lifeloom_kernel::{
    Backend, CacheLine, Circuit, LINKS, LinkedInput, LinkedKernel, LinkedOutput, LinkedPorts, Recent, Records, Signal,
};
use num_bigint::BigUint;

/// A longer kernel falls out of the processor's cache of instructions.
const MAX_GATES: usize = 2000;
const GENERATIONS_PER_POLL: u64 = 256;

#[derive(Clone, Copy)]
struct SmallLayout {
    /// The bits of a lane that are in use, and the lanes.
    blocks: [usize; 2],
    /// A block's sides.
    block: [usize; 2],
    lanes: usize,
    planes: usize,
    wraps: bool,
}

pub(in crate::engine) struct SmallField {
    layout: SmallLayout,
    /// By background.
    kernels: [LinkedKernel; 2],
    backend: Backend,
    background: Background,
    /// By plane, then register, then lane.
    present: Vec<CacheLine>,
    next: Vec<CacheLine>,
}

impl SmallField {
    /// `None` unless this is the fastest way to run `setup`, which `dense` takes.
    pub fn new(setup: &Setup, pattern: &Pattern) -> Option<Self> {
        type Kernels = Option<(SmallLayout, [LinkedKernel; 2])>;
        static RECENT: Recent<(Law, Space, Backend, Kernels)> = Recent::new(8);
        let Setup { law, space, backend, .. } = setup;
        let known = RECENT.find(|it| ((&it.0, &it.1, &it.2) == (law, space, backend)).then(|| it.3.clone()));
        let (layout, kernels) = known.or_else(|| {
            let layout = SmallLayout::fitting(setup)?;
            let [dead, alive] = for_each_background(law, *backend, |it| layout.kernel(&it.cell, *backend)).ok()?;
            let kernels = dead.zip(alive).map(|kernels| (layout, kernels.into()));
            RECENT.add((law.clone(), space.clone(), *backend, kernels.clone()));
            Some(kernels)
        })??;
        let next: Vec<CacheLine> = bytemuck::zeroed_vec(layout.bytes() / size_of::<CacheLine>());
        let mut field = Self {
            layout,
            kernels,
            backend: *backend,
            background: Background::under(law),
            present: next.clone(),
            next,
        };
        field.paint(pattern, true);
        Some(field)
    }

    fn words(&self) -> &[u32] {
        bytemuck::cast_slice(&self.present)
    }
}

impl SmallLayout {
    fn fitting(setup: &Setup) -> Option<Self> {
        /// What turning bits and lanes adds to the time of the gates, and the time of a call.
        const SLOWDOWN: f64 = 1.5;
        const CALL_CYCLES: f64 = 20.0;
        const LANES_IN_A_VECTOR: f64 = 8.0;
        let Setup { law, space, backend, .. } = setup;
        let is_plain = space.dimensions() == 2 && space.edges.are_plain() && law.tiling.kinds() == 1;
        if !is_plain || law.has_chance() || law.is_short_lived || setup.cells()? > (MAX_GATES * 512) as u64 {
            return None;
        }
        let lanes = LinkedKernel::lanes(*backend)?;
        let sides = [space.sides[0]? as usize, space.sides[1]? as usize];
        let most_blocks =
            |side: usize, most: usize| (1..=most).rev().find(|&blocks| side.is_multiple_of(blocks)).unwrap_or(1);
        let blocks = [most_blocks(sides[0], u32::BITS as usize), most_blocks(sides[1], lanes)];
        let block = [0, 1].map(|axis| sides[axis] / blocks[axis]);
        let layout = Self { blocks, block, lanes, planes: law.planes(), wraps: space.edges == Edges::Wrapped };
        let usual_cycles = Dense::estimate(setup).ok()?.nanoseconds * CYCLES_PER_NANOSECOND;
        let vectors = (layout.registers() * lanes) as f64 / LANES_IN_A_VECTOR;
        let is_faster = compile_phases(law, *backend).ok()?.iter().all(|phase| {
            let is_short =
                phase.cell.lookup.is_none() && phase.cell.circuit.gate_count() * layout.registers() <= MAX_GATES;
            is_short && SLOWDOWN * phase.cycles * vectors + CALL_CYCLES < usual_cycles
        });
        is_faster.then_some(layout)
    }

    /// Those of one plane.
    fn registers(&self) -> usize {
        self.block[0] * self.block[1]
    }

    fn bytes(&self) -> usize {
        (self.planes * self.registers() * self.lanes * size_of::<u32>()).next_multiple_of(size_of::<CacheLine>())
    }

    /// The word and the bit that hold a cell of a `plane`.
    fn place(&self, plane: usize, [x, y]: [usize; 2]) -> (usize, usize) {
        let [width, height] = self.block;
        let register = plane * self.registers() + y % height * width + x % width;
        (register * self.lanes + y / height, x / width)
    }

    fn kernel(&self, cell: &Stencil, backend: Backend) -> Option<LinkedKernel> {
        let mut circuit = Circuit::default();
        let register_bytes = self.lanes * size_of::<u32>();
        let places = (0..self.planes * self.registers()).map(|register| register * register_bytes);
        let inputs = std::cell::RefCell::new(Vec::from_iter(
            places.clone().map(|bytes| LinkedInput::Record { link: None, bytes }),
        ));
        // Clears the bits that are not in use, and the lanes that `is_kept` refuses.
        let masked = |circuit: &mut Circuit, signal: Signal, is_kept: &dyn Fn(usize) -> bool| {
            let used_bits = u32::MAX >> (u32::BITS as usize - self.blocks[0]);
            let mask = Vec::from_iter((0..self.lanes).map(|lane| if is_kept(lane) { used_bits } else { 0 }));
            if mask.iter().all(|&bits| bits == u32::MAX) {
                return signal;
            }
            let mask = circuit.input(number_in(&mut inputs.borrow_mut(), LinkedInput::Constant(mask)));
            circuit.and(signal, mask)
        };
        // The same cell of the blocks that are so many to the right and down.
        let from_blocks = |circuit: &mut Circuit, signal: Signal, [right, down]: [i32; 2]| {
            let [bits, lanes] = self.blocks.map(|blocks| blocks as i32);
            let shifts = if self.wraps { [-right.rem_euclid(bits), (-right).rem_euclid(bits)] } else { [-right; 2] };
            let parts = shifts.map(|by| if by.abs() < bits { circuit.shift(signal, by as i8) } else { Signal::ZERO });
            let signal = circuit.or(parts[0], parts[1]);
            let source = |lane: usize| {
                let from = if self.wraps { (lane as i32 + down).rem_euclid(lanes) } else { lane as i32 + down };
                (lane < self.blocks[1] && (0..lanes).contains(&from)).then_some((signal, from as usize))
            };
            let moved = circuit.gather(&Vec::from_iter((0..self.lanes).map(source)));
            let meets_a_wall = down != 0 && !self.wraps;
            if right == 0 && !meets_a_wall {
                moved
            } else {
                masked(circuit, moved, &|lane| !meets_a_wall || source(lane).is_some())
            }
        };
        let displace = |circuit: &mut Circuit, plane: &[Signal], [right, down]: [i32; 2]| {
            let [width, height] = self.block.map(|side| side as i32);
            let displaced = |register: i32| {
                let (x, y) = (register % width + right, register / width + down);
                let source = plane[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize];
                from_blocks(circuit, source, [x.div_euclid(width), y.div_euclid(height)])
            };
            Vec::from_iter((0..width * height).map(displaced))
        };
        let source = |circuit: &mut Circuit, number: usize| {
            let Input { plane: Plane::StateBit(bit), offset: [x, y, ..] } = cell.inputs[number] else {
                unreachable!("the cells are of one kind, and draw nothing")
            };
            ((0..self.registers()).map(|register| circuit.input(bit * self.registers() + register)).collect(), [x, y])
        };
        for next in circuit.embed_displaced(&cell.circuit, self.registers(), source, displace).concat() {
            let next = masked(&mut circuit, next, &|lane| lane < self.blocks[1]);
            circuit.output(next);
        }
        let outputs = places.map(|bytes| LinkedOutput::Record { bytes }).collect();
        LinkedKernel::new(
            &circuit,
            &LinkedPorts { inputs: inputs.take(), outputs, record_bytes: self.bytes() },
            backend,
        )
    }
}

impl Stepper for SmallField {
    fn step(&mut self, generations: u64, mut background: bool, control: &Control) -> Stepped {
        for done in (0..generations).step_by(GENERATIONS_PER_POLL as usize) {
            if control.is_cancelled() {
                return Stepped { generations: done, stop: Some(Stop::Cancelled) };
            }
            let stride = GENERATIONS_PER_POLL.min(generations - done);
            let (mut source, mut target) =
                (self.present.as_mut_ptr().cast::<u8>(), self.next.as_mut_ptr().cast::<u8>());
            for _ in 0..stride {
                let records = Records { source, target, links: &[0; LINKS] };
                // SAFETY: each generation is the one record, and the two are apart.
                unsafe { self.kernels[usize::from(background)].run(records, &[0], &mut [Default::default()]) };
                (source, target) = (target, source);
                background = self.background.after(background);
            }
            if stride % 2 == 1 {
                std::mem::swap(&mut self.present, &mut self.next);
            }
            control.report(stride);
        }
        Stepped { generations, stop: None }
    }

    fn population(&self) -> BigUint {
        let (words, plane_words) = (self.words(), self.layout.registers() * self.layout.lanes);
        let occupied =
            |word: usize| (0..self.layout.planes).fold(0, |any, plane| any | words[plane * plane_words + word]);
        (0..plane_words).map(|word| occupied(word).count_ones()).sum::<u32>().into()
    }

    fn pattern(&self) -> Pattern {
        let SmallLayout { blocks, block, lanes, planes, .. } = self.layout;
        let plane = |plane: usize| {
            let mut builder = PatternBuilder::default();
            let mut row = vec![0u64; (blocks[0] * block[0]).div_ceil(64)];
            for y in 0..blocks[1] * block[1] {
                let (first, _) = self.layout.place(plane, [0, y]);
                for column in 0..block[0] {
                    let cells = set_bits(self.words()[first + column * lanes].into())
                        .map(|bit| bit as usize * block[0] + column);
                    cells.for_each(|x| row[x / 64] |= 1 << (x % 64));
                }
                builder.add_row([0, y as i64, 0, 0], &row);
                row.fill(0);
            }
            builder.finish()
        };
        Pattern::from_planes((0..planes).map(plane).collect())
    }

    fn paint(&mut self, cells: &Pattern, alive: bool) -> bool {
        let words: &mut [u32] = bytemuck::cast_slice_mut(&mut self.present);
        for ([left, y, ..], occupied, plane_words) in cells.plane_words() {
            for (column, plane) in
                set_bits(occupied).flat_map(|column| (0..self.layout.planes).map(move |it| (column, it)))
            {
                let (word, bit) = self.layout.place(plane, [left as usize + column as usize, y as usize]);
                words[word] =
                    words[word] & !(1 << bit) | u32::from(alive && plane_words[plane] >> column & 1 == 1) << bit;
            }
        }
        true
    }

    fn kernel(&self) -> Option<Backend> {
        Some(self.backend)
    }
}
