//! A sparse matrix times a dense one, for the trainer: most of what its layers multiply is zero.

use ndarray::{Array2, ArrayView2, s};

use super::entry::INDEXES;
use super::{Entry, Gated, Kernel, Simd, Task};
use crate::matrix::{Floats, LANES};

/// The dense matrix is used a piece at a time, of so many rows and vectors: 32 KB, to stay in the
/// fastest cache.
const PANEL: usize = 128;
const TILE: usize = 4;

/// The entries in [`PANEL`] columns, row by row.
#[derive(Default)]
struct Panel {
    /// Where each row's entries end.
    ends: Vec<u32>,
    /// Each with its column, counted from the panel's first.
    entries: Vec<Entry>,
}

impl Panel {
    #[inline(always)]
    fn row(&self, row: usize) -> &[Entry] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.entries[start as usize..self.ends[row] as usize]
    }
}

/// A matrix without its zeros. The other values keep about four digits.
pub struct SparseMatrix {
    kernel: Kernel,
    shape: (usize, usize),
    panels: Vec<Panel>,
}

impl SparseMatrix {
    /// The entries of `dense` that are not zero, to be multiplied by `kernel`.
    pub fn new(dense: ArrayView2<f32>, kernel: Kernel) -> Self {
        let panels = kernel.run(Compressing(dense.as_standard_layout().view()));
        Self { kernel, shape: dense.dim(), panels }
    }

    /// The same entries with rows and columns exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let (rows, columns) = self.shape;
        let panel = |first_row: usize| {
            let (these, mut next) = (first_row..rows.min(first_row + PANEL), vec![0_u32; columns]);
            for (old, counts) in self.panels.iter().zip(next.chunks_mut(PANEL)) {
                these.clone().flat_map(|row| old.row(row)).for_each(|entry| counts[entry.index()] += 1);
            }
            let count = next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
            let mut entries = vec![Entry::default(); count as usize];
            for (old, next) in self.panels.iter().zip(next.chunks_mut(PANEL)) {
                for row in these.clone() {
                    for entry in old.row(row) {
                        entries[next[entry.index()] as usize] = Entry::new(row - first_row, entry.0);
                        next[entry.index()] += 1;
                    }
                }
            }
            Panel { ends: next, entries }
        };
        Self {
            kernel: self.kernel,
            shape: (columns, rows),
            panels: (0..rows).step_by(PANEL).map(panel).collect(),
        }
    }

    /// This matrix times `dense`.
    pub fn dot(&self, dense: ArrayView2<f32>) -> Array2<f32> {
        assert_eq!(self.shape.1, dense.nrows(), "the shapes must fit");
        self.kernel.run(Multiplying { sparse: self, dense: dense.as_standard_layout().view() })
    }
}

/// Up to [`LANES`] floats as a vector.
#[inline(always)]
fn padded(values: &[f32]) -> Floats {
    values.try_into().map(Floats).unwrap_or_else(|_| {
        let mut vector = Floats::default();
        vector.0[..values.len()].copy_from_slice(values);
        vector
    })
}

struct Compressing<'a>(ArrayView2<'a, f32>);

impl Task for Compressing<'_> {
    type Output = Vec<Panel>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Vec<Panel> {
        let mut panels: Vec<Panel> = (0..self.0.ncols()).step_by(PANEL).map(|_| Panel::default()).collect();
        let mut entries = [Entry::default(); PANEL + LANES];
        for row in self.0.rows() {
            for (panel, part) in
                panels.iter_mut().zip(row.to_slice().expect("rows are contiguous").chunks(PANEL))
            {
                let mut count = 0;
                for (lanes, indexes) in part.chunks(LANES).zip(INDEXES.as_chunks().0) {
                    let room = entries[count..].first_chunk_mut().expect("there is room for a whole panel");
                    count += simd.compress(&Gated::not_zero(padded(lanes)), indexes, room);
                }
                panel.entries.extend_from_slice(&entries[..count]);
                panel.ends.push(panel.entries.len() as u32);
            }
        }
        panels
    }
}

struct Multiplying<'a> {
    sparse: &'a SparseMatrix,
    dense: ArrayView2<'a, f32>,
}

impl Task for Multiplying<'_> {
    type Output = Array2<f32>;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Array2<f32> {
        let (rows, width) = (self.sparse.shape.0, self.dense.ncols());
        let mut product = Array2::zeros((rows, width));
        let mut piece = [[Floats::default(); TILE]; PANEL];
        let mut sums = vec![[Floats::default(); TILE]; rows];
        for first in (0..width).step_by(TILE * LANES) {
            let outputs = s![.., first..width.min(first + TILE * LANES)];
            let dense = self.dense.slice(outputs);
            let mut dense_rows = dense.rows().into_iter();
            for (index, panel) in self.sparse.panels.iter().enumerate() {
                for (vectors, row) in piece.iter_mut().zip(&mut dense_rows) {
                    for (vector, lanes) in
                        vectors.iter_mut().zip(row.to_slice().expect("rows are contiguous").chunks(LANES))
                    {
                        *vector = padded(lanes);
                    }
                }
                for (row, sums) in sums.iter_mut().enumerate() {
                    let mut totals = [simd.splat(0.0); TILE];
                    for tile in (0..TILE).filter(|_| index > 0) {
                        totals[tile] = simd.load(&sums[tile]);
                    }
                    for entry in panel.row(row) {
                        let (weights, value) = (&piece[entry.index() % PANEL], simd.splat(entry.0));
                        for tile in 0..TILE {
                            totals[tile] = simd.mul_add(simd.load(&weights[tile]), value, totals[tile]);
                        }
                    }
                    for tile in 0..TILE {
                        sums[tile] = simd.store(totals[tile]);
                    }
                }
            }
            for (row, sums) in product.slice_mut(outputs).rows_mut().into_iter().zip(&sums) {
                for (lanes, Floats(sums)) in
                    row.into_slice().expect("rows are contiguous").chunks_mut(LANES).zip(sums)
                {
                    match lanes.first_chunk_mut() {
                        Some(whole) => *whole = *sums,
                        None => lanes.copy_from_slice(&sums[..lanes.len()]),
                    }
                }
            }
        }
        product
    }
}
