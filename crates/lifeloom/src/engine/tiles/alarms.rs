//! The set of tiles to step in the next pass.
//!
//! Adding one is two plain stores, with nothing to read first and no branch to mispredict. Reading the
//! set back skips empty groups, and gives tiles in the order that they lie in memory.

use crate::pattern::set_bits;

const GROUP: usize = 64;

#[derive(Default)]
pub(super) struct Alarms {
    /// A byte a tile, 0 or 1.
    tiles: Vec<[u8; GROUP]>,
    /// A byte for each group of tiles, in whole groups itself.
    groups: Vec<[u8; GROUP]>,
}

impl Alarms {
    pub fn grow(&mut self, tiles: usize) {
        self.tiles.resize(tiles.div_ceil(GROUP), [0; GROUP]);
        self.groups.resize(self.tiles.len().div_ceil(GROUP), [0; GROUP]);
    }

    #[inline(always)]
    pub fn set_all<const COUNT: usize>(&mut self, numbers: [u32; COUNT]) {
        let (tiles, groups) = (self.tiles.as_flattened_mut(), self.groups.as_flattened_mut());
        for number in numbers {
            tiles[number as usize] = 1;
            groups[number as usize / GROUP] = 1;
        }
    }

    /// Empties the set into `numbers`.
    pub fn drain_into(&mut self, numbers: &mut Vec<u32>) {
        for (groups, first) in self.groups.iter_mut().zip((0..).step_by(GROUP)) {
            for group in set_bits(take_bits(groups)).map(|group| first + group) {
                let tiles = take_bits(&mut self.tiles[group as usize]);
                numbers.extend(set_bits(tiles).map(|tile| group * GROUP as u32 + tile));
            }
        }
    }
}

/// Clears 64 flags, and returns them as bits.
#[inline(always)]
fn take_bits(flags: &mut [u8; GROUP]) -> u64 {
    // The multiplier moves the low bit of each of eight bytes into the top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let bits = flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes));
    *flags = [0; GROUP];
    bits
}
