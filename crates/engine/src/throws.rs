//! Repeatable dice.

use barpoint_rules::Dice;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// The generator for one numbered stream of a seed. Streams are independent of one another.
pub fn seeded(seed: u64, stream: u64) -> Xoshiro256PlusPlus {
    let base: u64 = Xoshiro256PlusPlus::seed_from_u64(seed).random();
    let mixed: u64 = Xoshiro256PlusPlus::seed_from_u64(base ^ stream).random();
    Xoshiro256PlusPlus::seed_from_u64(mixed)
}

/// An endless supply of rolls.
#[derive(Clone, Debug)]
pub struct Throws(Xoshiro256PlusPlus);

impl Throws {
    /// The dice of one numbered stream of a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(seeded(seed, stream))
    }

    /// The next roll.
    pub fn roll(&mut self) -> Dice {
        Dice::from_throw(self.0.random_range(0..36))
    }

    /// An opening roll, which is never a double, and whether the first player won it.
    pub fn opening(&mut self) -> (Dice, bool) {
        loop {
            let throw: u8 = self.0.random_range(0..36);
            if throw / 6 != throw % 6 {
                return (Dice::from_throw(throw), throw / 6 > throw % 6);
            }
        }
    }
}
