//! The coach's requests.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Level, Showing};

/// Judges a position at every score, and with the cube in each place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScoresRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 43")]
    pub position: String,
    /// The length of the match, up to 25. The default is the position's own if that is at most 7, and else 5.
    pub match_length: Option<u32>,
    /// The plays to list at each score; 0 lists all. The default is 3.
    pub top: Option<usize>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
}

/// Plays each of the 21 rolls: the mover's or, if he has dice, his opponent's after his play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollsRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 43")]
    pub position: String,
    /// His play of the dice. The default is the best.
    pub play: Option<String>,
    /// How hard to think. The default is 2-ply.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
}

/// Adds up one player's analysed matches: his PR by type and by month, and his habits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProgressRequest {
    /// His part of each report.
    pub matches: Vec<Showing>,
}

/// Makes a question of an error, and another of its twin, in which the same choice is right.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CardsRequest {
    /// The decision, as an error's `xgid`.
    #[schemars(example = &"start 31")]
    pub position: String,
    /// What was chosen, as an error's `played`.
    #[schemars(example = &"24/23 13/10")]
    pub played: String,
    /// How hard to think. The default is `deep`.
    pub level: Option<Level>,
    /// The level as the rolls to look ahead, from 0 to 4. `level` wins over it.
    #[schemars(range(max = 4))]
    pub ply: Option<u8>,
}

/// The questions that an error gave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cards {
    /// None if a deeper look finds it no error.
    pub cards: Vec<Card>,
}

impl From<Vec<Card>> for Cards {
    fn from(cards: Vec<Card>) -> Self {
        Self { cards }
    }
}
