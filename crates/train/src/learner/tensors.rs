//! Between plain arrays and burn's tensors.

use std::panic::resume_unwind;

use barpoint_net::Layer;
use burn::tensor::{Device, Tensor, TensorData};
use ndarray::{Array2, Axis};

pub(super) fn tensor(array: Array2<f32>, device: &Device) -> Tensor<2> {
    let shape = [array.nrows(), array.ncols()];
    let values = if array.is_standard_layout() {
        array.into_raw_vec_and_offset().0
    } else {
        array.iter().copied().collect()
    };
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// Waits for the device. If that has failed, it unwinds as burn would, but quietly: see [`crate::Device::guard`].
pub(super) fn array(tensor: &Tensor<2>) -> Array2<f32> {
    let [rows, columns] = tensor.dims();
    let values = tensor.clone().try_into_vec_as::<f32>().unwrap_or_else(|error| {
        // The innermost cause is the one that says what happened.
        let causes = error.to_string();
        let innermost = causes.rsplit("Caused by:").next().and_then(|cause| cause.trim().lines().next());
        resume_unwind(Box::new(innermost.unwrap_or_default().to_owned()))
    });
    Array2::from_shape_vec((rows, columns), values).expect("the shape is the tensor's own")
}

/// A net's parameters: each layer's weight, and then its bias as a matrix of one row.
pub(super) fn parameters(layers: Vec<Layer>, device: &Device) -> Vec<Tensor<2>> {
    let arrays = layers.into_iter().flat_map(|Layer { weight, bias }| [weight, bias.insert_axis(Axis(0))]);
    arrays.map(|array| tensor(array, device)).collect()
}

/// The inverse of [`parameters`].
pub(super) fn layers(parameters: &[Tensor<2>]) -> Vec<Layer> {
    let layer =
        |pair: &[Tensor<2>]| Layer { weight: array(&pair[0]), bias: array(&pair[1]).row(0).to_owned() };
    parameters.chunks(2).map(layer).collect()
}
