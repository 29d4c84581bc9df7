//! KL-Shampoo (Lin and others, 2025), an optimiser for a weight matrix.
//!
//! A layer's inputs are far from independent, and so are the errors of its outputs. Shampoo tracks
//! the covariance of the gradient's rows and that of its columns, and whitens each step by both.
//! In this variant each covariance is measured with the other side already whitened.
//!
//! All is kept in the covariances' eigenbases, where whitening is a division. One step of power
//! iteration now and then keeps those bases up to date.

use burn::tensor::{Device, Tensor};
use nalgebra::DMatrix;
use ndarray::Array2;

use super::tensors::{array, tensor};

const MOMENTUM: f32 = 0.95;
/// What is left of a covariance after a step.
const MEMORY: f32 = 0.99;
/// Variances follow every step, but the rest of a covariance only one in so many.
const COVARIANCE_EVERY: u64 = 2;
/// The steps between two updates of the bases, after more frequent ones at the start.
const BASIS_EVERY: u64 = 32;
/// Added to each variance, as a share of their mean. It keeps rounding errors from being whitened.
const DAMPING: f32 = 1e-4;
/// The root mean square of a step at a rate of 1. It is Muon's.
const STEP_SIZE: f32 = 0.2;
/// Keeps a gradient of zeros from dividing by zero.
const TINY: f32 = 1e-24;

/// What is known about the gradient's rows, or about its columns.
#[derive(Clone)]
struct Factor {
    /// A column for each eigenvector.
    basis: Tensor<2>,
    /// In that basis, and so nearly diagonal. Its scale means nothing.
    covariance: Tensor<2>,
    /// Its diagonal, as a column.
    variances: Tensor<2>,
}

impl Factor {
    fn new(size: usize, device: &Device) -> Self {
        Self {
            basis: Tensor::eye(size, device),
            covariance: Tensor::zeros([size, size], device),
            variances: Tensor::full([size, 1], TINY, device),
        }
    }

    /// What gives each direction the mean variance, as a column.
    fn whitening(&self) -> Tensor<2> {
        (self.variances.clone() / self.variances.clone().mean_dim(0) + DAMPING).sqrt().recip()
    }

    /// Takes in a gradient with a row for each direction.
    fn observe(&mut self, gradient: Tensor<2>, step: u64) {
        self.variances = self.variances.clone() * MEMORY + gradient.clone().square().sum_dim(1) + TINY;
        if step < BASIS_EVERY || step.is_multiple_of(COVARIANCE_EVERY) {
            let earlier = self.covariance.clone() * MEMORY.powi(COVARIANCE_EVERY as i32);
            self.covariance = earlier + gradient.clone().matmul(gradient.transpose());
        }
    }

    /// Turns the basis towards the covariance's eigenvectors, and gives that rotation.
    fn turn(&mut self) -> Tensor<2> {
        let ([size, _], device) = (self.basis.dims(), self.basis.device());
        let covariance = array(&self.covariance);
        let covariance = &covariance / (covariance.diag().sum() + TINY);
        let mut order = Vec::from_iter(0..size);
        order.sort_by(|&a, &b| covariance[[b, b]].total_cmp(&covariance[[a, a]]));
        // The ridge gives a dead unit's direction a length, and the floor keeps subnormal numbers out.
        let floor = |row, column| if row == column { 1e-6 } else { 1e-12 } / size as f32;
        let entry = |row, rank: usize| covariance[[order[rank], row]] + floor(row, order[rank]);
        let rotation = DMatrix::from_fn(size, size, entry).qr().q();
        let rotation = tensor(Array2::from_shape_fn((size, size), |place| rotation[place]), &device);

        self.basis = self.basis.clone().matmul(rotation.clone());
        self.covariance =
            rotation.clone().transpose().matmul(self.covariance.clone()).matmul(rotation.clone());
        let diagonal = (self.covariance.clone() * Tensor::eye(size, &device)).sum_dim(1).abs() + TINY;
        self.variances = diagonal.clone() / diagonal.sum_dim(0) * self.variances.clone().sum_dim(0) + TINY;
        rotation
    }
}

