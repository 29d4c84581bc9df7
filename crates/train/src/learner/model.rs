//! A net as burn tensors, with its optimisers.

use barpoint_engine::Monitor;
use barpoint_net::{Layer, Layers};
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{AdamW, AdamWConfig, AdamWState, AdjustLrFn, Muon, MuonConfig, MuonState, Optimizer};
use burn::tensor::activation::relu;
use burn::tensor::{Device, Tensor, TensorData};
use ndarray::Array2;
use rayon::prelude::*;

use crate::recipe::Learning;

/// Added to every gradient. An unused weight's momentum would otherwise decay into subnormal
/// numbers, which many processors multiply a hundred times slower.
const GRADIENT_FLOOR: f32 = 1e-12;

pub(super) fn tensor(array: Array2<f32>) -> Tensor<2> {
    let shape = [array.nrows(), array.ncols()];
    let values = if array.is_standard_layout() {
        array.into_raw_vec_and_offset().0
    } else {
        array.iter().copied().collect()
    };
    Tensor::from_data(TensorData::new(values, shape), &Device::flex())
}

pub(super) fn array(tensor: &Tensor<2>) -> Array2<f32> {
    let [rows, columns] = tensor.dims();
    let values = tensor.clone().try_into_vec_as::<f32>().expect("the tensor holds floats");
    Array2::from_shape_vec((rows, columns), values).expect("the shape is the tensor's own")
}

#[expect(clippy::large_enum_variant, reason = "a net has only a dozen of these")]
enum Rule {
    Muon(Muon, Option<MuonState<2>>),
    Adam(AdamW, Option<AdamWState<2>>),
}

/// A weight matrix, or a bias as a matrix of one row.
struct Parameter {
    value: Tensor<2>,
    rule: Rule,
}

impl Parameter {
    fn step(&mut self, gradient: Tensor<2>, rate: f64, adam_rate: f64) {
        let (value, gradient) = (self.value.clone(), gradient + GRADIENT_FLOOR);
        match &mut self.rule {
            Rule::Muon(muon, state) => (self.value, *state) = muon.step(rate, value, gradient, state.take()),
            Rule::Adam(adam, state) => {
                (self.value, *state) = adam.step(rate * adam_rate, value, gradient, state.take())
            }
        }
    }
}

/// The loss on some samples, and its gradient for each parameter.
pub(super) struct Slope {
    pub loss: f64,
    gradients: Vec<Tensor<2>>,
}

impl Slope {
    pub fn plus(self, other: Self) -> Self {
        let gradients = self.gradients.into_iter().zip(other.gradients).map(|(a, b)| a + b);
        Self { loss: self.loss + other.loss, gradients: gradients.collect() }
    }
}

/// Each layer's weight and then its bias.
pub(super) struct Model {
    parameters: Vec<Parameter>,
    adam_rate: f64,
}

impl Model {
    pub fn new(layers: &Layers, learning: &Learning) -> Self {
        let adam = |decay| {
            Rule::Adam(
                AdamWConfig::new().with_beta_2(0.99).with_epsilon(1e-8).with_weight_decay(decay).build(),
                None,
            )
        };
        let muon = MuonConfig::new()
            .with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW)
            .with_ns_steps(learning.muon_steps)
            .with_weight_decay(Some(WeightDecayConfig::new(learning.weight_decay)));
        let parameters = layers.0.iter().enumerate().flat_map(|(depth, layer)| {
            let by_muon = learning.muon_steps > 0 && depth + 1 < layers.0.len();
            let rule = if by_muon { Rule::Muon(muon.build(), None) } else { adam(learning.weight_decay) };
            let bias = tensor(layer.bias.clone().insert_axis(ndarray::Axis(0)));
            [
                Parameter { value: tensor(layer.weight.clone()), rule },
                Parameter { value: bias, rule: adam(0.0) },
            ]
        });
        Self { parameters: parameters.collect(), adam_rate: learning.adam_rate }
    }

    pub fn layers(&self) -> Layers {
        let layer = |pair: &[Parameter]| Layer {
            weight: array(&pair[0].value),
            bias: array(&pair[1].value).row(0).to_owned(),
        };
        Layers(self.parameters.chunks(2).map(layer).collect())
    }

    /// Runs the net and differentiates the `loss` of its outputs, plus `sparsity` times its
    /// activations. Each call has a graph of its own, so several can run side by side.
    pub fn slope(
        &self,
        inputs: Array2<f32>,
        sparsity: f32,
        loss: impl FnOnce(Tensor<2>) -> Tensor<1>,
    ) -> Slope {
        let leaves: Vec<Tensor<2>> = self
            .parameters
            .iter()
            .map(|parameter| parameter.value.clone().autodiff().require_grad())
            .collect();
        let (mut values, mut charges) = (tensor(inputs).autodiff(), Vec::new());
        for (depth, layer) in leaves.chunks(2).enumerate() {
            let activations = if depth == 0 { values } else { relu(values) };
            if depth > 0 && sparsity > 0.0 {
                charges.push(activations.clone().sum() * sparsity);
            }
            values = activations.matmul(layer[0].clone()) + layer[1].clone();
        }
        let loss = loss(values);
        let mut gradients = charges.into_iter().fold(loss.clone(), |total, charge| total + charge).backward();
        let gradients = leaves
            .iter()
            .map(|leaf| leaf.grad_remove(&mut gradients).expect("the loss depends on every parameter"));
        Slope { gradients: gradients.collect(), loss: loss.into_scalar::<f32>().into() }
    }

    pub fn descend(&mut self, slope: Slope, rate: f64, monitor: &dyn Monitor) {
        let pairs = self.parameters.par_iter_mut().zip(slope.gradients).filter(|_| !monitor.is_cancelled());
        pairs.for_each(|(parameter, gradient)| parameter.step(gradient, rate, self.adam_rate));
    }
}
