//! A first layer with one ready-made row for every stack of checkers.

use barpoint_rules::{BAR, CHECKERS, OFF};
use ndarray::{Array2, s};

use crate::Layer;
use crate::inputs::{BOARD_INPUTS, stack_inputs};

/// The rows that a first layer has for stacks. Those of the other inputs follow.
pub(crate) const STACK_ROWS: usize = 2 * PLACES * (CHECKERS as usize + 1);
pub(crate) const PLACES: usize = BAR as usize + 1;

/// The first layer's row for `count` checkers on a place. Low stacks, the usual ones, come first.
#[inline(always)]
pub(crate) fn stack_row(side: usize, place: u8, count: u8) -> usize {
    (2 * usize::from(count) + side) * PLACES + usize::from(place)
}

/// A first layer's [`STACK_ROWS`], and then its rows for any other inputs.
pub(crate) fn first_rows(layer: &Layer) -> Array2<f32> {
    let others = layer.weight.slice(s![BOARD_INPUTS.., ..]);
    let mut rows = Array2::zeros((STACK_ROWS + others.nrows(), layer.bias.len()));
    rows.slice_mut(s![STACK_ROWS.., ..]).assign(&others);
    for (side, place) in (0..2).flat_map(|side| (OFF..=BAR).map(move |place| (side, place))) {
        for count in 1..=CHECKERS {
            let mut row = rows.row_mut(stack_row(side, place, count));
            for (input, value) in stack_inputs(side, place, count) {
                row.scaled_add(value, &layer.weight.row(input));
            }
        }
    }
    rows
}
