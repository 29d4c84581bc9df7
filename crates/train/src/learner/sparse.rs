//! Backpropagation on the processor.
//!
//! Six activations in seven are zero, and so are their gradients. So the layers are multiplied as
//! sparse matrices, by Barpoint's kernels, and burn differentiates only the loss.

use barpoint_net::{Activation, Kernel, Layer, Mlp, SparseMatrix};
use burn::tensor::Device;
use ndarray::{Array2, Axis};

use super::backprop::{Backprop, Gradient, LIFT, Loss};
use super::tensors::{array, parameters, tensor};

/// The samples whose gradient one thread computes at a time.
const SHARD: usize = 512;

pub(super) struct SparseNet {
    layers: Vec<Layer>,
    activation: Activation,
    /// The weights of every layer but the first, transposed.
    backwards: Vec<Array2<f32>>,
    kernel: Kernel,
}

impl SparseNet {
    pub fn new(Mlp { layers, activation }: Mlp, kernel: Kernel) -> Self {
        let backwards = layers[1..].iter().map(|layer| layer.weight.t().as_standard_layout().into_owned());
        Self { backwards: backwards.collect(), layers, activation, kernel }
    }
}

impl Backprop for SparseNet {
    fn device(&self) -> Device {
        Device::flex()
    }

    fn shard(&self) -> usize {
        SHARD
    }

    fn gradient(&self, inputs: Array2<f32>, sparsity: f32, loss: Loss) -> Gradient {
        let (mut values, mut seen, activation) = (inputs, Vec::new(), self.activation);
        for (depth, layer) in self.layers.iter().enumerate() {
            let sparse = SparseMatrix::new(values.view(), self.kernel);
            let mut sums = sparse.dot(layer.weight.view());
            match depth + 1 < self.layers.len() {
                true => sums.zip_mut_with(&layer.bias, |sum, bias| *sum = activation.of(*sum + bias)),
                false => sums += &layer.bias,
            }
            seen.push((sparse, std::mem::replace(&mut values, sums)));
        }

        let outputs = tensor(values, &Device::flex()).autodiff().require_grad();
        let loss = loss(outputs.clone());
        let mut errors = array(&outputs.grad(&loss.backward()).expect("the loss depends on the outputs"));

        let mut layers = Vec::new();
        for (depth, (sparse, activations)) in seen.iter().enumerate().rev() {
            layers.push(Layer {
                weight: sparse.transposed().dot(errors.view()),
                bias: errors.sum_axis(Axis(0)),
            });
            if depth > 0 {
                let charge = if depth + 1 < self.layers.len() { sparsity } else { 0.0 };
                let lift = if depth == 1 { LIFT * charge } else { 0.0 };
                errors = SparseMatrix::new(errors.view(), self.kernel).dot(self.backwards[depth - 1].view());
                errors.zip_mut_with(activations, |error, &value| {
                    *error = if value > 0.0 { *error * activation.slope(value) + charge } else { 0.0 } - lift
                });
            }
        }
        layers.reverse();
        Gradient::new(loss, parameters(layers, &Device::flex()))
    }
}
