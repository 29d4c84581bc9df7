//! Sets of points.

use std::ops::{BitAnd, BitOr, Not};

/// Where a borne-off checker stands, in its owner's numbering.
pub const OFF: u8 = 0;
/// Where a hit checker stands, in its owner's numbering.
pub const BAR: u8 = 25;

/// A set of points in one player's numbering: bit `n` is his point `n`.
///
/// As an iterator it runs from the lowest point up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Points(pub u32);

impl Points {
    /// No point.
    pub const NONE: Self = Self(0);
    /// The 24 points.
    pub const BOARD: Self = Self::span(1, 24);
    /// The player's home board.
    pub const HOME: Self = Self::span(1, 6);

    /// The set of one point.
    #[inline(always)]
    pub const fn only(point: u8) -> Self {
        Self(1 << point)
    }

    /// The points from `low` to `high`, both included.
    #[inline(always)]
    pub const fn span(low: u8, high: u8) -> Self {
        Self((u32::MAX << low) & (u32::MAX >> (31 - high)))
    }

    /// Whether `point` is in the set.
    #[inline(always)]
    pub const fn contains(self, point: u8) -> bool {
        self.0 >> point & 1 == 1
    }

    /// Whether the set is empty.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of points in the set.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The highest point, or [`OFF`] for the empty set.
    #[inline(always)]
    pub const fn highest(self) -> u8 {
        (self.0 | 1).ilog2() as u8
    }

    /// The same points in the other player's numbering.
    #[inline(always)]
    pub const fn mirrored(self) -> Self {
        Self(self.0.reverse_bits() >> (31 - BAR))
    }

    /// The points from which a move of `pips` lands in this set.
    #[inline(always)]
    pub const fn behind(self, pips: u8) -> Self {
        Self(self.0 << pips)
    }
}

impl Iterator for Points {
    type Item = u8;

    #[inline(always)]
    fn next(&mut self) -> Option<u8> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl BitAnd for Points {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Points {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Points {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
