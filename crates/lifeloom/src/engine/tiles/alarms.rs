//! The set of tiles to step in the next pass.
//!
//! A pass only appends tile numbers, repeats and all. Marking them is left to a loop of its own, because
//! a store whose address comes late holds up every load after it.

use crate::pattern::set_bits;

const GROUP: usize = 64;

#[derive(Default)]
pub(super) struct Alarms {
    /// The tiles woken, with 0 for none.
    pub neighbours: Vec<[u32; 8]>,
    pub selves: Vec<u32>,
    /// A byte a tile, all clear between calls.
    marks: Vec<[u8; GROUP]>,
}

impl Alarms {
    /// Empties the set into `numbers`, in the order that tiles lie in memory. There are `tiles` in all.
    #[inline(always)]
    pub fn drain_into(&mut self, tiles: usize, numbers: &mut Vec<u32>) {
        numbers.clear();
        if tiles <= GROUP {
            let all = self.neighbours.as_flattened().iter().chain(&self.selves);
            numbers.extend(set_bits(all.fold(0, |bits, number| bits | 1 << (number % 64)) & !1));
        } else if self.selves.len() * 8 * GROUP < tiles {
            numbers.extend(self.neighbours.as_flattened().iter().chain(&self.selves).filter(|&&number| number != 0));
            numbers.sort_unstable();
            numbers.dedup();
        } else {
            self.marks.resize(tiles.div_ceil(GROUP), [0; GROUP]);
            let marks = self.marks.as_flattened_mut();
            let (selves, odd) = self.selves.as_chunks::<8>();
            for &eight in self.neighbours.iter().chain(selves) {
                eight.into_iter().for_each(|number| marks[number as usize] = u8::MAX);
            }
            odd.iter().for_each(|&number| marks[number as usize] = u8::MAX);
            marks[0] = 0;
            // Writing eight numbers a group, wanted or not, spares a branch that cannot be predicted.
            numbers.resize((9 * self.selves.len()).min(tiles) + 8, 0);
            let mut count = 0;
            for (group, first) in self.marks.iter_mut().zip((0..).step_by(GROUP)) {
                let mut bits = take_bits(group);
                while bits != 0 {
                    let found = bits.count_ones().min(8) as usize;
                    for slot in &mut numbers[count..count + 8] {
                        *slot = first + bits.trailing_zeros();
                        bits &= bits.wrapping_sub(1);
                    }
                    count += found;
                }
            }
            numbers.truncate(count);
        }
        self.neighbours.clear();
        self.selves.clear();
    }
}

/// Clears 64 marks, and returns them as bits.
#[inline(always)]
fn take_bits(marks: &mut [u8; GROUP]) -> u64 {
    let gather = |bytes: &[u8; 16]| u64::from(::wide::u8x16::from_array(*bytes).to_bitmask());
    let bits = marks.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 16 | gather(bytes));
    *marks = [0; GROUP];
    bits
}
