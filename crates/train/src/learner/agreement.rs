//! Tests that every way of running a net gives the same numbers.

use std::sync::Arc;

use barpoint_net::{Activation, Kernel, Mlp, Network, Scratch, Weights};
use barpoint_selfplay::{Episode, Order, Starts};
use barpoint_trials::seeded;
use burn::tensor::Device;
use ndarray::Array2;

use super::backprop::{Backprop, Gradient};
use super::dense::DenseNet;
use super::losses::main_gradient;
use super::shortlist::shortlist_gradient;
use super::sparse::SparseNet;
use super::tensors::{array, parameters};
use crate::Recipe;

fn set_up(activation: Activation) -> (Recipe, Weights, Order) {
    let toml = "net.hidden = [200, 70, 33]\ngames.matches = 0.5\ntargets.rivals = 0.5
        learner = { rival_weight = 4, outlier = 0.1, sparsity = 0.01 }";
    let (mut recipe, random) = (Recipe::from_toml(toml).unwrap(), &mut seeded(1, 0));
    recipe.net.activation = activation;
    let starts = (0..6).map(|seed| (Starts::default().pick(&recipe.games, random), seed)).collect();
    let order = Order { targets: recipe.targets, games: recipe.games, sampled: false, starts };
    (recipe.clone(), crate::shape::random_weights(&recipe, random), order)
}

/// The size of the difference, as a share of what was expected.
fn gap(expected: &Array2<f32>, found: &Array2<f32>) -> f32 {
    ((expected - found).pow2().sum() / expected.pow2().sum().max(1e-12)).sqrt()
}

/// Both nets' gradients on the samples of a few games.
fn gradients<Net: Backprop>(activation: Activation, net: impl Fn(Mlp) -> Net) -> [Gradient; 2] {
    let (recipe, weights, order) = set_up(activation);
    let games = order.play(&Arc::new(Network::new(&weights)), &());
    let samples = Vec::from_iter(games.iter().flat_map(|game| &game.samples));
    let rankings = Vec::from_iter(games.iter().flat_map(|game| &game.rankings));
    let main = net(weights.main.clone());
    let shortlist = parameters(weights.shortlist.layers().cloned().collect(), &main.device());
    [
        main_gradient(&main, weights.interface(), &samples, &recipe.learner),
        shortlist_gradient(&shortlist, &rankings),
    ]
}

fn assert_close(expected: &[Gradient; 2], found: &[Gradient; 2], tolerance: f32) {
    for (expected, found) in expected.iter().zip(found) {
        assert!((expected.loss / found.loss - 1.0).abs() < tolerance.into());
        for (expected, found) in expected.parts.iter().zip(&found.parts) {
            let gap = gap(&array(expected), &array(found));
            assert!(gap < tolerance, "{gap}");
        }
    }
}

fn on_the_processor(activation: Activation) -> [Gradient; 2] {
    gradients(activation, |net| DenseNet::new(net, &Device::flex()))
}

#[test]
fn every_kernel_gives_the_gradient_that_burn_does() {
    for activation in Activation::ALL {
        let expected = on_the_processor(activation);
        for kernel in Kernel::available() {
            assert_close(&expected, &gradients(activation, |net| SparseNet::new(net, kernel)), 0.02);
        }
    }
}

/// Plays some games in batches, and checks every estimate on the way against the kernels'.
fn assert_estimates_agree(activation: Activation, device: &Device) {
    let (_, weights, order) = set_up(activation);
    let (network, net) = (Arc::new(Network::new(&weights)), DenseNet::new(weights.main, device));
    let checked = |asked: &[(&_, &_)]| {
        let (found, mut scratch) = (net.estimates(asked), Scratch::default());
        for ((position, context), found) in asked.iter().zip(&found) {
            let expected = network.estimate(position, context, &mut scratch);
            let gaps = (expected.probabilities - found.probabilities).0.into_iter();
            let corrections =
                expected.cube_corrections.iter().zip(found.cube_corrections).map(|(a, b)| a - b);
            assert!(gaps.chain(corrections).all(|gap| gap.abs() < 0.005), "{expected:?} {found:?}");
        }
        found
    };
    assert_eq!(order.play_in_batches(&network, checked, &()).len(), order.starts.len());
}

#[test]
fn a_dense_net_estimates_as_the_kernels_do() {
    for activation in Activation::ALL {
        assert_estimates_agree(activation, &Device::flex());
    }
}

#[test]
fn games_in_batches_are_the_games_that_are_played_one_by_one() {
    let (_, weights, order) = set_up(Activation::SmoothRelu);
    let network = Arc::new(Network::new(&weights));
    let estimates = |asked: &[(&_, &_)]| {
        let mut scratch = Scratch::default();
        asked.iter().map(|(position, context)| network.estimate(position, context, &mut scratch)).collect()
    };
    let text = |games: Vec<Episode>| format!("{games:?}");
    assert!(text(order.play_in_batches(&network, estimates, &())) == text(order.play(&network, &())));
}

#[cfg(feature = "wgpu")]
#[test]
fn a_software_gpu_agrees_with_the_processor() {
    let (activation, device) = (Activation::SmoothRelu, crate::Device::SoftwareGpu.open().unwrap());
    let found = gradients(activation, |net| DenseNet::new(net, &device));
    assert_close(&on_the_processor(activation), &found, 0.001);
    assert_estimates_agree(activation, &device);
}
