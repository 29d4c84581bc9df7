//! A net as burn tensors, with its optimisers.

use barpoint_net::{Layer, Layers};
use barpoint_trials::Monitor;
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{AdamW, AdamWConfig, AdamWState, AdjustLrFn, Muon, MuonConfig, MuonState, Optimizer};
use burn::tensor::Tensor;
use ndarray::Axis;
use rayon::prelude::*;

use super::backprop::Gradient;
use super::tensors::{array, tensor};
use crate::recipe::Learning;

/// Added to every gradient. An unused weight's momentum would otherwise decay into subnormal
/// numbers, which many processors multiply a hundred times slower.
const GRADIENT_FLOOR: f32 = 1e-12;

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

/// Each layer's weight and then its bias.
pub(super) struct Optimiser {
    parameters: Vec<Parameter>,
    adam_rate: f64,
}

impl Optimiser {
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
            let rule = match depth + 1 < layers.0.len() {
                true if learning.muon_steps > 0 => Rule::Muon(muon.build(), None),
                _ => adam(learning.weight_decay),
            };
            let bias = tensor(layer.bias.clone().insert_axis(Axis(0)));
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

    pub fn descend(&mut self, gradient: Gradient, rate: f64, monitor: &dyn Monitor) {
        let parts = gradient
            .layers
            .into_iter()
            .flat_map(|Layer { weight, bias }| [weight, bias.insert_axis(Axis(0))]);
        let pairs =
            self.parameters.par_iter_mut().zip(parts.collect::<Vec<_>>()).filter(|_| !monitor.is_cancelled());
        pairs.for_each(|(parameter, gradient)| parameter.step(tensor(gradient), rate, self.adam_rate));
    }
}
