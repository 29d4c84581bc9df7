//! The kernels against the plain forward pass, and the model file.

use barpoint_net::inputs::{BOARD_INPUTS, encode};
use barpoint_net::{
    Activation, Context, CubeLevel, Interface, Kernel, Layer, MONEY_OUTPUTS, Mlp, Network, OUTCOMES, Scratch,
    ShortlistNet, Weights, possible_outcomes,
};
use barpoint_rules::{Dice, Generator, Position};
use ndarray::{Array1, Array2, s};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The odd widths exercise the padding and every size of tile. All weights have 16 bits.
fn random_weights() -> Weights {
    weights_of(Interface::SCORED, &[330, 129, 70])
}

fn weights_of(interface: Interface, hidden: &[usize]) -> Weights {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut net = |sizes: &[usize], activation| {
        let mut layer = |pair: &[usize]| {
            let mut value = || random.random_range(-1.5..1.5) / (pair[0] as f32).sqrt();
            Layer {
                weight: Array2::from_shape_simple_fn((pair[0], pair[1]), &mut value),
                bias: Array1::from_shape_simple_fn(pair[1], value),
            }
        };
        Mlp { layers: sizes.windows(2).map(&mut layer).collect(), activation }
    };
    Weights {
        main: net(&[&[interface.inputs], hidden, &[interface.outputs]].concat(), Activation::Relu),
        shortlist: ShortlistNet {
            key: net(&[BOARD_INPUTS, 80], Activation::Relu).layers.remove(0),
            query: net(&[interface.inputs, 50, 80], Activation::Relu),
        },
        training: "{}".into(),
    }
}

