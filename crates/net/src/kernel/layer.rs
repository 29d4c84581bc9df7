//! One layer of the main net, written once for every instruction set.
//!
//! Most inputs and most activations are zero. So a layer adds up only the rows of its active
//! units, and holds its sums in registers meanwhile. The sums are 16-bit integers: the activations
//! are scaled so that even their total fits, and no weight is larger than 1.

use super::entry::INDEXES;
use super::{Entry, Gated, Simd};
use crate::MOST_UNITS;
use crate::matrix::{Floats, LANES, Matrix};

/// What the activations add up to as integers. It leaves room for every one's rounding.
const TOTAL: f32 = 30_000.0;
const CAPACITY: usize = MOST_UNITS + LANES;

/// The units of a layer that are not zero.
pub(crate) struct Active {
    count: usize,
    entries: Box<[Entry; CAPACITY]>,
    /// Each value as an integer, in both halves.
    words: Box<[u32; CAPACITY]>,
}

impl Default for Active {
    fn default() -> Self {
        Self { count: 0, entries: Box::new([Entry(0.0); _]), words: Box::new([0; _]) }
    }
}

impl Active {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub(super) fn push(&mut self, unit: usize, value: f32) {
        self.entries[self.count] = Entry::new(unit, value);
        self.count += 1;
    }

    /// Adds the lanes that count.
    #[inline(always)]
    pub(super) fn extend(
        &mut self,
        simd: impl Simd,
        vectors: impl Iterator<Item = Gated>,
        first_unit: usize,
    ) {
        let (entries, mut count) = (&mut *self.entries, self.count);
        for (vector, indexes) in vectors.zip(INDEXES[first_unit..].as_chunks().0) {
            let room = entries[count..].first_chunk_mut().expect("no layer is wider than MOST_UNITS");
            count += simd.compress(&vector, indexes, room);
        }
        self.count = count;
    }

    /// Turns the values into integers, and gives the value of one step.
    #[inline(always)]
    fn quantise(&mut self, simd: impl Simd) -> f32 {
        self.entries[self.count..][..LANES].fill(Entry(0.0));
        let vectors = &self.entries.as_chunks::<LANES>().0[..self.count.div_ceil(LANES)];
        let mut totals = simd.splat(0.0);
        for vector in vectors {
            totals = simd.add(totals, simd.sizes(vector));
        }
        let total = simd.sum(totals) + 1e-20;
        let factor = TOTAL / total;
        for (words, vector) in self.words.as_chunks_mut::<LANES>().0.iter_mut().zip(vectors) {
            *words = simd.round(vector, factor);
        }
        total * (1.0 / TOTAL)
    }
}

/// Sets `sums` to `base` plus the active rows, in the widest tiles that fit the registers.
#[inline(always)]
pub(super) fn accumulate<S: Simd>(
    simd: S,
    matrix: &Matrix,
    base: &[Floats],
    active: &mut Active,
    sums: &mut [Floats],
) {
    let step = active.quantise(simd);
    let mut tiles = Tiles { matrix, base, active, step, sums, first: 0 };
    while tiles.first < matrix.width {
        let most = if matrix.is_narrow { S::WORD_REGISTERS / 2 } else { S::WORD_REGISTERS };
        match (matrix.is_narrow, (matrix.width - tiles.first).min(most)) {
            (true, 10..) => tiles.add::<S, 10, 2>(simd),
            (true, 8..) => tiles.add::<S, 8, 2>(simd),
            (true, 6..) => tiles.add::<S, 6, 2>(simd),
            (true, 5) => tiles.add::<S, 5, 2>(simd),
            (true, 4) => tiles.add::<S, 4, 2>(simd),
            (true, 3) => tiles.add::<S, 3, 2>(simd),
            (true, 2) => tiles.add::<S, 2, 2>(simd),
            (true, _) => tiles.add::<S, 1, 2>(simd),
            (false, 8..) => tiles.add::<S, 8, 1>(simd),
            (false, 6..) => tiles.add::<S, 6, 1>(simd),
            (false, 5) => tiles.add::<S, 5, 1>(simd),
            (false, 4) => tiles.add::<S, 4, 1>(simd),
            (false, 3) => tiles.add::<S, 3, 1>(simd),
            (false, 2) => tiles.add::<S, 2, 1>(simd),
            (false, _) => tiles.add::<S, 1, 1>(simd),
        }
    }
}

struct Tiles<'a> {
    matrix: &'a Matrix,
    base: &'a [Floats],
    active: &'a Active,
    step: f32,
    sums: &'a mut [Floats],
    /// The first block of each row that is still to be added.
    first: usize,
}

impl Tiles<'_> {
    /// Adds up the next `BLOCKS` blocks of each active row. A word holds `PARTS` weights.
    #[inline(always)]
    fn add<S: Simd, const BLOCKS: usize, const PARTS: usize>(&mut self, simd: S) {
        let Self { matrix, active, first, .. } = *self;
        let mut totals = [[simd.splat_words(0); PARTS]; BLOCKS];
        let (blocks, width) = (&matrix.blocks[first..], matrix.width);
        for (entry, value) in active.entries[..active.count].iter().zip(&active.words[..active.count]) {
            let (row, value) = (&blocks[entry.index() * width..][..BLOCKS], simd.splat_words(*value));
            for index in 0..BLOCKS {
                let weights = simd.weights(&row[index]);
                for part in 0..PARTS {
                    totals[index][part] = simd.mul_add_words(weights[part], value, totals[index][part]);
                }
            }
        }
        let outputs = 2 * PARTS * first..2 * PARTS * (first + BLOCKS);
        let (scales, base) = (&matrix.scales[outputs.clone()], &self.base[outputs.clone()]);
        let (sums, step) = (&mut self.sums[outputs], simd.splat(self.step));
        for index in 0..BLOCKS * PARTS {
            let halves = simd.widen(totals[index / PARTS][index % PARTS]);
            for (output, total) in (2 * index..).zip(halves) {
                let scale = simd.mul(simd.load(&scales[output]), step);
                sums[output] = simd.store(simd.add(simd.mul(total, scale), simd.load(&base[output])));
            }
        }
        self.first += BLOCKS;
    }
}
