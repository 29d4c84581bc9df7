//! The shortlist net, laid out for the kernels in 16-bit integers.

use std::array::from_fn;

use barpoint_rules::CHECKERS;
use ndarray::{Array1, ArrayView1, ArrayView2, Axis, s};

use crate::matrix::rounded;
use crate::stacks::{PLACES, STACK_ROWS, first_rows};
use crate::{Layer, SHORTLIST_OUTPUTS};

/// The hidden units of the shortlist net that are summed together.
pub(crate) const SLAB: usize = 64;

/// One integer for each unit of a [`Slab`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Units(pub [i16; SLAB]);

/// Some hidden units of the shortlist net, scaled so that no position can overflow their sums.
pub(crate) struct Slab {
    rows: Box<[Units; STACK_ROWS.next_power_of_two()]>,
    pub bias: Units,
    /// The weights of each output, in the steps of [`Slab::output`].
    outputs: [[f32; SLAB]; SHORTLIST_OUTPUTS],
    /// Turns the weighted sum of the units back into a score.
    pub scale: f32,
}

impl Slab {
    /// Leaves room for the rounding of every row.
    const LARGEST_SUM: f32 = 32_000.0;
    /// Keeps the weighted sum of a slab within 31 bits.
    const LARGEST_OUTPUT: f32 = 1000.0;

    pub fn all(hidden: &Layer, output: &Layer) -> Vec<Self> {
        let (rows, units) = (first_rows(hidden), hidden.bias.len());
        let slab = |first: usize| {
            let range = first..units.min(first + SLAB);
            Self::new(
                rows.slice(s![.., range.clone()]),
                hidden.bias.slice(s![range.clone()]),
                output.weight.slice(s![range, ..]),
            )
        };
        (0..units).step_by(SLAB).map(slab).collect()
    }

    fn new(rows: ArrayView2<f32>, bias: ArrayView1<f32>, outputs: ArrayView2<f32>) -> Self {
        // No stack adds more than its checkers times the most that any stack adds for each checker.
        let mut per_checker = Array1::from_elem(bias.len(), f32::EPSILON);
        for (index, row) in rows.rows().into_iter().enumerate().skip(2 * PLACES) {
            let checkers = (index / (2 * PLACES)) as f32;
            per_checker.zip_mut_with(&row, |most, weight| *most = most.max(weight.abs() / checkers));
        }
        let steps = (per_checker * f32::from(2 * CHECKERS) + bias.abs()) / Self::LARGEST_SUM;
        let outputs = &outputs * &steps.view().insert_axis(Axis(1));
        let largest = outputs.abs().sum_axis(Axis(1)).fold(0.0, |most: f32, &weight| most.max(weight));
        let scale = (largest / Self::LARGEST_OUTPUT).max(f32::MIN_POSITIVE);
        let round = |values: Array1<f32>| {
            Units(from_fn(|unit| {
                values.get(unit).map_or(0, |value| (value + 0.5_f32.copysign(*value)) as i16)
            }))
        };
        let mut slab = Self {
            rows: Box::new([Units([0; SLAB]); _]),
            bias: round(&bias / &steps),
            outputs: from_fn(|output| {
                from_fn(|unit| outputs.get((unit, output)).map_or(0.0, |weight| weight / scale))
            }),
            scale,
        };
        slab.rows.iter_mut().zip(rows.rows()).for_each(|(units, row)| *units = round(&row / &steps));
        slab
    }

    /// The weights of one score: the outputs, each times its share, which is at most 1 either way.
    #[inline(always)]
    pub fn output(&self, [_, won, lost]: [f32; SHORTLIST_OUTPUTS]) -> Units {
        let ([money, by_won, by_lost], mut weights) = (&self.outputs, Units([0; SLAB]));
        for unit in 0..SLAB {
            weights.0[unit] = rounded(money[unit] + won * by_won[unit] + lost * by_lost[unit]);
        }
        weights
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &Units {
        &self.rows[row % self.rows.len()]
    }
}
