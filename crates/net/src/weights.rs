//! A model's weights as plain arrays, and the forward pass that the kernels must agree with.

use ndarray::{Array1, Array2, ArrayView2};

use crate::OUTCOMES;

/// The main net's corrections to Janowski's formula for money play: with the cube centred,
/// centred under the Jacoby rule, owned by the mover, and owned by the opponent.
pub const CUBE_OUTPUTS: usize = 4;
/// The main net's outputs: a logit for each outcome, then the [`CUBE_OUTPUTS`].
pub const OUTPUTS: usize = OUTCOMES + CUBE_OUTPUTS;
/// The most hidden layers in the main net.
pub const MOST_LAYERS: usize = 8;
/// The most units in a layer.
pub const MOST_UNITS: usize = 2048;

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// One row for each input and one column for each output.
    pub weight: Array2<f32>,
    /// One value for each output.
    pub bias: Array1<f32>,
}

/// A feed-forward net, with ReLU between its layers.
#[derive(Clone, Debug, PartialEq)]
pub struct Layers(pub Vec<Layer>);

impl Layers {
    /// The number of inputs, then the width of each layer.
    pub fn sizes(&self) -> Vec<usize> {
        let inputs = self.0.first().map(|layer| layer.weight.nrows());
        inputs.into_iter().chain(self.0.iter().map(|layer| layer.bias.len())).collect()
    }

    /// The number of weights and biases.
    pub fn parameters(&self) -> usize {
        self.0.iter().map(|layer| layer.weight.len() + layer.bias.len()).sum()
    }

    /// The outputs for a batch with one row of inputs for each position.
    pub fn forward(&self, inputs: ArrayView2<f32>) -> Array2<f32> {
        let mut values = inputs.to_owned();
        for (depth, layer) in self.0.iter().enumerate() {
            if depth > 0 {
                values.mapv_inplace(|value| value.max(0.0));
            }
            values = values.dot(&layer.weight) + &layer.bias;
        }
        values
    }
}

/// All that a model file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// From all inputs to the [`OUTPUTS`].
    pub main: Layers,
    /// From the board inputs, through one hidden layer, to a score for the player who just played.
    pub shortlist: Layers,
    /// The trainer's account of how the model was made, as JSON. Inference ignores it.
    pub training: String,
}
