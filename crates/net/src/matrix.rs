//! A layer of the main net, laid out for the kernels.
//!
//! Inference is limited by how fast weights arrive from the cache, so they are integers: 8 bits in
//! a large layer and 16 in a small one, with a scale for each row and each column.

use ndarray::{Array1, ArrayView2, Axis, s};

use crate::stacks::first_rows;
use crate::{Activation, Mlp};

/// The floats in a kernel's vector.
pub(crate) const LANES: usize = 16;
/// The 16-bit words in one.
pub(crate) const WORDS: usize = 2 * LANES;

/// A layer with this many weights has them in 8 bits. A smaller one stays in the cache as it is.
const LARGE: usize = 100_000;
/// The largest weight of a row or a column, as a word. It leaves room for a second weight's byte.
const FULL: f32 = 127.0 * 256.0;

/// A vector's worth of floats, filling one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Floats(pub [f32; LANES]);

/// A cache line of weights, as fractions of 2^15. Even words serve 16 outputs, and odd words the
/// next 16.
///
/// In 8 bits, the words shifted left by a byte serve 32 more outputs. The words as they stand still
/// serve the first 32: their upper bytes were rounded with the lower ones in place.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Block(pub [i16; WORDS]);

/// Adding this leaves the nearest whole number in a float's lowest bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole number, in operations that vectorise.
#[inline(always)]
pub(crate) fn rounded(value: f32) -> i16 {
    (value + ROUNDER).to_bits() as i16
}

impl Block {
    fn new(weights: &[f32]) -> Self {
        let mut block = Self([0; WORDS]);
        let (first, second) = weights.split_at(WORDS);
        for (lane, pair) in block.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let word = |output: usize| match second.get(output) {
                None => rounded(first[output]),
                Some(weight) => {
                    let low = rounded(weight / 256.0) & 0xff;
                    rounded((first[output] - f32::from(low)) / 256.0) << 8 | low
                }
            };
            *pair = [word(lane), word(LANES + lane)];
        }
        block
    }
}

/// A layer with its width padded to whole blocks.
pub(crate) struct Matrix {
    /// Whether its weights have 8 bits.
    pub is_narrow: bool,
    /// The blocks in a row.
    pub width: usize,
    pub blocks: Vec<Block>,
    /// What each row's input must be multiplied by. Every layer but the first gets its inputs so.
    pub row_scales: Vec<f32>,
    /// What each output's sum of products is multiplied by, before the bias is added.
    pub scales: Vec<Floats>,
    pub bias: Vec<Floats>,
    /// Where each output's smooth ReLU turns straight. Empty for a plain ReLU.
    pub knees: Vec<Floats>,
}

/// The largest size along each row, and never 0.
fn row_maxima(rows: ArrayView2<f32>, column_factors: &[f32]) -> Array1<f32> {
    rows.map_axis(Axis(1), |row| {
        // Sizes order as their bits do, which vectorises.
        let row = row.to_slice().expect("rows are contiguous").iter().zip(column_factors);
        let bits = row.map(|(weight, factor)| (weight.abs() * factor).to_bits());
        f32::from_bits(bits.fold(1e-12_f32.to_bits(), u32::max))
    })
}

impl Matrix {
    /// Packs a net. Each layer's outputs take on the row scales of the next: a positive factor
    /// passes through a ReLU, and through a smooth one as its square if the knee moves with it.
    pub fn all(Mlp { layers, activation }: &Mlp) -> Vec<Self> {
        let mut matrices: Vec<Self> = Vec::new();
        for (depth, layer) in layers.iter().enumerate().rev() {
            let rows = if depth == 0 { first_rows(layer).into() } else { layer.weight.as_standard_layout() };
            let next = matrices.last().map(|next| Array1::from(next.row_scales.clone()));
            let is_smooth = next.is_some() && *activation == Activation::SmoothRelu;
            let factors = next.unwrap_or_else(|| Array1::ones(layer.bias.len()));
            let factors = if is_smooth { factors.sqrt() } else { factors };
            matrices.push(Self::new(
                rows.view(),
                &layer.bias,
                &factors,
                layer.weight.len() >= LARGE,
                is_smooth,
            ));
        }
        matrices.reverse();
        matrices
    }

    fn new(
        rows: ArrayView2<f32>,
        bias: &Array1<f32>,
        factors: &Array1<f32>,
        is_narrow: bool,
        is_smooth: bool,
    ) -> Self {
        let outputs = bias.len();
        // Columns are scaled as if all rows were of one size, and then each row fills its range.
        let mut columns = Array1::from_elem(outputs, 1e-12_f32);
        for sizes in rows.rows().into_iter().map(|row| row.abs()) {
            let factor = 1.0 / sizes.sum().max(1e-12);
            columns.zip_mut_with(&sizes, |most, size| {
                *most = if size * factor > *most { size * factor } else { *most }
            });
        }
        let inverses = columns.recip();
        let row_scales = row_maxima(rows, inverses.as_slice().expect("it is contiguous"));

        let per_block = if is_narrow { 2 * WORDS } else { WORDS };
        let mut padded = Array1::zeros(outputs.next_multiple_of(per_block));
        let mut blocks = Vec::with_capacity(rows.nrows() * padded.len() / per_block);
        for (row, scale) in rows.rows().into_iter().zip(&row_scales) {
            let factor = FULL / scale;
            ndarray::azip!((word in padded.slice_mut(s![..outputs]), weight in row, inverse in &inverses) *word = weight * inverse * factor);
            blocks.extend(padded.as_slice().expect("it is contiguous").chunks(per_block).map(Block::new));
        }
        let vectors = |values: Array1<f32>, padding: f32| {
            let values: Vec<f32> =
                values.into_iter().chain(std::iter::repeat(padding)).take(padded.len()).collect();
            values.as_chunks().0.iter().copied().map(Floats).collect()
        };
        Self {
            is_narrow,
            width: padded.len() / per_block,
            blocks,
            row_scales: row_scales.to_vec(),
            scales: vectors(columns * factors * (32_768.0 / FULL), 0.0),
            // A negative bias keeps the padding from ever counting as an active unit.
            bias: vectors(bias * factors, -1.0),
            knees: if is_smooth { vectors(factors.clone(), 0.0) } else { Vec::new() },
        }
    }
}
