//! A tile's whole pass as one kernel: its margins, two generations, and the search for changes, all in registers.
//!
//! A register holds 4, 8 or 16 rows of a square, which are evenly spaced. So the rows above and below are mostly other
//! registers, and otherwise a shuffle of lanes. The circuit is built for the back end's registers, and nothing here knows
//! one processor from another.

use super::reports::{ANYWHERE_BIT, LEFT_BIT, RIGHT_BIT};
use super::store::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};
use crate::compile::{Input, Plane, Stencil, compile_phases, number_in};
use crate::engine::window::{SIDE, Square};
use crate::law::{Background, Law};
use lifeloom_kernel::{
    Backend, Circuit, Lane, LinkedInput, LinkedKernel, LinkedOutput, LinkedPorts, Recent, Signal, estimate_cycles,
};

/// A longer loop falls out of the processor's cache of instructions, and beside it the moves cost little anyway.
const MAX_GATES: usize = 2500;
/// The rows in one of a [`Square`]'s vectors.
const ROWS_IN_A_VECTOR: usize = 8;

/// One plane of a square, as the registers that hold it.
type Registers = Vec<Signal>;

/// The kernels for tiles of the plane with this `margin`, by the background that a pass starts on. `None` if the law
/// or the back end does not suit.
pub(super) fn kernels(law: &Law, margin: usize, backend: Backend) -> Option<[LinkedKernel; 2]> {
    type Kernels = Option<[LinkedKernel; 2]>;
    static RECENT: Recent<(Law, Backend, Kernels)> = Recent::new(8);
    let known = RECENT.find(|(known, on, kernels)| (*on == backend && known == law).then(|| kernels.clone()));
    known.unwrap_or_else(|| {
        let kernels = compile(law, margin, backend);
        RECENT.add((law.clone(), backend, kernels.clone()));
        kernels
    })
}

fn compile(law: &Law, margin: usize, backend: Backend) -> Option<[LinkedKernel; 2]> {
    let lanes = LinkedKernel::lanes(backend)?;
    let phases = compile_phases(law, backend).ok()?;
    // Sharing sums at best halves the gates of two generations.
    let is_small = |cell: &Stencil| cell.lookup.is_none() && cell.circuit.gate_count() * SIDE / lanes <= MAX_GATES;
    if law.has_chance() || !phases.iter().all(|phase| is_small(&phase.cell)) {
        return None;
    }
    let background = Background::under(law);
    let kernel = |first: bool| {
        let cells = [first, background.after(first)].map(|state| &phases[usize::from(state)].cell);
        // A cell can be moved before the gates that read it, or after those that its neighbours share.
        let passes = [[false, false], [false, true], [true, true]]
            .map(|defers| PassBuilder::new(law, margin, lanes, defers).build(cells));
        let cost = |circuit: &Circuit| {
            if law.is_short_lived { circuit.gate_count() as f64 } else { estimate_cycles(circuit, backend) }
        };
        let rated = passes
            .into_iter()
            .filter(|(circuit, _)| circuit.gate_count() <= MAX_GATES)
            .map(|pass| (cost(&pass.0), pass));
        let (_, (circuit, ports)) = rated.min_by(|a, b| a.0.total_cmp(&b.0))?;
        LinkedKernel::new(&circuit, &ports, backend)
    };
    let even = kernel(background.at(0))?;
    let odd = if background.alternates() { kernel(background.at(1))? } else { even.clone() };
    Some(if background.at(0) { [odd, even] } else { [even, odd] })
}

/// How a square's rows are laid over registers of so many lanes.
#[derive(Clone, Copy)]
struct RowLayout {
    lanes: usize,
    /// The rows from one lane to the next.
    apart: usize,
}

impl RowLayout {
    /// As a [`Square`] has them.
    fn stored(lanes: usize) -> Self {
        Self { lanes, apart: SIDE / ROWS_IN_A_VECTOR }
    }

    /// With no more than one run of rows in a register, so that moving them is one turn of its lanes.
    fn for_stepping(lanes: usize) -> Self {
        Self { lanes, apart: SIDE / lanes.max(ROWS_IN_A_VECTOR) }
    }

