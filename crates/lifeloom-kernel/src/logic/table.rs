//! Truth tables, a bit a case.

use super::Specification;
use crate::circuit::{Circuit, Gate, Node};
use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct TruthTable<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> TruthTable<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    /// The cases repeat to fill the table, so that no bit needs masking.
    pub fn of(specification: &Specification, bit: impl Fn((u64, bool)) -> bool) -> Self {
        let mut table = Self::EMPTY;
        for (index, &case) in specification.cases.iter().cycle().take(64 * WORDS).enumerate() {
            table.0[index / 64] |= u64::from(bit(case)) << (index % 64);
        }
        table
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn word(&self, index: usize) -> u64 {
        self.0[index % WORDS]
    }

    /// The index of the word with the most cases.
    pub fn fullest_word(&self) -> usize {
        (0..WORDS).max_by_key(|&index| self.0[index].count_ones()).unwrap_or(0)
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn inverted_if(self, invert: bool) -> Self {
        if invert { !self } else { self }
    }

    /// A linear hash: that of `a ^ b` is the XOR of theirs.
    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        self.0.iter().fold(0, |hash: u64, word| hash.rotate_left(11) ^ hash >> 3 ^ word)
    }

    #[inline(always)]
    pub fn gate(gate: Gate, first: &Self, second: &Self) -> Self {
        match gate {
            Gate::And => *first & *second,
            Gate::Or => *first | *second,
            Gate::Xor => *first ^ *second,
            Gate::NotAnd => !*first & *second,
        }
    }
}

macro_rules! bitwise {
    ($($name:ident $method:ident),*) => {$(
        impl<const WORDS: usize> $name for TruthTable<WORDS> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| self.0[index].$method(other.0[index])))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const WORDS: usize> Not for TruthTable<WORDS> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; WORDS])
    }
}

/// The table of every node.
pub(super) fn simulate<const WORDS: usize>(circuit: &Circuit, specification: &Specification) -> Vec<TruthTable<WORDS>> {
    let mut tables = Vec::new();
    extend(&mut tables, &circuit.nodes, specification);
    tables
}

/// Adds the tables of the nodes that have none yet.
pub(super) fn extend<const WORDS: usize>(
    tables: &mut Vec<TruthTable<WORDS>>,
    nodes: &[Node],
    specification: &Specification,
) {
    for &node in &nodes[tables.len()..] {
        tables.push(match node {
            Node::Zero => TruthTable::EMPTY,
            Node::Input(number) => TruthTable::of(specification, |(inputs, _)| inputs >> number & 1 == 1),
            Node::Gate(gate, first, second) => TruthTable::gate(gate, &tables[first], &tables[second]),
            Node::Shift(..) | Node::Shuffle(..) => panic!("a shift has no truth table"),
        });
    }
}
