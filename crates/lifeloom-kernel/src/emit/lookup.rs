//! Looking each bit position's digits up in a [`Diagram`], for functions whose circuits would be too large.

use super::{Program, emit};
use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::diagram::Diagram;
use crate::ports::{Ports, VECTOR_BYTES, VECTOR_WORDS};
use std::sync::Arc;

/// The vectors whose digits are gathered at once.
const STRIP_VECTORS: usize = 16;
const STRIP_WORDS: usize = STRIP_VECTORS * VECTOR_WORDS;
const LOWEST_BIT_OF_EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// A circuit writes the digits into the scratch, and then they are looked up eight positions at a time.
pub(crate) struct Lookup {
    digits: Arc<dyn Program>,
    levels: usize,
    bits: usize,
    /// As [`Diagram::flattened`] gives them.
    children: Vec<u32>,
    outputs: Vec<isize>,
}

impl Lookup {
    /// See [`Kernel::with_lookup`](crate::Kernel::with_lookup).
    pub fn new(circuit: &Circuit, diagram: &Diagram, ports: &Ports, backend: Backend) -> (Self, Backend) {
        let levels = diagram.levels();
        let bits = diagram.digit_bits();
        assert_eq!(circuit.outputs.len(), levels * ports.outputs.len(), "each value has a digit for each level");
        let children = diagram.flattened();
        let strips = (0..circuit.outputs.len()).map(|output| (output * STRIP_VECTORS * VECTOR_BYTES) as isize);
        let (digits, backend) = emit(circuit, &Ports { outputs: strips.collect(), ..ports.clone() }, backend);
        (Self { digits, levels, bits, children, outputs: ports.outputs.clone() }, backend)
    }

    fn digit_words(&self) -> usize {
        self.outputs.len() * self.levels * STRIP_WORDS
    }

    /// The bits of the values, for one word of each bit of each digit. Those words are a strip apart.
    fn values(&self, words: &[u64], are_zeros_zero: bool) -> [u64; 8] {
        let word = |level: usize, bit: usize| words[(level * self.bits + bit) * STRIP_WORDS];
        let any = words.iter().step_by(STRIP_WORDS).take(self.levels * self.bits).fold(0, |any, word| any | word);
        let mut values = [0; 8];
        for first in (0..64).step_by(8).filter(|first| any >> first & 0xff != 0 || !are_zeros_zero) {
            let mut nodes = [0u32; 8];
            for level in 0..self.levels {
                let digits =
                    (0..self.bits).fold(0, |digits, bit| digits | spread((word(level, bit) >> first) as u8) << bit);
                for (node, digit) in nodes.iter_mut().zip(digits.to_le_bytes()) {
                    *node = self.children[*node as usize + usize::from(digit)];
                }
            }
            let bytes = u64::from_le_bytes(nodes.map(|value| value as u8));
            for (bit, value) in values.iter_mut().enumerate().take(self.bits) {
                *value |= u64::from(packed(bytes >> bit)) << first;
            }
        }
        values
    }
}

/// Each bit as the lowest of a byte.
#[inline(always)]
fn spread(bits: u8) -> u64 {
    /// Bit `n` of byte `n`.
    const DIAGONAL: u64 = 0x8040_2010_0804_0201;
    let one_in_each_byte = (u64::from(bits) * LOWEST_BIT_OF_EACH_BYTE) & DIAGONAL;
    // Adding 127 carries a byte's bit, wherever it is, into the top one.
    (one_in_each_byte + 127 * LOWEST_BIT_OF_EACH_BYTE) >> 7 & LOWEST_BIT_OF_EACH_BYTE
}

/// The lowest bit of each byte.
#[inline(always)]
fn packed(bytes: u64) -> u8 {
    /// Multiplying by this moves the lowest bit of byte `n` to bit `n` of the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    ((bytes & LOWEST_BIT_OF_EACH_BYTE).wrapping_mul(GATHER) >> 56) as u8
}

impl Program for Lookup {
    fn scratch_words(&self) -> usize {
        self.digit_words() + self.digits.scratch_words()
    }

    unsafe fn run(
        &self,
        source: *const u64,
        target: *mut u64,
        vectors: usize,
        scratch: *mut u64,
        auxiliary: *const u64,
    ) {
        let are_zeros_zero = (0..self.levels).fold(0, |node, _| self.children[node as usize]) == 0;
        for first in (0..vectors).step_by(STRIP_VECTORS) {
            let (skip, length) = (first * VECTOR_WORDS, STRIP_VECTORS.min(vectors - first));
            // SAFETY: this strip is part of the stretch that the caller vouches for. The scratch has a strip for each
            // digit's bit, and then the other program's own, which whole strips leave aligned.
            let digits = unsafe {
                let own_scratch = scratch.add(self.digit_words());
                self.digits.run(source.wrapping_add(skip), scratch, length, own_scratch, auxiliary.wrapping_add(skip));
                std::slice::from_raw_parts(scratch, self.digit_words())
            };
            for (ports, digits) in
                self.outputs.chunks(self.bits).zip(digits.chunks(self.levels * self.bits * STRIP_WORDS))
            {
                for word in 0..length * VECTOR_WORDS {
                    for (&port, value) in ports.iter().zip(self.values(&digits[word..], are_zeros_zero)) {
                        // SAFETY: the caller vouches for this word at every output port.
                        unsafe { target.wrapping_byte_offset(port).wrapping_add(skip + word).write_unaligned(value) };
                    }
                }
            }
        }
    }
}
