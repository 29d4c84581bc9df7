//! ARM's NEON: a vector is four registers.

use std::arch::aarch64::*;
use std::arch::is_aarch64_feature_detected;
use std::mem::transmute;

use barpoint_rules::Side;

use super::shuffles::SHUFFLES;
use super::{Entry, Gated, Indexes, Simd, Task};
use crate::matrix::{Block, Floats, LANES};
use crate::slab::Units;

const QUARTER: usize = LANES / 4;

/// With `RDM`, which came with ARMv8.1, one instruction multiplies and adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Neon<const RDM: bool>(());

impl<const RDM: bool> Neon<RDM> {
    pub fn detect() -> Option<Self> {
        (is_aarch64_feature_detected!("neon") && (!RDM || is_aarch64_feature_detected!("rdm")))
            .then_some(Self(()))
    }
}

impl Neon<false> {
    #[target_feature(enable = "neon")]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

impl Neon<true> {
    #[target_feature(enable = "neon,rdm")]
    pub fn run<T: Task>(self, task: T) -> T::Output {
        task.run(self)
    }
}

/// An expression for each of a vector's registers. A closure would not inherit the instruction set.
macro_rules! each {
    ($index:ident => $register:expr) => {
        [
            {
                let $index = 0;
                $register
            },
            {
                let $index = 1;
                $register
            },
            {
                let $index = 2;
                $register
            },
            {
                let $index = 3;
                $register
            },
        ]
    };
}

#[inline]
#[target_feature(enable = "rdm")]
fn fused_mul_add(a: [int16x8_t; 4], b: [int16x8_t; 4], c: [int16x8_t; 4]) -> [int16x8_t; 4] {
    each!(i => vqrdmlahq_s16(c[i], a[i], b[i]))
}

#[inline(always)]
fn floats(entries: &[Entry; LANES]) -> [float32x4_t; 4] {
    // SAFETY: both types are sixteen floats.
    unsafe { transmute(*entries) }
}

impl<const RDM: bool> Neon<RDM> {
    /// A bit for each lane that is all ones.
    #[inline(always)]
    fn mask(self, lanes: uint32x4_t) -> u32 {
        // SAFETY: `self` proves NEON, and any 16 bytes are a vector.
        unsafe { vaddvq_u32(vandq_u32(lanes, transmute::<[u32; 4], uint32x4_t>([1, 2, 4, 8]))) }
    }
}

impl<const RDM: bool> Simd for Neon<RDM> {
    type Vector = [float32x4_t; 4];
    type Words = [int16x8_t; 4];
    // More would leave no room for the weights, and sums would go to the stack.
    const WORD_REGISTERS: usize = 4;

    #[inline(always)]
    fn splat(self, value: f32) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        [unsafe { vdupq_n_f32(value) }; 4]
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
        // SAFETY: `self` proves NEON.
        [unsafe { vreinterpretq_s16_u32(vdupq_n_u32(pair)) }; 4]
    }

    #[inline(always)]
    fn weights(self, block: &Block) -> [Self::Words; 2] {
        // SAFETY: `self` proves NEON, and a `Block` is 64 bytes of plain integers.
        unsafe {
            let words = transmute::<Block, Self::Words>(*block);
            [words, each!(i => vshlq_n_s16::<8>(words[i]))]
        }
    }

    #[inline(always)]
    fn mul_add_words(self, a: Self::Words, b: Self::Words, c: Self::Words) -> Self::Words {
        // These saturate where the other kernels would wrap, but every sum fits.
        match RDM {
            // SAFETY: `self` proves RDM.
            true => unsafe { fused_mul_add(a, b, c) },
            // SAFETY: `self` proves NEON.
            false => unsafe { each!(i => vaddq_s16(vqrdmulhq_s16(a[i], b[i]), c[i])) },
        }
    }

