//! The requests that a program with a board needs. They take no thought.

use barpoint_rules::{self as rules, Moving};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, Amendments, Dice, Error, Move, Owner, Position, Rules, Score, Seat};

/// Describes and draws a position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PositionRequest {
    /// An XGID, a GNU Backgammon ID, an OGID or `start`. A roll may follow it, as in `start 31`.
    #[schemars(example = &"start 31")]
    pub position: String,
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
    /// Whether the Jacoby rule is in force.
    pub jacoby: bool,
    /// Whether beavers are allowed.
    pub beavers: bool,
    /// The cube's highest value, if it has a limit.
    pub cube_limit: Option<u32>,
    /// Where he sits.
    pub seat: Seat,
    /// Whether his double is waiting for its reply. The cube is then as it was before it.
    pub doubled: bool,
    /// His pip count and his opponent's.
    pub pips: [u32; 2],
    /// The legal plays of the dice; none without dice, or if no checker can move.
    pub legal_plays: Vec<String>,
    /// The board as an SVG picture.
    pub svg: String,
}

/// Makes a position from its parts, which are as `position` gives them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SetUpRequest {
    /// 26 counts: the opponent's bar, points 1 to 24 of the player on roll, and his own bar. His checkers are positive.
    pub board: Vec<i8>,
    /// The roll to play.
    pub dice: Option<[u8; 2]>,
    /// The cube's value. The default is 1, or 2 if it has an owner.
    pub cube: Option<u32>,
    /// Its owner. The default is the centre.
    pub owner: Option<Owner>,
    /// The score, in a match.
    pub score: Option<Score>,
    /// Whether the Jacoby rule is in force.
    #[serde(default)]
    pub jacoby: bool,
    /// Whether beavers are allowed.
    #[serde(default)]
    pub beavers: bool,
    /// The cube's highest value.
    pub cube_limit: Option<u32>,
    /// Where the player on roll sits. The default is the bottom.
    pub seat: Option<Seat>,
    /// Whether he has doubled, and has no dice yet.
    #[serde(default)]
    pub doubled: bool,
}

/// Makes part of a play, and says how it can go on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MoveRequest {
    /// Any ID of a position with dice.
    #[schemars(example = &"start 31")]
    pub position: String,
    /// The moves so far, one for each die. Whether they hit need not be right.
    #[serde(default)]
    pub steps: Vec<Move>,
}

/// A play in the making.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PartPlayed {
    /// The 26 counts as they now stand, still seen by the player who is moving.
    pub board: Vec<i8>,
    /// His pip count and his opponent's.
    pub pips: [u32; 2],
    /// The dice that he has not used, the larger first.
    pub dice_left: Vec<u8>,
    /// One way for each checker to each place that it may reach. Moves of one die come first, the larger die's first of all.
    pub routes: Vec<Vec<Move>>,
    /// The play in standard notation, once nothing more can move.
    pub play: Option<String>,
}

impl PositionInfo {
    pub(super) fn of(position: &Position) -> Self {
        let ((cube, owner), rules) = (position.cube(), Rules::of(&position.0.situation));
        Self {
            xgid: position.xgid(),
            gnubg_id: position.gnubg_id(),
            board: position.board().into(),
            dice: position.dice(),
            cube,
            owner,
            score: position.score(),
            jacoby: rules.jacoby,
            beavers: rules.beavers,
            cube_limit: rules.cube_limit,
            seat: position.0.seat,
            doubled: position.is_doubled(),
            pips: position.pips(),
            legal_plays: position.legal_plays().unwrap_or_default(),
            svg: position.svg(),
        }
    }
}

impl SetUpRequest {
    pub(super) fn position(&self) -> Result<Position, Error> {
        let board = self.board[..].try_into().map_err(|_| Error::position("a board has 26 counts"))?;
        let mut position = Position::from_board(board)?;
        if let Some(limit) = self.cube_limit {
            let limit = rules::Cube::new(limit.into(), Owner::Centre).map_err(Error::position)?;
            position.0.situation = position.0.situation.with_cube_limit(limit.level());
        }
        position.0.seat = self.seat.unwrap_or(Seat::Bottom);
        if self.doubled {
            position.0.stage = rules::Stage::Doubled;
        }
        position.amended(Amendments {
            dice: self
                .dice
                .map(|[first, second]| Dice::new(first, second))
                .transpose()
                .map_err(Error::position)?,
            match_length: self.score.map(|score| score.length),
            score: self.score.map(|score| score.points),
            crawford: self.score.map(|score| score.crawford),
            cube: self.cube.map(Into::into),
            owner: self.owner,
            jacoby: Some(self.jacoby),
            beavers: Some(self.beavers),
        })
    }
}

impl MoveRequest {
    pub(super) fn answer(&self) -> Result<PartPlayed, Error> {
        let (situation, dice) = self.position.parse::<Position>()?.to_play()?;
        let mut moving = Moving::new(situation.position(), dice);
        for (number, step) in (1..).zip(&self.steps) {
            moving
                .step(step.from, step.to)
                .map_err(|error| Error::Play(format!("step {number}: {error}")))?;
        }
        let now = moving.position();
        Ok(PartPlayed {
            board: now.board().into(),
            pips: [now.mover().pips(), now.opponent().pips()],
            dice_left: moving.dice_left().into(),
            routes: moving.routes(),
            play: moving.play().map(|play| Action::Play(play).to_string()),
        })
    }
}
