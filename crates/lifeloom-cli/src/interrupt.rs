//! Ctrl-C.

use lifeloom::{Control, Error, Result};

/// A control that the first Ctrl-C cancels.
pub fn cancel_on_interrupt() -> Result<Control> {
    let control = Control::new();
    let handle = control.clone();
    // Loading and saving cannot be cancelled, so a second Ctrl-C quits. Outputs are replaced whole or not at all.
    ctrlc::set_handler(move || if handle.is_cancelled() { std::process::exit(1) } else { handle.cancel() })
        .map_err(|cause| Error::system(format!("cannot catch Ctrl-C: {cause}")))?;
    Ok(control)
}
