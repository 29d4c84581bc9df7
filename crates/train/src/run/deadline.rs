//! Cutting work short that would keep a run from answering.

use std::time::{Duration, Instant};

use barpoint_trials::Monitor;

/// Work that is nearly done is worth finishing.
const GRACE: Duration = Duration::from_secs(1);

/// Cancels work once its time is up or the user has asked to stop, but never in its first second.
pub(super) struct Deadline<'a> {
    started: Instant,
    allowed: Duration,
    user: &'a dyn Monitor,
}

impl<'a> Deadline<'a> {
    pub fn after(allowed: Duration, user: &'a dyn Monitor) -> Self {
        Self { started: Instant::now(), allowed, user }
    }
}

impl Monitor for Deadline<'_> {
    fn is_cancelled(&self) -> bool {
        let elapsed = self.started.elapsed();
        elapsed > GRACE && (elapsed > self.allowed || self.user.is_cancelled())
    }
}
