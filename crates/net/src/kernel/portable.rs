//! Plain loops, for any processor.

use std::array::from_fn;

use barpoint_rules::Side;

use super::{Entry, Gated, Indexes, Simd, Task};
use crate::matrix::{Block, Floats, LANES, WORDS, rounded};
use crate::slab::Units;

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Portable {
    #[inline(never)]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Simd for Portable {
    type Vector = [f32; LANES];
    type Words = [i16; WORDS];
    const WORD_REGISTERS: usize = 2;

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        [value; LANES]
    }

    #[inline(always)]
    fn load(self, floats: &Floats) -> Self::Vector {
        floats.0
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Floats {
        Floats(vector)
    }

    #[inline(always)]
    fn splat_words(self, pair: u32) -> Self::Words {
        [pair as i16; WORDS]
    }

    #[inline(always)]
    fn weights(self, block: &Block) -> [Self::Words; 2] {
        [block.0, block.0.map(|word| word << 8)]
    }

    #[inline(always)]
    fn mul_add_words(self, a: Self::Words, b: Self::Words, mut c: Self::Words) -> Self::Words {
        for word in 0..WORDS {
            c[word] =
                c[word].wrapping_add(((i32::from(a[word]) * i32::from(b[word]) + (1 << 14)) >> 15) as i16);
        }
        c
    }

    #[inline(always)]
    fn widen(self, words: Self::Words) -> [Self::Vector; 2] {
        from_fn(|parity| from_fn(|lane| words[2 * lane + parity].into()))
    }

    #[inline(always)]
    fn sum(self, vector: Self::Vector) -> f32 {
        let eight: [f32; 8] = from_fn(|lane| vector[lane] + vector[lane + 8]);
        let [a, b, c, d]: [f32; 4] = from_fn(|lane| eight[lane] + eight[lane + 4]);
        (a + c) + (b + d)
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane] + b[lane])
    }

    #[inline(always)]
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane] * b[lane])
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        from_fn(|lane| a[lane] * b[lane] + c[lane])
    }

    #[inline(always)]
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32 {
        sums.0.iter().zip(&weights.0).map(|(&sum, &weight)| i32::from(sum.max(0)) * i32::from(weight)).sum()
    }

    #[inline(always)]
    fn count(self, side: &Side, place: u8) -> u8 {
        side.count(place)
    }

    #[inline(always)]
    fn sizes(self, entries: &[Entry; LANES]) -> Self::Vector {
        entries.map(|Entry(value)| value.abs())
    }

    #[inline(always)]
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES] {
        entries.map(|Entry(value)| u32::from(rounded(value * factor).cast_unsigned()) * 0x1_0001)
    }

    #[inline(always)]
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize {
        let mut count = 0;
        for (lane, &index) in indexes.iter().enumerate() {
            entries[count] = Entry::new(index as usize, lanes.values.0[lane]);
            count += usize::from(lanes.gates.0[lane] > lanes.floors.0[lane]);
        }
        count
    }
}
