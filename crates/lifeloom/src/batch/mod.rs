//! Long jobs that are cut into numbered pieces, so that they can be shared among threads, resumed and merged.

pub(crate) mod driver;
mod ledger;
mod numbers;

pub use ledger::Ledger;
pub(crate) use numbers::Numbers;

use crate::control::Control;
use crate::error::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Pieces of work whose outcomes depend only on the options and on their numbers.
pub trait Series: Sync {
    /// What a message calls it.
    const KIND: &'static str;
    /// A JSON object.
    type Options: Serialize + DeserializeOwned;
    type Outcome: Serialize + DeserializeOwned;

    /// The options that make this series, with every default filled in.
    fn options(&self) -> Self::Options;

    /// Does one piece. If `control` is cancelled it may end early, and its outcome is then thrown away.
    fn perform(&self, number: u64, control: &Control) -> Result<Self::Outcome>;
}
