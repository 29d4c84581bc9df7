//! What the main net is asked to get right.

use barpoint_net::inputs::{BOARD_INPUTS, INPUTS};
use barpoint_net::{Interface, OUTCOMES, possible_outcomes};
use barpoint_selfplay::{Sample, Target};
use burn::nn::loss::HuberLossConfig;
use burn::tensor::Tensor;
use burn::tensor::activation::log_softmax;
use ndarray::s;

use super::backprop::{Backprop, Gradient};
use super::rows::{inputs, rows};
use crate::recipe::Learning;

/// Added to the logit of an impossible outcome.
const IMPOSSIBLE: f32 = -1e4;
/// Only a GPU's batch is large enough to be encoded by several threads.
const ROWS_PER_THREAD: usize = 1024;

/// The squared errors, each going on in a straight line beyond `outlier`, unless that is 0.
fn huber(errors: Tensor<2>, outlier: f32) -> Tensor<2> {
    if outlier == 0.0 {
        return errors.square();
    }
    // Huber's loss is half the square.
    HuberLossConfig::new(outlier).init().forward_residuals(errors) * 2.0
}

/// The outputs after the logits that a target speaks of, each with its correction.
fn corrections(target: &Target) -> impl Iterator<Item = (usize, f32)> {
    let outputs = target.prices.context.correction_outputs().map(|output| output - OUTCOMES);
    outputs.into_iter().zip(target.cube_corrections).filter(|(_, correction)| !correction.is_nan())
}

