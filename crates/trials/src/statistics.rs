//! Means and their errors.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Running means and covariances of several quantities that are observed together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Moments {
    /// The number of observations.
    count: u64,
    /// The mean of each quantity.
    means: Vec<f64>,
    /// Sums of products of deviations, row by row.
    products: Vec<f64>,
}

impl Moments {
    /// No observation yet, of so many quantities.
    pub fn new(quantities: usize) -> Self {
        Self { count: 0, means: vec![0.0; quantities], products: vec![0.0; quantities * quantities] }
    }

    /// Whether moments that were read from a file can be those of so many quantities, each within `limit`.
    pub fn is_plausible(&self, quantities: usize, limit: f64) -> bool {
        let most = 4.0 * limit * limit * self.count as f64;
        (self.means.len(), self.products.len()) == (quantities, quantities * quantities)
            && self.means.iter().all(|mean| mean.abs() <= limit)
            && self.products.iter().all(|product| product.abs() <= most)
            && self.products.iter().step_by(quantities + 1).all(|&square| square >= 0.0)
    }

    /// Welford's update, which keeps tiny variances accurate.
    pub fn add(&mut self, observed: &[f64]) {
        self.add_group(1, observed);
    }

    /// Adds so many equal observations.
    fn add_group(&mut self, count: u64, observed: &[f64]) {
        let (before, added) = (self.count as f64, count as f64);
        self.count += count;
        let deviations: Vec<f64> =
            observed.iter().zip(&self.means).map(|(value, mean)| value - mean).collect();
        let total = (before + added).max(1.0);
        for ((row, mean), a) in
            self.products.chunks_mut(deviations.len()).zip(&mut self.means).zip(&deviations)
        {
            *mean += a * (added / total);
            row.iter_mut()
                .zip(&deviations)
                .for_each(|(product, b)| *product += before * added / total * a * b);
        }
    }

    /// Adds all the observations of `other`.
    pub fn merge(&mut self, other: &Self) {
        self.add_group(other.count, &other.means);
        self.products.iter_mut().zip(&other.products).for_each(|(ours, theirs)| *ours += theirs);
    }

    /// The moments of the quantities with these numbers.
    #[must_use]
    pub fn select(&self, quantities: &[usize]) -> Self {
        let row = |&i: &usize| quantities.iter().map(move |j| self.products[i * self.means.len() + j]);
        Self {
            count: self.count,
            means: quantities.iter().map(|&quantity| self.means[quantity]).collect(),
            products: quantities.iter().flat_map(row).collect(),
        }
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The mean of one quantity.
    pub fn mean(&self, quantity: usize) -> f64 {
        self.means[quantity]
    }

    /// The standard deviation of one quantity; 0 until there are two observations.
    pub fn deviation(&self, quantity: usize) -> f64 {
        (self.products[quantity * (self.means.len() + 1)] / (self.count.max(2) - 1) as f64).sqrt()
    }

    /// The standard error of a weighted sum of the means. Infinite until there are two observations.
    pub fn standard_error(&self, weights: &[(usize, f64)]) -> f64 {
        if self.count < 2 {
            return f64::INFINITY;
        }
        let pairs = weights.iter().flat_map(|a| weights.iter().map(move |b| (a, b)));
        let sum: f64 = pairs.map(|((i, a), (j, b))| a * b * self.products[i * self.means.len() + j]).sum();
        (sum.max(0.0) / (self.count as f64 * (self.count - 1) as f64)).sqrt()
    }
}
