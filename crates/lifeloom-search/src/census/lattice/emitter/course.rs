//! Where an engine is going, and how far round it the search looks.

use lifeloom_core::geometry::{Cell, shifted};

// These distances are in units of the rule's reach.
/// Restless cells this close together are one site.
pub(super) const SITE: i64 = 24;
/// The surroundings whose return is a lead.
pub(super) const GLIMPSE: i64 = 12;
/// The surroundings that must become periodic.
pub(super) const WAKE: i64 = 48;
/// The surroundings that are run. No larger engine is found.
pub(super) const VICINITY: i64 = 96;

/// A place that moves by `displacement` in every `period`.
#[derive(Clone, Copy, Debug)]
pub(in crate::census::lattice) struct Course {
    pub at: Cell,
    pub period: u64,
    pub displacement: Cell,
}

impl Course {
    pub fn after(&self, periods: u64) -> Cell {
        shifted(self.at, self.displacement, periods as i64)
    }

    pub fn stays(&self) -> bool {
        self.displacement == [0; 4]
    }

    pub fn has_velocity_of(&self, other: &Self) -> bool {
        self.displacement.map(|step| step * other.period as i64)
            == other.displacement.map(|step| step * self.period as i64)
    }
}
