//! What search passes up its tree.

use std::array::from_fn;
use std::ops::{Add, Mul, Sub};

use barpoint_net::Probabilities;
use barpoint_rules::Dice;

use crate::stakes::CUBE_STATES;

/// One player's prospects, with an equity for each state of the cube.
#[derive(Clone, Copy, Debug, Default)]
pub struct Value {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// By the state of the cube.
    pub equities: [f32; CUBE_STATES],
}

impl Value {
    /// The equity with the cube as it stands.
    pub fn equity(&self) -> f32 {
        self.equities[0]
    }

    /// Takes the other value's equity in each state of the cube where that is higher.
    #[inline]
    pub fn keep_higher_equities(&mut self, other: &Self) {
        for (best, equity) in self.equities.iter_mut().zip(other.equities) {
            *best = if equity > *best { equity } else { *best };
        }
    }

    /// What a `change` in this value does for the other player, if the cube is handled as the value alone
    /// suggests: a change that later dice bring must not decide a double. So it is the slope.
    pub fn pass_on(&self, change: Self, for_other_player: impl Fn(&Self) -> Self) -> Self {
        const STEP: f32 = 1.0 / 64.0;
        let slope = for_other_player(&(*self + change * STEP)) - for_other_player(self);
        Self { probabilities: change.probabilities.flipped(), ..slope * STEP.recip() }
    }

    /// The average over the 36 throws of one value for each of the 21 rolls.
    pub fn average(rolls: impl IntoIterator<Item = Self>) -> Self {
        let weighted = Dice::ALL.into_iter().zip(rolls).map(|(dice, value)| value * f32::from(dice.ways()));
        let sum = weighted.fold(Self::default(), Self::add);
        Self {
            probabilities: Probabilities(sum.probabilities.0.map(|sum| sum / 36.0)),
            equities: sum.equities.map(|sum| sum / 36.0),
        }
    }
}

impl Add for Value {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let equities = from_fn(|state| self.equities[state] + other.equities[state]);
        Self { probabilities: self.probabilities + other.probabilities, equities }
    }
}

impl Sub for Value {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Value {
    type Output = Self;

    #[inline]
    fn mul(self, weight: f32) -> Self {
        Self {
            probabilities: self.probabilities * weight,
            equities: self.equities.map(|equity| equity * weight),
        }
    }
}
