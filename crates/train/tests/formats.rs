//! A tiny file of each format version. They must open whole in every later release, so they are
//! never regenerated: a new version adds its own.

use barpoint_net::{Network, Scratch, Weights};
use barpoint_rules::Position;
use barpoint_train::{Lineage, Recipe};

#[test]
fn version_1_keeps_its_evaluations_its_lineage_and_its_recipe() {
    let weights = Weights::from_bytes(include_bytes!("formats/model-1.safetensors")).unwrap();
    let position = Position::from_id("jOfgERCMc8YRIA").unwrap();
    let equity = Network::new(&weights).estimate(&position, &mut Scratch::default()).probabilities.equity();
    assert!((equity - 0.00075).abs() < 1e-3, "{equity}");

    let lineage = Lineage::of(&weights);
    assert_eq!(lineage.games(), 300);
    assert_eq!(lineage.legs[0].recipe, Recipe::from_toml(include_str!("formats/recipe-1.toml")).unwrap());
}
