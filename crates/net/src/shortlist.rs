//! The shortlist net's weights. It has two towers, as in retrieval.
//!
//! A play gets only one small layer, its *key*, since there are twenty plays to a roll. What counts
//! in this position and at this score is said by the *query*, which all 21 rolls share and which can
//! therefore be a net of its own. A play is scored by the dot product of the two.

use ndarray::{Array1, Array2, ArrayView1, ArrayView2};

use crate::{Activation, Layer, Mlp};

/// From that product to a score, which is roughly in points. It keeps the weights of a size that
/// the optimisers learn well.
pub const POINTS_A_PRODUCT: f32 = 0.05;

/// The net that puts the plays of a roll in order.
#[derive(Clone, Debug, PartialEq)]
pub struct ShortlistNet {
    /// ReLUs on the board inputs after a play.
    pub key: Layer,
    /// From the main net's inputs for the board on which nothing has moved, with the next player on
    /// roll, through one layer of ReLUs to a weight for each unit of the key.
    pub query: Mlp,
}

impl ShortlistNet {
    /// The net of these [`layers`](Self::layers).
    ///
    /// # Panics
    ///
    /// If there are none.
    pub fn from_layers(mut layers: Vec<Layer>) -> Self {
        Self { key: layers.remove(0), query: Mlp { layers, activation: Activation::Relu } }
    }

    /// The net of model format 1, whose scores are one fixed sum of the key's units.
    pub(crate) fn with_fixed_query(key: Layer, weights: ArrayView1<f32>, inputs: usize) -> Self {
        let constant =
            |inputs, bias: Array1<f32>| Layer { weight: Array2::zeros((inputs, bias.len())), bias };
        Self::from_layers(vec![
            key,
            constant(inputs, Array1::zeros(1)),
            constant(1, &weights / POINTS_A_PRODUCT),
        ])
    }

    /// The key, and then the query's layers.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.key].into_iter().chain(&self.query.layers)
    }

    /// The same, to be changed.
    pub fn layers_mut(&mut self) -> impl Iterator<Item = &mut Layer> {
        [&mut self.key].into_iter().chain(&mut self.query.layers)
    }

    /// The scores that the kernels must agree with, from one row of inputs for the query and one for
    /// each play.
    pub fn forward(&self, unmoved: ArrayView2<f32>, plays: ArrayView2<f32>) -> Array1<f32> {
        let keys = (plays.dot(&self.key.weight) + &self.key.bias).mapv(|sum| sum.max(0.0));
        keys.dot(&self.query.forward(unmoved).row(0)) * POINTS_A_PRODUCT
    }
}
