//! A bar for work that takes a while. Only a terminal shows it.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::printable;

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(500);

/// Counts steps, from any thread, and wipes its bar when dropped.
#[derive(Debug)]
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        Self(bar.with_message(printable(label).into_owned()))
    }

    pub fn expect(&self, steps: usize) {
        self.0.set_length(steps as u64);
    }

    pub fn advance(&self) {
        if self.0.elapsed() > PATIENCE && self.0.is_hidden() {
            // This stays hidden if standard error is not a terminal.
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(1);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
