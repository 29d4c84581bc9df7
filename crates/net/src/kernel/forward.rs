//! The main net's forward pass, written once for every instruction set.
//!
//! Most inputs and most activations are zero. So a layer adds up only the rows of its active
//! units, and holds its sums in registers meanwhile.

use std::f32::consts::{LN_2, LOG2_E};

use barpoint_rules::{OFF, Points, Position, Side};

use super::movers::Mover;
use super::{Simd, Task};
use crate::inputs::{MOVERS_TERMS, TERMS, terms};
use crate::packed::{Floats, LANES, Matrix, STACK_ROWS, stack_row};
use crate::{Estimate, MOST_UNITS, OUTCOMES, Probabilities, Scratch, possible_outcomes};

/// The units of a layer that are not zero.
pub(crate) struct Active {
    count: usize,
    units: Box<[u32; Self::CAPACITY]>,
    values: Box<[f32; Self::CAPACITY]>,
}

impl Default for Active {
    fn default() -> Self {
        Self { count: 0, units: Box::new([0; Self::CAPACITY]), values: Box::new([0.0; Self::CAPACITY]) }
    }
}

impl Active {
    const CAPACITY: usize = MOST_UNITS + LANES;

    #[inline(always)]
    fn push(&mut self, unit: usize, value: f32) {
        (self.units[self.count], self.values[self.count]) = (unit as u32, value);
        self.count += 1;
    }

    #[inline(always)]
    fn set_stacks(&mut self, simd: impl Simd, index: usize, side: &Side) {
        self.count = 0;
        for place in side.occupied() | Points(u32::from(side.off() > 0) << OFF) {
            self.push(stack_row(index, place, simd.count(side, place)), 1.0);
        }
    }

    #[inline(always)]
    fn add_terms(&mut self, simd: impl Simd, terms: [f32; TERMS]) {
        // The last term, the race lead, is the only one that can be negative.
        let [unsigned @ .., lead] = terms;
        self.push(STACK_ROWS + unsigned.len(), lead);
        let mut vectors = [Floats::default(); TERMS.div_ceil(LANES)];
        for (vector, terms) in vectors.iter_mut().zip(unsigned.chunks(LANES)) {
            vector.0[..terms.len()].copy_from_slice(terms);
        }
        self.add_positives(simd, &vectors, STACK_ROWS);
    }

    #[inline(always)]
    fn add_positives(&mut self, simd: impl Simd, vectors: &[Floats], first_unit: usize) {
        let (all_units, all_values, mut count) = (&mut *self.units, &mut *self.values, self.count);
        for (index, vector) in vectors.iter().enumerate() {
            let room = all_units[count..].first_chunk_mut().zip(all_values[count..].first_chunk_mut());
            let (units, values) = room.expect("no layer is wider than MOST_UNITS");
            count += simd.positives(vector, (first_unit + index * LANES) as u32, units, values);
        }
        self.count = count;
    }
}

/// Sets `sums` to `base` plus the active rows, in the widest tiles that fit the registers.
#[inline(always)]
fn accumulate<S: Simd>(simd: S, matrix: &Matrix, base: &[Floats], active: &Active, sums: &mut [Floats]) {
    let mut first = 0;
    while first < matrix.width {
        first += match (matrix.width - first).min(S::TILE) {
            8.. => tile::<S, 8>(simd, matrix, base, active, first, sums),
            6.. => tile::<S, 6>(simd, matrix, base, active, first, sums),
            4.. => tile::<S, 4>(simd, matrix, base, active, first, sums),
            3 => tile::<S, 3>(simd, matrix, base, active, first, sums),
            2 => tile::<S, 2>(simd, matrix, base, active, first, sums),
            _ => tile::<S, 1>(simd, matrix, base, active, first, sums),
        };
    }
}

/// Does `N` blocks of [`accumulate`], from block `first` on, and returns `N`.
#[inline(always)]
fn tile<S: Simd, const N: usize>(
    simd: S,
    matrix: &Matrix,
    base: &[Floats],
    active: &Active,
    first: usize,
    sums: &mut [Floats],
) -> usize {
    let mut totals = [[simd.splat(0.0); 2]; N];
    for (total, base) in totals.as_flattened_mut().iter_mut().zip(&base[2 * first..][..2 * N]) {
        *total = simd.load(base);
    }
    let (blocks, width) = (&matrix.blocks[first..], matrix.width);
    for (&unit, &value) in active.units[..active.count].iter().zip(&active.values[..active.count]) {
        let (row, value) = (&blocks[unit as usize * width..][..N], simd.splat(value));
        for index in 0..N {
            let ([low, high], [a, b]) = (simd.unpack(&row[index]), totals[index]);
            totals[index] = [simd.mul_add(low, value, a), simd.mul_add(high, value, b)];
        }
    }
    for (sum, total) in sums[2 * first..][..2 * N].iter_mut().zip(totals.as_flattened()) {
        *sum = simd.store(*total);
    }
    N
}

/// The main net's outputs for one position.
pub(crate) struct Estimating<'a> {
    /// Tells these layers from all others.
    pub network: u64,
    pub layers: &'a [Matrix],
    pub position: &'a Position,
    pub scratch: &'a mut Scratch,
}

impl Task for Estimating<'_> {
    type Output = Estimate;

    #[inline(always)]
    fn run(self, simd: impl Simd) -> Estimate {
        let (Scratch { active, sums, movers }, position) = (self.scratch, self.position);
        let (first, mut terms) = (&self.layers[0], terms(position));
        let movers_terms = MOVERS_TERMS.map(|term| std::mem::take(&mut terms[term]));
        let mover = Mover { network: self.network, side: position.mover().key(), terms: movers_terms };
        let (movers_sums, is_known) = movers.slot(mover, first.bias.len());
        if !is_known {
            active.set_stacks(simd, 0, position.mover());
            for (term, value) in MOVERS_TERMS.into_iter().zip(movers_terms) {
                active.push(STACK_ROWS + term, value);
            }
            accumulate(simd, first, &first.bias, active, movers_sums);
        }
        active.set_stacks(simd, 1, position.opponent());
        active.add_terms(simd, terms);
        accumulate(simd, first, movers_sums, active, sums);
        for [before, layer] in self.layers.array_windows() {
            active.count = 0;
            active.add_positives(simd, &sums[..before.bias.len()], 0);
            accumulate(simd, layer, &layer.bias, active, sums);
        }
        let Floats(outputs) = &sums[0];
        Estimate {
            probabilities: softmax(outputs, possible_outcomes(self.position)),
            cube_corrections: std::array::from_fn(|state| outputs[OUTCOMES + state]),
        }
    }
}

/// e to the `power`, within a few parts in a million, in operations that vectorise.
#[inline(always)]
fn exp(power: f32) -> f32 {
    // The limit keeps every possible outcome above 0, and the sum finite whatever the weights.
    const LIMIT: f32 = 40.0;
    /// Adding this leaves the nearest whole number in a float's lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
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