/// The main net's loss on `samples`, as their share of the mean over a whole batch.
pub(super) fn main_gradient(
    net: &dyn Backprop,
    interface: Interface,
    samples: &[&Sample],
    learning: &Learning,
) -> Gradient {
    let (contested, alone): (Vec<&Sample>, Vec<_>) =
        samples.iter().partition(|sample| sample.rival.is_some());
    let rivals = contested.iter().flat_map(|sample| &sample.rival);
    let played = contested.iter().chain(&alone).map(|sample| &sample.played);
    // Row `n` is the rival of row `pairs + n`.
    let (pairs, targets): (_, Vec<&Target>) = (contested.len(), rivals.chain(played).collect());
    let by_target =
        |width, fill: &dyn Fn(&Target, &mut [f32])| rows(&targets, width, |target, row| fill(target, row));

    let constant = |array| net.constant(array);
    let asked = Vec::from_iter(targets.iter().map(|target| (&target.position, &target.prices.context)));
    let mut inputs = inputs(&asked, interface.inputs, ROWS_PER_THREAD);
    if learning.without_terms {
        inputs.slice_mut(s![.., BOARD_INPUTS..INPUTS]).fill(0.0);
    }
    let masks = by_target(OUTCOMES, &|target, row| {
        row.copy_from_slice(
            &possible_outcomes(&target.position).map(|possible| if possible { 0.0 } else { IMPOSSIBLE }),
        )
    });
    let chances = by_target(OUTCOMES, &|target, row| row.copy_from_slice(&target.probabilities.0));
    let entropy =
        chances.fold(0.0, |sum, &chance| if chance > 0.0 { sum - chance * chance.ln() } else { sum });
    let payoffs = by_target(OUTCOMES, &|target, row| row.copy_from_slice(&target.prices.payoffs));

    // The cubeless equity and the corrections are learned alike, so they stand side by side.
    let cube_outputs = interface.outputs - OUTCOMES;
    let equities = by_target(1 + cube_outputs, &|target, row| {
        row[0] = target.probabilities.expectation(&target.prices.payoffs);
        corrections(target).for_each(|(output, correction)| row[1 + output] = correction);
    });
    let weights = by_target(1 + cube_outputs, &|target, row| {
        row[0] =
            learning.equity_weight * if target.position.has_contact() { 1.0 } else { learning.race_weight };
        corrections(target).for_each(|(output, _)| row[1 + output] = learning.cube_weight);
    });

    let cube_outlier = if learning.cube_outlier == 0.0 { learning.outlier } else { learning.cube_outlier };

    let loss = |found: Tensor<2>| {
        let logs = log_softmax(found.clone().narrow(1, 0, OUTCOMES) + constant(masks), 1);
        let mut loss = -(logs.clone() * constant(chances)).sum() - entropy;
        let equity = (logs.exp() * constant(payoffs)).sum_dim(1);
        let errors =
            Tensor::cat(vec![equity, found.narrow(1, OUTCOMES, cube_outputs)], 1) - constant(equities);
        let weights = constant(weights);
        if pairs > 0 {
            let gaps = errors.clone().narrow(0, 0, pairs) - errors.clone().narrow(0, pairs, pairs);
            loss = loss
                + (huber(gaps, learning.outlier) * weights.clone().narrow(0, 0, pairs)).sum()
                    * learning.rival_weight;
        }
        let errors = vec![
            huber(errors.clone().narrow(1, 0, 1), learning.outlier),
            huber(errors.narrow(1, 1, cube_outputs), cube_outlier),
        ];
        (loss + (Tensor::cat(errors, 1) * weights).sum()) / learning.batch as f32
    };
    net.gradient(inputs, learning.sparsity / learning.batch as f32, Box::new(loss))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use barpoint_net::{Context, Kernel, Probabilities};
    use barpoint_rules::Position;
    use barpoint_selfplay::Prices;
    use barpoint_trials::seeded;
    use burn::tensor::Device;

    use super::*;
    use crate::Recipe;
    use crate::learner::sparse::SparseNet;
    use crate::learner::tensors::tensor;

    fn target(win: f32) -> Target {
        Target {
            position: Position::START,
            prices: Arc::new(Prices { context: Context::MONEY, payoffs: Probabilities::POINTS }),
            probabilities: Probabilities([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0]),
            cube_corrections: [0.0, 0.0, 0.0, 0.0, f32::NAN],
        }
    }

    #[test]
    fn an_outlier_pulls_no_harder_than_an_error_at_the_limit() {
        let loss_and_pulls = |outlier| {
            let errors =
                tensor(ndarray::array![[0.25, -2.0, 3.0]], &Device::flex()).autodiff().require_grad();
            let loss = huber(errors.clone(), outlier).sum();
            let pulls = errors.grad(&loss.backward()).unwrap().try_into_vec_as::<f32>().unwrap();
            (loss.into_scalar::<f32>(), pulls)
        };
        assert_eq!(loss_and_pulls(0.0), (0.0625 + 4.0 + 9.0, vec![0.5, -4.0, 6.0]));
        assert_eq!(loss_and_pulls(1.0), (0.0625 + 3.0 + 5.0, vec![0.5, -2.0, 2.0]));
    }

    #[test]
    fn the_cube_can_have_a_limit_of_its_own() {
        let recipe = Recipe::default();
        let weights = crate::shape::random_weights(&recipe, &mut seeded(1, 0));
        let net = SparseNet::new(weights.main.clone(), Kernel::fastest());
        let pull = |cube_outlier| {
            let learning =
                Learning { cube_weight: 1.0, outlier: 0.1, cube_outlier, batch: 1, ..recipe.learner };
            let [near, far] = [10.0, 11.0].map(|correction| {
                let played =
                    Target { cube_corrections: [correction, 0.0, 0.0, 0.0, f32::NAN], ..target(0.5) };
                main_gradient(&net, weights.interface(), &[&Sample { played, rival: None }], &learning).loss
            });
            (far - near) / 2.0
        };
        assert!((pull(0.0) - 0.1).abs() < 1e-4 && (pull(0.5) - 0.5).abs() < 1e-4);
    }

    #[test]
    fn only_the_error_in_the_gap_between_rivals_costs_extra() {
        let recipe = Recipe::default();
        let weights = crate::shape::random_weights(&recipe, &mut seeded(1, 0));
        let net = SparseNet::new(weights.main.clone(), Kernel::fastest());
        let extra = |rival: Option<f32>| {
            let alone = Sample { played: target(0.1), rival: None };
            let contested = Sample { played: target(0.8), rival: rival.map(target) };
            let [without, with] = [0.0, 3.0].map(|rival_weight| {
                let learning =
                    Learning { rival_weight, equity_weight: 2.0, batch: 1, outlier: 0.0, ..recipe.learner };
                main_gradient(&net, weights.interface(), &[&alone, &contested], &learning).loss
            });
            with - without
        };
        assert!(extra(None).abs() < 1e-4 && extra(Some(0.8)).abs() < 1e-4);
        // The net sees one position, so it misses the whole gap of half a point.
        assert!((extra(Some(0.55)) - 3.0 * 2.0 * 0.25).abs() < 1e-4);
    }
}
