//! One player's checkers.

use std::fmt;

use crate::{BAR, OFF, Points, PositionError};

/// Checkers a side.
pub const CHECKERS: u8 = 15;

/// One player's fifteen checkers in his own numbering, from [`OFF`] to [`BAR`].
///
/// The counts are bit-sliced: plane `k` holds bit `k` of every point's count. So a side fits in
/// 16 bytes, and questions such as "where are the blots?" take a few logical operations.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Side {
    planes: [u32; 4],
}

impl Side {
    pub(crate) const START: Self = Self { planes: [0; 4] }.with(24, 2).with(13, 5).with(8, 3).with(6, 5);
    pub(crate) const NACKGAMMON: Self =
        Self { planes: [0; 4] }.with(24, 2).with(23, 2).with(13, 4).with(8, 3).with(6, 4);

    /// A side from `(point, checkers)` pairs. Checkers that are not listed are borne off.
    pub fn new(stacks: impl IntoIterator<Item = (u8, u8)>) -> Result<Self, PositionError> {
        let mut counts = [0_usize; BAR as usize + 1];
        for (point, checkers) in stacks {
            let count = counts.get_mut(usize::from(point));
            *count.ok_or(PositionError::NoSuchPoint(point))? += usize::from(checkers);
        }
        let total = counts.iter().sum();
        let missing = usize::from(CHECKERS).checked_sub(total);
        counts[usize::from(OFF)] += missing.ok_or(PositionError::TooManyCheckers(total))?;
        let stacks = (OFF..).zip(counts);
        Ok(stacks.fold(Self { planes: [0; 4] }, |side, (point, count)| side.with(point, count as u8)))
    }

    /// Puts `count` checkers on an empty point.
    const fn with(self, point: u8, count: u8) -> Self {
        let [a, b, c, d] = self.planes;
        let count = count as u32;
        Self {
            planes: [
                a | (count & 1) << point,
                b | (count >> 1 & 1) << point,
                c | (count >> 2 & 1) << point,
                d | (count >> 3) << point,
            ],
        }
    }

    /// The number of checkers on `point`.
    #[inline(always)]
    pub const fn count(&self, point: u8) -> u8 {
        let [a, b, c, d] = self.planes;
        ((a >> point & 1) | (b >> point & 1) << 1 | (c >> point & 1) << 2 | (d >> point & 1) << 3) as u8
    }

    /// The number of checkers borne off.
    #[inline(always)]
    pub const fn off(&self) -> u8 {
        self.count(OFF)
    }

    /// The points that hold a checker, the bar included.
    #[inline(always)]
    pub const fn occupied(&self) -> Points {
        let [a, b, c, d] = self.planes;
        Points((a | b | c | d) & !1)
    }

    /// The points on the board that hold two checkers or more.
    #[inline(always)]
    pub const fn made(&self) -> Points {
        let [_, b, c, d] = self.planes;
        Points((b | c | d) & Points::BOARD.0)
    }

    /// The points on the board that hold exactly one checker.
    #[inline(always)]
    pub const fn blots(&self) -> Points {
        Points(self.planes[0] & !self.made().0 & Points::BOARD.0)
    }

    /// The points on the board that a checker can leave without breaking a made point.
    #[inline(always)]
    pub const fn spares(&self) -> Points {
        let [a, _, c, d] = self.planes;
        Points((a | c | d) & Points::BOARD.0)
    }

    /// The places, [`OFF`] and [`BAR`] included, where the two sides' counts differ.
    #[inline(always)]
    pub const fn differences(&self, other: &Self) -> Points {
        let ([a, b, c, d], [e, f, g, h]) = (self.planes, other.planes);
        Points((a ^ e) | (b ^ f) | (c ^ g) | (d ^ h))
    }

    /// The point of the checker farthest from home, or [`OFF`] when none is left.
    #[inline(always)]
    pub const fn rearmost(&self) -> u8 {
        self.occupied().highest()
    }

    /// Whether every checker is home or off.
    #[inline(always)]
    pub const fn is_home(&self) -> bool {
        self.occupied().0 & !Points::HOME.0 == 0
    }

    /// Every occupied point with its number of checkers, from the ace point to the bar.
    #[inline(always)]
    pub fn stacks(&self) -> impl Iterator<Item = (u8, u8)> + use<> {
        let side = *self;
        side.occupied().map(move |point| (point, side.count(point)))
    }

    /// The pip count.
    pub fn pips(&self) -> u32 {
        let pips = |(point, count)| u32::from(point) * u32::from(count);
        self.stacks().map(pips).sum()
    }

    /// The side as one number: its four planes, the first in the lowest bits.
    #[inline(always)]
    pub const fn key(&self) -> u128 {
        let [a, b, c, d] = self.planes;
        a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96
    }

    /// Moves one checker, by a borrow and a carry rippling through the planes.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: u8, to: u8) {
        let (mut borrow, mut carry) = (1 << from, 1 << to);
        for plane in &mut self.planes {
            let before = *plane;
            *plane ^= borrow | carry;
            borrow &= !before;
            carry &= before;
        }
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.stacks()).finish()
    }
}
