//! The recipe: every choice that a run makes. `recipe.toml` explains each.
//!
//! A model's lineage stores whole recipes. So a new setting needs a serde default, which must mean
//! what runs did without it.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use barpoint_net::{MOST_LAYERS, MOST_UNITS};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::TrainError;

const VERSION: i64 = 1;

/// How to train.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    version: i64,
    pub(crate) net: Net,
    pub(crate) targets: Targets,
    pub(crate) games: Games,
    pub(crate) learner: Learning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Net {
    pub hidden: Vec<usize>,
    pub shortlist: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Targets {
    pub lambda: f32,
    pub sampled_games: u64,
    pub keep: usize,
    pub margin: f32,
    #[serde(default)]
    pub rivals: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Games {
    pub races: f64,
    pub surprises: f64,
    pub setbacks: f64,
    #[serde(default)]
    pub structures: f64,
    pub lessons: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Learning {
    pub rate: f64,
    pub decay: f64,
    pub weight_decay: f32,
    pub muon_steps: usize,
    pub adam_rate: f64,
    pub batch: usize,
    pub replay: usize,
    pub reuse: f64,
    pub equity_weight: f32,
    pub cube_weight: f32,
    #[serde(default)]
    pub rival_weight: f32,
    #[serde(default)]
    pub outlier: f32,
    pub sparsity: f32,
    pub average: u32,
    #[serde(default)]
    pub without_terms: bool,
}

impl Default for Recipe {
    fn default() -> Self {
        Self::from_toml("").expect("the default recipe is valid")
    }
}

fn overlay(base: &mut Table, changes: Table) {
    for (key, value) in changes {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(base)), Value::Table(changes)) => overlay(base, changes),
            (_, value) => drop(base.insert(key, value)),
        }
    }
}

fn within<T: PartialOrd + Debug>(name: &str, value: T, range: RangeInclusive<T>) -> Result<(), TrainError> {
    match range.contains(&value) {
        true => Ok(()),
        false => Err(TrainError::Recipe(format!(
            "{name} must be from {:?} to {:?}, not {value:?}",
            range.start(),
            range.end()
        ))),
    }
}

impl Recipe {
    /// The default recipe, with its explanations.
    pub const DEFAULT_TOML: &str = include_str!("recipe.toml");

    /// Reads a recipe. What it leaves out is as in the default.
    pub fn from_toml(text: &str) -> Result<Self, TrainError> {
        let bad = |error: toml::de::Error| TrainError::Recipe(error.to_string().trim().into());
        let mut table: Table = Self::DEFAULT_TOML.parse().map_err(bad)?;
        overlay(&mut table, text.parse().map_err(bad)?);
        if let Some(version) = table["version"].as_integer().filter(|&version| version != VERSION) {
            return Err(TrainError::Recipe(format!(
                "it has version {version}, but this release reads {VERSION}"
            )));
        }
        let recipe: Self = table.try_into().map_err(bad)?;
        recipe.check().map(|()| recipe)
    }

    fn check(&self) -> Result<(), TrainError> {
        let Self { net, targets, games, learner, .. } = self;
        within("the number of layers in net.hidden", net.hidden.len(), 1..=MOST_LAYERS)?;
        net.hidden.iter().try_for_each(|&units| within("a layer in net.hidden", units, 1..=MOST_UNITS))?;
        within("net.shortlist", net.shortlist, 1..=MOST_UNITS)?;
        within("targets.lambda", targets.lambda, 0.0..=1.0)?;
        within("targets.keep", targets.keep, 1..=10_000)?;
        within("targets.margin", targets.margin, 0.0..=100.0)?;
        within("targets.rivals", targets.rivals, 0.0..=1.0)?;
        within("games.races", games.races, 0.0..=1.0)?;
        within("games.surprises", games.surprises, 0.0..=0.9)?;
        within("games.setbacks", games.setbacks, 0.0..=0.9)?;
        within("games.structures", games.structures, 0.0..=0.9)?;
        let special_starts = games.surprises + games.setbacks + games.structures;
        within("games.surprises + games.setbacks + games.structures", special_starts, 0.0..=0.95)?;
        within("games.lessons", games.lessons, 0.0..=1.0)?;
        within("learner.rate", learner.rate, 1e-9..=1e30)?;
        within("learner.decay", learner.decay, 0.0..=1.0)?;
        within("learner.weight_decay", learner.weight_decay, 0.0..=10.0)?;
        within("learner.muon_steps", learner.muon_steps, 0..=10)?;
        within("learner.adam_rate", learner.adam_rate, 1e-6..=100.0)?;
        within("learner.batch", learner.batch, 16..=65_536)?;
        within("learner.replay", learner.replay, learner.batch..=5_000_000)?;
        within("learner.reuse", learner.reuse, 0.1..=100.0)?;
        within("learner.equity_weight", learner.equity_weight, 0.0..=1000.0)?;
        within("learner.rival_weight", learner.rival_weight, 0.0..=1000.0)?;
        within("learner.outlier", learner.outlier, 0.0..=10.0)?;
        within("learner.sparsity", learner.sparsity, 0.0..=1.0)?;
        within("learner.cube_weight", learner.cube_weight, 0.0..=1000.0)
    }
}
