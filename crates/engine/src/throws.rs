//! Repeatable dice.

use barpoint_rules::Dice;
use barpoint_trials::seeded;
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

/// An endless supply of throws of two dice.
#[derive(Clone, Debug)]
pub struct Throws(Xoshiro256PlusPlus);

impl Throws {
    /// The dice of one numbered stream of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(seeded(seed, stream))
    }

    /// The next two dice, in the order that they fell.
    pub fn throw(&mut self) -> [u8; 2] {
        let throw: u8 = self.0.random_range(0..36);
        [throw / 6 + 1, throw % 6 + 1]
    }

    /// The same as a roll.
    pub fn roll(&mut self) -> Dice {
        Dice::from_throw(self.0.random_range(0..36))
    }
}
