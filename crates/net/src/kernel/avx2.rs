//! AVX2 with FMA: a vector is two registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use barpoint_rules::Side;

use super::{Entry, Gated, Indexes, Simd, Task};
use crate::matrix::{Block, Floats, LANES};
use crate::slab::Units;

const HALF: usize = LANES / 2;

/// For each mask of eight lanes, the numbers of the lanes that are set, a byte each.
static SET_LANES: [u64; 256] = {
    let mut table = [0; 256];
    let mut mask: usize = 1;
    while mask < table.len() {
        table[mask] = table[mask & (mask - 1)] << 8 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Simd for Avx2 {
    type Vector = [__m256; 2];
    type Words = [__m256i; 2];
    const WORD_REGISTERS: usize = 6;

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        [unsafe { _mm256_set1_ps(value) }; 2]
    }

    #[inline(always)]
    fn load(self, floats: &Floats) -> Self::Vector {
        // SAFETY: both types are sixteen floats.
        unsafe { transmute::<Floats, Self::Vector>(*floats) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Vector) -> Floats {
        // SAFETY: both types are sixteen floats.
        unsafe { transmute::<Self::Vector, Floats>(vector) }
    }

    #[inline(always)]
    fn splat_words(self, pair: u32) -> Self::Words {
        // SAFETY: `self` proves AVX2.
        [unsafe { _mm256_set1_epi32(pair.cast_signed()) }; 2]
    }

    #[inline(always)]
    fn weights(self, block: &Block) -> [Self::Words; 2] {
        // SAFETY: `self` proves AVX2, and a `Block` is 64 bytes of plain integers.
        unsafe {
            let [a, b] = transmute::<Block, Self::Words>(*block);
            [[a, b], [_mm256_slli_epi16::<8>(a), _mm256_slli_epi16::<8>(b)]]
        }
    }

    #[inline(always)]
    fn mul_add_words(self, a: Self::Words, b: Self::Words, c: Self::Words) -> Self::Words {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let products = [_mm256_mulhrs_epi16(a[0], b[0]), _mm256_mulhrs_epi16(a[1], b[1])];
            [_mm256_add_epi16(products[0], c[0]), _mm256_add_epi16(products[1], c[1])]
        }
    }

    #[inline(always)]
    fn widen(self, [a, b]: Self::Words) -> [Self::Vector; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (even_a, even_b) = (_mm256_slli_epi32::<16>(a), _mm256_slli_epi32::<16>(b));
            [
                [
                    _mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(even_a)),
                    _mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(even_b)),
                ],
                [
                    _mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(a)),
                    _mm256_cvtepi32_ps(_mm256_srai_epi32::<16>(b)),
                ],
            ]
        }
    }

    #[inline(always)]
    fn sum(self, [a, b]: Self::Vector) -> f32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let eight = _mm256_add_ps(a, b);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_add_ps(a[0], b[0]), _mm256_add_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_mul_ps(a[0], b[0]), _mm256_mul_ps(a[1], b[1])] }
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves FMA.
        unsafe { [_mm256_fmadd_ps(a[0], b[0], c[0]), _mm256_fmadd_ps(a[1], b[1], c[1])] }
    }

    #[inline(always)]
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32 {
        // SAFETY: `self` proves AVX2, and `Units` is 128 bytes of plain integers.
        unsafe {
            let (sums, weights) =
                (transmute::<Units, [__m256i; 4]>(*sums), transmute::<Units, [__m256i; 4]>(*weights));
            let mut total = _mm256_setzero_si256();
            for index in 0..sums.len() {
                let positive = _mm256_max_epi16(sums[index], _mm256_setzero_si256());
                total = _mm256_add_epi32(total, _mm256_madd_epi16(positive, weights[index]));
            }
            transmute::<__m256i, [i32; HALF]>(total).iter().sum()
        }
    }

    #[inline(always)]
    fn count(self, side: &Side, place: u8) -> u8 {
        // Each plane's bit for the place moves to the top, where one instruction gathers all four.
        // SAFETY: `self` proves AVX2, and any 16 bytes are a vector.
        unsafe {
            let planes = _mm_sll_epi32(
                transmute::<u128, __m128i>(side.key()),
                _mm_cvtsi32_si128(31 - i32::from(place)),
            );
            _mm_movemask_ps(_mm_castsi128_ps(planes)) as u8
        }
    }

    #[inline(always)]
    fn sizes(self, entries: &[Entry; LANES]) -> Self::Vector {
        // SAFETY: `self` proves AVX2, and both types are sixteen floats.
        unsafe {
            let ([a, b], sign) = (transmute::<[Entry; LANES], Self::Vector>(*entries), _mm256_set1_ps(-0.0));
            [_mm256_andnot_ps(sign, a), _mm256_andnot_ps(sign, b)]
        }
    }

    #[inline(always)]
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES] {
        // SAFETY: `self` proves AVX2, and the entries and the pairs are 64 plain bytes.
        unsafe {
            let ([a, b], factor) =
                (transmute::<[Entry; LANES], Self::Vector>(*entries), _mm256_set1_ps(factor));
            let (a, b) =
                (_mm256_cvtps_epi32(_mm256_mul_ps(a, factor)), _mm256_cvtps_epi32(_mm256_mul_ps(b, factor)));
            transmute([
                _mm256_blend_epi16::<0xaa>(a, _mm256_slli_epi32::<16>(a)),
                _mm256_blend_epi16::<0xaa>(b, _mm256_slli_epi32::<16>(b)),
            ])
        }
    }

    #[inline(always)]
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize {
        let (values, gates, floors) =
            (self.load(&lanes.values), self.load(&lanes.gates), self.load(&lanes.floors));
        let mut count = 0;
        for (half, indexes) in indexes.as_chunks::<HALF>().0.iter().enumerate() {
            let room = &mut entries[count..][..HALF];
            // SAFETY: `self` proves AVX2, any 32 bytes are a vector, and the store fills exactly `room`.
            unsafe {
                let kept = _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_GT_OQ>(gates[half], floors[half])) as u8;
                let values = _mm256_castps_si256(values[half]);
                let values = _mm256_andnot_si256(_mm256_set1_epi32(Entry::INDEX as i32), values);
                let all = _mm256_or_si256(values, transmute::<[u32; HALF], __m256i>(*indexes));
                let order = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(SET_LANES[usize::from(kept)] as i64));
                _mm256_storeu_si256(room.as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(all, order));
                count += kept.count_ones() as usize;
            }
        }
        count
    }
}
