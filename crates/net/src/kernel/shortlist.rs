//! The shortlist net's pass, in 16-bit integers. The compiler vectorises its plain loops.

use barpoint_rules::{OFF, Points, Position};

use super::{Simd, Task};
use crate::SHORTLIST_OUTPUTS;
use crate::slab::{Slab, Units};
use crate::stacks::stack_row;

/// The scores of sibling plays. A play changes few stacks, so each starts from the sums of the
/// board on which nothing has moved.
pub(crate) struct Scoring<'a> {
    pub slabs: &'a [Slab],
    pub shares: [f32; SHORTLIST_OUTPUTS],
    pub unmoved: Position,
    pub results: &'a [Position],
    pub scores: &'a mut [f32],
}

#[inline(always)]
fn combine(sums: &mut Units, row: &Units, operation: impl Fn(i16, i16) -> i16) {
    for (sum, weight) in sums.0.iter_mut().zip(&row.0) {
        *sum = operation(*sum, *weight);
    }
}

impl Task for Scoring<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let before = [self.unmoved.mover(), self.unmoved.opponent()];
        for slab in self.slabs {
            let (mut base, output) = (slab.bias, slab.output(self.shares));
            for (index, side) in before.into_iter().enumerate() {
                for place in side.occupied() | Points::only(OFF) {
                    combine(
                        &mut base,
                        slab.row(stack_row(index, place, simd.count(side, place))),
                        i16::wrapping_add,
                    );
                }
            }
            for (result, score) in self.results.iter().zip(&mut *self.scores) {
                let mut sums = base;
                for (index, after) in [result.mover(), result.opponent()].into_iter().enumerate() {
                    for place in before[index].differences(after) {
                        let (old, new) = (simd.count(before[index], place), simd.count(after, place));
                        combine(&mut sums, slab.row(stack_row(index, place, old)), i16::wrapping_sub);
                        combine(&mut sums, slab.row(stack_row(index, place, new)), i16::wrapping_add);
                    }
                }
                *score += slab.scale * simd.relu_dot(&sums, &output) as f32;
            }
        }
    }
}
