//! The learner: samples in, weights out.

#[cfg(test)]
mod agreement;
mod backprop;
mod dense;
mod health;
mod losses;
mod memory;
mod optimiser;
mod rows;
mod shampoo;
mod shortlist;
mod sparse;
mod tensors;

use barpoint_net::inputs::{BOARD_INPUTS, INPUTS};
use barpoint_net::{Layer, Mlp, OUTCOMES, Weights};
use barpoint_selfplay::{Ranking, Sample};
use barpoint_trials::Monitor;
use burn::tensor::Device;
use ndarray::s;
use rayon::prelude::*;

use crate::TrainError;
use crate::recipe::{Learning, Method};
use crate::replay::Replay;
use backprop::Gradient;
use health::Health;
use optimiser::Optimiser;

pub(crate) use dense::DenseNet;

/// The shortlist net's batch has a ranking for so many samples of the main net's, within limits.
const SAMPLES_FOR_A_RANKING: usize = 8;
const FEWEST_RANKINGS: usize = 128;
const MOST_RANKINGS: usize = 1024;
const RANKINGS_KEPT: usize = 50_000;
/// The optimisers start without momentum, so the rate climbs over this many steps.
const WARM_UP: f64 = 50.0;
/// The most steps in a round, and roughly the most multiplications.
const ROUND_STEPS: f64 = 500.0;
const ROUND_WORK: f64 = 2e11;
/// A step of Shampoo is about as much work as so many of Muon's Newton-Schulz steps.
const SHAMPOO_PASSES: usize = 4;
/// The positions on which a finished net's biases are corrected.
const CALIBRATION_SAMPLES: usize = 2048;

pub(crate) struct Learner {
    learning: Learning,
    main: Optimiser,
    shortlist: Optimiser,
    samples: Replay<Sample>,
    rankings: Replay<Ranking>,
    average: Weights,
    health: Health,
    steps: u64,
    /// The samples that the net has had in its whole life.
    experience: u64,
    /// The steps that the samples so far pay for.
    steps_owed: f64,
    most_steps: f64,
}

impl Learner {
    pub fn new(mut weights: Weights, learning: Learning, experience: u64, device: &Device) -> Self {
        silence_untaught(&mut weights.main, &learning);
        let widest = weights.main.sizes().into_iter().max().unwrap_or_default();
        let passes = match learning.optimiser {
            Method::Shampoo => SHAMPOO_PASSES,
            Method::Muon => learning.muon_steps,
        };
        let step_work = weights.main.parameters() * (learning.batch + passes * widest);
        Self {
            most_steps: (ROUND_WORK / step_work as f64).floor().clamp(1.0, ROUND_STEPS),
            learning,
            main: Optimiser::new(weights.main.layers.clone(), &learning, device),
            shortlist: Optimiser::new(weights.shortlist.layers().cloned().collect(), &learning, device),
            samples: Replay::new(learning.replay, experience),
            rankings: Replay::new(RANKINGS_KEPT, experience),
            average: weights,
            health: Health::new(&learning),
            steps: 0,
            experience,
            steps_owed: 0.0,
        }
    }

    /// The running average of the weights.
    pub fn weights(&self) -> &Weights {
        &self.average
    }

