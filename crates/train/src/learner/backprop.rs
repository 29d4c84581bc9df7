//! The gradient of a loss for every weight of a net.
//!
//! Six activations in seven are zero, and so are their gradients. So the layers are multiplied as
//! sparse matrices, by Barpoint's kernels, and burn differentiates only the loss.

use barpoint_net::{Kernel, Layer, Layers, SparseMatrix};
use burn::tensor::Tensor;
use ndarray::{Array2, Axis};

use super::tensors::{array, tensor};

/// The loss on some samples, and its gradient in the shape of the net.
pub(super) struct Gradient {
    pub loss: f64,
    pub layers: Vec<Layer>,
}

impl Gradient {
    pub fn plus(mut self, other: Self) -> Self {
        for (ours, theirs) in self.layers.iter_mut().zip(&other.layers) {
            ours.weight += &theirs.weight;
            ours.bias += &theirs.bias;
        }
        Self { loss: self.loss + other.loss, ..self }
    }
}

/// A net's weights, ready for any number of threads to pass batches through.
pub(super) struct Backprop {
    layers: Vec<Layer>,
    /// The weights of every layer but the first, transposed.
    backwards: Vec<Array2<f32>>,
    kernel: Kernel,
}

impl Backprop {
    pub fn new(Layers(layers): Layers, kernel: Kernel) -> Self {
        let backwards = layers[1..].iter().map(|layer| layer.weight.t().as_standard_layout().into_owned());
        Self { backwards: backwards.collect(), layers, kernel }
    }

    /// Differentiates the `loss` of the outputs, plus `sparsity` times the activations. Those of the
    /// last hidden layer are free: they cost the kernels little, and half of them would die.
    pub fn gradient(
        &self,
        inputs: Array2<f32>,
        sparsity: f32,
        loss: impl FnOnce(Tensor<2>) -> Tensor<1>,
    ) -> Gradient {
        let (mut values, mut seen) = (inputs, Vec::new());
        for (depth, layer) in self.layers.iter().enumerate() {
            let sparse = SparseMatrix::new(values.view(), self.kernel);
            let mut sums = sparse.dot(layer.weight.view());
            let floor = if depth + 1 < self.layers.len() { 0.0 } else { f32::NEG_INFINITY };
            sums.zip_mut_with(&layer.bias, |sum, bias| {
                *sum = if *sum + bias < floor { floor } else { *sum + bias }
            });
            seen.push((sparse, std::mem::replace(&mut values, sums)));
        }

        let outputs = tensor(values).autodiff().require_grad();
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
                errors = SparseMatrix::new(errors.view(), self.kernel).dot(self.backwards[depth - 1].view());
                errors.zip_mut_with(activations, |error, &value| {
                    *error = if value > 0.0 { *error + charge } else { 0.0 }
                });
            }
        }
        layers.reverse();
        Gradient { loss: loss.into_scalar::<f32>().into(), layers }
    }
}

#[cfg(test)]
mod tests {
    use barpoint_trials::seeded;
    use burn::tensor::activation::relu;
    use rand::RngExt;

    use super::*;

    #[test]
    fn every_kernel_gives_the_gradient_that_burn_does() {
        let random = &mut seeded(1, 0);
        let net = crate::shape::random_layers(&[150, 200, 70, 33, 5], random);
        let inputs = Array2::from_shape_simple_fn((300, 150), || {
            random.random_range(-1.0..1.0) * f32::from(random.random_bool(0.2))
        });
        let loss = |outputs: Tensor<2>| (outputs - 1.0).square().sum();

        let leaf = |values: Array2<f32>| tensor(values).autodiff().require_grad();
        let leaves: Vec<_> = net
            .0
            .iter()
            .map(|layer| [leaf(layer.weight.clone()), leaf(layer.bias.clone().insert_axis(Axis(0)))])
            .collect();
        let (mut values, mut charges) = (tensor(inputs.clone()).autodiff(), Vec::new());
        for (depth, [weight, bias]) in leaves.iter().enumerate() {
            values = if depth > 0 { relu(values) } else { values };
            charges.extend((1..=2).contains(&depth).then(|| values.clone().sum() * 0.1));
            values = values.matmul(weight.clone()) + bias.clone();
        }
        let expected = charges.into_iter().fold(loss(values), |total, charge| total + charge).backward();

        for kernel in Kernel::available() {
            let found = Backprop::new(net.clone(), kernel).gradient(inputs.clone(), 0.1, loss);
            for (layer, [weight, bias]) in found.layers.iter().zip(&leaves) {
                for (found, leaf) in
                    [(layer.weight.view(), weight), (layer.bias.view().insert_axis(Axis(0)), bias)]
                {
                    let expected = array(&leaf.grad(&expected).unwrap());
                    let share = ((&expected - &found).pow2().sum() / expected.pow2().sum()).sqrt();
                    assert!(share < 0.01, "{}: {share}", kernel.name());
                }
            }
        }
    }
}
