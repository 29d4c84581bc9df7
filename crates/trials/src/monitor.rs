//! Watching and cancelling long work.

use std::ops::ControlFlow;

use rayon::prelude::*;

/// Follows a long job, from any of its threads. `()` follows nothing.
pub trait Monitor: Sync {
    /// One more trial, game or decision is done.
    fn step(&self) {}

    /// Whether the job should end as soon as it can.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Monitor for () {}

/// Runs numbered jobs on all threads, a batch at a time, and hands each batch's results to
/// `absorb` in order. After a cancellation the results end where the first one is missing, so
/// quick jobs are not favoured.
pub fn in_batches<T: Send>(
    jobs: u64,
    batch: u64,
    monitor: &dyn Monitor,
    job: impl Fn(u64) -> T + Sync,
    mut absorb: impl FnMut(Vec<T>) -> ControlFlow<()>,
) {
    let watched = |number| {
        let result = (!monitor.is_cancelled()).then(|| job(number));
        result.filter(|_| !monitor.is_cancelled()).map(|result| (number, result))
    };
    for first in (0..jobs).step_by(batch as usize) {
        // A bridge hands the numbers out in order, so few results are lost to a cancellation.
        let mut done: Vec<(u64, T)> =
            (first..jobs.min(first.saturating_add(batch))).par_bridge().filter_map(watched).collect();
        done.sort_by_key(|(number, _)| *number);
        let unbroken = done
            .into_iter()
            .zip(first..)
            .map_while(|((number, result), next)| (number == next).then_some(result));
        if absorb(unbroken.collect()).is_break() || monitor.is_cancelled() {
            return;
        }
    }
}
