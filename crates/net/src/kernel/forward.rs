//! The main net's forward pass, written once for every instruction set.

use std::f32::consts::{LN_2, LOG2_E};

use barpoint_rules::{OFF, Points, Position, Side};

use super::layer::{Active, accumulate};
use super::sums::{ContextKey, MoverKey};
use super::{Gated, Simd, Task};
use crate::inputs::{MOVERS_TERMS, TERMS, terms};
use crate::matrix::{Floats, LANES, Matrix, ROUNDER};
use crate::stacks::{STACK_ROWS, stack_row};
use crate::{Context, Estimate, OUTCOMES, Probabilities, Scratch, possible_outcomes};

#[inline(always)]
fn set_stacks(simd: impl Simd, active: &mut Active, first: &Matrix, index: usize, side: &Side) {
    active.clear();
    for place in side.occupied() | Points(u32::from(side.off() > 0) << OFF) {
        let row = stack_row(index, place, simd.count(side, place));
        active.push(row, first.row_scales[row]);
    }
}

/// Adds up to two vectors of inputs that have a row each, from `first_row` on.
#[inline(always)]
fn add_inputs<const N: usize>(
    simd: impl Simd,
    active: &mut Active,
    first: &Matrix,
    first_row: usize,
    inputs: &[f32; N],
) {
    let (scales, mut vectors) = (&first.row_scales[first_row..][..N], [Floats::default(); 2]);
    for input in 0..N {
        vectors[input / LANES].0[input % LANES] = inputs[input] * scales[input];
    }
    active.extend(simd, vectors.into_iter().map(Gated::not_zero), first_row);
}

/// The outputs of the main net, or of the shortlist net's query, for one position.
pub(crate) struct Estimating<'a> {
    /// Tells these layers from all others.
    pub network: u64,
    pub layers: &'a [Matrix],
    pub position: &'a Position,
    /// Money, unless the layers have rows for the context.
    pub context: &'a Context,
    pub scratch: &'a mut Scratch,
}

impl Task for Estimating<'_> {
    type Output = Estimate;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Estimate {
        let (Scratch { active, sums, contexts, movers, .. }, position) = (self.scratch, self.position);
        let (first, mut terms) = (&self.layers[0], terms(position));
        let movers_terms = MOVERS_TERMS.map(|term| std::mem::take(&mut terms[term]));
        let context = ContextKey { network: self.network, context: self.context.key() };
        let mover = MoverKey { context, side: position.mover().key(), terms: movers_terms };
        let (movers_sums, is_known) = movers.slot(mover, mover.side as u64 ^ self.network, first.bias.len());
        if !is_known {
            let mut base = &first.bias[..];
            if !self.context.is_money() {
                let (contexts_sums, is_known) =
                    contexts.slot(context, context.context ^ self.network, first.bias.len());
                if !is_known {
                    active.clear();
                    add_inputs(simd, active, first, STACK_ROWS + TERMS, self.context.inputs());
                    accumulate(simd, first, base, active, contexts_sums);
                }
                base = contexts_sums;
            }
            set_stacks(simd, active, first, 0, position.mover());
            for (term, value) in MOVERS_TERMS.into_iter().zip(movers_terms) {
                active.push(STACK_ROWS + term, value * first.row_scales[STACK_ROWS + term]);
            }
            accumulate(simd, first, base, active, movers_sums);
        }
        set_stacks(simd, active, first, 1, position.opponent());
        add_inputs(simd, active, first, STACK_ROWS, &terms);
        accumulate(simd, first, movers_sums, active, sums);
        for (before, layer) in self.layers.iter().zip(&self.layers[1..]) {
            let units = sums[..layer.row_scales.len().div_ceil(LANES)].iter().copied();
            active.clear();
            // In a loop of its own, the smoothing would be vectorised with slow gathers.
            match &before.knees[..] {
                [] => active.extend(simd, units.map(Gated::relu), 0),
                knees => active.extend(
                    simd,
                    units.zip(knees).map(|(sums, knees)| Gated::smooth_relu(sums, knees)),
                    0,
                ),
            }
            accumulate(simd, layer, &layer.bias, active, sums);
        }
        estimate(sums, position, self.context)
    }
}

/// What the last layer's outputs mean.
#[inline(always)]
pub(crate) fn estimate(outputs: &[Floats], position: &Position, context: &Context) -> Estimate {
    Estimate {
        probabilities: softmax(&outputs[0].0, possible_outcomes(position)),
        cube_corrections: context
            .correction_outputs()
            .map(|output| outputs[output / LANES].0[output % LANES]),
    }
}

/// e to the `power`, within a few parts in a million, in operations that vectorise.
#[inline(always)]
fn exp(power: f32) -> f32 {
    // The limit keeps every possible outcome above 0, and the sum finite whatever the weights.
    const LIMIT: f32 = 40.0;
    let power = if power < LIMIT { power } else { LIMIT };
    let power = if power > -LIMIT { power } else { -LIMIT };
    let doublings = power * LOG2_E + ROUNDER;
    let rest = power - (doublings - ROUNDER) * LN_2;
    let series =
        1.0 + rest * (1.0 + rest * (0.5 + rest * (1.0 / 6.0 + rest * (1.0 / 24.0 + rest * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(doublings.to_bits() << 23))
}

#[inline(always)]
fn softmax(logits: &[f32; LANES], possible: [bool; OUTCOMES]) -> Probabilities {
    let mut odds = [0.0; OUTCOMES.next_power_of_two()];
    for (odds, &logit) in odds.iter_mut().zip(logits) {
        *odds = exp(logit);
    }
    let odds: [f32; OUTCOMES] = std::array::from_fn(|outcome| odds[outcome] * f32::from(possible[outcome]));
    let total: f32 = odds.iter().sum();
    Probabilities(odds.map(|odds| odds / total))
}
