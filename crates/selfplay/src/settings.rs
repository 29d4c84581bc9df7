//! The parts of a recipe that self-play follows. The default recipe explains each setting in full.
//!
//! Models store these. So a new setting needs a serde default, which must mean what runs did without it.

use barpoint_engine::Shortlist;
use serde::{Deserialize, Serialize};

/// How a position gets its target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default))]
#[serde(deny_unknown_fields)]
pub struct Targets {
    /// The λ of TD(λ).
    pub lambda: f32,
    /// A new net's first games, whose targets follow only the roll that fell.
    pub sampled_games: u64,
    /// The games that the model to start from plays, if the new net has another activation.
    #[serde(default)]
    pub teacher_games: u64,
    /// The most plays of a roll that the main net sees.
    pub keep: usize,
    /// How far they may be from the shortlist net's best.
    pub margin: f32,
    /// The most plays that it sees of the roll that falls, if that is more than `keep`.
    #[serde(default)]
    pub keep_rolled: usize,
    /// The share of close decisions in which the runner-up gets a target too.
    #[serde(default)]
    pub rivals: f64,
    /// Whether to go on from the runner-up where looking ahead prefers it.
    #[serde(default)]
    pub follow_rivals: bool,
    /// The λ of games from a made-up start, if it is larger.
    #[serde(default)]
    pub rare_lambda: f32,
    /// The λ of the cubeful equities, if it is larger.
    #[serde(default)]
    pub cube_lambda: f32,
}

impl Targets {
    /// The longer shortlist of the roll that falls, if there is one. Its margin grows in proportion.
    pub(crate) fn rolled_shortlist(&self) -> Option<Shortlist> {
        let margin = self.margin * self.keep_rolled as f32 / self.keep as f32;
        (self.keep_rolled > self.keep).then_some(Shortlist { keep: self.keep_rolled, margin })
    }
}

/// Which games are played. All but the last setting are shares.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(Default))]
#[serde(deny_unknown_fields)]
pub struct Games {
    /// Races that are played out.
    pub races: f64,
    /// Starts where a recent game had its largest TD error.
    pub surprises: f64,
    /// Such starts with checkers sent back.
    pub setbacks: f64,
    /// Starts from a made-up structure.
    #[serde(default)]
    pub structures: f64,
    /// Starts after random plays, or from another set-up.
    #[serde(default)]
    pub openings: f64,
    /// Games at a match score.
    #[serde(default)]
    pub matches: f64,
    /// Turns on which every play is ranked for the shortlist net.
    #[serde(rename = "lessons")]
    pub ranked_turns: f64,
    /// The games between two updates of the weights.
    #[serde(default = "first_side_by_side")]
    pub side_by_side: u64,
}

fn first_side_by_side() -> u64 {
    64
}
