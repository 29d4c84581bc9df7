//! One round of a run: the learner works on the games so far while the actors play the next ones.

use std::sync::Arc;
use std::time::Instant;

use barpoint_net::{Network, Weights};
use barpoint_selfplay::{Episode, Order};
use barpoint_trials::{Monitor, seeded};
use rand::RngExt;

use super::Run;
use crate::cluster::{Delivery, decode, encode};
use crate::learner::DenseNet;
use crate::{Budget, Cluster, TrainError};

/// A net with more weights than this plays fewer games side by side, so that rounds stay short.
const LARGE_NET: u64 = 1_000_000;
/// A young net changes so fast that games go stale as they are played. So a round has one game for
/// so many of the net's life, but at least an eighth of what the recipe asks for.
const LIFE_FOR_A_GAME: u64 = 200;
/// The most orders in one round.
const MOST_ORDERS: usize = 4096;

impl Run {
    /// A round on this machine alone.
    pub(super) fn round(&mut self, monitor: &dyn Monitor) -> Result<(), TrainError> {
        let count = if self.learner.is_behind() { 0 } else { self.side_by_side().min(self.games_left()) };
        self.ordered = self.record.games;
        let (order, weights) = (self.order(count), self.player());
        let network = Arc::new(Network::new(weights));
        let on_gpu = self.self_play_device.as_ref().map(|device| DenseNet::new(weights.main.clone(), device));
        let (learned, games) = rayon::join(
            || self.learn(monitor),
            || match &on_gpu {
                Some(net) => order.play_in_batches(&network, |asked| net.estimates(asked), monitor),
                None => order.play(&network, monitor),
            },
        );
        learned.map(|()| self.take(games))
    }

    /// A round in which a cluster plays. It gets no new orders while the learner is behind.
    pub(super) fn round_on(
        &mut self,
        cluster: &mut dyn Cluster,
        monitor: &dyn Monitor,
    ) -> Result<(), TrainError> {
        if !self.learner.is_behind() {
            for answer in cluster.receive(self.learner.steps())? {
                let Delivery { episodes, core_seconds } = decode(&answer)?;
                self.record.core_seconds += core_seconds;
                self.answered_at = Some(Instant::now());
                self.take(episodes);
            }
            let room = if self.games_left() > 0 { cluster.room()?.min(MOST_ORDERS) } else { 0 };
            let orders =
                Vec::from_iter((0..room).map(|_| encode(&self.order(self.side_by_side().div_ceil(2)))));
            if !orders.is_empty() {
                let model = self.player().to_bytes();
                let model = model.map_err(|error| TrainError::Diverged(error.to_string()))?;
                cluster.send(&model, orders, self.learner.steps())?;
            }
        }
        self.learn(monitor)
    }

    /// The model that plays the next games.
    fn player(&self) -> &Weights {
        let is_teaching = self.record.games < self.record.recipe.targets.teacher_games;
        self.teacher.as_ref().filter(|_| is_teaching).unwrap_or(self.learner.weights())
    }

    fn side_by_side(&self) -> u64 {
        let size = self.learner.weights().main.parameters() as u64;
        let most = (self.record.recipe.games.side_by_side * LARGE_NET / size.max(LARGE_NET)).max(1);
        ((self.earlier.games() + self.record.games) / LIFE_FOR_A_GAME).clamp(most.div_ceil(8), most)
    }

    fn games_left(&self) -> u64 {
        match self.record.budget {
            Budget::Games(games) => games - self.record.games,
            Budget::Minutes(_) => u64::MAX,
        }
    }

    /// The next `count` games.
    fn order(&mut self, count: u64) -> Order {
        let (recipe, first) = (&self.record.recipe, self.earlier.games() + self.ordered);
        self.ordered += count;
        let start = |number| {
            let random = &mut seeded(self.record.seed, number);
            (self.starts.pick(&recipe.games, random), random.random())
        };
        Order {
            targets: recipe.targets,
            games: recipe.games,
            sampled: self.record.from.is_none() && first < recipe.targets.sampled_games,
            starts: (first..first + count).map(start).collect(),
        }
    }

    fn learn(&mut self, monitor: &dyn Monitor) -> Result<(), TrainError> {
        let losses = self.learner.learn(self.record.progress(), monitor)?;
        self.losses = (self.losses.0 + losses.iter().sum::<f64>(), self.losses.1 + losses.len());
        Ok(())
    }

    /// Hands games to the learner, as far as the budget goes.
    fn take(&mut self, games: Vec<Episode>) {
        let random = &mut seeded(!self.record.seed, self.earlier.games() + self.record.games);
        for (Episode { samples, rankings, surprise }, _) in games.into_iter().zip(0..self.games_left()) {
            self.record.games += 1;
            self.record.samples += samples.len() as u64;
            if let Some(unsaved) = &mut self.unsaved_samples {
                unsaved.push(samples.clone());
            }
            self.learner.take(samples, rankings);
            if let Some(position) = surprise {
                self.starts.remember(position, random);
            }
        }
    }
}
