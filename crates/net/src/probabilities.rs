//! How a game may end.

use std::ops::{Add, Mul, Sub};

use barpoint_rules::Win;

/// The ways a game can end: the mover's three sizes of win, then his three sizes of loss.
pub const OUTCOMES: usize = 6;

/// The mover's chance of each of the [`OUTCOMES`], if the game is played to its end.
///
/// The chances exclude one another, so an impossible outcome stays exactly 0 in any average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Probabilities(pub [f32; OUTCOMES]);

impl Probabilities {
    /// The cubeless money value of each outcome.
    pub const POINTS: [f32; OUTCOMES] = [1.0, 2.0, 3.0, -1.0, -2.0, -3.0];

    /// A certain loss of this size.
    pub fn lost(size: Win) -> Self {
        let mut chances = [0.0; OUTCOMES];
        chances[2 + size as usize] = 1.0;
        Self(chances)
    }

    /// The same chances as the other player sees them.
    #[inline]
    #[must_use]
    pub fn flipped(self) -> Self {
        let [a, b, c, d, e, f] = self.0;
        Self([d, e, f, a, b, c])
    }

    /// The chance of a win of any size.
    #[inline]
    pub fn win(&self) -> f32 {
        self.0[0] + self.0[1] + self.0[2]
    }

    /// The five figures that players quote: wins, gammon wins, backgammon wins, gammon losses and
    /// backgammon losses, each including the larger sizes. A certainty is exactly 1.
    pub fn cumulative(&self) -> [f32; 5] {
        let [win, gammon, backgammon, lose, gammoned, backgammoned] = self.0;
        let (gammon, gammoned) = (gammon + backgammon, gammoned + backgammoned);
        let total = (win + gammon) + (lose + gammoned);
        [win + gammon, gammon, backgammon, gammoned, backgammoned].map(|chance| chance / total)
    }

    /// The cubeless money equity.
    #[inline]
    pub fn equity(&self) -> f32 {
        self.expectation(&Self::POINTS)
    }

    /// The average of one payoff for each outcome.
    #[inline]
    pub fn expectation(&self, payoffs: &[f32; OUTCOMES]) -> f32 {
        self.0.iter().zip(payoffs).map(|(chance, payoff)| chance * payoff).sum()
    }

    /// Whether only one outcome is possible.
    pub fn is_certain(&self) -> bool {
        self.0.iter().filter(|&&chance| chance > 0.0).count() == 1
    }

    /// Makes chances out of a noisy estimate: none negative, and summing to 1.
    #[must_use]
    pub fn normalised(self) -> Self {
        let chances = self.0.map(|chance| chance.max(0.0));
        let total: f32 = chances.iter().sum();
        Self(chances.map(|chance| chance / total))
    }
}

impl Add for Probabilities {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|outcome| self.0[outcome] + other.0[outcome]))
    }
}

impl Sub for Probabilities {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Probabilities {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self(self.0.map(|chance| chance * weight))
    }
}