    /// A plane that is laid out as `from`, in which each row has the value of the one so far `down`, if there is one.
    fn rows_from(self, circuit: &mut Circuit, plane: &[Signal], from: Self, down: isize) -> Registers {
        let source = |y: usize| {
            let (register, lane) = from.place(y.checked_add_signed(down).filter(|&y| y < SIDE)?);
            Some((plane[register], lane))
        };
        (0..self.registers()).map(|register| circuit.gather(&Vec::from_iter(self.rows(register).map(source)))).collect()
    }

    fn registers(self) -> usize {
        SIDE / self.lanes
    }

    /// The rows in a register, by lane.
    fn rows(self, register: usize) -> impl Iterator<Item = usize> {
        let places = register * self.lanes..(register + 1) * self.lanes;
        let run = SIDE / self.apart;
        places.map(move |place| place % run * self.apart + place / run)
    }

    /// The register and the lane of row `y`.
    fn place(self, y: usize) -> (usize, usize) {
        let place = y % self.apart * (SIDE / self.apart) + y / self.apart;
        (place / self.lanes, place % self.lanes)
    }

    /// A plane in which each cell has the value of the one at this offset. Near the edge it has any value.
    fn displaced(self, circuit: &mut Circuit, plane: &[Signal], [right, down]: [i32; 2]) -> Registers {
        let shifted = Vec::from_iter(plane.iter().map(|&signal| circuit.shift(signal, -right as i8)));
        if down == 0 { shifted } else { self.rows_from(circuit, &shifted, self, down as isize) }
    }
}

struct PassBuilder<'a> {
    law: &'a Law,
    margin: usize,
    layout: RowLayout,
    /// Whether moves along x and along y are put off for as long as they can be.
    defers: [bool; 2],
    circuit: Circuit,
    ports: LinkedPorts,
}

impl<'a> PassBuilder<'a> {
    fn new(law: &'a Law, margin: usize, lanes: usize, defers: [bool; 2]) -> Self {
        let ports = LinkedPorts { record_bytes: law.planes() * size_of::<Square>(), ..LinkedPorts::default() };
        Self { law, margin, layout: RowLayout::stored(lanes), defers, circuit: Circuit::default(), ports }
    }

    /// The pass whose generations have these circuits for a cell.
    fn build(mut self, cells: [&Stencil; 2]) -> (Circuit, LinkedPorts) {
        let (stored, stepping) = (self.layout, RowLayout::for_stepping(self.layout.lanes));
        let gathered = Vec::from_iter((0..self.law.planes()).map(|plane| self.with_margins(plane)));
        let mut planes = self.laid_out(stepping, &gathered);
        for cell in cells {
            planes = self.generation(cell, &planes);
        }
        let planes = self.laid_out(stored, &planes);
        let flips = self.store(&planes);
        self.report(flips);
        (self.circuit, self.ports)
    }

    /// Changes the layout in use.
    fn laid_out(&mut self, layout: RowLayout, planes: &[Registers]) -> Vec<Registers> {
        let from = std::mem::replace(&mut self.layout, layout);
        planes.iter().map(|plane| layout.rows_from(&mut self.circuit, plane, from, 0)).collect()
    }

    fn input(&mut self, input: LinkedInput) -> Signal {
        self.circuit.input(number_in(&mut self.ports.inputs, input))
    }

    fn output(&mut self, signal: Signal, output: LinkedOutput) {
        self.circuit.output(signal);
        self.ports.outputs.push(output);
    }

    fn bytes(&self, plane: usize, register: usize) -> usize {
        plane * size_of::<Square>() + register * self.layout.lanes * size_of::<u32>()
    }

    /// A plane that never changes.
    fn constant(&mut self, row: impl Fn(usize) -> u32) -> Registers {
        let layout = self.layout;
        (0..layout.registers())
            .map(|it| self.input(LinkedInput::Constant(layout.rows(it).map(&row).collect())))
            .collect()
    }