    /// Nothing more will be learned, so the weights are fitted to the kernels, and need no more
    /// digits than playing does.
    pub fn finish(&mut self) {
        self.average.round_to_half_precision();
        // After fewer steps, the average still has the corrections of the model that it began as.
        if self.steps >= self.learning.average.into() {
            let samples = self.samples.draw(CALIBRATION_SAMPLES).into_iter();
            let typical = samples.map(|Sample { played, .. }| (&played.position, &played.prices.context));
            self.average.correct_biases(&Vec::from_iter(typical));
            self.average.round_to_half_precision();
        }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn take(&mut self, samples: Vec<Sample>, rankings: Vec<Ranking>) {
        self.experience += samples.len() as u64;
        // Until the buffer has refilled, a full pace would learn the first few games by heart.
        let pace = (2.0 * self.samples.fullness()).min(1.0);
        self.steps_owed += pace * samples.len() as f64 * self.learning.reuse / self.learning.batch as f64;
        samples.into_iter().for_each(|sample| self.samples.push(sample));
        rankings.into_iter().for_each(|ranking| self.rankings.push(ranking));
    }

    /// Whether more steps are owed than the next round will take.
    pub fn is_behind(&self) -> bool {
        self.steps_owed.floor() > self.most_steps
    }

    /// Takes the steps that are owed at this `progress` through the run, and gives their losses.
    /// Once `monitor` cancels, the average stays as it was, and a step may be left half taken.
    pub fn learn(&mut self, progress: f64, monitor: &dyn Monitor) -> Result<Vec<f64>, TrainError> {
        let steps = self.steps_owed.floor().min(self.most_steps);
        if steps == 0.0 {
            return Ok(Vec::new());
        }
        self.steps_owed -= steps;
        let remaining = if self.learning.decay > 0.0 { (1.0 - progress) / self.learning.decay } else { 1.0 };
        let rate = self.learning.rate * remaining.clamp(0.005, 1.0);
        let losses = (0..steps as u64).map(|_| self.step(rate, monitor)).collect::<Result<Option<_>, _>>()?;
        let Some(losses) = losses else { return Ok(Vec::new()) };

        // A young net changes too fast for a long average.
        let lifetime_steps = self.experience as f64 * self.learning.reuse / self.learning.batch as f64;
        let share =
            (steps / f64::from(self.learning.average).min(lifetime_steps / 50.0).max(1.0)).min(1.0) as f32;
        let latest = [&self.main, &self.shortlist].into_iter().flat_map(Optimiser::layers);
        self.average.layers_mut().zip(latest).for_each(|(average, latest)| blend(average, &latest, share));
        silence_untaught(&mut self.average.main, &self.learning);
        Ok(losses)
    }

    /// The loss before the step; `None` if it was cancelled.
    fn step(&mut self, rate: f64, monitor: &dyn Monitor) -> Result<Option<f64>, TrainError> {
        self.steps += 1;
        let rate = rate * (self.steps as f64 / WARM_UP).min(1.0);
        if self.steps.is_multiple_of(2) {
            self.step_shortlist(rate, monitor);
        }

        let (net, interface) = (&*self.main.net(self.average.main.activation), self.average.interface());
        let batch = self.samples.draw(self.learning.batch);
        let shards: Option<Vec<Gradient>> = batch
            .par_chunks(net.shard())
            .map(|shard| {
                (!monitor.is_cancelled())
                    .then(|| losses::main_gradient(net, interface, shard, &self.learning))
            })
            .collect();
        let Some(gradient) = shards.into_iter().flatten().reduce(Gradient::plus) else { return Ok(None) };
        let loss = gradient.loss;
        self.health.check(loss)?;
        self.main.descend(gradient, rate, monitor);
        Ok((!monitor.is_cancelled()).then_some(loss))
    }

    fn step_shortlist(&mut self, rate: f64, monitor: &dyn Monitor) {
        let count = (self.learning.batch / SAMPLES_FOR_A_RANKING).clamp(FEWEST_RANKINGS, MOST_RANKINGS);
        let rankings = self.rankings.draw(count);
        if !rankings.is_empty() {
            let gradient = shortlist::shortlist_gradient(&self.shortlist.values(), &rankings);
            self.shortlist.descend(gradient, rate, monitor);
        }
    }
}

/// Weights that nothing teaches would drift, and add noise to the chances or to Janowski's equities.
fn silence_untaught(main: &mut Mlp, learning: &Learning) {
    if let Some(first) = main.layers.first_mut().filter(|_| learning.without_terms) {
        first.weight.slice_mut(s![BOARD_INPUTS..INPUTS, ..]).fill(0.0);
    }
    if let Some(last) = main.layers.last_mut().filter(|_| learning.cube_weight == 0.0) {
        last.weight.slice_mut(s![.., OUTCOMES..]).fill(0.0);
        last.bias.slice_mut(s![OUTCOMES..]).fill(0.0);
    }
}

fn blend(average: &mut Layer, latest: &Layer, share: f32) {
    let towards = |average: &mut f32, latest: &f32| *average += share * (latest - *average);
    average.weight.zip_mut_with(&latest.weight, towards);
    average.bias.zip_mut_with(&latest.bias, towards);
}
