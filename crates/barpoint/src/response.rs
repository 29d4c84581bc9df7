//! Everything that can be answered, as data.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Answer, Ending, Explanation, MatchReport, Owner, Phase, Rollout, Score, Seat};

/// The answer to the request with the same command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Response {
    /// The plays, or the cube action.
    Eval(Answer),
    /// The reasons.
    Explain(Explanation),
    /// What the trials found.
    Rollout(Rollout),
    /// A report on each match.
    Analyze(Analysis),
    /// Each match as text.
    Convert(Converted),
    /// What the position is.
    Position(PositionInfo),
    /// Where the match stands.
    Play(MatchState),
}

/// The analysis of a match file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    /// A report for each match or money session in it.
    pub matches: Vec<MatchReport>,
    /// The web page, if it was asked for.
    pub html: Option<String>,
}

/// A match file as `.mat` text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Converted {
    /// The text of each match or money session in it.
    pub matches: Vec<String>,
    /// A sentence for each game that could not be read to its end.
    pub slips: Vec<String>,
}

/// A position, seen by the player on roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PositionInfo {
    /// As an XGID.
    pub xgid: String,
    /// As a GNU Backgammon ID.
    pub gnubg_id: String,
    /// 26 counts: the opponent's bar, points 1 to 24, and his own bar. His checkers are positive.
    pub board: Vec<i8>,
    /// The roll to play, the larger die first.
    pub dice: Option<[u8; 2]>,
    /// The cube's value.
    pub cube: u32,
    /// Its owner.
    pub owner: Owner,
    /// The score, in a match.
    pub score: Option<Score>,
    /// His pip count and his opponent's.
    pub pips: [u32; 2],
    /// The legal plays of the dice; none without dice, or if no checker can move.
    pub legal_plays: Vec<String>,
    /// The board as an SVG picture.
    pub svg: String,
}

/// Where a match in progress stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchState {
    /// The present position.
    pub xgid: String,
    /// What the present game is waiting for. Once it is over, a roll opens the next.
    pub phase: Phase,
    /// Who must act.
    pub turn: Seat,
    /// Whether he may double.
    pub may_double: bool,
    /// Whether he may beaver or raccoon.
    pub may_beaver: bool,
    /// The legal plays, if there are dice to play.
    pub legal_plays: Vec<String>,
    /// The engine's action for him; none where he should roll, or the match is over.
    pub best: Option<String>,
    /// The result of the present game, once it is over.
    pub ending: Option<Ending>,
    /// The top and the bottom player's points.
    pub score: [u32; 2],
    /// Who has won the match.
    pub winner: Option<Seat>,
    /// All games so far as `.mat` text.
    pub mat: String,
}

/// Why a request has no response.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Failure {
    /// The cause in words.
    pub error: String,
}

impl Failure {
    /// A failure with this cause.
    pub fn new(cause: impl ToString) -> Self {
        Self { error: cause.to_string() }
    }
}