    /// One plane of the tile, with its neighbours' cells round it.
    fn with_margins(&mut self, plane: usize) -> Registers {
        const COLUMNS: [[Option<usize>; 3]; 3] = [
            [Some(NORTH_WEST), Some(WEST), Some(SOUTH_WEST)],
            [Some(NORTH), None, Some(SOUTH)],
            [Some(NORTH_EAST), Some(EAST), Some(SOUTH_EAST)],
        ];
        let (layout, margin) = (self.layout, self.margin);
        let side = SIDE - 2 * margin;
        let joined = |register: usize| {
            let mut all = Signal::ZERO;
            for ([above, level, below], shift) in COLUMNS.into_iter().zip([-(side as i8), 0, side as i8]) {
                let source = |y: usize| -> Option<Lane> {
                    let (link, y) = match y {
                        _ if y < margin => (above, y + side),
                        _ if y < margin + side => (level, y),
                        _ => (below, y - side),
                    };
                    let (register, lane) = layout.place(y);
                    Some((self.input(LinkedInput::Record { link, bytes: self.bytes(plane, register) }), lane))
                };
                let lanes = Vec::from_iter(layout.rows(register).map(source));
                // Stored margins are clear, so the three columns do not overlap.
                let column = self.circuit.gather(&lanes);
                let column = self.circuit.shift(column, shift);
                all = self.circuit.or(all, column);
            }
            all
        };
        (0..layout.registers()).map(joined).collect()
    }

    fn generation(&mut self, cell: &Stencil, planes: &[Registers]) -> Vec<Registers> {
        let (layout, defers, tiling) = (self.layout, self.defers, self.law.tiling);
        let corner = -(self.margin as i64);
        let kind = |x: usize, y: usize| tiling.kind([corner + x as i64, corner + y as i64, 0, 0]);
        let kind_row = |bit: u32, y: usize| (0..SIDE).fold(0, |row, x| row | (kind(x, y) as u32 >> bit & 1) << x);
        let kinds = Vec::from_iter((0..tiling.kinds().ilog2()).map(|bit| self.constant(|y| kind_row(bit, y))));
        let source = |circuit: &mut Circuit, number: usize| {
            let Input { plane, offset } = cell.inputs[number];
            let registers = match plane {
                Plane::StateBit(bit) => &planes[bit],
                Plane::KindBit(bit) => &kinds[bit],
                Plane::Draw(_) => unreachable!("the law has no chance"),
            };
            let part =
                |is_deferred: bool| [0, 1].map(|axis| if defers[axis] == is_deferred { offset[axis] } else { 0 });
            (layout.displaced(circuit, registers, part(false)), part(true))
        };
        self.circuit.embed_displaced(&cell.circuit, layout.registers(), source, |circuit, plane, by| {
            layout.displaced(circuit, plane, by)
        })
    }

    /// Stores the tile's own cells. Gives those that changed: the rows of each register, merged with those of the others
    /// that lie in the same lanes of a [`Square`]'s vectors.
    fn store(&mut self, planes: &[Registers]) -> Vec<Signal> {
        let own = self.margin..SIDE - self.margin;
        let own_columns = u32::MAX >> (2 * self.margin) << self.margin;
        let masks = self.constant(|y| if own.contains(&y) { own_columns } else { 0 });
        let mut flips = vec![Signal::ZERO; ROWS_IN_A_VECTOR.div_ceil(self.layout.lanes)];
        for (plane, registers) in planes.iter().enumerate() {
            for (register, (&result, &mask)) in registers.iter().zip(&masks).enumerate() {
                let bytes = self.bytes(plane, register);
                let new = self.circuit.and(result, mask);
                self.output(new, LinkedOutput::Record { bytes });
                let old = self.input(LinkedInput::Record { link: None, bytes });
                let changed = self.circuit.xor(new, old);
                let part = register % flips.len();
                flips[part] = self.circuit.or(flips[part], changed);
            }
        }
        flips
    }

    fn report(&mut self, flips: Vec<Signal>) {
        /// Where the second half of a vector is reported: the next byte, and the bits of its own lanes.
        const SECOND_HALF: usize = 8 + ROWS_IN_A_VECTOR / 2;
        let left = ((1 << self.margin) - 1u32) << self.margin;
        let [left, right] = [left, left.reverse_bits()].map(|columns| self.constant(|_| columns)[0]);
        for (part, flips) in flips.into_iter().enumerate() {
            for (bit, columns) in [(LEFT_BIT, left), (RIGHT_BIT, right), (ANYWHERE_BIT, Signal::ONE)] {
                let seen = self.circuit.and(flips, columns);
                self.output(seen, LinkedOutput::Report { bit: bit + part * SECOND_HALF });
            }
        }
    }
}
