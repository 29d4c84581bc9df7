//! AVX-512: a vector is one register.

use std::arch::x86_64::*;
use std::mem::transmute;

use barpoint_rules::Side;

use super::avx2::Avx2;
use super::{Entry, Gated, Indexes, Simd, Task};
use crate::matrix::{Block, Floats, LANES};
use crate::slab::Units;

#[derive(Clone, Copy, Debug)]
pub(super) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw");
        Avx2::detect().filter(|_| found).map(Self)
    }

    #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Simd for Avx512 {
    type Vector = __m512;
    type Words = __m512i;
    const WORD_REGISTERS: usize = 24;

    #[inline(always)]
    fn splat(self, value: f32) -> __m512 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_ps(value) }
    }

    #[inline(always)]
    fn load(self, floats: &Floats) -> __m512 {
        // SAFETY: `self` proves AVX-512, and `Floats` is 64 aligned bytes.
        unsafe { _mm512_load_ps(floats.0.as_ptr()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512) -> Floats {
        // SAFETY: both types are sixteen floats.
        Floats(unsafe { transmute::<__m512, [f32; LANES]>(vector) })
    }

    #[inline(always)]
    fn splat_words(self, pair: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_set1_epi32(pair.cast_signed()) }
    }

    #[inline(always)]
    fn weights(self, block: &Block) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512, and a `Block` is 64 aligned bytes.
        unsafe {
            let words = _mm512_load_si512(block.0.as_ptr().cast());
            [words, _mm512_slli_epi16::<8>(words)]
        }
    }

    #[inline(always)]
    fn mul_add_words(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi16(_mm512_mulhrs_epi16(a, b), c) }
    }

    #[inline(always)]
    fn widen(self, words: __m512i) -> [__m512; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe {
            let even = _mm512_srai_epi32::<16>(_mm512_slli_epi32::<16>(words));
            [_mm512_cvtepi32_ps(even), _mm512_cvtepi32_ps(_mm512_srai_epi32::<16>(words))]
        }
    }

    #[inline(always)]
    fn sum(self, vector: __m512) -> f32 {
        // SAFETY: both types are sixteen floats.
        self.0.sum(unsafe { transmute::<__m512, [__m256; 2]>(vector) })
    }

    #[inline(always)]
    fn add(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_ps(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m512, b: __m512) -> __m512 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mul_ps(a, b) }
    }

    #[inline(always)]
    fn mul_add(self, a: __m512, b: __m512, c: __m512) -> __m512 {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_fmadd_ps(a, b, c) }
    }

    #[inline(always)]
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32 {
        // SAFETY: `self` proves AVX-512, and `Units` is 128 bytes of plain integers.
        unsafe {
            let ([a, b], [x, y]) =
                (transmute::<Units, [__m512i; 2]>(*sums), transmute::<Units, [__m512i; 2]>(*weights));
            let (a, b) =
                (_mm512_max_epi16(a, _mm512_setzero_si512()), _mm512_max_epi16(b, _mm512_setzero_si512()));
            _mm512_reduce_add_epi32(_mm512_add_epi32(_mm512_madd_epi16(a, x), _mm512_madd_epi16(b, y)))
        }
    }

    #[inline(always)]
    fn count(self, side: &Side, place: u8) -> u8 {
        self.0.count(side, place)
    }

    #[inline(always)]
    fn sizes(self, entries: &[Entry; LANES]) -> __m512 {
        // SAFETY: `self` proves AVX-512, and the entries are sixteen floats.
        unsafe { _mm512_abs_ps(_mm512_loadu_ps(entries.as_ptr().cast())) }
    }

    #[inline(always)]
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES] {
        // SAFETY: `self` proves AVX-512, and the entries and the pairs are 64 plain bytes.
        unsafe {
            let scaled = _mm512_mul_ps(_mm512_loadu_ps(entries.as_ptr().cast()), _mm512_set1_ps(factor));
            let whole = _mm512_cvtps_epi32(scaled);
            transmute(_mm512_mask_blend_epi16(0xaaaa_aaaa, whole, _mm512_slli_epi32::<16>(whole)))
        }
    }

    #[inline(always)]
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize {
        // SAFETY: `self` proves AVX-512, the indexes are 64 plain bytes, and the store fills exactly `entries`.
        unsafe {
            let kept = _mm512_cmp_ps_mask::<_CMP_GT_OQ>(self.load(&lanes.gates), self.load(&lanes.floors));
            let values = _mm512_castps_si512(self.load(&lanes.values));
            let values = _mm512_andnot_si512(_mm512_set1_epi32(Entry::INDEX as i32), values);
            let all = _mm512_or_si512(values, transmute::<Indexes, __m512i>(*indexes));
            _mm512_storeu_si512(entries.as_mut_ptr().cast(), _mm512_mask_compress_epi32(all, kept, all));
            kept.count_ones() as usize
        }
    }
}