    #[inline(always)]
    fn widen(self, words: Self::Words) -> [Self::Vector; 2] {
        // SAFETY: `self` proves NEON.
        unsafe {
            let pairs = each!(i => vreinterpretq_s32_s16(words[i]));
            [
                each!(i => vcvtq_n_f32_s32::<16>(vshlq_n_s32::<16>(pairs[i]))),
                each!(i => vcvtq_f32_s32(vshrq_n_s32::<16>(pairs[i]))),
            ]
        }
    }

    #[inline(always)]
    fn sum(self, [a, b, c, d]: Self::Vector) -> f32 {
        // SAFETY: `self` proves NEON.
        unsafe {
            let four = vaddq_f32(vaddq_f32(a, c), vaddq_f32(b, d));
            vpadds_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)))
        }
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { each!(i => vaddq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { each!(i => vmulq_f32(a[i], b[i])) }
    }

    #[inline(always)]
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        // SAFETY: `self` proves NEON.
        unsafe { each!(i => vfmaq_f32(c[i], a[i], b[i])) }
    }

    #[inline(always)]
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32 {
        // SAFETY: `self` proves NEON, and `Units` is 128 bytes of plain integers.
        unsafe {
            let sums = transmute::<Units, [int16x8_t; 8]>(*sums);
            let weights = transmute::<Units, [int16x8_t; 8]>(*weights);
            let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
            for index in 0..sums.len() {
                let positive = vmaxq_s16(sums[index], vdupq_n_s16(0));
                low = vmlal_s16(low, vget_low_s16(positive), vget_low_s16(weights[index]));
                high = vmlal_high_s16(high, positive, weights[index]);
            }
            vaddvq_s32(vaddq_s32(low, high))
        }
    }

    #[inline(always)]
    fn count(self, side: &Side, place: u8) -> u8 {
        // SAFETY: `self` proves NEON, and any 16 bytes are a vector.
        let bits = unsafe { vtstq_u32(transmute::<u128, uint32x4_t>(side.key()), vdupq_n_u32(1 << place)) };
        self.mask(bits) as u8
    }

    #[inline(always)]
    fn sizes(self, entries: &[Entry; LANES]) -> Self::Vector {
        let values = floats(entries);
        // SAFETY: `self` proves NEON.
        unsafe { each!(i => vabsq_f32(values[i])) }
    }

    #[inline(always)]
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES] {
        let values = floats(entries);
        // SAFETY: `self` proves NEON, and the pairs are 64 plain bytes.
        unsafe {
            let whole = each!(i => vcvtnq_s32_f32(vmulq_n_f32(values[i], factor)));
            transmute(each!(i => vsliq_n_s32::<16>(whole[i], whole[i])))
        }
    }

    #[inline(always)]
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize {
        let (values, gates, floors) =
            (self.load(&lanes.values), self.load(&lanes.gates), self.load(&lanes.floors));
        let mut count = 0;
        for (quarter, indexes) in indexes.as_chunks::<QUARTER>().0.iter().enumerate() {
            let room = &mut entries[count..][..QUARTER];
            // SAFETY: `self` proves NEON, any 16 bytes are a vector, and the store fills exactly `room`.
            unsafe {
                let kept = self.mask(vcgtq_f32(gates[quarter], floors[quarter])) % 16;
                let indexes = transmute::<[u32; QUARTER], uint32x4_t>(*indexes);
                let all =
                    vbslq_u32(vdupq_n_u32(Entry::INDEX), indexes, vreinterpretq_u32_f32(values[quarter]));
                let shuffle = transmute::<u128, uint8x16_t>(SHUFFLES[kept as usize]);
                vst1q_u8(room.as_mut_ptr().cast(), vqtbl1q_u8(vreinterpretq_u8_u32(all), shuffle));
                // The hex digits are the numbers of bits in 0 to 15.
                count += (0x4332_3221_3221_2110_u64 >> (4 * kept)) as usize % 8;
            }
        }
        count
    }
}
