//! The shortlist net's keys, in 16-bit integers. The compiler vectorises the plain loops.

use barpoint_rules::{OFF, Points, Position};

use super::sums::ContextKey;
use super::{Simd, Task};
use crate::matrix::Floats;
use crate::slab::{Slab, Units};
use crate::stacks::stack_row;

/// What all plays from one position share, whatever the roll.
#[derive(Default)]
pub(crate) struct Query {
    /// The board on which nothing has moved, and all else that the parts depend on.
    pub source: Option<(Position, ContextKey)>,
    parts: Vec<Part>,
}

/// One slab's part of a [`Query`].
struct Part {
    /// The sums of the board on which nothing has moved.
    sums: Units,
    weights: Units,
    scale: f32,
}

#[inline(always)]
fn combine(sums: &mut Units, row: &Units, operation: impl Fn(i16, i16) -> i16) {
    for (sum, weight) in sums.0.iter_mut().zip(&row.0) {
        *sum = operation(*sum, *weight);
    }
}

/// The scores of sibling plays. A play changes few stacks, so each starts from the query's sums.
pub(crate) struct Scoring<'a> {
    pub slabs: &'a [Slab],
    pub query: &'a mut Query,
    /// The query net's outputs, unless the query is already that of this position.
    pub outputs: Option<&'a [Floats]>,
    pub unmoved: Position,
    pub results: &'a [Position],
    pub scores: &'a mut [f32],
}

impl Task for Scoring<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, simd: impl Simd) {
        let (before, parts) = ([self.unmoved.mover(), self.unmoved.opponent()], &mut self.query.parts);
        if let Some(outputs) = self.outputs {
            parts.clear();
            for (slab, outputs) in self.slabs.iter().zip(outputs.as_chunks().0) {
                let (mut sums, (weights, scale)) = (slab.bias, slab.weights(outputs));
                for (index, side) in before.into_iter().enumerate() {
                    for place in side.occupied() | Points::only(OFF) {
                        let row = stack_row(index, place, simd.count(side, place));
                        combine(&mut sums, slab.row(row), i16::wrapping_add);
                    }
                }
                parts.push(Part { sums, weights, scale });
            }
        }
        for (slab, part) in self.slabs.iter().zip(parts.iter()) {
            for (result, score) in self.results.iter().zip(&mut *self.scores) {
                let mut sums = part.sums;
                for (index, after) in [result.mover(), result.opponent()].into_iter().enumerate() {
                    for place in before[index].differences(after) {
                        let (old, new) = (simd.count(before[index], place), simd.count(after, place));
                        combine(&mut sums, slab.row(stack_row(index, place, old)), i16::wrapping_sub);
                        combine(&mut sums, slab.row(stack_row(index, place, new)), i16::wrapping_add);
                    }
                }
                *score += part.scale * simd.relu_dot(&sums, &part.weights) as f32;
            }
        }
    }
}
