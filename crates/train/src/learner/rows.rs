//! Batches as arrays with a row for each item.

use barpoint_net::Context;
use barpoint_net::inputs::encode;
use barpoint_rules::Position;
use ndarray::Array2;
use rayon::prelude::*;

/// A row of `width` for each item, which `fill` finds full of zeros.
pub(super) fn rows<T>(items: &[T], width: usize, fill: impl Fn(&T, &mut [f32])) -> Array2<f32> {
    let mut values = vec![0.0; items.len() * width];
    items.iter().zip(values.chunks_mut(width)).for_each(|(item, row)| fill(item, row));
    Array2::from_shape_vec((items.len(), width), values).expect("there is a row for each item")
}

/// A main net's inputs, with at least `per_thread` rows for each thread that helps.
pub(super) fn inputs(asked: &[(&Position, &Context)], width: usize, per_thread: usize) -> Array2<f32> {
    let mut values = vec![0.0; asked.len() * width];
    let rows = asked.par_iter().zip(values.par_chunks_mut(width)).with_min_len(per_thread);
    rows.for_each(|((position, context), row)| encode(position, context, row));
    Array2::from_shape_vec((asked.len(), width), values).expect("there is a row for each position")
}
