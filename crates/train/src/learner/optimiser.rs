//! A net as burn tensors, with its optimisers.

use barpoint_net::{Activation, Kernel, Layer, Mlp};
use barpoint_trials::Monitor;
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{
    AdamW, AdamWConfig, AdamWState, AdjustLrFn, Muon, MuonConfig, MuonState, Optimizer, RecordState,
    StateSink, StateSource,
};
use burn::tensor::{Device, Tensor, TensorData};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::backprop::{Backprop, Gradient};
use super::dense::DenseNet;
use super::shampoo::Shampoo;
use super::sparse::SparseNet;
use super::tensors::{array, layers, parameters};
use crate::recipe::{Learning, Method};

/// Added to every gradient. An unused weight's momentum would otherwise decay into subnormal
/// numbers, which many processors multiply a hundred times slower.
const GRADIENT_FLOOR: f32 = 1e-12;
/// Added to the gradient of a hidden unit's bias instead. A unit that fires hardly feels it. A dead
/// one has no other gradient, so Adam raises its bias until it fires and can learn again.
const REVIVAL: f32 = -1e-7;

#[expect(clippy::large_enum_variant, reason = "a net has only a dozen of these")]
enum Rule {
    Shampoo(Shampoo),
    Muon(Muon, Option<MuonState<2>>),
    Adam(AdamW, Option<AdamWState<2>>),
}

/// A weight matrix, or a bias as a matrix of one row.
struct Parameter {
    value: Tensor<2>,
    rule: Rule,
    gradient_floor: f32,
}

impl Parameter {
    fn step(&mut self, gradient: Tensor<2>, rate: f64, adam_rate: f64) {
        let (value, gradient) = (self.value.clone(), gradient + self.gradient_floor);
        match &mut self.rule {
            Rule::Shampoo(shampoo) => self.value = shampoo.step(rate as f32, value, gradient),
            Rule::Muon(muon, state) => (self.value, *state) = muon.step(rate, value, gradient, state.take()),
            Rule::Adam(adam, state) => {
                (self.value, *state) = adam.step(rate * adam_rate, value, gradient, state.take())
            }
        }
    }

    fn save(&self) -> SavedParameter {
        let mut sink = StateSink::default();
        match &self.rule {
            Rule::Shampoo(shampoo) => {
                sink.tensors
                    .extend(shampoo.clone().tensors().map(|tensor| (String::new(), tensor.to_data())));
                sink.scalars.push((String::new(), shampoo.steps.into()));
            }
            Rule::Muon(_, state) => state.iter().for_each(|state| state.state_flatten("", &mut sink)),
            Rule::Adam(_, state) => state.iter().for_each(|state| state.state_flatten("", &mut sink)),
        }
        let moments = sink.tensors.into_iter().map(|(name, data)| (name, data.iter::<f32>().collect()));
        let counts =
            sink.scalars.into_iter().filter_map(|(name, count)| Some((name, count.try_into().ok()?)));
        SavedParameter {
            value: array(&self.value).into_iter().collect(),
            moments: moments.collect(),
            counts: counts.collect(),
        }
    }

    /// `None` if the shapes differ.
    fn restore(&mut self, saved: SavedParameter, with_value: bool) -> Option<()> {
        let device = self.value.device();
        let like = |tensor: &Tensor<2>, values: Vec<f32>| {
            (values.len() == tensor.shape().num_elements()).then(|| TensorData::new(values, tensor.dims()))
        };
        let source = |moments: Vec<(String, Vec<f32>)>, counts: Vec<(String, u64)>| {
            let mut source =
                StateSource::new(counts.into_iter().map(|(name, count)| (name, count.into())).collect());
            for (name, moment) in moments {
                source.insert_tensor(name, like(&self.value, moment)?);
            }
            Some(source)
        };
        let SavedParameter { value, moments, counts } = saved;
        match &mut self.rule {
            Rule::Shampoo(shampoo) => {
                shampoo.steps = counts.first()?.1;
                let mut moments = moments.into_iter();
                for tensor in shampoo.tensors() {
                    *tensor = Tensor::from_data(like(tensor, moments.next()?.1)?, &device);
                }
            }
            Rule::Muon(_, state) => {
                *state = MuonState::state_unflatten("", &mut source(moments, counts)?, &device)
            }
            Rule::Adam(_, state) => {
                *state = AdamWState::state_unflatten("", &mut source(moments, counts)?, &device)
            }
        }
        if with_value {
            self.value = Tensor::from_data(like(&self.value, value)?, &device);
        }
        Some(())
    }
}

/// A parameter with its optimiser's state, on no device.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedParameter {
    value: Vec<f32>,
    moments: Vec<(String, Vec<f32>)>,
    counts: Vec<(String, u64)>,
}

/// Each layer's weight and then its bias.
pub(super) struct Optimiser {
    parameters: Vec<Parameter>,
    adam_rate: f64,
    is_on_gpu: bool,
}

