//! What the players agree on before they start.

use crate::{BySeat, Cube, CubeError, CubeOwner, Format, PlayError, Position, Score, ScoreError, Situation};

/// Why a match cannot be set up, or an action cannot be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// Rules that do not go together, or something that they do not allow.
    #[error("{0}")]
    Forbidden(&'static str),
    /// An impossible score.
    #[error(transparent)]
    Score(#[from] ScoreError),
    /// An impossible cube.
    #[error(transparent)]
    Cube(#[from] CubeError),
    /// Dice that do not exist.
    #[error(transparent)]
    Dice(#[from] crate::DiceError),
    /// An illegal play.
    #[error(transparent)]
    Play(#[from] PlayError),
}

/// The length of a match and its optional rules. The default is plain money play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Rules {
    /// The points needed to win, up to 64, or 0 for money.
    pub length: u32,
    /// In a match, nobody may double in the first game with one player at match point. It is on by default.
    pub crawford: bool,
    /// After the Crawford game, nobody may double until both players have rolled twice.
    pub holland: bool,
    /// For money, gammons count only once the cube has been turned.
    pub jacoby: bool,
    /// For money, a doubled player may redouble at once and keep the cube.
    pub beavers: bool,
    /// A beaver may be redoubled at once, and so may that redouble. It needs `beavers`.
    pub raccoons: bool,
    /// For money, how many tied opening rolls of a game double the stake.
    pub automatic_doubles: u8,
    /// The cube's highest value; 1 plays without the cube.
    pub cube_limit: Option<u32>,
    /// Games start with four back checkers a side.
    pub nackgammon: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self::MONEY
    }
}

impl Rules {
    /// Money play without the optional rules.
    pub const MONEY: Self = Self {
        length: 0,
        crawford: true,
        holland: false,
        jacoby: false,
        beavers: false,
        raccoons: false,
        automatic_doubles: 0,
        cube_limit: None,
        nackgammon: false,
    };

    /// A match with the Crawford rule.
    pub const fn match_to(length: u32) -> Self {
        Self { length, ..Self::MONEY }
    }

    /// The rules that a situation shows.
    #[doc(hidden)]
    pub fn of(situation: &Situation) -> Self {
        let (format, limit) = (situation.format(), situation.cube().limit());
        Self {
            length: format.score().map_or(0, Score::length),
            jacoby: format.jacoby(),
            beavers: format.beavers(),
            cube_limit: (limit != Cube::CENTRED.limit()).then(|| 1 << limit),
            ..Self::MONEY
        }
    }

    /// Refuses rules that do not go together.
    pub(crate) fn check(&self) -> Result<(), RuleError> {
        if self.length > 0 && (self.jacoby || self.beavers || self.automatic_doubles > 0) {
            Err(RuleError::Forbidden("the Jacoby rule, beavers and automatic doubles belong to money play"))
        } else if self.length == 0 && self.holland {
            Err(RuleError::Forbidden("the Holland rule belongs to matches"))
        } else if self.raccoons && !self.beavers {
            Err(RuleError::Forbidden("raccoons need beavers"))
        } else {
            Ok(())
        }
    }

    /// Whether a game at `score` is the Crawford game, given the score of any game `before` it.
    pub fn is_crawford_game(&self, before: Option<[u32; 2]>, score: [u32; 2]) -> bool {
        self.crawford && Score::is_crawford_game(self.length, before, score)
    }

    /// The checkers at the start of a game.
    #[doc(hidden)]
    pub fn starting_position(&self) -> Position {
        if self.nackgammon { Position::NACKGAMMON } else { Position::START }
    }

    /// The top player's view of the start of a game at `score`.
    #[doc(hidden)]
    pub fn start(&self, score: BySeat<u32>, is_crawford: bool) -> Result<Situation, RuleError> {
        let format = match self.length {
            0 => Format::Money { jacoby: self.jacoby, beavers: self.beavers },
            length => Format::Match(Score::new(length, score.0, is_crawford)?),
        };
        let cube = match self.cube_limit {
            Some(limit) => Cube::CENTRED.limited_to(Cube::new(limit.into(), CubeOwner::Centre)?.level()),
            None => Cube::CENTRED,
        };
        Ok(Situation::new(self.starting_position(), cube, format)?)
    }

    /// Whether the Holland rule forbids a double after so many `rolls` of a game.
    #[doc(hidden)]
    pub fn holland_forbids(&self, situation: &Situation, rolls: u32) -> bool {
        self.holland && rolls < 4 && situation.format().score().is_some_and(Score::is_post_crawford)
    }
}
