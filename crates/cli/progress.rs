//! Progress on standard error. It is drawn only on a terminal, and is wiped when it is dropped.

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: u64 = 1000;

pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(task: &'static str) -> Self {
        Self(ProgressBar::no_length().with_style(style("{prefix} {msg} {elapsed}")).with_prefix(task))
    }

    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// `share` runs from 0 to 1. Without it there is no bar.
    pub fn show(&self, share: Option<f64>, detail: String) {
        if let Some(share) = share {
            if self.0.length().is_none() {
                self.0.set_style(style("{prefix} [{bar:30}] {percent:>3}% {msg} {elapsed}"));
                self.0.set_length(STEPS);
            }
            self.0.set_position((share * STEPS as f64) as u64);
        }
        self.0.set_message(detail);
    }

    /// Keeps the clock running through work that reports little or nothing.
    pub fn ticking(self) -> Self {
        self.0.enable_steady_tick(std::time::Duration::from_millis(250));
        self
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ")
}
