//! What each net is asked to get right.

use barpoint_net::inputs::{self, BOARD_INPUTS, INPUTS};
use barpoint_net::{CUBE_OUTPUTS, OUTCOMES, Probabilities, possible_outcomes};
use barpoint_rules::Position;
use burn::tensor::Tensor;
use burn::tensor::activation::{log_sigmoid, log_softmax};
use ndarray::Array2;

use super::model::{Model, Slope, tensor};
use crate::recipe::Learning;
use crate::sample::{LESSON_PLAYS, Lesson, Sample};

/// Added to the logit of an impossible outcome.
const IMPOSSIBLE: f32 = -1e4;
/// The gap in equity at which the better of two plays should be preferred by odds of e to 1.
const TEMPERATURE: f32 = 0.05;

fn constant(array: Array2<f32>) -> Tensor<2> {
    tensor(array).autodiff()
}

fn rows<const N: usize>(rows: impl Iterator<Item = [f32; N]>) -> Tensor<2> {
    constant(Array2::from(rows.collect::<Vec<_>>()))
}

pub(super) fn encoded<'a>(
    positions: impl ExactSizeIterator<Item = &'a Position>,
    width: usize,
    encode: fn(&Position, &mut [f32]),
) -> Array2<f32> {
    let mut batch = Array2::zeros((positions.len(), width));
    for (position, mut row) in positions.zip(batch.rows_mut()) {
        encode(position, row.as_slice_mut().expect("rows are contiguous"));
    }
    batch
}

/// The main net's loss on `samples`, as their share of the mean over a whole batch.
pub(super) fn main_slope(model: &Model, samples: &[&Sample], learning: &Learning) -> Slope {
    let masks = rows(samples.iter().map(|sample| {
        possible_outcomes(&sample.position).map(|possible| if possible { 0.0 } else { IMPOSSIBLE })
    }));
    let chances = rows(samples.iter().map(|sample| sample.probabilities.0));
    let equities = rows(samples.iter().map(|sample| [sample.probabilities.equity()]));
    let corrections = rows(samples.iter().map(|sample| sample.cube_corrections));
    let points = rows(Probabilities::POINTS.into_iter().map(|points| [points]));
    let all_chances = samples.iter().flat_map(|sample| sample.probabilities.0);
    let entropy: f32 = all_chances.filter(|&chance| chance > 0.0).map(|chance| -chance * chance.ln()).sum();
    let squares = |errors: Tensor<2>| (errors.clone() * errors).sum();

    let inputs = encoded(samples.iter().map(|sample| &sample.position), INPUTS, inputs::encode);
    model.slope(inputs, learning.sparsity / learning.batch as f32, |outputs| {
        let logs = log_softmax(outputs.clone().narrow(1, 0, OUTCOMES) + masks, 1);
        let divergence = -(logs.clone() * chances).sum() - entropy;
        let equity = squares(logs.exp().matmul(points) - equities);
        let cube = squares(outputs.narrow(1, OUTCOMES, CUBE_OUTPUTS) - corrections);
        (divergence + equity * learning.equity_weight + cube * learning.cube_weight) / learning.batch as f32
    })
}

/// The shortlist net's loss: cross-entropy on which is the better, for every two plays of a lesson.
pub(super) fn shortlist_slope(model: &Model, lessons: &[&Lesson]) -> Slope {
    let pairs: Vec<[usize; 2]> = (0..LESSON_PLAYS).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    let by_pair = |value: fn(f32, f32) -> f32| {
        constant(Array2::from_shape_fn((lessons.len(), pairs.len()), |(lesson, pair)| {
            match pairs[pair].map(|play| lessons[lesson].0.get(play)) {
                [Some(a), Some(b)] => value(a.1, b.1),
                _ => 0.0,
            }
        }))
    };
    let present = by_pair(|_, _| 1.0);
    let second_is_better = by_pair(|a, b| 1.0 / (1.0 + ((a - b) / TEMPERATURE).min(30.0).exp()));
    let differences = constant(Array2::from_shape_fn((LESSON_PLAYS, pairs.len()), |(play, pair)| {
        (f32::from(play == pairs[pair][0]) - f32::from(play == pairs[pair][1])) / TEMPERATURE
    }));

    let padded = lessons.iter().flat_map(|lesson| lesson.0.iter().cycle().take(LESSON_PLAYS));
    let positions: Vec<&Position> = padded.map(|(position, _)| position).collect();
    model.slope(encoded(positions.into_iter(), BOARD_INPUTS, inputs::encode_board), 0.0, |scores| {
        let leads = scores.reshape([lessons.len(), LESSON_PLAYS]).matmul(differences);
        let losses = leads.clone() * second_is_better - log_sigmoid(leads) * present;
        losses.mean()
    })
}
