//! What stands for the `gpu` engine in a build without it.

use crate::engine::{Estimate, Setup, Stepper};
use crate::error::{Error, Result};
use crate::pattern::Pattern;
use std::sync::{Arc, OnceLock};

fn refusal() -> Error {
    Error::bad_input("this build has no gpu engine; use a released binary, or build with `--features gpu`")
}

pub(super) fn estimate(_: &Setup) -> Result<Estimate> {
    Err(refusal())
}

pub(super) fn start(_: &Setup, _: &Pattern) -> Result<Box<dyn Stepper>> {
    Err(refusal())
}

pub(super) fn may_gain(_: &Setup) -> bool {
    false
}

pub(super) fn prepare(_: &Setup) -> Arc<OnceLock<bool>> {
    Arc::new(false.into())
}
