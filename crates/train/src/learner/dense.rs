//! A net on any of burn's devices, with plain matrix products. That is what a GPU is fast at.

use barpoint_net::{Activation, Context, Estimate, Mlp};
use barpoint_rules::Position;
use burn::tensor::{Device, Tensor};
use ndarray::Array2;

use super::backprop::{Backprop, Gradient, LIFT, Loss};
use super::rows::inputs;
use super::tensors::{array, parameters, tensor};

pub(crate) struct DenseNet {
    /// Each layer's weight and then its bias.
    pub(super) parameters: Vec<Tensor<2>>,
    pub(super) activation: Activation,
}

/// A hidden layer before its activation.
pub(super) struct Sums {
    all: Tensor<2>,
    /// With 0 for the units that do not fire.
    firing: Tensor<2>,
}

/// Every hidden layer's sums, and the outputs.
pub(super) fn forward(
    parameters: &[Tensor<2>],
    activation: Activation,
    inputs: Tensor<2>,
) -> (Vec<Sums>, Tensor<2>) {
    let layer = |values: Tensor<2>, pair: &[Tensor<2>]| values.matmul(pair[0].clone()) + pair[1].clone();
    let (hidden, last) = parameters.split_at(parameters.len() - 2);
    let (mut sums, mut values) = (Vec::new(), inputs);
    for pair in hidden.chunks(2) {
        let all = layer(values, pair);
        let firing = all.clone().mask_fill(all.clone().lower_equal_elem(activation.cutoff()), 0.0);
        sums.push(Sums { all, firing: firing.clone() });
        values = match activation {
            Activation::Relu => firing,
            Activation::SmoothRelu => {
                let curved = firing.clone().clamp_max(1.0);
                curved.clone() * (firing * 2.0 - curved)
            }
        };
    }
    (sums, layer(values, last))
}

/// Of the two `losses`, the first is reported and the second differentiated.
pub(super) fn gradient(
    parameters: &[Tensor<2>],
    losses: impl FnOnce(&[Tensor<2>]) -> [Tensor<1>; 2],
) -> Gradient {
    let leaves = Vec::from_iter(parameters.iter().map(|value| value.clone().autodiff().require_grad()));
    let [loss, charged] = losses(&leaves);
    let gradients = charged.backward();
    let part = |leaf: &Tensor<2>| leaf.grad(&gradients).expect("the loss depends on every layer");
    Gradient::new(loss, leaves.iter().map(part).collect())
}

impl DenseNet {
    pub fn new(Mlp { layers, activation }: Mlp, device: &Device) -> Self {
        Self { parameters: parameters(layers, device), activation }
    }

    /// What it says about some positions, if it is a main net.
    pub fn estimates(&self, asked: &[(&Position, &Context)]) -> Vec<Estimate> {
        // The other threads have batches of their own.
        let inputs = inputs(asked, self.parameters[0].dims()[0], usize::MAX);
        let outputs = array(&forward(&self.parameters, self.activation, tensor(inputs, &self.device())).1);
        let estimates = outputs.rows().into_iter().zip(asked).map(|(row, (position, context))| {
            Estimate::from_outputs(row.to_slice().expect("rows are contiguous"), position, context)
        });
        estimates.collect()
    }
}

impl Backprop for DenseNet {
    fn device(&self) -> Device {
        self.parameters[0].device()
    }

    fn shard(&self) -> usize {
        usize::MAX
    }

    fn gradient(&self, inputs: Array2<f32>, sparsity: f32, loss: Loss) -> Gradient {
        gradient(&self.parameters, |parameters| {
            let (mut sums, outputs) = forward(parameters, self.activation, self.constant(inputs));
            sums.pop();
            let lift = sums.first().map(|first| first.all.clone().sum() * -LIFT);
            let charges = sums.into_iter().map(|layer| layer.firing.sum()).chain(lift);
            let loss = loss(outputs);
            [loss.clone(), charges.fold(loss, |sum, charge| sum + charge * sparsity)]
        })
    }
}
