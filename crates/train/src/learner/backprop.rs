//! The gradient of a loss for every weight of a net.

use burn::tensor::{Device, Tensor};
use ndarray::Array2;

use super::tensors::{array, tensor};

/// The share of the charge for sparsity that every unit of the first layer gets back, whether it fires
/// or not. On balance, a unit that fires on fewer samples than this is pushed up. Otherwise Shampoo,
/// whose steps are as long for a rare unit as for any other, soon silences a third of them for good.
pub(super) const LIFT: f32 = 0.06;

/// From a net's outputs to its loss.
pub(super) type Loss<'a> = Box<dyn FnOnce(Tensor<2>) -> Tensor<1> + 'a>;

/// The loss on some samples, and its gradient for each layer's weight and bias.
pub(super) struct Gradient {
    pub loss: f64,
    pub parts: Vec<Tensor<2>>,
}

impl Gradient {
    pub fn new(loss: Tensor<1>, parts: Vec<Tensor<2>>) -> Self {
        Self { loss: array(&loss.reshape([1, 1]))[[0, 0]].into(), parts }
    }

    pub fn plus(self, other: Self) -> Self {
        let parts = self.parts.into_iter().zip(other.parts).map(|(ours, theirs)| ours + theirs);
        Self { loss: self.loss + other.loss, parts: parts.collect() }
    }
}

/// A net's weights, ready for any number of threads to pass batches through.
pub(super) trait Backprop: Sync {
    fn device(&self) -> Device;

    /// The most samples that are worth passing through at once.
    fn shard(&self) -> usize;

    /// Differentiates the `loss` of the outputs, plus `sparsity` times the sums of the units that fire. Those
    /// of the last hidden layer are free: they cost the kernels little, and half of them would die. Only the
    /// first layer gets the [`LIFT`], because the errors of later ones must stay sparse to be passed back fast.
    fn gradient(&self, inputs: Array2<f32>, sparsity: f32, loss: Loss) -> Gradient;

    /// A tensor that a loss can use beside the outputs.
    fn constant(&self, array: Array2<f32>) -> Tensor<2> {
        tensor(array, &self.device()).autodiff()
    }
}
