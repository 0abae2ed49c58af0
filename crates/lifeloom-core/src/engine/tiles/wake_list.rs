//! Marks for the tiles to step in the next pass, and listing them.

use crate::engine::blocks::NOWHERE;
use ::wide::u32x8;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicU8;

/// The tiles whose marks make one word of bits.
pub(super) const GROUP: usize = 64;

/// For each byte, the places of its set bits.
static PLACES: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut entry: usize = 0;
    while entry < 256 * 8 {
        let (byte, bit) = (entry / 8, entry % 8);
        // A clear bit's place is overwritten by the next bit's, or lies past those that count.
        let set_below = (byte & ((1 << bit) - 1)).count_ones() as usize;
        table[byte][set_below] = bit as u8;
        entry += 1;
    }
    table
};

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct MarkGroup([u8; GROUP]);

/// A byte for each tile, all clear between passes. After them each thread has a group for marks that mean nothing,
/// since writing one there is cheaper than a branch.
#[derive(Default)]
pub(super) struct WakeMarks(Vec<MarkGroup>);

impl WakeMarks {
    /// The marks for so many `tiles`.
    #[inline(always)]
    pub fn shared(&mut self, tiles: usize, threads: usize) -> &[AtomicU8] {
        let groups = (tiles.div_ceil(GROUP) + threads).next_power_of_two();
        if self.0.len() < groups {
            self.0 = vec![MarkGroup([0; GROUP]); groups];
        }
        // SAFETY: an atomic byte has the layout of a byte, and the borrow of them all is exclusive.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() * GROUP) }
    }

    /// The place among `marks` that a `thread` writes to in place of a tile's.
    #[inline(always)]
    pub fn idle(marks: &[AtomicU8], thread: usize) -> u32 {
        (marks.len() - 1 - thread * GROUP) as u32
    }

    /// Empties the marks of so many `tiles` into `numbers`. No more than `most` are set.
    #[inline(always)]
    pub fn drain_into(&mut self, tiles: usize, most: usize, numbers: &mut Vec<u32>) {
        self.0[0].0[NOWHERE as usize] = 0;
        let groups = &mut self.0[..tiles.div_ceil(GROUP)];
        list(groups.iter_mut().map(|group| take_bits(&mut group.0)), most, numbers);
    }
}

/// Makes `numbers` the places of the set bits. There are no more than `most`.
#[inline(always)]
fn list(words: impl IntoIterator<Item = u64>, most: usize, numbers: &mut Vec<u32>) {
    numbers.clear();
    numbers.reserve(most + GROUP);
    let slots = numbers.spare_capacity_mut();
    let mut count = 0;
    for (bits, first) in words.into_iter().zip((0u32..).step_by(GROUP)) {
        if bits == 0 {
            continue;
        }
        // Writing eight numbers for each byte, wanted or not, spares a branch that cannot be predicted.
        let room = &mut slots[count..count + GROUP];
        let mut found = 0;
        for (byte, first) in bits.to_le_bytes().into_iter().zip((first..).step_by(8)) {
            let numbers = u32x8::from_array(PLACES[usize::from(byte)].map(u32::from)) + u32x8::splat(first);
            room[found..found + 8].copy_from_slice(&numbers.to_array().map(MaybeUninit::new));
            found += byte.count_ones() as usize;
        }
        count += found;
    }
    // SAFETY: the first `count` slots were just written.
    unsafe { numbers.set_len(count) };
}

/// As [`list`], for one word with few bits set.
#[inline(always)]
pub(super) fn list_few(mut bits: u64, numbers: &mut Vec<u32>) {
    let count = bits.count_ones() as usize;
    numbers.clear();
    // Eight at a time, wanted or not, as in `list`.
    while bits != 0 {
        let mut eight = [0; 8];
        for number in &mut eight {
            *number = bits.trailing_zeros();
            bits &= bits.wrapping_sub(1);
        }
        numbers.extend_from_slice(&eight);
    }
    numbers.truncate(count);
}

/// Clears 64 marks, and returns them as bits.
#[inline(always)]
fn take_bits(marks: &mut [u8; GROUP]) -> u64 {
    let gather = |bytes: &[u8; 16]| u64::from(::wide::u8x16::from_array(*bytes).to_bitmask());
    let bits = marks.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 16 | gather(bytes));
    *marks = [0; GROUP];
    bits
}
