//! How hard to look, and how to watch and stop long work.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use barpoint_engine::{DEEPEST_PLY, Monitor};

use crate::Error;

/// Stops work from another thread, or from a progress callback. Its clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes all work that watches this switch end soon, with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the switch has been thrown.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The settings of a call. Each call uses those that apply to it.
///
/// ```
/// let options = barpoint::Options::new().ply(3).top(2);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    ply: Option<u8>,
    pub(crate) top: Option<usize>,
    pub(crate) cubeless: bool,
    pub(crate) jacoby: Option<bool>,
    pub(crate) beavers: Option<bool>,
    pub(crate) trials: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) truncate: Option<u32>,
    progress: Option<Arc<dyn Fn(u64, u64) + Send + Sync>>,
    cancel: Option<Cancel>,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The rolls to look ahead, from 0 to 4. The default is 2, and 0 in rollouts and batches.
    pub fn ply(self, ply: u8) -> Self {
        Self { ply: Some(ply), ..self }
    }

    /// How many plays to list or roll out; 0 takes all. The default is 5.
    pub fn top(self, top: usize) -> Self {
        Self { top: Some(top), ..self }
    }

    /// Whether to play as if there were no cube.
    pub fn cubeless(self, cubeless: bool) -> Self {
        Self { cubeless, ..self }
    }

    /// Whether the money games that are analysed had the Jacoby rule, whatever the file says.
    pub fn jacoby(self, jacoby: bool) -> Self {
        Self { jacoby: Some(jacoby), ..self }
    }

    /// Whether they allowed beavers, whatever the file says.
    pub fn beavers(self, beavers: bool) -> Self {
        Self { beavers: Some(beavers), ..self }
    }

    /// The games that a rollout plays for each alternative, at least 2. The default is 1,296.
    pub fn trials(self, trials: u64) -> Self {
        Self { trials: Some(trials), ..self }
    }

    /// Picks a rollout's dice. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Stops each game of a rollout after this many rolls, and evaluates.
    pub fn truncate(self, rolls: u32) -> Self {
        Self { truncate: Some(rolls), ..self }
    }

    /// Calls `progress(done, total)` after each trial of a rollout, each turn of a match analysis
    /// and each position of a batch, from whichever thread did it.
    pub fn on_progress(self, progress: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(progress)), ..self }
    }

    /// Lets `cancel` stop the work.
    pub fn cancel_with(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    pub(crate) fn ply_or(&self, usual: u8) -> Result<u8, Error> {
        match self.ply.unwrap_or(usual) {
            ply @ 0..=DEEPEST_PLY => Ok(ply),
            ply => Err(Error::Options(format!("the ply is 0 to {DEEPEST_PLY}, not {ply}"))),
        }
    }

    pub(crate) fn watch(&self, total: u64) -> Watch<'_> {
        Watch { options: self, done: AtomicU64::new(0), total }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields.field("ply", &self.ply).field("top", &self.top).field("cubeless", &self.cubeless);
        fields.field("trials", &self.trials).field("seed", &self.seed).field("truncate", &self.truncate);
        fields.field("jacoby", &self.jacoby).field("beavers", &self.beavers);
        fields.finish_non_exhaustive()
    }
}

pub(crate) struct Watch<'a> {
    options: &'a Options,
    done: AtomicU64,
    total: u64,
}

impl Monitor for Watch<'_> {
    fn step(&self) {
        if let Some(progress) = &self.options.progress {
            progress(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.total);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.options.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}
