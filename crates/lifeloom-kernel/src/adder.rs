//! Counting set signals.

use crate::circuit::{Circuit, Signal};

/// A carry-save sum. It adds as bits arrive, so only two a column are ever waiting in registers.
#[derive(Debug)]
pub struct Adder {
    columns: Vec<Vec<Signal>>,
    exact_bits: usize,
    largest: u64,
}

impl Adder {
    /// A sum whose lowest `exact_bits` are exact. The next bit is the last, and says whether they overflowed.
    pub fn new(exact_bits: usize) -> Self {
        Self { columns: Vec::new(), exact_bits, largest: 0 }
    }

    /// Adds one wherever `signal` is set.
    pub fn add(&mut self, circuit: &mut Circuit, signal: Signal) {
        self.largest += 1;
        self.push(circuit, signal, 0);
    }

    /// Adds `weight` times another sum, which has as many exact bits.
    pub fn add_sum(&mut self, circuit: &mut Circuit, other: &Self, weight: u64) {
        assert_eq!(self.exact_bits, other.exact_bits);
        self.largest += other.largest * weight;
        for shift in (0..u64::BITS as usize).filter(|shift| weight >> shift & 1 == 1) {
            for (bits, column) in other.columns.iter().zip(shift..) {
                bits.iter().for_each(|&bit| self.push(circuit, bit, column));
            }
        }
    }

    /// Whether [`Self::carry`] would leave fewer bits. If not, its half adders are wasted on a sum that is added to.
    pub fn would_shrink(&self) -> bool {
        self.columns.iter().flatten().count() > self.width()
    }

    /// Leaves at most one bit in each column.
    pub fn carry(&mut self, circuit: &mut Circuit) {
        let width = self.width();
        self.columns.resize(self.columns.len().max(width), Vec::new());
        for column in 0..width {
            if let [a, b] = self.columns[column][..] {
                let carry = circuit.and(a, b);
                self.push(circuit, carry, column + 1);
                self.columns[column] = vec![circuit.xor(a, b)];
            }
        }
        self.columns.truncate(width);
    }

    /// The sum, lowest bit first, in no more bits than its largest value has.
    pub fn finish(mut self, circuit: &mut Circuit) -> Vec<Signal> {
        self.carry(circuit);
        self.columns.iter().map(|bits| bits.first().copied().unwrap_or(Signal::ZERO)).collect()
    }

    fn width(&self) -> usize {
        ((u64::BITS - self.largest.leading_zeros()) as usize).min(self.exact_bits + 1)
    }

    fn push(&mut self, circuit: &mut Circuit, bit: Signal, column: usize) {
        let column = column.min(self.exact_bits);
        self.columns.resize(self.columns.len().max(column + 1), Vec::new());
        if let (true, [overflowed]) = (column == self.exact_bits, &mut self.columns[column][..]) {
            *overflowed = circuit.or(*overflowed, bit);
            return;
        }
        let [running, waiting] = self.columns[column][..] else {
            return self.columns[column].push(bit);
        };
        // The running sum enters last, which keeps the chain of dependent gates short.
        let (odd, both) = (circuit.xor(waiting, bit), circuit.and(waiting, bit));
        let (sum, overflow) = (circuit.xor(odd, running), circuit.and(odd, running));
        let carry = circuit.or(both, overflow);
        self.columns[column] = vec![sum];
        self.push(circuit, carry, column + 1);
    }
}
