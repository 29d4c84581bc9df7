//! Position identifiers: XGID, GNU Backgammon's, OGID, and FIBS board lines.

mod amend;
mod fibs;
mod gnubg;
mod ogid;
mod pasted;
mod xgid;

use std::str::FromStr;

use crate::{CubeError, Dice, DiceError, Format, Position, PositionError, ScoreError, Seat, Situation};

pub use amend::Amendments;
pub use pasted::IdHalf;

/// Why a text does not identify a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IdError {
    /// Text that looks like no kind of ID.
    #[error("{0:?} is not an XGID, a GNU Backgammon ID, an OGID, 26 checker counts or \"start\"")]
    Unknown(String),
    /// An ID with too few or too many parts.
    #[error("{what} has {expected} {parts}, but this one has {found}{}", if found < expected { ": is it cut off?" } else { "" })]
    Length {
        /// The kind of ID.
        what: &'static str,
        /// What is being counted.
        parts: &'static str,
        /// The right number.
        expected: usize,
        /// The number found.
        found: usize,
    },
    /// A part that cannot be read.
    #[error("{value:?} is not a valid {field}")]
    Field {
        /// The part's name.
        field: &'static str,
        /// What stood there.
        value: String,
    },
    /// A double that the rules forbid.
    #[error("the ID shows a {0} that the cube or the score does not allow")]
    CubeAction(&'static str),
    /// Details that contradict one another.
    #[error("{0}")]
    Mismatch(&'static str),
    /// An ID of a game that has ended.
    #[error("the game is already over")]
    GameOver,
    /// Impossible checkers.
    #[error(transparent)]
    Position(#[from] PositionError),
    /// Impossible dice.
    #[error(transparent)]
    Dice(#[from] DiceError),
    /// An impossible cube.
    #[error(transparent)]
    Cube(#[from] CubeError),
    /// An impossible score.
    #[error(transparent)]
    Score(#[from] ScoreError),
}

impl IdError {
    fn field(field: &'static str, value: &str) -> Self {
        let value = value.chars().take(40).collect();
        Self::Field { field, value }
    }

    fn check_length(
        what: &'static str,
        parts: &'static str,
        expected: usize,
        found: usize,
    ) -> Result<(), Self> {
        match found == expected {
            true => Ok(()),
            false => Err(Self::Length { what, parts, expected, found }),
        }
    }
}

fn number<T: FromStr + PartialOrd>(field: &'static str, text: &str, most: T) -> Result<T, IdError> {
    let number = text.parse().ok().filter(|number| *number <= most);
    number.ok_or_else(|| IdError::field(field, text))
}

/// How far the mover's turn has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// He may double or roll.
    ToRoll,
    /// He must play these dice.
    Rolled(Dice),
    /// He has doubled.
    Doubled,
    /// He has doubled and been beavered.
    Beavered,
    /// He has answered the beaver with a raccoon.
    Raccooned,
}

/// All that an ID says: a situation, and the details that no decision depends on.
///
/// `parse` reads every kind of ID, as people paste them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// The situation, with the cube as it was before any double of this turn.
    pub situation: Situation,
    /// How far the turn has come.
    pub stage: Stage,
    /// Where the mover sits.
    pub seat: Seat,
    /// The running score in money play, the mover's first.
    pub money_score: [u32; 2],
}

impl Snapshot {
    /// A snapshot with the mover at the bottom.
    pub fn new(situation: Situation, stage: Stage) -> Self {
        Self { situation, stage, seat: Seat::Bottom, money_score: [0; 2] }
    }

    /// The situation to judge: before a pending double, but after a beaver or a raccoon.
    pub fn to_judge(&self) -> Situation {
        let turns = match self.stage {
            Stage::ToRoll | Stage::Rolled(_) | Stage::Doubled => 0,
            Stage::Beavered => 2,
            Stage::Raccooned => 3,
        };
        (0..turns).fold(self.situation, |situation, _| situation.after_take())
    }

    /// The dice, once rolled.
    pub fn dice(&self) -> Option<Dice> {
        match self.stage {
            Stage::Rolled(dice) => Some(dice),
            _ => None,
        }
    }

    /// Refuses a finished game, and a double or beaver that could not have been made.
    pub fn checked(self) -> Result<Self, IdError> {
        let score = self.situation.format().score();
        match self.stage {
            _ if self.situation.position().is_over() => Err(IdError::GameOver),
            Stage::ToRoll | Stage::Rolled(_) => Ok(self),
            _ if self.situation.check_double().is_err() => Err(IdError::CubeAction("double")),
            Stage::Beavered | Stage::Raccooned if score.is_some() => Err(IdError::CubeAction("beaver")),
            _ => Ok(self),
        }
    }

    /// Money play with a centred cube and no optional rules.
    pub fn bare(position: Position) -> Result<Self, IdError> {
        let situation = Situation::new(position, crate::Cube::CENTRED, Format::MONEY)?;
        Self::new(situation, Stage::ToRoll).checked()
    }

    /// The match length, 0 for money, and the points of the top and the bottom player.
    fn scoreboard(&self) -> (u32, [u32; 2]) {
        let (length, points) = match self.situation.format() {
            Format::Money { .. } => (0, self.money_score),
            Format::Match(score) => (score.length(), score.points()),
        };
        (length, self.seat.first(points))
    }
}
