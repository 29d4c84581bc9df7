//! The kernels against the plain forward pass, and the model file.

use barpoint_net::inputs::{BOARD_INPUTS, INPUTS, encode};
use barpoint_net::{Kernel, Layer, Layers, Network, OUTCOMES, OUTPUTS, Scratch, Weights, possible_outcomes};
use barpoint_rules::{Dice, Generator, Position};
use ndarray::{Array1, Array2, s};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The odd widths exercise the padding and every size of tile.
fn random_weights() -> Weights {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut layers = |sizes: &[usize]| {
        let mut layer = |pair: &[usize]| {
            let mut value = || random.random_range(-1.5..1.5) / (pair[0] as f32).sqrt();
            Layer {
                weight: Array2::from_shape_simple_fn((pair[0], pair[1]), &mut value),
                bias: Array1::from_shape_simple_fn(pair[1], value),
            }
        };
        Layers(sizes.windows(2).map(&mut layer).collect())
    };
    Weights {
        main: layers(&[INPUTS, 470, 129, 70, OUTPUTS]),
        shortlist: layers(&[BOARD_INPUTS, 80, 1]),
        training: "{}".into(),
    }
}

/// Games between random players, each as its positions and the position after the last play.
fn random_games(count: usize) -> Vec<Vec<Position>> {
    let (random, mut generator) = (&mut Xoshiro256PlusPlus::seed_from_u64(2), Generator::default());
    let mut next = |position: &Position| {
        let dice = Dice::from_throw(random.random_range(0..36));
        (!position.is_over()).then(|| *generator.results(position, dice).choose(random).unwrap())
    };
    (0..count).map(|_| std::iter::successors(Some(Position::START), &mut next).collect()).collect()
}

fn inputs(positions: &[Position]) -> Array2<f32> {
    let mut inputs = Array2::zeros((positions.len(), INPUTS));
    for (position, mut row) in positions.iter().zip(inputs.rows_mut()) {
        encode(position, row.as_slice_mut().unwrap());
    }
    inputs
}

#[test]
fn every_kernel_agrees_with_the_plain_forward_pass_and_with_the_others() {
    let (weights, mut scratch) = (random_weights(), Scratch::default());
    let positions: Vec<Position> =
        random_games(8).concat().into_iter().filter(|position| !position.is_over()).collect();
    let networks: Vec<Network> =
        Kernel::available().map(|kernel| Network::with_kernel(&weights, kernel)).collect();
    for (position, outputs) in positions.iter().zip(weights.main.forward(inputs(&positions).view()).rows()) {
        let odds: Vec<f32> = possible_outcomes(position)
            .iter()
            .zip(outputs)
            .map(|(&possible, logit)| f32::from(possible) * logit.exp())
            .collect();
        let expected = odds
            .iter()
            .map(|one| one / odds.iter().sum::<f32>())
            .chain(outputs.iter().copied().skip(OUTCOMES));
        let found: Vec<Vec<f32>> = (networks.iter().map(|network| network.estimate(position, &mut scratch)))
            .map(|estimate| [&estimate.probabilities.0[..], &estimate.cube_corrections].concat())
            .collect();
        for (output, expected) in expected.enumerate() {
            assert!((found[0][output] - expected).abs() < 0.003, "{} against {expected}", found[0][output]);
            assert!(found.iter().all(|other| (other[output] - found[0][output]).abs() < 1e-5));
        }
    }
}

#[test]
fn an_estimate_does_not_depend_on_what_the_scratch_was_used_for() {
    let mut other = random_weights();
    other.main.0[0].weight *= -1.0;
    let networks = [Network::new(&random_weights()), Network::new(&other)];
    let (mut generator, mut used) = (Generator::default(), Scratch::default());
    for (position, &dice) in random_games(1)[0].iter().rev().skip(1).zip(Dice::ALL.iter().cycle()) {
        for network in &networks {
            for result in generator.results(position, dice).iter().filter(|result| !result.is_over()) {
                let fresh = network.estimate(result, &mut Scratch::default());
                assert_eq!(network.estimate(result, &mut used), fresh);
            }
        }
    }
}

#[test]
fn shortlist_scores_differ_as_the_plain_forward_pass_does() {
    let (weights, mut generator, mut scores) = (random_weights(), Generator::default(), Vec::new());
    for network in Kernel::available().map(|kernel| Network::with_kernel(&weights, kernel)) {
        for (position, &dice) in random_games(1)[0].iter().rev().skip(1).zip(Dice::ALL.iter().cycle()) {
            let results = generator.results(position, dice);
            network.score_plays(position, results, &mut scores);
            let expected = weights.shortlist.forward(inputs(results).slice(s![.., ..BOARD_INPUTS]));
            assert!(
                scores
                    .iter()
                    .zip(&expected)
                    .all(|(score, plain)| ((score - scores[0]) - (plain - expected[[0, 0]])).abs() < 0.002)
            );
        }
    }
}

#[test]
fn no_gammon_is_possible_once_a_checker_is_off() {
    let (network, mut checked) = (Network::new(&random_weights()), 0);
    for position in random_games(20)
        .concat()
        .iter()
        .filter(|position| !position.is_over() && position.opponent().off() > 0)
    {
        let [_, gammon, backgammon, ..] = network.estimate(position, &mut Scratch::default()).probabilities.0;
        assert_eq!((gammon, backgammon), (0.0, 0.0));
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn a_model_file_reads_back_and_a_damaged_one_names_its_fault() {
    let weights = random_weights();
    let bytes = weights.to_bytes().unwrap();
    assert_eq!(Weights::from_bytes(&bytes).unwrap(), weights);

    let replaced = |old: &str, new: &str| {
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat()
    };
    for (damaged, cause) in [
        (bytes[..bytes.len() / 2].to_vec(), "truncated"),
        (Vec::new(), "truncated"),
        ([&bytes[..90_000], &[0; 4000], &bytes[94_000..]].concat(), "checksum"),
        (replaced(r#""training":"{}""#, r#""training":"[]""#), "checksum"),
        ([&bytes[..bytes.len() - 4], &f32::NAN.to_le_bytes()].concat(), "NaN"),
        (replaced(r#""format_version":"2""#, r#""format_version":"9""#), "format version \"9\""),
        (replaced("berliner-256", "berliner-999"), "input set"),
        (replaced("\"barpoint\"", "\"whatever\""), "not a Barpoint model"),
        (replaced("[256, 470,", "[256, 471,"), "wrong type or shape"),
    ] {
        let error = Weights::from_bytes(&damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
