//! WebAssembly's SIMD: a vector is four registers.

use std::arch::wasm32::*;
use std::mem::transmute;

use barpoint_rules::Side;

use super::shuffles::SHUFFLES;
use super::{Entry, Gated, Indexes, Simd, Task};
use crate::matrix::{Block, Floats, LANES, ROUNDER};
use crate::slab::Units;

const QUARTER: usize = LANES / 4;

type Registers = [v128; 4];

/// A module that uses these instructions does not even load without them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Simd128;

impl Simd128 {
    #[inline(never)]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

#[inline(always)]
fn zip(a: Registers, b: Registers, operation: impl Fn(v128, v128) -> v128) -> Registers {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

#[inline(always)]
fn each([a, b, c, d]: Registers, operation: impl Fn(v128) -> v128) -> Registers {
    [operation(a), operation(b), operation(c), operation(d)]
}

#[inline(always)]
fn floats(entries: &[Entry; LANES]) -> Registers {
    // SAFETY: both types are sixteen floats.
    unsafe { transmute(*entries) }
}

impl Simd for Simd128 {
    type Vector = Registers;
    type Words = Registers;
    const WORD_REGISTERS: usize = 2;

    #[inline(always)]
    fn splat(self, value: f32) -> Registers {
        [f32x4_splat(value); 4]
    }

    #[inline(always)]
    fn load(self, floats: &Floats) -> Registers {
        // SAFETY: both types are sixteen floats.
        unsafe { transmute(*floats) }
    }

    #[inline(always)]
    fn store(self, vector: Registers) -> Floats {
        // SAFETY: both types are sixteen floats.
        unsafe { transmute(vector) }
    }

    #[inline(always)]
    fn splat_words(self, pair: u32) -> Registers {
        [u32x4_splat(pair); 4]
    }

    #[inline(always)]
    fn weights(self, block: &Block) -> [Registers; 2] {
        // SAFETY: a `Block` is 64 bytes of plain integers.
        let words = unsafe { transmute::<Block, Registers>(*block) };
        [words, each(words, |words| i16x8_shl(words, 8))]
    }

    #[inline(always)]
    fn mul_add_words(self, a: Registers, b: Registers, c: Registers) -> Registers {
        // No activation is as large as -1, so this never saturates. `barpoint-bindgen` relies on that.
        zip(zip(a, b, |a, b| i16x8_q15mulr_sat(a, b)), c, |a, b| i16x8_add(a, b))
    }

    #[inline(always)]
    fn widen(self, words: Registers) -> [Registers; 2] {
        let odd = |words| f32x4_convert_i32x4(i32x4_shr(words, 16));
        [each(words, |words| odd(i32x4_shl(words, 16))), each(words, odd)]
    }

    #[inline(always)]
    fn sum(self, [a, b, c, d]: Registers) -> f32 {
        let four = f32x4_add(f32x4_add(a, c), f32x4_add(b, d));
        let two = f32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
        f32x4_extract_lane::<0>(two) + f32x4_extract_lane::<1>(two)
    }

    #[inline(always)]
    fn add(self, a: Registers, b: Registers) -> Registers {
        zip(a, b, |a, b| f32x4_add(a, b))
    }

    #[inline(always)]
    fn mul(self, a: Registers, b: Registers) -> Registers {
        zip(a, b, |a, b| f32x4_mul(a, b))
    }

    #[inline(always)]
    fn mul_add(self, a: Registers, b: Registers, c: Registers) -> Registers {
        self.add(self.mul(a, b), c)
    }

    #[inline(always)]
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32 {
        // SAFETY: `Units` is 128 bytes of plain integers.
        let [sums, weights] = [sums, weights].map(|units| unsafe { transmute::<Units, [v128; 8]>(*units) });
        let mut total = i32x4_splat(0);
        for index in 0..sums.len() {
            total = i32x4_add(total, i32x4_dot_i16x8(i16x8_max(sums[index], i16x8_splat(0)), weights[index]));
        }
        let two = i32x4_add(total, i32x4_shuffle::<2, 3, 2, 3>(total, total));
        i32x4_extract_lane::<0>(two) + i32x4_extract_lane::<1>(two)
    }

    #[inline(always)]
    fn count(self, side: &Side, place: u8) -> u8 {
        // Each plane's bit for the place moves to the top, where one instruction gathers all four.
        let planes = u64x2(side.key() as u64, (side.key() >> 64) as u64);
        i32x4_bitmask(i32x4_shl(planes, 31 - u32::from(place)))
    }

    #[inline(always)]
    fn sizes(self, entries: &[Entry; LANES]) -> Registers {
        each(floats(entries), |values| f32x4_abs(values))
    }

    #[inline(always)]
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES] {
        let pairs = each(floats(entries), |values| {
            let whole = f32x4_add(f32x4_mul(values, f32x4_splat(factor)), f32x4_splat(ROUNDER));
            i16x8_shuffle::<0, 0, 2, 2, 4, 4, 6, 6>(whole, whole)
        });
        // SAFETY: both types are 64 plain bytes.
        unsafe { transmute(pairs) }
    }

    #[inline(always)]
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize {
        let (values, gates, floors) =
            (self.load(&lanes.values), self.load(&lanes.gates), self.load(&lanes.floors));
        let mut count = 0;
        for (quarter, &[a, b, c, d]) in indexes.as_chunks::<QUARTER>().0.iter().enumerate() {
            let kept = i32x4_bitmask(f32x4_gt(gates[quarter], floors[quarter]));
            let all = v128_or(v128_and(values[quarter], u32x4_splat(!Entry::INDEX)), u32x4(a, b, c, d));
            let room = &mut entries[count..][..QUARTER];
            // SAFETY: any 16 bytes are a vector, and the store, which needs no alignment, fills exactly `room`.
            unsafe {
                let shuffle = transmute::<u128, v128>(SHUFFLES[usize::from(kept & 15)]);
                v128_store(room.as_mut_ptr().cast(), i8x16_swizzle(all, shuffle));
            }
            count += kept.count_ones() as usize;
        }
        count
    }
}
