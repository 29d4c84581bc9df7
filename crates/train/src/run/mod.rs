//! A run: rounds of self-play and learning, with reports and checkpoints.

mod baseline;
mod chart;
mod folder;

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use barpoint_engine::seeded;
use barpoint_net::Network;
use cpu_time::ProcessTime;
use rayon::prelude::*;

use crate::learner::Learner;
use crate::selfplay::{Actor, Game, Starts};
use crate::{Budget, Leg, Lineage, Recipe, Report, TrainError, shape};
use folder::{Folder, load_model};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(20);
/// The most points on one leg's learning curve, and the fewest games between two.
const REPORTS: f64 = 40.0;
const GAMES_BETWEEN_REPORTS: u64 = 2000;
/// A round that took this much longer by the clock than on the processor was suspended meanwhile.
const SUSPENDED: Duration = Duration::from_secs(2);

/// What to train, and where.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The folder for the model, the metrics and the learning curve.
    pub out: PathBuf,
    /// How to train.
    pub recipe: Recipe,
    /// For how long, over all sittings.
    pub budget: Budget,
    /// The source of all randomness.
    pub seed: u64,
    /// A model to continue, in place of random weights.
    pub from: Option<PathBuf>,
}

/// How a sitting ended. Either way the model is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The budget is spent.
    Finished,
    /// The watcher asked to stop.
    Interrupted,
}

/// A run that is ready to start or resume.
pub struct Run {
    folder: Folder,
    earlier: Lineage,
    leg: Leg,
    learner: Learner,
    starts: Starts,
    /// The sum and the number of the losses since the last report.
    losses: (f64, usize),
    reported_at: f64,
}

impl Run {
    /// Resumes the run in the plan's folder, or starts one if there is none.
    pub fn open(plan: Plan) -> Result<Self, TrainError> {
        let Plan { out, recipe, budget, seed, from } = plan;
        let (from, random) = (from.as_deref().map(load_model).transpose()?, &mut seeded(seed, u64::MAX));
        let mut weights = match &from {
            Some(from) => shape::widened(from, &recipe.net, random)?,
            None => shape::random_weights(&recipe.net, random),
        };
        let mut earlier = from.as_ref().map(Lineage::of).unwrap_or_default();
        let from = from.as_ref().map(shape::fingerprint);
        let mut leg = Leg {
            recipe,
            seed,
            budget,
            from,
            games: 0,
            samples: 0,
            seconds: 0.0,
            core_seconds: 0.0,
            curve: Vec::new(),
        };

        let folder = Folder::open(&out)?;
        if let Some(checkpoint) = folder.checkpoint()? {
            let different = |difference| TrainError::DifferentRun { path: out.clone(), difference };
            earlier = Lineage::of(&checkpoint);
            let saved =
                earlier.legs.pop().ok_or_else(|| different("its model has no record of its training"))?;
            if let Some(difference) = saved.difference(&leg) {
                return Err(different(difference));
            }
            (leg, weights) = (saved, checkpoint);
        }
        let experience = earlier.legs.iter().chain([&leg]).map(|leg| leg.samples).sum();
        let random = seeded(seed, u64::MAX - 1 - earlier.games() - leg.games);
        let learner = Learner::new(weights, leg.recipe.learner, experience, random);
        Ok(Self {
            folder,
            earlier,
            reported_at: leg.progress(),
            leg,
            learner,
            starts: Starts::default(),
            losses: (0.0, 0),
        })
    }

    /// This run so far.
    pub fn leg(&self) -> &Leg {
        &self.leg
    }

    /// This run and those before it.
    pub fn lineage(&self) -> Lineage {
        Lineage { legs: self.earlier.legs.iter().chain([&self.leg]).cloned().collect() }
    }

    /// Where the model is saved.
    pub fn model_path(&self) -> PathBuf {
        self.folder.model_path()
    }

    /// Trains on all threads. `watch` is called after every round, which takes well under a second.
    pub fn train(&mut self, mut watch: impl FnMut(&Leg) -> ControlFlow<()>) -> Result<Ending, TrainError> {
        self.save()?;
        let mut saved = Instant::now();
        while self.leg.progress() < 1.0 {
            let (clock, processor) = (Instant::now(), ProcessTime::now());
            self.round()?;
            self.leg.seconds += clock.elapsed().min(processor.elapsed() + SUSPENDED).as_secs_f64();
            self.leg.core_seconds += processor.elapsed().as_secs_f64();
            if self.leg.progress() >= 1.0 {
                self.report();
            }
            let stop = watch(&self.leg).is_break();
            if stop || self.leg.progress() >= 1.0 || saved.elapsed() >= CHECKPOINT_EVERY {
                self.save()?;
                saved = Instant::now();
            }
            if stop && self.leg.progress() < 1.0 {
                return Ok(Ending::Interrupted);
            }
        }
        Ok(Ending::Finished)
    }

    /// The learner works on the games so far while the actors play the next ones. Each game has a
    /// seed of its own, so the result does not depend on which thread does what.
    fn round(&mut self) -> Result<(), TrainError> {
        let last_report = self.leg.curve.last().map_or(0, |report| report.games);
        if self.leg.progress() >= self.reported_at + 1.0 / REPORTS
            && self.leg.games >= last_report + GAMES_BETWEEN_REPORTS
        {
            self.report();
        }
        let Self { leg, learner, starts, .. } = self;
        let mut count = 64.max(8 * rayon::current_num_threads() as u64);
        if let Budget::Games(games) = leg.budget {
            count = count.min(games - leg.games);
        }
        let first = self.earlier.games() + leg.games;
        let sampled = leg.from.is_none() && first < leg.recipe.targets.sampled_games;
        let network = Arc::new(Network::new(learner.weights()));
        let play = |number: u64| {
            let random = &mut seeded(leg.seed, first + number);
            Actor::new(&leg.recipe, network.clone(), sampled)
                .play(starts.pick(&leg.recipe.games, random), random)
        };
        let (losses, games) = rayon::join(
            || learner.learn(leg.progress()),
            || {
                (0..count as usize)
                    .into_par_iter()
                    .with_max_len(1)
                    .map(|number| play(number as u64))
                    .collect::<Vec<Game>>()
            },
        );
        let losses = losses?;
        self.losses = (self.losses.0 + losses.iter().sum::<f64>(), self.losses.1 + losses.len());

        let random = &mut seeded(!leg.seed, first);
        for Game { samples, lessons, surprise } in games {
            leg.games += 1;
            leg.samples += samples.len() as u64;
            learner.take(samples, lessons);
            if let Some(position) = surprise {
                starts.remember(position, random);
            }
        }
        Ok(())
    }

    fn report(&mut self) {
        let (sum, steps) = std::mem::take(&mut self.losses);
        self.reported_at = self.leg.progress();
        if let Some(points_per_game) = baseline::strength(self.learner.weights()).filter(|_| steps > 0) {
            let Leg { games, core_seconds, .. } = self.leg;
            self.leg.curve.push(Report { games, core_seconds, loss: sum / steps as f64, points_per_game });
        }
    }

    fn save(&self) -> Result<(), TrainError> {
        self.folder.save(self.learner.weights(), &self.lineage())
    }
}
