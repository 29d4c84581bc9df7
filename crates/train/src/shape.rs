//! The weights that a run starts from: random ones, or an earlier model's, widened.

use barpoint_net::inputs::{BOARD_INPUTS, INPUTS};
use barpoint_net::{Layer, Layers, OUTCOMES, OUTPUTS, Weights};
use ndarray::{Array1, Array2, s};
use rand::{Rng, RngExt};

use crate::TrainError;
use crate::recipe::Net;

/// A new net expects fewer gammons than wins, and hardly any backgammons.
const OUTCOME_BIASES: [f32; OUTCOMES] = [0.0, -1.0, -4.0, 0.0, -1.0, -4.0];

fn random_layers(sizes: &[usize], random: &mut impl Rng) -> Layers {
    let layers = sizes.windows(2).enumerate().map(|(depth, pair)| {
        let is_last = depth + 2 == sizes.len();
        let reach = if is_last { 0.3 } else { 2.0 } / (pair[0] as f32).sqrt();
        Layer {
            weight: Array2::from_shape_simple_fn((pair[0], pair[1]), || random.random_range(-reach..reach)),
            bias: Array1::zeros(pair[1]),
        }
    });
    Layers(layers.collect())
}

pub(crate) fn random_weights(net: &Net, random: &mut impl Rng) -> Weights {
    let mut main = random_layers(&[&[INPUTS], &net.hidden[..], &[OUTPUTS]].concat(), random);
    let last = &mut main.0[net.hidden.len()];
    last.weight.slice_mut(s![.., OUTCOMES..]).fill(0.0);
    last.bias.slice_mut(s![..OUTCOMES]).assign(&Array1::from_iter(OUTCOME_BIASES));
    Weights {
        main,
        shortlist: random_layers(&[BOARD_INPUTS, net.shortlist, 1], random),
        training: String::new(),
    }
}

/// New units get random inputs and feed no old unit yet, so the net computes what it did before.
fn widen_layers(old: &Layers, hidden: &[usize], random: &mut impl Rng) -> Layers {
    let mut sizes = old.sizes();
    sizes[1..=hidden.len()].copy_from_slice(hidden);
    let mut wide = random_layers(&sizes, random);
    for (wide, old) in wide.0.iter_mut().zip(&old.0) {
        let (inputs, outputs) = old.weight.dim();
        wide.weight.slice_mut(s![.., ..outputs]).fill(0.0);
        wide.weight.slice_mut(s![..inputs, ..outputs]).assign(&old.weight);
        wide.bias.slice_mut(s![..outputs]).assign(&old.bias);
    }
    wide
}

pub(crate) fn widened(old: &Weights, net: &Net, random: &mut impl Rng) -> Result<Weights, TrainError> {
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
    Ok(Weights {
        main: widen_layers(&old.main, &net.hidden, random),
        shortlist: widen_layers(&old.shortlist, &[net.shortlist], random),
        training: String::new(),
    })
}

/// Tells one set of weights from another: FNV-1a over the main net's numbers.
pub(crate) fn fingerprint(weights: &Weights) -> String {
    let numbers = weights.main.0.iter().flat_map(|layer| layer.weight.iter().chain(&layer.bias));
    let mix = |hash: u64, number: &f32| (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", numbers.fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use barpoint_engine::seeded;

    use super::*;

    #[test]
    fn widening_keeps_what_the_net_computes() {
        let random = &mut seeded(1, 0);
        let old = random_weights(&Net { hidden: vec![20, 10], shortlist: 8 }, random);
        let wide = widened(&old, &Net { hidden: vec![50, 10], shortlist: 16 }, random).unwrap();
        assert_eq!(wide.main.sizes(), [INPUTS, 50, 10, OUTPUTS]);
        let inputs = Array2::from_shape_simple_fn((5, INPUTS), || random.random());
        let change = wide.main.forward(inputs.view()) - old.main.forward(inputs.view());
        assert!(change.iter().all(|change| change.abs() < 1e-5));
    }
}
