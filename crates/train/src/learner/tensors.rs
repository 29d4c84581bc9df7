//! Between plain arrays and burn's tensors.

use burn::tensor::{Device, Tensor, TensorData};
use ndarray::Array2;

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
