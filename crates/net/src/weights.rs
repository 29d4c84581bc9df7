//! A model's weights as plain arrays, and the forward pass that the kernels must agree with.

use ndarray::{Array1, Array2, ArrayView2};

use crate::inputs::INPUTS;
use crate::{Activation, CONTEXT_INPUTS, CUBE_LEVELS, OUTCOMES, ShortlistNet};

/// The main net's corrections to Janowski's formula for money play: with the cube centred,
/// centred under the Jacoby rule, owned by the mover, and owned by the opponent.
pub const MONEY_OUTPUTS: usize = 4;
/// Its corrections in a match, each in stakes of its level: with the cube as it stands, and at each
/// higher level owned by the mover and by the opponent.
pub const MATCH_OUTPUTS: usize = 2 * CUBE_LEVELS - 1;
/// Two more outputs stand in for the first of those: where only the mover may double, and where only
/// the opponent may. One output serves all three kinds of cube badly.
const OWNED_CUBE_OUTPUTS: usize = 2;
/// The most hidden layers in the main net.
pub const MOST_LAYERS: usize = 8;
/// The most units in a layer.
pub const MOST_UNITS: usize = 2048;

/// The inputs and outputs of one kind of model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interface {
    /// Its name in model files.
    pub name: &'static str,
    /// The inputs of the main net, and of the shortlist net's query.
    pub inputs: usize,
    /// The main net's outputs: a logit for each outcome, and then the corrections.
    pub outputs: usize,
}

impl Interface {
    /// A model that sees only the checkers.
    pub const MONEY: Self = Self { name: "berliner-256", inputs: INPUTS, outputs: OUTCOMES + MONEY_OUTPUTS };
    /// One that has the [`Context`](crate::Context) too.
    pub const SCORED: Self = Self {
        name: "berliner-256+prices-22",
        inputs: INPUTS + CONTEXT_INPUTS,
        outputs: OUTCOMES + MONEY_OUTPUTS + MATCH_OUTPUTS + OWNED_CUBE_OUTPUTS,
    };
}

/// A fully connected layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// One row for each input and one column for each output.
    pub weight: Array2<f32>,
    /// One value for each output.
    pub bias: Array1<f32>,
}

pub(crate) fn sizes(layers: &[Layer]) -> Vec<usize> {
    let inputs = layers.first().map(|layer| layer.weight.nrows());
    inputs.into_iter().chain(layers.iter().map(|layer| layer.bias.len())).collect()
}

/// A feed-forward net: a multi-layer perceptron.
#[derive(Clone, Debug, PartialEq)]
pub struct Mlp {
    /// The hidden layers, and then the outputs'.
    pub layers: Vec<Layer>,
    /// What comes between two layers.
    pub activation: Activation,
}

impl Mlp {
    /// The number of inputs, then the width of each layer.
    pub fn sizes(&self) -> Vec<usize> {
        sizes(&self.layers)
    }

    /// The number of weights and biases.
    pub fn parameters(&self) -> usize {
        self.layers.iter().map(|layer| layer.weight.len() + layer.bias.len()).sum()
    }

    /// The outputs for a batch with one row of inputs for each position.
    pub fn forward(&self, inputs: ArrayView2<f32>) -> Array2<f32> {
        let mut values = inputs.to_owned();
        for (depth, layer) in self.layers.iter().enumerate() {
            if depth > 0 {
                values.mapv_inplace(|sum| self.activation.of(sum));
            }
            values = values.dot(&layer.weight) + &layer.bias;
        }
        values
    }
}

/// All that a model file holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// From all inputs to how the game will end.
    pub main: Mlp,
    /// From a position and one of its plays to a score for the player who makes it.
    pub shortlist: ShortlistNet,
    /// The trainer's account of how the model was made, as JSON. Inference ignores it.
    pub training: String,
}

impl Weights {
    /// Whether the model has inputs for the score.
    pub fn knows_score(&self) -> bool {
        self.main.sizes().first() == Some(&Interface::SCORED.inputs)
    }

    /// The main net's layers, and then the shortlist net's.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.main.layers.iter().chain(self.shortlist.layers())
    }

    /// The same, to be changed.
    pub fn layers_mut(&mut self) -> impl Iterator<Item = &mut Layer> {
        self.main.layers.iter_mut().chain(self.shortlist.layers_mut())
    }

    /// The kind of model that it is.
    pub fn interface(&self) -> Interface {
        if self.knows_score() { Interface::SCORED } else { Interface::MONEY }
    }
}
