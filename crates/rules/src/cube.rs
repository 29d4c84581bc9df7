//! The doubling cube.

/// Why a cube cannot be as described.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CubeError {
    /// A value that no cube shows.
    #[error("the cube must be a power of two from 1 to 32768, not {0}")]
    Value(u64),
    /// A turned cube in the Crawford game.
    #[error("the cube cannot have been turned in the Crawford game")]
    Crawford,
}

/// Who may turn the cube next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CubeOwner {
    /// Either player.
    Centre,
    /// The player on roll.
    Mover,
    /// The other player.
    Opponent,
}

impl CubeOwner {
    /// The same owner as the other player sees him.
    #[must_use]
    pub const fn flipped(self) -> Self {
        match self {
            Self::Centre => Self::Centre,
            Self::Mover => Self::Opponent,
            Self::Opponent => Self::Mover,
        }
    }
}

/// The cube's value and owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    level: u8,
    owner: CubeOwner,
}

impl Cube {
    /// The cube at the start of a game.
    pub const CENTRED: Self = Self { level: 0, owner: CubeOwner::Centre };
    /// The highest level that IDs can hold. Nobody may double there.
    pub const TOP_LEVEL: u8 = 15;

    /// A cube that shows `value`.
    pub fn new(value: u64, owner: CubeOwner) -> Result<Self, CubeError> {
        if !value.is_power_of_two() || value > 1 << Self::TOP_LEVEL {
            return Err(CubeError::Value(value));
        }
        let level = value.ilog2() as u8;
        Ok(Self { level, owner })
    }

    /// The value: 1, 2, 4 and so on.
    pub const fn value(self) -> u32 {
        1 << self.level
    }

    /// How often the stake has been doubled.
    pub const fn level(self) -> u8 {
        self.level
    }

    /// The owner.
    pub const fn owner(self) -> CubeOwner {
        self.owner
    }

    /// The same cube as the other player sees it.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { level: self.level, owner: self.owner.flipped() }
    }

    /// The cube at twice the value in the opponent's hands, as after a take or a beaver.
    #[must_use]
    pub fn taken(self) -> Self {
        Self { level: (self.level + 1).min(Self::TOP_LEVEL), owner: CubeOwner::Opponent }
    }
}
