//! The shortlist net's key, laid out for the kernels in 16-bit integers.

use std::array::from_fn;

use barpoint_rules::CHECKERS;
use ndarray::{Array1, ArrayView1, ArrayView2, s};

use crate::Layer;
use crate::matrix::{Floats, LANES, rounded};
use crate::shortlist::POINTS_A_PRODUCT;
use crate::stacks::{PLACES, STACK_ROWS, first_rows};

/// The units of a key that are summed together.
pub(crate) const SLAB: usize = 64;

/// One integer for each unit of a [`Slab`].
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Units(pub [i16; SLAB]);

/// Some units of the key, scaled so that no position can overflow their sums.
pub(crate) struct Slab {
    rows: Box<[Units; STACK_ROWS.next_power_of_two()]>,
    pub bias: Units,
    /// What 1 stands for in each unit's sum; 0 for padding.
    steps: [f32; SLAB],
}

impl Slab {
    /// Leaves room for the rounding of every row.
    const LARGEST_SUM: f32 = 32_000.0;
    /// Keeps the weighted sum of a slab within 31 bits.
    const LARGEST_WEIGHT: f32 = 1000.0;

    pub fn all(key: &Layer) -> Vec<Self> {
        let (rows, units) = (first_rows(key), key.bias.len());
        let slab = |first: usize| {
            let range = first..units.min(first + SLAB);
            Self::new(rows.slice(s![.., range.clone()]), key.bias.slice(s![range]))
        };
        (0..units).step_by(SLAB).map(slab).collect()
    }

    fn new(rows: ArrayView2<f32>, bias: ArrayView1<f32>) -> Self {
        // No stack adds more than its checkers times the most that any stack adds for each checker.
        let mut per_checker = Array1::from_elem(bias.len(), f32::EPSILON);
        for (index, row) in rows.rows().into_iter().enumerate().skip(2 * PLACES) {
            let checkers = (index / (2 * PLACES)) as f32;
            per_checker.zip_mut_with(&row, |most, weight| *most = most.max(weight.abs() / checkers));
        }
        let steps = (per_checker * f32::from(2 * CHECKERS) + bias.abs()) / Self::LARGEST_SUM;
        let round = |values: Array1<f32>| {
            Units(from_fn(|unit| {
                values.get(unit).map_or(0, |value| (value + 0.5_f32.copysign(*value)) as i16)
            }))
        };
        let mut slab = Self {
            rows: Box::new([Units([0; SLAB]); _]),
            bias: round(&bias / &steps),
            steps: from_fn(|unit| steps.get(unit).copied().unwrap_or_default()),
        };
        slab.rows.iter_mut().zip(rows.rows()).for_each(|(units, row)| *units = round(&row / &steps));
        slab
    }

    /// Its part of a `query` as integers, and what turns the weighted sum of the units into a score.
    #[inline(always)]
    pub fn weights(&self, query: &[Floats; SLAB / LANES]) -> (Units, f32) {
        let mut weights = self.steps;
        for unit in 0..SLAB {
            weights[unit] *= query[unit / LANES].0[unit % LANES];
        }
        // Sizes order as their bits do, which vectorises.
        let sizes = weights.iter().map(|weight| weight.abs().to_bits());
        let step = f32::from_bits(sizes.fold(1e-20_f32.to_bits(), u32::max)) / Self::LARGEST_WEIGHT;
        (Units(weights.map(|weight| rounded(weight / step))), step * POINTS_A_PRODUCT)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &Units {
        &self.rows[row % self.rows.len()]
    }
}
