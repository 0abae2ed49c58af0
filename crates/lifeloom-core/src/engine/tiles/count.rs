//! Counting the cells in squares.

use crate::cpu::counting_bits;
use crate::engine::window::Square;

pub(super) fn count(squares: &[Square]) -> u64 {
    let words: &[[u32; 2]] = bytemuck::cast_slice(squares);
    counting_bits(
        #[inline(always)]
        || words.iter().map(|&pair| u64::from(bytemuck::cast::<_, u64>(pair).count_ones())).sum(),
    )
}

#[test]
fn every_bit_is_counted() {
    assert_eq!(count(&[[[u32::MAX; 8]; 4], [[0; 8], [0; 8], [0; 8], [0, 0, 0, 0, 0, 0, 1, 3 << 30]]]), 1027);
}
