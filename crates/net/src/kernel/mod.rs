//! The kernels: one forward pass, compiled for each instruction set and chosen at run time.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod forward;
mod movers;
mod portable;
mod shortlist;

use barpoint_rules::Side;

use crate::packed::{Block, Floats, LANES, Units};

pub(crate) use forward::{Active, Estimating};
pub(crate) use movers::Movers;
pub(crate) use shortlist::Scoring;

/// Operations on vectors of [`LANES`] floats. A value of an implementing type is proof that the
/// processor has the instructions.
pub(crate) trait Simd: Copy {
    type Vector: Copy;
    /// How many blocks of sums fit in the registers.
    const TILE: usize;

    fn splat(self, value: f32) -> Self::Vector;
    fn load(self, floats: &Floats) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Floats;
    fn unpack(self, block: &Block) -> [Self::Vector; 2];
    /// `a * b + c`.
    fn mul_add(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector;
    /// The sum of the positive `sums`, each times its weight.
    fn relu_dot(self, sums: &Units, weights: &Units) -> i32;
    /// The same as [`Side::count`].
    fn count(self, side: &Side, place: u8) -> u8;
    /// Moves the positive lanes to the front of `values`, with `first + lane` for each in `units`,
    /// and counts them.
    fn positives(
        self,
        sums: &Floats,
        first: u32,
        units: &mut [u32; LANES],
        values: &mut [f32; LANES],
    ) -> usize;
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
            Some(Choice::Portable),
        ];
        choices.into_iter().flatten().map(Self)
    }

    /// The fastest kernel that this processor runs.
    pub fn fastest() -> Self {
        Self::available().next().unwrap_or(Self(Choice::Portable))
    }

    /// `avx512`, `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Choice::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Choice::Avx2(_) => "avx2",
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
            Choice::Portable => portable::Portable.run(task),
        }
    }
}
