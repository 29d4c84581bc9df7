//! Means and their errors.

/// Running means and covariances of several quantities that are observed together.
#[derive(Clone, Debug)]
pub struct Moments {
    count: f64,
    means: Vec<f64>,
    /// Sums of products of deviations, row by row.
    products: Vec<f64>,
}

impl Moments {
    /// No observation yet, of so many quantities.
    pub fn new(quantities: usize) -> Self {
        Self { count: 0.0, means: vec![0.0; quantities], products: vec![0.0; quantities * quantities] }
    }

    /// Welford's update, which keeps tiny variances accurate.
    pub fn add(&mut self, observed: &[f64]) {
        self.count += 1.0;
        let deviations: Vec<f64> =
            observed.iter().zip(&self.means).map(|(value, mean)| value - mean).collect();
        let weight = (self.count - 1.0) / self.count;
        for ((row, mean), a) in
            self.products.chunks_mut(deviations.len()).zip(&mut self.means).zip(&deviations)
        {
            *mean += a / self.count;
            row.iter_mut().zip(&deviations).for_each(|(product, b)| *product += weight * a * b);
        }
    }

    /// The number of observations.
    pub fn count(&self) -> u64 {
        self.count as u64
    }

    /// The mean of one quantity.
    pub fn mean(&self, quantity: usize) -> f64 {
        self.means[quantity]
    }

    /// The standard error of a weighted sum of the means. Infinite until there are two observations.
    pub fn standard_error(&self, weights: &[(usize, f64)]) -> f64 {
        if self.count < 2.0 {
            return f64::INFINITY;
        }
        let pairs = weights.iter().flat_map(|a| weights.iter().map(move |b| (a, b)));
        let sum: f64 = pairs.map(|((i, a), (j, b))| a * b * self.products[i * self.means.len() + j]).sum();
        (sum.max(0.0) / (self.count * (self.count - 1.0))).sqrt()
    }

    /// How many standard errors either side of a mean make a 95% interval: Student's t.
    pub fn t_quantile(&self) -> f64 {
        match self.count() {
            0 | 1 => f64::INFINITY,
            2 => 12.706,
            3 => 4.303,
            4 => 3.182,
            _ => 1.96 + 2.372 / (self.count - 1.0) + 3.6 / (self.count - 1.0).powi(2),
        }
    }
}
