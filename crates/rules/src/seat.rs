//! The two players, whoever is on roll.

use std::ops::{Index, IndexMut};

/// One of the two players, whoever is on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Seat {
    /// Lower case in an XGID, GNU Backgammon's player 0, the left column of a match file.
    Top,
    /// Capitals in an XGID, GNU Backgammon's player 1, the right column of a match file.
    Bottom,
}

impl Seat {
    /// Both, the top one first.
    pub const BOTH: BySeat<Self> = BySeat([Self::Top, Self::Bottom]);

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

    /// What turns a gain for this player into the top player's gain: 1 or -1.
    pub const fn sign(self) -> i8 {
        match self {
            Self::Top => 1,
            Self::Bottom => -1,
        }
    }

    /// Turns a pair listed top first into one that lists this seat first, or back.
    pub fn first<T>(self, [a, b]: [T; 2]) -> [T; 2] {
        match self {
            Self::Top => [a, b],
            Self::Bottom => [b, a],
        }
    }
}

/// One value for each player, the top one's first. It is indexed by [`Seat`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T>(pub [T; 2]);

impl<T> BySeat<T> {
    /// The pair of which `seat` has the first value and his opponent the second.
    pub fn from_view(seat: Seat, pair: [T; 2]) -> Self {
        Self(seat.first(pair))
    }

    /// The value of `seat`, and then that of his opponent.
    pub fn seen_by(self, seat: Seat) -> [T; 2] {
        seat.first(self.0)
    }

    /// Changes both values.
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> BySeat<U> {
        BySeat(self.0.map(change))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
