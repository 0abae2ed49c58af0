//! Counting set signals.

use crate::circuit::{Circuit, Signal};

/// A carry-save sum. It adds as bits arrive, so only two a column are ever waiting in registers.
#[derive(Debug, Default)]
pub struct Adder {
    columns: Vec<Vec<Signal>>,
}

impl Adder {
    /// Adds `weight` wherever `signal` is set.
    pub fn add(&mut self, circuit: &mut Circuit, signal: Signal, weight: u64) {
        for column in (0..u64::BITS as usize).filter(|column| weight >> column & 1 == 1) {
            self.push(circuit, signal, column);
        }
    }

    /// Adds a number, given lowest bit first.
    pub fn add_number(&mut self, circuit: &mut Circuit, bits: &[Signal]) {
        for (column, &bit) in bits.iter().enumerate() {
            self.push(circuit, bit, column);
        }
    }

    /// The sum, lowest bit first, in as many bits as `largest` has.
    pub fn finish(mut self, circuit: &mut Circuit, largest: u64) -> Vec<Signal> {
        let width = (u64::BITS - largest.leading_zeros()) as usize;
        self.columns.resize(self.columns.len().max(width), Vec::new());
        let mut bits = Vec::new();
        for column in 0..width {
            bits.push(match self.columns[column][..] {
                [a, b] => {
                    let carry = circuit.and(a, b);
                    self.push(circuit, carry, column + 1);
                    circuit.xor(a, b)
                }
                [only] => only,
                _ => Signal::ZERO,
            });
        }
        bits
    }

    fn push(&mut self, circuit: &mut Circuit, bit: Signal, column: usize) {
        self.columns.resize(self.columns.len().max(column + 1), Vec::new());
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
