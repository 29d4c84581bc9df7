//! The weights that a run starts from: random ones, or an earlier model's, widened.

use barpoint_net::inputs::BOARD_INPUTS;
use barpoint_net::{Activation, Interface, Layer, Mlp, OUTCOMES, ShortlistNet, Weights};
use ndarray::{Array1, Array2, s};
use rand::{Rng, RngExt};

use crate::recipe::Net;
use crate::{Recipe, TrainError};

/// A new net expects fewer gammons than wins, and hardly any backgammons.
const OUTCOME_BIASES: [f32; OUTCOMES] = [0.0, -1.0, -4.0, 0.0, -1.0, -4.0];

/// The hidden layer of the shortlist net's query. Twice as many would miss a tenth less.
const QUERY_UNITS: usize = 128;

/// How large new weights are in a hidden layer, and in a last one.
const HIDDEN_REACH: f32 = 2.0;
const LAST_REACH: f32 = 0.3;

fn random_layer(inputs: usize, outputs: usize, reach: f32, random: &mut impl Rng) -> Layer {
    let reach = reach / (inputs as f32).sqrt();
    Layer {
        weight: Array2::from_shape_simple_fn((inputs, outputs), || random.random_range(-reach..reach)),
        bias: Array1::zeros(outputs),
    }
}

fn random_layers(sizes: &[usize], random: &mut impl Rng) -> Vec<Layer> {
    let layers = sizes.windows(2).enumerate().map(|(depth, pair)| {
        let reach = if depth + 2 == sizes.len() { LAST_REACH } else { HIDDEN_REACH };
        random_layer(pair[0], pair[1], reach, random)
    });
    layers.collect()
}

fn random_main(recipe: &Recipe, random: &mut impl Rng) -> Vec<Layer> {
    let Interface { inputs, outputs, .. } = recipe.interface();
    random_layers(&[&[inputs], &recipe.net.hidden[..], &[outputs]].concat(), random)
}

fn random_shortlist(recipe: &Recipe, query_units: usize, random: &mut impl Rng) -> ShortlistNet {
    let (inputs, units) = (recipe.interface().inputs, recipe.net.shortlist);
    ShortlistNet {
        key: random_layer(BOARD_INPUTS, units, HIDDEN_REACH, random),
        query: Mlp {
            layers: random_layers(&[inputs, query_units, units], random),
            activation: Activation::Relu,
        },
    }
}

pub(crate) fn random_weights(recipe: &Recipe, random: &mut impl Rng) -> Weights {
    let mut main = random_main(recipe, random);
    let activation = recipe.net.activation;
    let (last, hidden) = main.split_last_mut().expect("a net has layers");
    // Half of the units fire at first.
    hidden.iter_mut().for_each(|layer| layer.bias.fill(activation.cutoff()));
    last.weight.slice_mut(s![.., OUTCOMES..]).fill(0.0);
    last.bias.slice_mut(s![..OUTCOMES]).assign(&Array1::from_iter(OUTCOME_BIASES));
    Weights {
        main: Mlp { layers: main, activation },
        shortlist: random_shortlist(recipe, QUERY_UNITS, random),
        training: String::new(),
    }
}

/// Puts the `old` units among the first of a new layer's. No new input feeds them yet.
fn inherit(wide: &mut Layer, old: &Layer) {
    let (inputs, outputs) = old.weight.dim();
    wide.weight.slice_mut(s![.., ..outputs]).fill(0.0);
    wide.weight.slice_mut(s![..inputs, ..outputs]).assign(&old.weight);
    wide.bias.slice_mut(s![..outputs]).assign(&old.bias);
}

/// The same for a net. Its new outputs are 0, so it computes what it did before.
fn inherit_all(wide: &mut Mlp, old: &Mlp) {
    wide.layers[old.layers.len() - 1].weight.fill(0.0);
    wide.layers.iter_mut().zip(&old.layers).for_each(|(wide, old)| inherit(wide, old));
}

