//! A run: rounds of self-play and learning, with reports and checkpoints.

mod chart;
mod deadline;
mod folder;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use barpoint_engine::{Engine, MatchTable};
use barpoint_files::OutputRule;
use barpoint_net::{Network, Weights};
use barpoint_selfplay::{Actor, Episode, Starts, points_against_beginner};
use barpoint_trials::{Monitor, seeded};
use cpu_time::ProcessTime;
use rayon::prelude::*;

use crate::learner::Learner;
use crate::recipe::Net;
use crate::{Budget, Lineage, Recipe, Report, RunRecord, TrainError, shape};
use deadline::Deadline;
use folder::Folder;

pub use folder::load_model;

const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);
/// The most points on one run's learning curve, and the fewest games between two.
const REPORTS: f64 = 40.0;
const GAMES_BETWEEN_REPORTS: u64 = 2000;
const REPORT_TIME: Duration = Duration::from_secs(5);
/// A net with more weights than this plays fewer games side by side, so that rounds stay short.
const LARGE_NET: u64 = 1_000_000;
/// A round that took this much longer by the clock than on the processor was suspended meanwhile.
const SUSPENDED: Duration = Duration::from_secs(2);

/// What to train, and where.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The folder for the model, the metrics and the learning curve.
    pub out: PathBuf,
    /// How to train, as TOML. A run that is resumed keeps the defaults that it began with.
    pub recipe: String,
    /// For how long, counting the time before any resumption.
    pub budget: Budget,
    /// The source of all randomness.
    pub seed: u64,
    /// A model to continue, in place of random weights.
    pub from: Option<Weights>,
    /// What its files may replace.
    pub outputs: OutputRule,
}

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
    earlier: Lineage,
    record: RunRecord,
    learner: Learner,
    starts: Starts,
    table: MatchTable,
    /// The sum and the number of the losses since the last report.
    losses: (f64, usize),
    reported_at: f64,
}

