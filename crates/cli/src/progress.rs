//! Progress bars and Ctrl-C.

use barpoint::Cancel;
use indicatif::{ProgressBar, ProgressStyle};

/// From now on Ctrl-C only throws this switch, which stops the work. A second one ends the process.
pub fn catch_interrupt() -> anyhow::Result<Cancel> {
    let cancel = Cancel::new();
    let switch = cancel.clone();
    ctrlc::set_handler(move || if switch.is_cancelled() { std::process::exit(1) } else { switch.stop() })?;
    Ok(cancel)
}

/// Runs `work` under a bar on stderr, which is drawn only on a terminal and cleared afterwards.
pub fn with_bar<T>(total: u64, template: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(total).with_style(style);
    let result = work(&bar);
    bar.finish_and_clear();
    result
}

/// The same with a bar that counts up to `total` of `what`.
pub fn counting<T>(total: u64, what: &str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    with_bar(total, &format!("{{bar:30}} {{human_pos}}/{{human_len}} {what}, {{eta}} left"), work)
}

/// The same for a call to the engine, which gets settings that move the bar.
pub fn watching<T>(settings: barpoint::Options, what: &str, work: impl FnOnce(&barpoint::Options) -> T) -> T {
    counting(0, what, |bar| {
        let bar = bar.clone();
        work(&settings.on_progress(move |_, total| {
            bar.set_length(total);
            bar.inc(1);
        }))
    })
}
