//! A progress bar for slow work, shown only on a terminal.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use liege_text::printable;

/// Work that is over sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

/// Counts steps, from any thread, and wipes its bar when they are done or it is dropped.
#[derive(Debug)]
pub struct Progress {
    bar: ProgressBar,
    start: Instant,
    done: AtomicUsize,
}

impl Progress {
    pub fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::hidden().with_style(style.progress_chars("=> "));
        Self {
            bar: bar.with_message(printable(label).into_owned()),
            start: Instant::now(),
            done: AtomicUsize::new(0),
        }
    }

    /// Counts one step of `total`.
    pub fn advance(&self, total: usize) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        if self.start.elapsed() < DELAY {
            return;
        }
        self.bar.set_length(total as u64);
        if self.bar.is_hidden() {
            // This stays hidden if standard error is not a terminal.
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.bar.set_position(done as u64);
        if done == total {
            self.bar.finish_and_clear();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
