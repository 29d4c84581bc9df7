//! The recipe: every choice that a run makes. `recipe.toml` explains each.
//!
//! A model's lineage stores whole recipes. So a new setting needs a serde default, which must mean
//! what runs did without it.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use barpoint_net::{Activation, Interface, MOST_LAYERS, MOST_UNITS, Weights};
use barpoint_selfplay::{Games, Targets};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use toml_edit::DocumentMut;

use crate::TrainError;

const VERSION: i64 = 2;
/// Where version 1 had other defaults, which its recipes keep.
const VERSION_1_TOML: &str = include_str!("recipe-1.toml");

/// How to train.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub(crate) version: i64,
    pub(crate) net: Net,
    pub(crate) targets: Targets,
    pub(crate) games: Games,
    pub(crate) learner: Learning,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Net {
    pub hidden: Vec<usize>,
    #[serde(default)]
    pub activation: Activation,
    pub shortlist: usize,
}

impl Net {
    /// The shape of a model.
    pub fn of(weights: &Weights) -> Self {
        let sizes = weights.main.sizes();
        Self {
            hidden: sizes[1..sizes.len() - 1].to_vec(),
            activation: weights.main.activation,
            shortlist: weights.shortlist.key.bias.len(),
        }
    }
}

/// What trains the hidden layers' weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Method {
    Shampoo,
    #[default]
    Muon,
}

fn first_race_weight() -> f32 {
    1.0
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Learning {
    pub rate: f64,
    pub decay: f64,
    pub weight_decay: f32,
    #[serde(default)]
    pub optimiser: Method,
    pub muon_steps: usize,
    pub adam_rate: f64,
    pub batch: usize,
    pub replay: usize,
    pub reuse: f64,
    pub equity_weight: f32,
    pub cube_weight: f32,
    #[serde(default = "first_race_weight")]
    pub race_weight: f32,
    #[serde(default)]
    pub rival_weight: f32,
    #[serde(default)]
    pub outlier: f32,
    #[serde(default)]
    pub cube_outlier: f32,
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

const DEFAULT_TOML: &str = include_str!("recipe.toml");

impl Recipe {
    /// Reads a recipe. What it leaves out is as in the default.
    pub fn from_toml(text: &str) -> Result<Self, TrainError> {
        Self::for_model(text, None)
    }

    /// The same, but what it leaves out of `net` is as in any model to start `from`.
    pub fn for_model(text: &str, from: Option<&Weights>) -> Result<Self, TrainError> {
        Self::read(text, from, VERSION)
    }

    /// The same, for a text that is taken to be of `version` unless it says otherwise.
    pub(crate) fn read(text: &str, from: Option<&Weights>, version: i64) -> Result<Self, TrainError> {
        let bad = |error: toml::de::Error| TrainError::Recipe(error.to_string().trim().into());
        let (mut table, stated): (Table, Table) =
            (DEFAULT_TOML.parse().map_err(bad)?, text.parse().map_err(bad)?);
        match stated.get("version").and_then(Value::as_integer).unwrap_or(version) {
            VERSION => {}
            1 => overlay(&mut table, VERSION_1_TOML.parse().map_err(bad)?),
            other => {
                return Err(TrainError::Recipe(format!(
                    "it has version {other}, but this release reads 1 and {VERSION}"
                )));
            }
        }
        if let Some(weights) = from {
            table["net"] = Value::try_from(Net::of(weights)).expect("widths are TOML");
            // Version 1 knows no matches, but a model that does must go on seeing some.
            if weights.knows_score() && table["games"]["matches"].as_float() == Some(0.0) {
                table["games"]["matches"] = Self::default().games.matches.into();
            }
        }
        overlay(&mut table, stated);
        let recipe: Self = table.try_into().map_err(bad)?;
        recipe.check().map(|()| recipe)
    }

    /// The kind of model that it trains.
    pub(crate) fn interface(&self) -> Interface {
        if self.games.matches > 0.0 { Interface::SCORED } else { Interface::MONEY }
    }

    /// Every setting as its section, its name and its value.
    fn settings(&self) -> Vec<(String, String, String)> {
        // JSON text prints a 32-bit float as it was typed, and these values read the same in TOML.
        let json = serde_json::to_string(self).expect("a recipe is plain data");
        let sections: serde_json::Map<_, _> = serde_json::from_str(&json).expect("it was just written");
        let settings = sections.iter().flat_map(|(section, settings)| {
            let settings = settings.as_object().into_iter().flatten();
            settings
                .map(|(name, value)| (section.clone(), name.clone(), value.to_string().replace(',', ", ")))
        });
        settings.collect()
    }

    /// The whole recipe, with every setting explained.
    pub fn to_toml(&self) -> String {
        let mut document: DocumentMut = DEFAULT_TOML.parse().expect("the default recipe is valid");
        for (section, name, value) in self.settings() {
            document[&section][&name] = toml_edit::Item::Value(value.parse().expect("the value is TOML"));
        }
        document.to_string()
    }

    /// The settings in which `other` differs, in words.
    pub(crate) fn differences(&self, other: &Self) -> impl Iterator<Item = String> {
        let pairs = self.settings().into_iter().zip(other.settings()).filter(|(ours, theirs)| ours != theirs);
        pairs.map(|((section, name, ours), (.., theirs))| {
            format!("it has {section}.{name} = {ours}, not {theirs}")
        })
    }

    fn check(&self) -> Result<(), TrainError> {
        let Self { net, targets, games, learner, .. } = self;
        within("the number of layers in net.hidden", net.hidden.len(), 1..=MOST_LAYERS)?;
        net.hidden.iter().try_for_each(|&units| within("a layer in net.hidden", units, 1..=MOST_UNITS))?;
        within("net.shortlist", net.shortlist, 1..=MOST_UNITS)?;
        within("targets.lambda", targets.lambda, 0.0..=1.0)?;
        within("targets.keep", targets.keep, 1..=10_000)?;
        within("targets.margin", targets.margin, 0.0..=100.0)?;
        within("targets.keep_rolled", targets.keep_rolled, 0..=10_000)?;
        within("targets.rivals", targets.rivals, 0.0..=1.0)?;
        within("games.races", games.races, 0.0..=1.0)?;
        within("games.surprises", games.surprises, 0.0..=0.9)?;
        within("games.setbacks", games.setbacks, 0.0..=0.9)?;
        within("games.structures", games.structures, 0.0..=0.9)?;
        let special_starts = games.surprises + games.setbacks + games.structures + games.openings;
        within("games.openings", games.openings, 0.0..=0.9)?;
        within("games.matches", games.matches, 0.0..=0.9)?;
        within("targets.rare_lambda", targets.rare_lambda, 0.0..=1.0)?;
        within("targets.cube_lambda", targets.cube_lambda, 0.0..=1.0)?;
        within("learner.race_weight", learner.race_weight, 0.0..=1000.0)?;
        within(
            "games.surprises + games.setbacks + games.structures + games.openings",
            special_starts,
            0.0..=0.95,
        )?;
        within("games.lessons", games.ranked_turns, 0.0..=1.0)?;
        within("games.side_by_side", games.side_by_side, 1..=65_536)?;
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
        within("learner.cube_outlier", learner.cube_outlier, 0.0..=10.0)?;
        within("learner.sparsity", learner.sparsity, 0.0..=1.0)?;
        within("learner.cube_weight", learner.cube_weight, 0.0..=1000.0)
    }
}
