//! Plain loops, for any processor.

use std::array::from_fn;

use barpoint_rules::Side;

use super::{Simd, Task};
use crate::packed::{Block, Floats, LANES, Units};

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
    const TILE: usize = 1;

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
    fn unpack(self, block: &Block) -> [Self::Vector; 2] {
        [block.0.map(|word| f32::from_bits(word << 16)), block.0.map(f32::from_bits)]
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
    fn positives(
        self,
        sums: &Floats,
        first: u32,
        units: &mut [u32; LANES],
        values: &mut [f32; LANES],
    ) -> usize {
        let mut count = 0;
        for (unit, value) in (first..).zip(sums.0) {
            (units[count], values[count]) = (unit, value);
            count += usize::from(value > 0.0);
        }
        count
    }
}
