//! What each net is asked to get right.

use barpoint_net::inputs::{self, BOARD_INPUTS, INPUTS};
use barpoint_net::{CUBE_OUTPUTS, OUTCOMES, Probabilities, possible_outcomes};
use barpoint_rules::Position;
use burn::nn::loss::HuberLossConfig;
use burn::tensor::Tensor;
use burn::tensor::activation::{log_sigmoid, log_softmax};
use ndarray::Array2;

use super::model::{Model, Slope, tensor};
use crate::recipe::Learning;
use crate::sample::{LESSON_PLAYS, Lesson, Sample, Target};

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

/// The sum of the squared errors, each going on in a straight line beyond `outlier`, unless that is 0.
fn huber(errors: Tensor<2>, outlier: f32) -> Tensor<1> {
    if outlier == 0.0 {
        return errors.square().sum();
    }
    // Huber's loss is half the square.
    HuberLossConfig::new(outlier).init().forward_residuals(errors).sum() * 2.0
}

/// The main net's loss on `samples`, as their share of the mean over a whole batch.
pub(super) fn main_slope(model: &Model, samples: &[&Sample], learning: &Learning) -> Slope {
    let (contested, alone): (Vec<&Sample>, Vec<_>) =
        samples.iter().partition(|sample| sample.rival.is_some());
    let rivals = contested.iter().flat_map(|sample| &sample.rival);
    let played = contested.iter().chain(&alone).map(|sample| &sample.played);
    // Row `n` is the rival of row `pairs + n`.
    let (pairs, targets): (_, Vec<&Target>) = (contested.len(), rivals.chain(played).collect());

    let masks = rows(targets.iter().map(|target| {
        possible_outcomes(&target.position).map(|possible| if possible { 0.0 } else { IMPOSSIBLE })
    }));
    let chances = rows(targets.iter().map(|target| target.probabilities.0));
    let equities = rows(targets.iter().map(|target| [target.probabilities.equity()]));
    let corrections = rows(targets.iter().map(|target| target.cube_corrections));
    let points = rows(Probabilities::POINTS.into_iter().map(|points| [points]));
    let all_chances = targets.iter().flat_map(|target| target.probabilities.0);
    let entropy: f32 = all_chances.filter(|&chance| chance > 0.0).map(|chance| -chance * chance.ln()).sum();
    let squares = |errors: Tensor<2>| huber(errors, learning.outlier);
    let with_gaps = |errors: Tensor<2>| {
        if pairs == 0 {
            return squares(errors);
        }
        let gaps = errors.clone().narrow(0, 0, pairs) - errors.clone().narrow(0, pairs, pairs);
        squares(errors) + squares(gaps) * learning.rival_weight
    };

    let encode = if learning.without_terms { inputs::encode_board } else { inputs::encode };
    let inputs = encoded(targets.iter().map(|target| &target.position), INPUTS, encode);
    model.slope(inputs, learning.sparsity / learning.batch as f32, |outputs| {
        let logs = log_softmax(outputs.clone().narrow(1, 0, OUTCOMES) + masks, 1);
        let divergence = -(logs.clone() * chances).sum() - entropy;
        let equity = with_gaps(logs.exp().matmul(points) - equities);
        let cube = with_gaps(outputs.narrow(1, OUTCOMES, CUBE_OUTPUTS) - corrections);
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

#[cfg(test)]
mod tests {
    use barpoint_engine::seeded;

    use super::*;
    use crate::Recipe;

    #[test]
    fn an_outlier_pulls_no_harder_than_an_error_at_the_limit() {
        let loss_and_pulls = |outlier| {
            let errors = rows([[0.25, -2.0, 3.0]].into_iter()).require_grad();
            let loss = huber(errors.clone(), outlier);
            let pulls = errors.grad(&loss.backward()).unwrap().try_into_vec_as::<f32>().unwrap();
            (loss.into_scalar::<f32>(), pulls)
        };
        assert_eq!(loss_and_pulls(0.0), (0.0625 + 4.0 + 9.0, vec![0.5, -4.0, 6.0]));
        assert_eq!(loss_and_pulls(1.0), (0.0625 + 3.0 + 5.0, vec![0.5, -2.0, 2.0]));
    }

    #[test]
    fn only_the_error_in_the_gap_between_rivals_costs_extra() {
        let Recipe { net, learner, .. } = Recipe::default();
        let model = Model::new(&crate::shape::random_weights(&net, &mut seeded(1, 0)).main, &learner);
        let target = |win: f32| Target {
            position: Position::START,
            probabilities: Probabilities([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0]),
            cube_corrections: [0.0; CUBE_OUTPUTS],
        };
        let extra = |rival: Option<f32>| {
            let alone = Sample { played: target(0.1), rival: None };
            let contested = Sample { played: target(0.8), rival: rival.map(target) };
            let [without, with] = [0.0, 3.0].map(|rival_weight| {
                let learning = Learning { rival_weight, equity_weight: 2.0, batch: 1, ..learner };
                main_slope(&model, &[&alone, &contested], &learning).loss
            });
            with - without
        };
        assert!(extra(None).abs() < 1e-4 && extra(Some(0.8)).abs() < 1e-4);
        // The net sees one position, so it misses the whole gap of half a point.
        assert!((extra(Some(0.55)) - 3.0 * 2.0 * 0.25).abs() < 1e-4);
    }
}
