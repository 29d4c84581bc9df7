//! Progress bars and Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use barpoint_engine::Monitor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C only asks the work to stop. A second one ends the process.
pub fn catch_interrupt() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    })?)
}

/// A bar on stderr, drawn only if that is a terminal.
pub struct Progress(pub ProgressBar);

impl Progress {
    /// A bar that counts up to `total` of `what`.
    pub fn counting(total: u64, what: &str) -> Self {
        Self::styled(total, &format!("{{bar:30}} {{human_pos}}/{{human_len}} {what}, {{eta}} left"))
    }

    pub fn styled(total: u64, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    /// Runs `work` under the bar, and clears it before anything is printed.
    pub fn during<T>(self, work: impl FnOnce(&Self) -> T) -> T {
        work(&self)
    }
}

impl Monitor for Progress {
    fn step(&self) {
        self.0.inc(1);
    }

    fn is_cancelled(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}
