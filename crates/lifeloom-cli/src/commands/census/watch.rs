//! What a census says while it runs.

use crate::console;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use lifeloom::Tally;

const TEMPLATE: &str = "{wide_bar} {human_pos} of {human_len} soups, {msg}, {eta} left";

/// A progress bar, which shows only on a terminal, and a warning for explosive rules.
pub struct Watch {
    bar: ProgressBar,
    seen: Tally,
    has_warned: bool,
}

impl Watch {
    pub fn new(soups: u64) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        let bar = ProgressBar::new(soups).with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, seen: Tally::default(), has_warned: false }
    }

    pub fn see(&mut self, batch: &Tally) {
        self.seen.merge(batch);
        let (soups, unsettled) = (self.seen.soups(), self.seen.unsettled());
        self.bar.set_position(soups);
        self.bar.set_message(format!("{unsettled} unsettled"));
        if self.seen.is_explosive() && !std::mem::replace(&mut self.has_warned, true) {
            let message = format!(
                "nearly all soups explode or never settle ({unsettled} of the first {soups}); \
                 objects harvested from them are listed apart, as finds. A smaller --soup settles more often"
            );
            self.bar.suspend(|| console::warn(message));
        }
    }
}
