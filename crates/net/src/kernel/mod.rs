//! The kernels: one forward pass, compiled for each instruction set and chosen at run time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod entry;
mod forward;
mod gated;
mod layer;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod product;
mod shortlist;
#[cfg(any(target_arch = "aarch64", all(target_arch = "wasm32", target_feature = "simd128")))]
mod shuffles;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
mod sums;

use barpoint_rules::Side;

use crate::matrix::{Block, Floats, LANES};
use crate::slab::Units;
use entry::{Entry, Indexes};
use gated::Gated;

pub(crate) use forward::{Estimating, estimate};
pub(crate) use layer::Active;
pub use product::SparseMatrix;
pub(crate) use shortlist::{Query, Scoring};
pub(crate) use sums::{ContextKey, MoverKey, SharedSums};

/// Operations on vectors of [`LANES`] floats, or of twice as many 16-bit words. A value of an
/// implementing type is proof that the processor has the instructions.
pub(crate) trait Simd: Copy {
    type Vector: Copy;
    type Words: Copy;
    /// How many `Words` of sums fit in the registers.
    const WORD_REGISTERS: usize;

    /// Every word is the one that `pair` holds twice.
    fn splat_words(self, pair: u32) -> Self::Words;
    /// A block's words as they stand, and shifted left by a byte.
    fn weights(self, block: &Block) -> [Self::Words; 2];
    /// `a * b / 2^15`, rounded half up, plus `c`.
    fn mul_add_words(self, a: Self::Words, b: Self::Words, c: Self::Words) -> Self::Words;
    /// The even words and the odd words.
    fn widen(self, words: Self::Words) -> [Self::Vector; 2];

    fn splat(self, value: f32) -> Self::Vector;
    fn load(self, floats: &Floats) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Floats;
    /// The sizes of the entries.
    fn sizes(self, entries: &[Entry; LANES]) -> Self::Vector;
    /// The entries times `factor` and rounded, each as a pair for [`Simd::splat_words`].
    fn round(self, entries: &[Entry; LANES], factor: f32) -> [u32; LANES];
    /// The sum of the lanes, added up by halves.
    fn sum(self, vector: Self::Vector) -> f32;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a * b + c`, rounded once or twice. Inference does without it, so that every kernel gives
    /// the same bits.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// The sum of the positive `sums`, each times its weight.
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32;
    /// The same as [`Side::count`].
    fn count(self, side: &Side, place: u8) -> u8;
    /// Moves the lanes that count to the front of `entries`, each with its index, and says how many they are.
    fn compress(self, lanes: &Gated, indexes: &Indexes, entries: &mut [Entry; LANES]) -> usize;
}

/// Work that can be compiled for any instruction set.
pub(crate) trait Task {
    type Output;

    /// Must be `#[inline(always)]`, as must all that it calls, to inherit the instruction set.
    fn run(self, simd: impl Simd) -> Self::Output;
}

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Choice);

#[derive(Clone, Copy, Debug)]
enum Choice {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "aarch64")]
    NeonRdm(neon::Neon<true>),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon<false>),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128,
    Portable,
}

impl Kernel {
    /// The kernels that this processor runs, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let choices = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Choice::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Choice::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Choice::NeonRdm),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Choice::Neon),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Choice::Simd128),
            Some(Choice::Portable),
        ];
        choices.into_iter().flatten().map(Self)
    }

    /// The fastest kernel that this processor runs.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self(Choice::Portable))
    }

    /// `avx512`, `avx2`, `neon-rdm`, `neon`, `simd128` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Choice::NeonRdm(_) => "neon-rdm",
            #[cfg(target_arch = "aarch64")]
            Choice::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128 => "simd128",
            Choice::Portable => "portable",
        }
    }

    pub(crate) fn run<T: Task>(self, task: T) -> T::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx512` exists only once the features that `run` enables were detected.
            Choice::Avx512(simd) => unsafe { simd.run(task) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: an `Avx2` exists only once the features that `run` enables were detected.
            Choice::Avx2(simd) => unsafe { simd.run(task) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: a `Neon` exists only once the features that its `run` enables were detected.
            Choice::NeonRdm(simd) => unsafe { simd.run(task) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: a `Neon` exists only once the features that its `run` enables were detected.
            Choice::Neon(simd) => unsafe { simd.run(task) },
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Choice::Simd128 => simd128::Simd128.run(task),
            Choice::Portable => portable::Portable.run(task),
        }
    }
}