#[derive(Clone)]
pub(super) struct Shampoo {
    rows: Factor,
    columns: Factor,
    /// In the factors' bases.
    momentum: Tensor<2>,
    pub steps: u64,
    weight_decay: f32,
}

impl Shampoo {
    pub fn new(weight: &Tensor<2>, weight_decay: f32) -> Self {
        let [rows, columns] = weight.dims().map(|size| Factor::new(size, &weight.device()));
        Self { rows, columns, momentum: weight.zeros_like(), steps: 0, weight_decay }
    }

    /// Every tensor of its state, in a fixed order.
    pub fn tensors(&mut self) -> impl Iterator<Item = &mut Tensor<2>> {
        let factors = [&mut self.rows, &mut self.columns].into_iter();
        factors
            .flat_map(|Factor { basis, covariance, variances }| [basis, covariance, variances])
            .chain([&mut self.momentum])
    }

    /// The weights after a step.
    pub fn step(&mut self, rate: f32, weight: Tensor<2>, gradient: Tensor<2>) -> Tensor<2> {
        let Self { rows, columns, momentum, steps, .. } = self;
        *steps += 1;
        let gradient = rows.basis.clone().transpose().matmul(gradient).matmul(columns.basis.clone());
        let (by_row, by_column) = (rows.whitening(), columns.whitening());
        rows.observe(gradient.clone() * by_column.transpose(), *steps);
        columns.observe((gradient.clone() * by_row).transpose(), *steps);

        *momentum = momentum.clone() * MOMENTUM + gradient.clone();
        let nesterov = momentum.clone() * MOMENTUM + gradient;
        let white = nesterov * rows.whitening() * columns.whitening().transpose();
        let size = (white.clone().square().mean() + TINY).sqrt().unsqueeze();
        let step = rows.basis.clone().matmul(white / size).matmul(columns.basis.clone().transpose());

        if steps.is_multiple_of(BASIS_EVERY) || steps.is_power_of_two() {
            *momentum = rows.turn().transpose().matmul(momentum.clone()).matmul(columns.turn());
        }
        weight * (1.0 - rate * self.weight_decay) - step * (rate * STEP_SIZE)
    }
}

#[cfg(test)]
mod tests {
    use barpoint_trials::seeded;
    use rand::RngExt;

    use super::*;

    /// Fits a linear map to noisy samples whose inputs are nearly all one common part. Unwhitened
    /// steps would learn that part and little else.
    #[test]
    fn it_learns_the_faint_directions_of_correlated_inputs() {
        let (device, random) = (Device::flex(), &mut seeded(1, 0));
        let mut draw = |shape| Array2::from_shape_simple_fn(shape, || random.random_range(-1.0..1.0_f32));
        let truth = draw((12, 5));
        let mut weight = Tensor::zeros([12, 5], &device);
        let mut shampoo = Shampoo::new(&weight, 0.0);
        for step in 0..400 {
            let inputs = draw((64, 12)) * 0.05 + draw((64, 1));
            let errors = inputs.dot(&(array(&weight) - &truth)) + draw((64, 5)) * 0.02;
            let rate = 0.1 * (1.0 - step as f32 / 400.0);
            weight = shampoo.step(rate, weight, tensor(inputs.t().dot(&errors), &device));
        }
        let error = (array(&weight) - &truth).pow2().sum() / truth.pow2().sum();
        assert!(error < 0.01, "{error}");
    }

    #[test]
    fn without_a_gradient_only_the_weight_decay_is_left() {
        let mut weight = Tensor::<2>::ones([6, 4], &Device::flex());
        let mut shampoo = Shampoo::new(&weight, 0.1);
        for _ in 0..40 {
            weight = shampoo.step(0.1, weight.clone(), weight.zeros_like());
        }
        assert!(array(&weight).iter().all(|weight| (weight - 0.99_f32.powi(40)).abs() < 1e-4));
    }
}
