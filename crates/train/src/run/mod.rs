//! A run: rounds of self-play and learning, with reports and checkpoints.

mod chart;
mod checkpoint;
mod deadline;
mod events;
mod folder;
mod plan;
mod report;
mod round;
mod samples;
mod state;

use std::path::Path;
use std::time::{Duration, Instant};

use barpoint_net::Weights;
use barpoint_selfplay::{Sample, Starts};
use barpoint_trials::Monitor;
use cpu_time::ProcessTime;

use crate::learner::Learner;
use crate::{Cluster, Device, Lineage, RunRecord, TrainError};
use deadline::Deadline;
use folder::Folder;

pub use plan::{Plan, load_model, load_recipe};

/// A cluster that has been silent for this long has no workers, and the wait does not count as training.
const NO_WORKERS: Duration = Duration::from_secs(30);
/// A round that took this much longer by the clock than on the processor was suspended meanwhile.
const SUSPENDED: Duration = Duration::from_secs(2);

/// Why training stopped. Either way the model is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The budget is spent.
    Finished,
    /// The monitor asked to stop.
    Interrupted,
}

/// A run that is ready to start or resume.
pub struct Run {
    folder: Folder,
    device: Device,
    self_play_device: Option<burn::tensor::Device>,
    earlier: Lineage,
    record: RunRecord,
    learner: Learner,
    /// The model that the run started from, if the learner's net could not take over its values.
    teacher: Option<Weights>,
    starts: Starts,
    /// The games that were ordered, which on a cluster are more than those that were played.
    ordered: u64,
    /// The latest games' samples, if they are to be saved.
    unsaved_samples: Option<Vec<Vec<Sample>>>,
    /// The sum and the number of the losses since the last report.
    losses: (f64, usize),
    reported_at: f64,
    saved_at: Instant,
    state_saved_at: Instant,
    /// When a cluster last delivered games.
    answered_at: Option<Instant>,
}

impl Run {
    /// Resumes the run in the plan's folder, or starts one if there is none.
    pub fn open(plan: Plan) -> Result<Self, TrainError> {
        if plan.gpu_self_play && plan.device == Device::Cpu {
            return Err(TrainError::NoDevice(
                "the processor with self-play on the GPU: choose the device `gpu`",
            ));
        }
        let (device, checkpoint) = (plan.device.open()?, Folder::checkpoint(&plan.out, &plan.outputs)?);
        let checksum = checkpoint.as_ref().map(|model| model.checksum());
        let (earlier, record, weights) = plan.beginning(checkpoint)?;
        let folder = Folder::open(&plan, checksum.is_some())?;
        let experience = earlier.runs.iter().chain([&record]).map(|record| record.samples).sum();
        plan.device.guard(|| {
            let mut run = Self {
                folder,
                device: plan.device,
                teacher: plan.from.clone().filter(|from| from.main.activation != weights.main.activation),
                learner: Learner::new(weights, record.recipe.learner, experience, &device),
                self_play_device: plan.gpu_self_play.then_some(device),
                earlier,
                starts: Starts::default(),
                ordered: record.games,
                unsaved_samples: plan.save_samples.then(Vec::new),
                losses: (0.0, 0),
                reported_at: record.progress(),
                saved_at: Instant::now(),
                state_saved_at: Instant::now(),
                answered_at: None,
                record,
            };
            checksum.into_iter().try_for_each(|checksum| run.restore(&checksum))?;
            Ok(run)
        })
    }

    /// This run so far.
    pub fn record(&self) -> &RunRecord {
        &self.record
    }

    /// This run and those before it.
    pub fn lineage(&self) -> Lineage {
        Lineage { runs: self.earlier.runs.iter().chain([&self.record]).cloned().collect() }
    }

    /// Where the model is saved.
    pub fn model_path(&self) -> &Path {
        self.folder.model_path()
    }

    /// Trains on all threads until the budget is spent or `monitor` cancels. With a `cluster`, that
    /// plays the games. `watch` is called after every round, which takes well under a second unless
    /// the net is huge.
    pub fn train(
        &mut self,
        mut cluster: Option<&mut dyn Cluster>,
        monitor: &dyn Monitor,
        mut watch: impl FnMut(&RunRecord),
    ) -> Result<Ending, TrainError> {
        self.device.guard(|| {
            self.save(false)?;
            while self.record.progress() < 1.0 {
                match self.advance(&mut cluster, monitor) {
                    // Nothing is wrong with the learner when its cluster is lost.
                    Err(lost @ TrainError::Cluster(_)) => return self.save(true).and(Err(lost)),
                    advanced => advanced?,
                }
                watch(&self.record);
                if monitor.is_cancelled() && self.record.progress() < 1.0 {
                    return self.save(true).map(|()| Ending::Interrupted);
                }
                self.save_if_due()?;
            }
            self.save(false)?;
            self.folder.remove_state().map(|()| Ending::Finished)
        })
    }

    /// A round, with any report that is due, and the time that they took.
    fn advance(
        &mut self,
        cluster: &mut Option<&mut dyn Cluster>,
        monitor: &dyn Monitor,
    ) -> Result<(), TrainError> {
        let (clock, processor) = (Instant::now(), ProcessTime::now());
        if self.is_report_due() {
            self.report(monitor)?;
        }
        let deadline = Deadline::after(self.record.time_left(), monitor);
        match cluster {
            Some(cluster) => self.round_on(*cluster, &deadline)?,
            None => self.round(&deadline)?,
        }
        let is_waiting = cluster.is_some() && self.answered_at.is_none_or(|at| at.elapsed() > NO_WORKERS);
        if !is_waiting {
            self.record.seconds += clock.elapsed().min(processor.elapsed() + SUSPENDED).as_secs_f64();
        }
        self.record.core_seconds += processor.elapsed().as_secs_f64();
        if self.record.progress() < 1.0 {
            return Ok(());
        }
        self.learner.finish();
        self.report(monitor)
    }
}
