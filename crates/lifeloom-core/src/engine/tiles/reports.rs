//! What a step says of each tile: whether it changed, and which neighbours could see that.
//!
//! A report's second word is 0 if the tile is as it was. Its other bits mean what the kind of step finds cheapest to say.

use super::store::{EAST, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, WEST};
use ::wide::u32x8;
use lifeloom_kernel::{LINKS, Report};

/// In a kernel's report, the first bit for the flips in the columns that the west reads, the east, and in any column.
/// From there each of two bytes has a bit for every four rows.
pub(super) const LEFT_BIT: usize = 0;
pub(super) const RIGHT_BIT: usize = 16;
pub(super) const ANYWHERE_BIT: usize = 32;

/// In place of a tile's number: none is woken.
pub(super) const ASLEEP: u32 = u32::MAX;

/// For each word of a report and each direction, the bits that disturb the neighbour there.
#[derive(Clone, Copy)]
pub(super) struct ReportMasks([u32x8; 2]);

impl ReportMasks {
    /// For reports that come from [`report`](Self::report).
    pub const BY_DIRECTION: Self = Self([u32x8::from_array([1, 2, 4, 8, 16, 32, 64, 128]), u32x8::ZERO]);

    #[inline(always)]
    pub fn report(directions: u8, has_changed: bool) -> Report {
        [directions.into(), has_changed.into()]
    }

    /// For a kernel's reports, on tiles with this `margin`.
    pub fn by_rows(margin: usize) -> Self {
        let top = (margin..2 * margin).fold(0u8, |bits, row| bits | 1 << (row / 4));
        let [top, bottom, all] =
            [top, top.reverse_bits(), u8::MAX].map(|rows| u64::from(u16::from_le_bytes([rows; 2])));
        let mut masks = [0; LINKS];
        [masks[NORTH_WEST], masks[WEST], masks[SOUTH_WEST]] = [top, all, bottom].map(|rows| rows << LEFT_BIT);
        [masks[NORTH_EAST], masks[EAST], masks[SOUTH_EAST]] = [top, all, bottom].map(|rows| rows << RIGHT_BIT);
        [masks[NORTH], masks[SOUTH]] = [top, bottom].map(|rows| rows << ANYWHERE_BIT);
        Self([0, 32].map(|first| u32x8::from_array(masks.map(|mask| (mask >> first) as u32))))
    }

    /// A tile's `links`, with [`ASLEEP`] in place of the neighbours that see no change.
    #[inline(always)]
    pub fn disturbed(&self, report: &Report, links: [u32; LINKS]) -> u32x8 {
        let seen = u32x8::splat(report[0]) & self.0[0] | u32x8::splat(report[1]) & self.0[1];
        u32x8::from_array(links) | seen.simd_eq(u32x8::ZERO)
    }

    #[inline(always)]
    pub fn has_changed(report: &Report) -> bool {
        report[1] != 0
    }
}
