//! What happened in a game.

use crate::{Dice, Play};

/// One of the two players, whoever is on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Lower case in an XGID, GNU Backgammon's player 0, the left column of a match file.
    Top,
    /// Capitals in an XGID, GNU Backgammon's player 1, the right column of a match file.
    Bottom,
}

impl Seat {
    /// The other player.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Top => Self::Bottom,
            Self::Bottom => Self::Top,
        }
    }

    /// The seat's place in a pair that is listed top first.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Turns a pair listed top first into one that lists this seat first, or back.
    pub fn first<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        match self {
            Self::Top => [a, b],
            Self::Bottom => [b, a],
        }
    }
}

/// One thing that a player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Rolled and played.
    Roll(Play),
    /// Rolled, and the game ended before the play.
    Unplayed(Dice),
    /// Doubled to this value.
    Double(u32),
    /// Took a double.
    Take,
    /// Passed a double.
    Pass,
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    /// Who did what, in order.
    pub actions: Vec<(Seat, Action)>,
    /// Who won.
    pub winner: Seat,
    /// The points that he scored.
    pub points: u32,
}
