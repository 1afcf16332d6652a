//! A progress bar for slow work, shown only on a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use liege_text::printable;

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// Counts steps, from any thread, and wipes its bar when they are done or it is dropped.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        Self(bar.with_message(printable(label).into_owned()))
    }

    /// Counts one step of `total`.
    pub fn advance(&self, total: usize) {
        self.0.set_length(total as u64);
        if self.0.elapsed() > DELAY && self.0.is_hidden() {
            // This stays hidden if standard error is not a terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
        if self.0.position() == total as u64 {
            self.0.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
