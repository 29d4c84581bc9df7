//! What trials add up to. It is all that is needed to report them, to go on, or to pool them.

use barpoint_net::Probabilities;
use barpoint_trials::{Moments, t_chance, t_quantile};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Trial;
use crate::stakes::Stakes;

/// Beyond any rollout, and far enough from overflow.
const MOST_TRIALS: u64 = 1 << 40;
const LARGEST_EQUITY: f64 = 1e9;
/// A gap of no more than rounding is a tie, in which either choice is right.
const TIE: f64 = 1e-6;

/// The first trials of one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RolloutSums {
    /// What picked their dice.
    pub seed: u64,
    /// Of each alternative's equity.
    pub(super) equities: Moments,
    /// For each alternative, the sums of the chances of its three wins and three losses.
    chances: Vec<[f64; 6]>,
}

/// A gap between alternatives: a constant plus a weighted sum of their equities.
pub(super) struct Gap {
    mean: f64,
    standard_error: f64,
    trials: u64,
}

impl Gap {
    /// The chance that it has the sign that it shows, or is a tie.
    pub fn confidence(&self) -> f64 {
        t_chance((self.mean.abs() + TIE) / self.standard_error.max(TIE / 1e6), self.trials)
    }

    /// Its 95% interval, given at least two trials.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let reach = t_quantile(self.trials) * self.standard_error;
        reach.is_finite().then_some([self.mean - reach, self.mean + reach])
    }
}

impl RolloutSums {
    pub(super) fn new(seed: u64, alternatives: usize) -> Self {
        Self { seed, equities: Moments::new(alternatives), chances: vec![[0.0; 6]; alternatives] }
    }

    /// The number of trials.
    pub fn trials(&self) -> u64 {
        self.equities.count()
    }

    /// Whether sums that were read from a file can be those of so many alternatives.
    pub fn is_plausible(&self, alternatives: usize) -> bool {
        let adds_up = |sums: &[f64; 6]| (sums.iter().sum::<f64>() / self.trials() as f64 - 1.0).abs() < 0.01;
        self.trials() <= MOST_TRIALS
            && self.equities.is_plausible(alternatives, LARGEST_EQUITY)
            && self.chances.len() == alternatives
            && self.chances.iter().all(adds_up)
            && self.chances.as_flattened().iter().all(|sum| sum.abs() <= 100.0 * self.trials() as f64)
    }

    /// The sums of the alternatives with these numbers.
    #[must_use]
    pub fn select(&self, alternatives: &[usize]) -> Self {
        let chances = alternatives.iter().map(|&line| self.chances[line]).collect();
        Self { seed: self.seed, equities: self.equities.select(alternatives), chances }
    }

    fn add_chances(&mut self, chances: impl Iterator<Item = [f64; 6]>) {
        for (sums, chances) in self.chances.iter_mut().zip(chances) {
            sums.iter_mut().zip(chances).for_each(|(sum, chance)| *sum += chance);
        }
    }

    pub(super) fn add(&mut self, stakes: &Stakes, Trial(lines): &Trial) {
        self.equities.add(&Vec::from_iter(lines.iter().map(|(result, _)| stakes.normalised(*result).into())));
        self.add_chances(lines.iter().map(|(_, chances)| chances.map(f64::from)));
    }

    /// The trials of several seeds as one. There must be at least one.
    pub(super) fn pooled(all: &[Self]) -> Self {
        let mut pooled = all[0].clone();
        for other in &all[1..] {
            pooled.equities.merge(&other.equities);
            pooled.add_chances(other.chances.iter().copied());
        }
        pooled
    }

    pub(super) fn probabilities(&self, line: usize) -> Probabilities {
        Probabilities(self.chances[line].map(|sum| sum as f32)).normalised()
    }

    pub(super) fn gap(&self, constant: f64, weights: &[(usize, f64)]) -> Gap {
        Gap {
            mean: constant
                + weights.iter().map(|&(line, weight)| weight * self.equities.mean(line)).sum::<f64>(),
            standard_error: self.equities.standard_error(weights),
            trials: self.trials(),
        }
    }
}