/// Turns ReLUs into smooth ones that fire alike. A trained net keeps the features that it has
/// found, but must learn its values again.
fn smooth(net: &mut Mlp) {
    // For the sums of a trained net, smooth(2 x + 0.15) is about 2.2 relu(x).
    const STRETCH: f32 = 2.0;
    const SHIFT: f32 = 0.15;
    const GAIN: f32 = 2.2;
    for depth in 1..net.layers.len() {
        let Layer { weight, bias } = &mut net.layers[depth - 1];
        *weight *= STRETCH;
        bias.mapv_inplace(|bias| STRETCH * bias + SHIFT);
        net.layers[depth].weight /= GAIN;
    }
    net.activation = Activation::SmoothRelu;
}

/// The model `old` in the shape that `recipe` asks for.
pub(crate) fn widened(old: &Weights, recipe: &Recipe, random: &mut impl Rng) -> Result<Weights, TrainError> {
    if old.knows_score() && recipe.interface() == Interface::MONEY {
        let reason = "games.matches is 0, but the model to start from knows the score, and would forget it";
        return Err(TrainError::Recipe(reason.into()));
    }
    let net = &recipe.net;
    let has = Net::of(old);
    let is_wider = has.hidden.len() == net.hidden.len()
        && has.hidden.iter().zip(&net.hidden).all(|(has, wanted)| has <= wanted)
        && has.shortlist <= net.shortlist;
    if !is_wider {
        return Err(TrainError::Recipe(format!(
            "net.hidden is {:?} and net.shortlist {}, but the model to start from has {:?} and {}; \
             layers can be widened, not narrowed, added or removed",
            net.hidden, net.shortlist, has.hidden, has.shortlist
        )));
    }
    let mut weights = Weights {
        main: Mlp { layers: random_main(recipe, random), activation: has.activation },
        shortlist: random_shortlist(recipe, QUERY_UNITS.max(old.shortlist.query.sizes()[1]), random),
        training: String::new(),
    };
    inherit_all(&mut weights.main, &old.main);
    inherit(&mut weights.shortlist.key, &old.shortlist.key);
    inherit_all(&mut weights.shortlist.query, &old.shortlist.query);
    match (has.activation, net.activation) {
        (Activation::Relu, Activation::SmoothRelu) => smooth(&mut weights.main),
        (Activation::SmoothRelu, Activation::Relu) => {
            let reason =
                "net.activation is relu, but the model to start from has smooth-relu, which cannot be undone";
            return Err(TrainError::Recipe(reason.into()));
        }
        _ => {}
    }
    Ok(weights)
}

/// Tells one set of weights from another: FNV-1a over the main net's numbers.
pub(crate) fn fingerprint(weights: &Weights) -> String {
    let numbers = weights.main.layers.iter().flat_map(|layer| layer.weight.iter().chain(&layer.bias));
    let mix = |hash: u64, number: &f32| (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", numbers.fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use barpoint_trials::seeded;

    use super::*;

    fn recipe(text: &str) -> Recipe {
        Recipe::from_toml(text).unwrap()
    }

    #[test]
    fn widening_and_adding_the_score_keep_what_the_net_computes() {
        let random = &mut seeded(1, 0);
        let old = random_weights(&recipe("version = 1\nnet = { hidden = [20, 10], shortlist = 8 }"), random);
        let wider = recipe("net = { hidden = [50, 12], activation = 'relu', shortlist = 16 }");
        let wide = widened(&old, &wider, random).unwrap();
        assert_eq!((old.main.sizes(), wide.main.sizes()), (vec![256, 20, 10, 10], vec![278, 50, 12, 17]));
        let inputs = Array2::from_shape_simple_fn((5, 278), || random.random());
        let mut change = wide.main.forward(inputs.view());
        change.slice_mut(s![.., ..10]).scaled_add(-1.0, &old.main.forward(inputs.slice(s![.., ..256])));
        let plays = inputs.slice(s![.., ..BOARD_INPUTS]);
        let scores = wide.shortlist.forward(inputs.view(), plays)
            - old.shortlist.forward(inputs.slice(s![.., ..256]), plays);
        assert!(change.iter().chain(&scores).all(|change| change.abs() < 1e-5));
    }
}