/// With weights so large that the sums of every layer fall on both sides of the knee.
fn smooth_weights() -> Weights {
    let mut weights = random_weights();
    weights.main.activation = Activation::SmoothRelu;
    weights.main.layers[..3].iter_mut().for_each(|layer| layer.weight *= 2.0);
    weights.main.layers[3].weight /= 8.0;
    weights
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

/// Money, a one-point match, and a score at which only the mover's gammons count.
fn contexts() -> [Context; 3] {
    let level = |payoffs, may_double| CubeLevel { payoffs, may_double };
    [
        Context::MONEY,
        Context::in_match(&[level([1.0, 1.0, 1.0, 0.0, 0.0, 0.0], [false; 2])]),
        Context::in_match(&[
            level([0.3, 0.5, 0.7, 0.0, 0.0, 0.0], [true, false]),
            level([0.5, 1.0, 1.0, 0.0, 0.0, 0.0], [false; 2]),
        ]),
    ]
}

#[test]
fn a_centred_cube_and_either_players_have_an_output_each() {
    let level = |may_double| CubeLevel { payoffs: [1.0, 2.0, 3.0, -1.0, -2.0, -3.0], may_double };
    let outputs =
        |may_double| Context::in_match(&[level(may_double), level([false; 2])]).correction_outputs();
    assert_eq!(Context::MONEY.correction_outputs()[..MONEY_OUTPUTS], [6, 7, 8, 9]);
    assert_eq!(
        [[true, true], [true, false], [false, true]].map(outputs),
        [10, 15, 16].map(|first| [first, 11, 12, 13, 14])
    );
}

fn inputs(positions: &[Position], context: &Context) -> Array2<f32> {
    let mut inputs = Array2::zeros((positions.len(), Interface::SCORED.inputs));
    for (position, row) in positions.iter().zip(inputs.rows_mut()) {
        encode(position, context, row.into_slice().unwrap());
    }
    inputs
}

/// How far the kernels stray from the plain forward pass. They must agree with each other exactly.
fn largest_error(weights: &Weights, context: &Context) -> f32 {
    let (mut scratch, mut largest) = (Scratch::default(), 0.0_f32);
    let positions: Vec<Position> =
        random_games(3).concat().into_iter().filter(|position| !position.is_over()).collect();
    let networks: Vec<Network> =
        Kernel::available().map(|kernel| Network::with_kernel(weights, kernel)).collect();
    let plain = weights.main.forward(inputs(&positions, context).slice(s![.., ..weights.interface().inputs]));
    let corrections = context.correction_outputs();
    for (position, outputs) in positions.iter().zip(plain.rows()) {
        let odds: Vec<f32> = possible_outcomes(position)
            .iter()
            .zip(outputs)
            .map(|(&possible, logit)| f32::from(possible) * logit.exp())
            .collect();
        let expected = odds
            .iter()
            .map(|one| one / odds.iter().sum::<f32>())
            .chain(corrections.iter().filter_map(|&output| outputs.get(output).copied()));
        let found: Vec<Vec<f32>> =
            (networks.iter().map(|network| network.estimate(position, context, &mut scratch)))
                .map(|estimate| [&estimate.probabilities.0[..], &estimate.cube_corrections].concat())
                .collect();
        for (output, expected) in expected.enumerate() {
            largest = largest.max((found[0][output] - expected).abs());
            assert!(found.iter().all(|other| other[output] == found[0][output]));
        }
    }
    largest
}

#[test]
fn every_kernel_agrees_with_the_plain_forward_pass_and_with_the_others() {
    let with_8_bits = weights_of(Interface::SCORED, &[470, 230, 70]);
    for context in &contexts() {
        let errors = [&random_weights(), &with_8_bits].map(|weights| largest_error(weights, context));
        assert!(errors[0] < 0.002 && errors[1] < 0.006, "{errors:?}");
    }
    assert!(largest_error(&weights_of(Interface::MONEY, &[100, 40]), &Context::MONEY) < 0.002);
}

#[test]
fn the_kernels_apply_a_smooth_relu_as_the_plain_forward_pass_does() {
    assert_eq!([-1.0, 0.05, 0.5, 3.0].map(|sum| Activation::SmoothRelu.of(sum)), [0.0, 0.0, 0.25, 5.0]);
    for context in &contexts() {
        let error = largest_error(&smooth_weights(), context);
        assert!(error < 0.006, "{error}");
    }
}

#[test]
fn corrected_biases_bring_the_kernels_closer_to_the_plain_forward_pass_on_other_positions() {
    let [typical, others] = [0..10, 10..20].map(|games| {
        Vec::from_iter(random_games(20)[games].concat().into_iter().filter(Position::has_contact))
    });
    for activation in Activation::ALL {
        let mut weights = weights_of(Interface::SCORED, &[470, 230, 70]);
        weights.main.activation = activation;
        weights.main.layers.iter_mut().for_each(|layer| layer.weight *= 1.5);
        let plain = weights.main.forward(inputs(&others, &Context::MONEY).view());
        let squared_error = |weights: &Weights| {
            let (network, mut scratch) = (Network::new(weights), Scratch::default());
            let errors = others.iter().zip(plain.rows()).flat_map(|(position, plain)| {
                let found = network.estimate(position, &Context::MONEY, &mut scratch).cube_corrections;
                (0..MONEY_OUTPUTS).map(move |state| found[state] - plain[OUTCOMES + state])
            });
            errors.map(|error| error * error).sum::<f32>()
        };
        let before = squared_error(&weights);
        weights.correct_biases(&Vec::from_iter(typical.iter().map(|position| (position, &Context::MONEY))));
        let after = squared_error(&weights);
        assert!(after < 0.8 * before, "{before} {after}");
    }
}

#[test]
fn only_a_net_that_knows_the_score_heeds_it() {
    for (interface, heeds) in [(Interface::MONEY, false), (Interface::SCORED, true)] {
        let network = Network::new(&weights_of(interface, &[40, 20]));
        let [money, first, second] =
            contexts().map(|context| network.estimate(&Position::START, &context, &mut Scratch::default()));
        assert_eq!([money != first, first != second], [heeds; 2]);
    }
}

#[test]
fn an_estimate_does_not_depend_on_what_the_scratch_was_used_for() {
    let mut other = random_weights();
    other.main.layers[0].weight *= -1.0;
    let networks = [Network::new(&random_weights()), Network::new(&other)];
    let (mut generator, mut used) = (Generator::default(), Scratch::default());
    for (position, &dice) in random_games(1)[0].iter().rev().skip(1).zip(Dice::ALL.iter().cycle()) {
        for (network, context) in
            networks.iter().flat_map(|network| contexts().map(|context| (network, context)))
        {
            for result in generator.results(position, dice).iter().filter(|result| !result.is_over()) {
                let fresh = network.estimate(result, &context, &mut Scratch::default());
                assert_eq!(network.estimate(result, &context, &mut used), fresh);
            }
        }
    }
}

#[test]
fn shortlist_scores_are_those_of_the_plain_forward_pass_whatever_was_scored_before() {
    let (weights, mut generator, mut scores) = (random_weights(), Generator::default(), Vec::new());
    let mut other = random_weights();
    other.shortlist.query.layers[1].weight *= -1.0;
    let mut scratch = Scratch::default();
    for kernel in Kernel::available() {
        let [ours, theirs] =
            [&weights, &other].map(|weights| (weights, Network::with_kernel(weights, kernel)));
        for (position, pair) in random_games(1)[0].iter().rev().skip(1).zip(Dice::ALL.windows(2).cycle()) {
            // From each to the next, one thing changes.
            for ((weights, network), context, dice) in
                [(&ours, 0, 0), (&ours, 0, 1), (&ours, 2, 1), (&theirs, 2, 1), (&ours, 0, 0)]
            {
                let (results, context) = (generator.results(position, pair[dice]), &contexts()[context]);
                network.score_plays(position, results, context, &mut scratch, &mut scores);
                let (unmoved, plays) = (inputs(&[position.flipped()], context), inputs(results, context));
                let plain = weights.shortlist.forward(unmoved.view(), plays.slice(s![.., ..BOARD_INPUTS]));
                let errors = &plain - &ndarray::aview1(&scores);
                assert!(errors.iter().all(|error| error.abs() < 3e-4), "{errors} {plain}");
            }
        }
    }
}

#[test]
fn the_shortlist_net_of_the_first_format_scores_as_its_two_layers_did() {
    let bytes = include_bytes!("../../../data/released/model.safetensors");
    let tensors = safetensors::SafeTensors::deserialize(bytes).unwrap();
    let numbers = |name| {
        let data = tensors.tensor(name).unwrap().data();
        Array1::from_iter(data.as_chunks().0.iter().copied().map(f32::from_le_bytes))
    };
    let (bias, output) = (numbers("shortlist.0.bias"), numbers("shortlist.1.weight"));
    let hidden = numbers("shortlist.0.weight").into_shape_with_order((BOARD_INPUTS, bias.len())).unwrap();
    let results = Generator::default().results(&Position::START, Dice::from_throw(8)).to_vec();
    let sums = inputs(&results, &Context::MONEY).slice(s![.., ..BOARD_INPUTS]).dot(&hidden) + bias;
    let plain = sums.mapv(|sum| sum.max(0.0)).dot(&output);

    let (network, mut scores) = (Network::new(&Weights::from_bytes(bytes).unwrap()), Vec::new());
    network.score_plays(&Position::START, &results, &Context::MONEY, &mut Scratch::default(), &mut scores);
    let errors = &plain - &Array1::from(scores);
    assert!(errors.iter().all(|error| error.abs() < 0.05 * plain.std(0.0)), "{errors} {plain}");
}

#[test]
fn no_gammon_is_possible_once_a_checker_is_off() {
    let (network, mut checked) = (Network::new(&random_weights()), 0);
    for position in random_games(20)
        .concat()
        .iter()
        .filter(|position| !position.is_over() && position.opponent().off() > 0)
    {
        let [_, gammon, backgammon, ..] =
            network.estimate(position, &Context::MONEY, &mut Scratch::default()).probabilities.0;
        assert_eq!((gammon, backgammon), (0.0, 0.0));
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn a_model_in_half_precision_takes_half_the_room_and_reads_back() {
    let (full, mut half) = (random_weights(), random_weights());
    half.round_to_half_precision();
    let change = &half.main.layers[0].weight - &full.main.layers[0].weight;
    assert!(change.iter().all(|change| change.abs() < 1e-3));
    let bytes = half.to_bytes().unwrap();
    assert!(bytes.len() < full.to_bytes().unwrap().len() * 51 / 100);
    assert_eq!(Weights::from_bytes(&bytes).unwrap(), half);
}

#[test]
fn a_model_file_reads_back_and_a_damaged_one_names_its_fault() {
    let weights = smooth_weights();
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
        (replaced("smooth-relu", "smooth-gelu"), "activation \"smooth-gelu\""),
        (replaced("activation", "actibation"), "checksum"),
        (replaced("berliner-256", "berliner-999"), "input set"),
        (replaced("\"barpoint\"", "\"whatever\""), "not a Barpoint model"),
        (replaced("[278, 330,", "[278, 331,"), "wrong type or shape"),
    ] {
        let error = Weights::from_bytes(&damaged).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
