//! Rolls of two dice.

use std::fmt;
use std::str::FromStr;

/// Why something is not a roll.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DiceError {
    /// A face that no die has.
    #[error("a die shows 1 to 6, not {0}")]
    Face(u8),
    /// Text that is not two digits.
    #[error("dice are two digits such as 31, not {0:?}")]
    Syntax(String),
}

/// A roll. The order of the two dice is not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    high: u8,
    low: u8,
}

impl Dice {
    /// The 21 distinct rolls, in the order of [`Dice::index`].
    pub const ALL: [Self; 21] = {
        let mut all = [Self { high: 1, low: 1 }; 21];
        let mut throw = 0;
        while throw < 36 {
            let dice = Self::from_throw(throw);
            all[dice.index()] = dice;
            throw += 1;
        }
        all
    };

    /// The roll of two dice in either order.
    pub fn new(first: u8, second: u8) -> Result<Self, DiceError> {
        match [first, second].into_iter().find(|die| !(1..=6).contains(die)) {
            Some(face) => Err(DiceError::Face(face)),
            None => Ok(Self::from_throw((first - 1) * 6 + second - 1)),
        }
    }

    /// The two digits of a written roll, in their order.
    #[doc(hidden)]
    pub fn faces(text: &str) -> Result<[u8; 2], DiceError> {
        match *text.trim().as_bytes() {
            [a @ b'0'..=b'9', b @ b'0'..=b'9'] | [a @ b'0'..=b'9', b'-' | b',' | b' ', b @ b'0'..=b'9'] => {
                Ok([a - b'0', b - b'0'])
            }
            _ => Err(DiceError::Syntax(text.chars().take(20).collect())),
        }
    }

    /// One of the 36 equally likely throws, numbered modulo 36.
    pub const fn from_throw(throw: u8) -> Self {
        let (a, b) = (throw / 6 % 6 + 1, throw % 6 + 1);
        let (high, low) = if a > b { (a, b) } else { (b, a) };
        Self { high, low }
    }

    /// The larger die.
    pub const fn high(self) -> u8 {
        self.high
    }

    /// The smaller die.
    pub const fn low(self) -> u8 {
        self.low
    }

    /// Whether both dice show the same.
    pub const fn is_double(self) -> bool {
        self.high == self.low
    }

    /// How many of the 36 throws give this roll.
    pub const fn ways(self) -> u8 {
        if self.is_double() { 1 } else { 2 }
    }

    /// The roll's place in [`Dice::ALL`].
    pub const fn index(self) -> usize {
        (self.high * (self.high - 1) / 2 + self.low - 1) as usize
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    /// Reads `31`, `13`, `3-1`, `3,1` or `3 1`.
    fn from_str(text: &str) -> Result<Self, DiceError> {
        Self::faces(text).and_then(|[first, second]| Self::new(first, second))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.high, self.low)
    }
}
