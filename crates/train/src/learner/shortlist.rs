//! What the shortlist net is asked to get right.
//!
//! It need not know what a play is worth, only keep the best one near the top. So it is charged for
//! each play that it does not put well behind the best, by what that play would lose.

use barpoint_net::inputs::{BOARD_INPUTS, encode_board};
use barpoint_net::{Activation, POINTS_A_PRODUCT};
use barpoint_selfplay::{RANKED_PLAYS, Ranking};
use burn::tensor::Tensor;
use burn::tensor::activation::{log_sigmoid, relu};
use ndarray::Array2;

use super::backprop::Gradient;
use super::dense::{forward, gradient};
use super::rows::{inputs, rows};
use super::tensors::tensor;

/// The gap in scores, and in the main net's equities, at which one play is best by odds of e to 1.
const TEMPERATURE: f32 = 0.01;
/// A blunder counts no more than a loss of this.
const LARGEST_LOSS: f32 = 0.05;

/// For every two places in a ranking, what the second play loses if the first is the best, times
/// the chance that it is.
fn regrets(ranking: &Ranking, row: &mut [f32]) {
    let equities = Vec::from_iter(ranking.plays.iter().map(|&(_, equity)| equity));
    for (&first, row) in equities.iter().zip(row.chunks_mut(RANKED_PLAYS)) {
        let chance = 1.0 / equities.iter().map(|other| ((other - first) / TEMPERATURE).exp()).sum::<f32>();
        for (second, regret) in equities.iter().zip(row) {
            *regret = chance * ((first - second) / LARGEST_LOSS).clamp(0.0, 1.0);
        }
    }
}

/// The loss on `rankings` of the net with these `parameters`: the key's, and then the query's.
pub(super) fn shortlist_gradient(parameters: &[Tensor<2>], rankings: &[&Ranking]) -> Gradient {
    let (device, count) = (parameters[0].device(), rankings.len());
    let constant = |array| tensor(array, &device).autodiff();
    let unmoved = Vec::from_iter(rankings.iter().map(|ranking| (&ranking.unmoved, &ranking.prices.context)));
    let unmoved = constant(inputs(&unmoved, parameters[2].dims()[0], usize::MAX));
    let padded = rankings.iter().flat_map(|ranking| ranking.plays.iter().cycle().take(RANKED_PLAYS));
    let plays =
        constant(rows(&Vec::from_iter(padded), BOARD_INPUTS, |(play, _), row| encode_board(play, row)));
    let pairs = RANKED_PLAYS * RANKED_PLAYS;
    let regrets = constant(rows(rankings, pairs, |ranking, row| regrets(ranking, row)));
    let differences = constant(Array2::from_shape_fn((RANKED_PLAYS, pairs), |(play, pair)| {
        let sign = f32::from(play == pair / RANKED_PLAYS) - f32::from(play == pair % RANKED_PLAYS);
        sign * POINTS_A_PRODUCT / TEMPERATURE
    }));

    gradient(parameters, |parameters| {
        let (key, query) = parameters.split_at(2);
        let keys =
            relu(forward(key, Activation::Relu, plays).1).reshape([count as i32, RANKED_PLAYS as i32, -1]);
        let queries = forward(query, Activation::Relu, unmoved).1.unsqueeze_dim::<3>(1);
        let leads = (keys * queries).sum_dim(2).reshape([count, RANKED_PLAYS]).matmul(differences);
        let loss = -(log_sigmoid(leads) * regrets).sum() / count as f32;
        [loss.clone(), loss]
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use barpoint_net::{Context, Network, Probabilities, Scratch, ShortlistNet};
    use barpoint_rules::{Dice, Generator, Position};
    use barpoint_selfplay::Prices;
    use barpoint_trials::seeded;
    use burn::tensor::Device;

    use super::*;
    use crate::Recipe;
    use crate::learner::optimiser::Optimiser;

    #[test]
    fn the_kernels_put_first_the_play_that_was_taught_for_each_position() {
        let (recipe, mut generator) = (Recipe::default(), Generator::default());
        let mut weights = crate::shape::random_weights(&recipe, &mut seeded(1, 0));
        let results = generator.results(&Position::START, Dice::from_throw(8))[..3].to_vec();
        // The plays are the same, so only the query can tell the lessons apart.
        let rankings = [0, 1, 2].map(|best| Ranking {
            prices: Arc::new(Prices { context: Context::MONEY, payoffs: Probabilities::POINTS }),
            unmoved: results[(best + 1) % 3],
            plays: results.iter().zip(0..).map(|(&play, at)| (play, 0.1 * f32::from(at == best))).collect(),
        });
        let layers = weights.shortlist.layers().cloned().collect();
        let mut optimiser = Optimiser::new(layers, &recipe.learner, &Device::flex());
        for _ in 0..60 {
            optimiser.descend(shortlist_gradient(&optimiser.values(), &rankings.each_ref()), 0.01, &());
        }
        weights.shortlist = ShortlistNet::from_layers(optimiser.layers());
        let (network, mut scratch, mut scores) = (Network::new(&weights), Scratch::default(), Vec::new());
        for (best, Ranking { unmoved, .. }) in rankings.iter().enumerate() {
            network.score_plays(&unmoved.flipped(), &results, &Context::MONEY, &mut scratch, &mut scores);
            let behind = scores.iter().filter(|&&score| score < scores[best] - TEMPERATURE);
            assert_eq!(behind.count(), 2, "{best} {scores:?}");
        }
    }
}
