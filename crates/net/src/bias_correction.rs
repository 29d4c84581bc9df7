//! Makes up for the kernels' rounding of the weights (Nagel and others, 2019).
//!
//! A unit fires on positions that are much alike, so its weights' rounding errors add up to much
//! the same on all of them, and its bias can take that back. Left alone, they move all of a model's
//! equities one way, which the cube feels.

use barpoint_rules::Position;
use ndarray::{Array1, Array2};

use crate::inputs::encode;
use crate::{Context, Mlp, Network, Scratch, Weights};

impl Weights {
    /// Moves the main net's hidden biases so that, on positions like these, the kernels come closer
    /// to what the plain forward pass gave before. A second call would overshoot by as much.
    pub fn correct_biases(&mut self, typical: &[(&Position, &Context)]) {
        let (activation, mut scratch) = (self.main.activation, Scratch::default());
        let mut values = Array2::zeros((typical.len(), self.interface().inputs));
        for ((position, context), row) in typical.iter().zip(values.rows_mut()) {
            encode(position, context, row.into_slice().expect("rows are contiguous"));
        }
        for depth in 0..self.main.layers.len() - 1 {
            // The net as far as this layer, whose sums the kernel then leaves in the scratch.
            let main = Mlp { layers: self.main.layers[..=depth].to_vec(), activation };
            let front = Network::new(&Self { main, ..self.clone() });
            let layer = &mut self.main.layers[depth];
            let exact = values.dot(&layer.weight) + &layer.bias;
            // Counting from 1 keeps a unit that hardly fires from following a single position.
            let [mut errors, mut firings] =
                [0.0_f32, 1.0].map(|start| Array1::from_elem(exact.ncols(), start));
            for ((position, context), exact) in typical.iter().zip(exact.rows()) {
                front.estimate(position, context, &mut scratch);
                let sums = scratch.sums.iter().flat_map(|vector| vector.0).zip(exact).enumerate();
                for (unit, (found, exact)) in sums.filter(|(_, (_, exact))| **exact > activation.cutoff()) {
                    errors[unit] += found - exact;
                    firings[unit] += 1.0;
                }
            }
            layer.bias -= &(errors / firings);
            values = exact.mapv(|sum| activation.of(sum));
        }
    }
}