impl Run {
    /// Resumes the run in the plan's folder, or starts one if there is none.
    pub fn open(plan: Plan) -> Result<Self, TrainError> {
        let Plan { out, recipe, budget, seed, from, outputs } = plan;
        let (checkpoint, random) = (Folder::checkpoint(&out, &outputs)?, &mut seeded(seed, u64::MAX));
        let mut earlier = checkpoint.as_ref().or(from.as_ref()).map(Lineage::of).unwrap_or_default();
        let recipe = match earlier.runs.last().filter(|_| checkpoint.is_some()) {
            Some(saved) => Recipe::read(&recipe, from.as_ref(), saved.recipe.version)?,
            None => Recipe::for_model(&recipe, from.as_ref())?,
        };
        let mut record = RunRecord {
            recipe,
            seed,
            budget,
            from: from.as_ref().map(shape::fingerprint),
            games: 0,
            samples: 0,
            seconds: 0.0,
            core_seconds: 0.0,
            curve: Vec::new(),
        };
        let resumes = checkpoint.is_some();
        let weights = match (checkpoint, from) {
            (Some(checkpoint), _) => {
                let different = |difference| TrainError::DifferentRun { path: out.clone(), difference };
                let no_record = || different("its model has no record of its training".into());
                let mut saved = earlier.runs.pop().ok_or_else(no_record)?;
                // Format 1 may record narrower layers than the run had, which then stand for them.
                if saved.recipe.net != record.recipe.net {
                    saved.recipe.net = Net::of(&checkpoint);
                }
                record =
                    saved.difference(&record).map_or(Ok(saved), |difference| Err(different(difference)))?;
                checkpoint
            }
            (None, Some(from)) => shape::widened(&from, &record.recipe, random)?,
            (None, None) => shape::random_weights(&record.recipe, random),
        };
        let folder = Folder::open(&out, &outputs, resumes)?;
        let experience = earlier.runs.iter().chain([&record]).map(|record| record.samples).sum();
        let random = seeded(seed, u64::MAX - 1 - earlier.games() - record.games);
        let learner = Learner::new(weights, record.recipe.learner, experience, random);
        Ok(Self {
            folder,
            earlier,
            reported_at: record.progress(),
            record,
            learner,
            starts: Starts::default(),
            table: MatchTable::default(),
            losses: (0.0, 0),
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

    /// Trains on all threads until the budget is spent or `monitor` cancels. `watch` is called
    /// after every round, which takes well under a second unless the net is huge.
    pub fn train(
        &mut self,
        monitor: &dyn Monitor,
        mut watch: impl FnMut(&RunRecord),
    ) -> Result<Ending, TrainError> {
        self.save()?;
        let mut saved = Instant::now();
        while self.record.progress() < 1.0 {
            let (clock, processor) = (Instant::now(), ProcessTime::now());
            if self.is_report_due() {
                self.report(monitor);
            }
            self.round(&Deadline::after(self.record.time_left(), monitor))?;
            self.record.seconds += clock.elapsed().min(processor.elapsed() + SUSPENDED).as_secs_f64();
            self.record.core_seconds += processor.elapsed().as_secs_f64();
            if self.record.progress() >= 1.0 {
                self.report(monitor);
            }
            watch(&self.record);
            let stop = monitor.is_cancelled();
            if stop || self.record.progress() >= 1.0 || saved.elapsed() >= CHECKPOINT_EVERY {
                self.save()?;
                saved = Instant::now();
            }
            if stop && self.record.progress() < 1.0 {
                return Ok(Ending::Interrupted);
            }
        }
        Ok(Ending::Finished)
    }

    fn is_report_due(&self) -> bool {
        let last_report = self.record.curve.last().map_or(0, |report| report.games);
        self.record.progress() >= self.reported_at + 1.0 / REPORTS
            && self.record.games >= last_report + GAMES_BETWEEN_REPORTS
    }

    /// The games of the next round: none while the learner catches up.
    fn games_to_play(&self) -> u64 {
        let size = self.learner.weights().main.parameters() as u64;
        let count = (self.record.recipe.games.side_by_side * LARGE_NET / size.max(LARGE_NET)).max(1);
        match self.record.budget {
            _ if self.learner.is_behind() => 0,
            Budget::Games(games) => count.min(games - self.record.games),
            Budget::Minutes(_) => count,
        }
    }

    /// The learner works on the games so far while the actors play the next ones. Each game has a
    /// seed of its own, so the result does not depend on the threads.
    fn round(&mut self, monitor: &dyn Monitor) -> Result<(), TrainError> {
        let count = self.games_to_play();
        let Self { record, learner, starts, table, .. } = self;
        let first = self.earlier.games() + record.games;
        let sampled = record.from.is_none() && first < record.recipe.targets.sampled_games;
        let network = Arc::new(Network::new(learner.weights()));
        let play = |number: u64| {
            let random = &mut seeded(record.seed, first + number);
            Actor::new(record.recipe.targets, record.recipe.games, network.clone(), table, sampled, random)
                .play(starts.pick(&record.recipe.games, random), random, monitor)
        };
        let (losses, games) = rayon::join(
            || learner.learn(record.progress(), monitor),
            || {
                (0..count as usize)
                    .into_par_iter()
                    .with_max_len(1)
                    .filter_map(|number| play(number as u64))
                    .collect::<Vec<Episode>>()
            },
        );
        let losses = losses?;
        self.losses = (self.losses.0 + losses.iter().sum::<f64>(), self.losses.1 + losses.len());

        let random = &mut seeded(!record.seed, first);
        for Episode { samples, rankings, surprise } in games {
            record.games += 1;
            record.samples += samples.len() as u64;
            learner.take(samples, rankings);
            if let Some(position) = surprise {
                starts.remember(position, random);
            }
        }
        Ok(())
    }

    fn report(&mut self, monitor: &dyn Monitor) {
        let (sum, steps) = std::mem::take(&mut self.losses);
        self.reported_at = self.record.progress();
        let engine = || Engine::new(Network::new(self.learner.weights()));
        let strength = || points_against_beginner(&engine(), &Deadline::after(REPORT_TIME, monitor));
        if let Some(points_per_game) = (steps > 0).then(strength).flatten() {
            let RunRecord { games, core_seconds, .. } = self.record;
            self.record.curve.push(Report { games, core_seconds, loss: sum / steps as f64, points_per_game });
        }
    }

    fn save(&mut self) -> Result<(), TrainError> {
        let lineage = self.lineage();
        self.folder.save(self.learner.weights(), &lineage)
    }
}
