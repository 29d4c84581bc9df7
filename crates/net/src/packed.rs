//! Weights laid out for the kernels.
//!
//! Inference is limited by how fast weights arrive from the cache, so they are cut to 16 bits:
//! bfloat16 for the main net, integers for the shortlist net. A first layer also gets one ready-made row for every stack of checkers.

use barpoint_rules::{BAR, CHECKERS, OFF};
use ndarray::{Array1, Array2, ArrayView1, ArrayView2, s};

use crate::Layer;
use crate::inputs::{BOARD_INPUTS, stack_inputs};

/// The floats in a kernel's vector.
pub(crate) const LANES: usize = 16;
/// The outputs that a [`Block`] serves.
pub(crate) const BLOCK: usize = 2 * LANES;

/// A vector's worth of floats, filling one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Floats(pub [f32; LANES]);

/// 32 weights in one cache line. Word `n` shifted left by 16 bits is weight `n`, and as it stands
/// it is weight `16 + n`: its upper half was rounded with the lower half in place.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Block(pub [u32; LANES]);

impl Block {
    fn new(weights: &[f32]) -> Self {
        Self(std::array::from_fn(|lane| {
            let low = (weights[lane].to_bits() + 0x8000) >> 16;
            let high = weights[LANES + lane];
            let magnitude = (high.abs().to_bits() + 0x8000).saturating_sub(low) & 0xffff_0000;
            // A zero would pick up the lower half as a subnormal number, which is slow to multiply.
            high.to_bits() & 1 << 31 | magnitude.max(TINY.to_bits() & 0xffff_0000) | low
        }))
    }
}

/// Adds nothing to any sum, and stays a normal number when multiplied by any activation.
const TINY: f32 = 1e-18;

/// A layer with its width padded to whole blocks.
pub(crate) struct Matrix {
    /// The blocks in a row.
    pub width: usize,
    pub blocks: Vec<Block>,
    pub bias: Vec<Floats>,
}

/// The rows that a first layer has for stacks. Those of the terms follow.
pub(crate) const STACK_ROWS: usize = 2 * PLACES * (CHECKERS as usize + 1);
const PLACES: usize = BAR as usize + 1;

/// The first layer's row for `count` checkers on a place. Low stacks, the usual ones, come first.
#[inline(always)]
pub(crate) fn stack_row(side: usize, place: u8, count: u8) -> usize {
    (2 * usize::from(count) + side) * PLACES + usize::from(place)
}

fn padded(values: ArrayView1<f32>) -> Vec<f32> {
    let mut values = values.to_vec();
    values.resize(values.len().next_multiple_of(BLOCK), 0.0);
    values
}

fn floats(values: ArrayView1<f32>) -> Vec<Floats> {
    padded(values).as_chunks().0.iter().copied().map(Floats).collect()
}

/// A first layer's [`STACK_ROWS`], and then its rows for any terms.
fn first_rows(layer: &Layer) -> Array2<f32> {
    let terms = layer.weight.slice(s![BOARD_INPUTS.., ..]);
    let mut rows = Array2::zeros((STACK_ROWS + terms.nrows(), layer.bias.len()));
    rows.slice_mut(s![STACK_ROWS.., ..]).assign(&terms);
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

impl Matrix {
    /// Packs a layer that reads another layer.
    pub fn hidden(layer: &Layer) -> Self {
        Self::pack(&layer.weight, &layer.bias)
    }

    /// Packs a layer that reads the inputs.
    pub fn first(layer: &Layer) -> Self {
        Self::pack(&first_rows(layer), &layer.bias)
    }

    fn pack(rows: &Array2<f32>, bias: &Array1<f32>) -> Self {
        let mut blocks = Vec::new();
        for row in rows.rows() {
            blocks.extend(padded(row).chunks(BLOCK).map(Block::new));
        }
        let mut padded_bias = floats(bias.view());
        // A negative bias keeps the padding from ever counting as an active unit.
        for unit in bias.len()..padded_bias.len() * LANES {
            padded_bias[unit / LANES].0[unit % LANES] = -1.0;
        }
        Self { width: bias.len().div_ceil(BLOCK), blocks, bias: padded_bias }
    }
}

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
    pub output: Units,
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
                output.weight.slice(s![range, 0]),
            )
        };
        (0..units).step_by(SLAB).map(slab).collect()
    }

    fn new(rows: ArrayView2<f32>, bias: ArrayView1<f32>, output: ArrayView1<f32>) -> Self {
        // No stack adds more than its checkers times the most that any stack adds for each checker.
        let mut per_checker = Array1::from_elem(bias.len(), f32::EPSILON);
        for (index, row) in rows.rows().into_iter().enumerate().skip(2 * PLACES) {
            let checkers = (index / (2 * PLACES)) as f32;
            per_checker.zip_mut_with(&row, |most, weight| *most = most.max(weight.abs() / checkers));
        }
        let steps = (per_checker * f32::from(2 * CHECKERS) + bias.abs()) / Self::LARGEST_SUM;
        let output = &output * &steps;
        let scale =
            output.fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs() / Self::LARGEST_OUTPUT));
        let round = |values: Array1<f32>| {
            Units(std::array::from_fn(|unit| {
                values.get(unit).map_or(0, |value| (value + 0.5_f32.copysign(*value)) as i16)
            }))
        };
        let mut slab = Self {
            rows: Box::new([Units([0; SLAB]); _]),
            bias: round(&bias / &steps),
            output: round(output / scale),
            scale,
        };
        slab.rows.iter_mut().zip(rows.rows()).for_each(|(units, row)| *units = round(&row / &steps));
        slab
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &Units {
        &self.rows[row % self.rows.len()]
    }
}