impl Optimiser {
    pub fn new(layers: Vec<Layer>, learning: &Learning, device: &Device) -> Self {
        let depth = layers.len();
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
        let parameter = |(index, value): (usize, Tensor<2>)| {
            let (is_hidden, is_bias) = (index / 2 + 1 < depth, index % 2 == 1);
            let rule = match (is_hidden, learning.optimiser) {
                _ if is_bias => adam(0.0),
                (true, Method::Shampoo) => Rule::Shampoo(Shampoo::new(&value, learning.weight_decay)),
                (true, Method::Muon) if learning.muon_steps > 0 => Rule::Muon(muon.build(), None),
                _ => adam(learning.weight_decay),
            };
            Parameter {
                value,
                rule,
                gradient_floor: if is_hidden && is_bias { REVIVAL } else { GRADIENT_FLOOR },
            }
        };
        Self {
            parameters: parameters(layers, device).into_iter().enumerate().map(parameter).collect(),
            adam_rate: learning.adam_rate,
            is_on_gpu: *device != Device::flex(),
        }
    }

    pub fn values(&self) -> Vec<Tensor<2>> {
        self.parameters.iter().map(|parameter| parameter.value.clone()).collect()
    }

    pub fn layers(&self) -> Vec<Layer> {
        layers(&self.values())
    }

    /// The layers as they stand, one after another, in the form that is fastest on its device.
    pub fn net(&self, activation: Activation) -> Box<dyn Backprop> {
        match self.is_on_gpu {
            true => Box::new(DenseNet { parameters: self.values(), activation }),
            false => Box::new(SparseNet::new(Mlp { layers: self.layers(), activation }, Kernel::fastest())),
        }
    }

    pub fn descend(&mut self, gradient: Gradient, rate: f64, monitor: &dyn Monitor) {
        // Each thread has a queue of its own on a GPU, and queues must wait for one another.
        let per_thread = if self.is_on_gpu { usize::MAX } else { 1 };
        let pairs = self.parameters.par_iter_mut().zip(gradient.parts).with_min_len(per_thread);
        pairs
            .filter(|_| !monitor.is_cancelled())
            .for_each(|(parameter, gradient)| parameter.step(gradient, rate, self.adam_rate));
    }

    pub fn save(&self) -> Vec<SavedParameter> {
        self.parameters.iter().map(Parameter::save).collect()
    }

    /// Takes on a saved state, with or without its weights. `None` if it is another net's.
    pub fn restore(&mut self, saved: Vec<SavedParameter>, with_weights: bool) -> Option<()> {
        (saved.len() == self.parameters.len()).then_some(())?;
        self.parameters.iter_mut().zip(saved).try_for_each(|(ours, saved)| ours.restore(saved, with_weights))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;
    use crate::Recipe;

    #[test]
    fn a_dead_unit_comes_back_and_learns() {
        let layer = |weight, bias| Layer { weight: array![[weight]], bias: array![bias] };
        let (layers, activation) = (vec![layer(-1.0, -1.0), layer(1.0, 0.0)], Activation::SmoothRelu);
        let learning = Recipe::from_toml("").unwrap().learner;
        let mut optimiser = Optimiser::new(layers, &learning, &Device::flex());
        let (inputs, wanted) = (array![[0.0], [1.0]], array![[1.0], [0.0]]);
        for _ in 0..600 {
            let net = optimiser.net(activation);
            let targets = net.constant(wanted.clone());
            let loss = Box::new(|outputs: Tensor<2>| (outputs - targets).square().mean());
            optimiser.descend(net.gradient(inputs.clone(), 0.0, loss), 0.02, &());
        }
        let errors = Mlp { layers: optimiser.layers(), activation }.forward(inputs.view()) - wanted;
        assert!(errors.iter().all(|error| error.abs() < 0.1), "{errors}");
    }

    /// Nothing but the charge for sparsity moves this net, and its biases stand still.
    #[test]
    fn the_charge_for_sparsity_leaves_a_first_layer_unit_firing_now_and_then() {
        let inputs = Array2::from_shape_fn((100, 2), |(row, column)| [row as f32 / 100.0, 1.0][column]);
        for offset in [-2.0, 0.5] {
            let layer = |weight| Layer { weight, bias: array![0.0] };
            let layers = [array![[1.0], [offset]], array![[1.0]], array![[1.0]]].map(layer).to_vec();
            let learning = Learning { adam_rate: 0.0, ..Recipe::default().learner };
            let activation = Activation::SmoothRelu;
            let mut optimiser = Optimiser::new(layers, &learning, &Device::flex());
            for step in 0..400 {
                let gradient = optimiser.net(activation).gradient(
                    inputs.clone(),
                    1.0,
                    Box::new(|found| found.sum() * 0.0),
                );
                optimiser.descend(gradient, 0.05 * (1.0 - f64::from(step) / 400.0), &());
            }
            let sums = inputs.dot(&optimiser.layers()[0].weight);
            let firing = sums.iter().filter(|&&sum| sum > activation.cutoff()).count();
            assert!((1..=15).contains(&firing), "{firing} from {offset}");
        }
    }
}
