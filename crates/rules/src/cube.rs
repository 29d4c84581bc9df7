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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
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

/// The cube's value and owner, and how high it may go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    level: u8,
    limit: u8,
    owner: CubeOwner,
}

impl Cube {
    /// The cube at the start of a game.
    pub const CENTRED: Self = Self { level: 0, limit: Self::USUAL_LIMIT, owner: CubeOwner::Centre };
    /// The cube of a game that is played without one.
    pub const NONE: Self = Self { limit: 0, ..Self::CENTRED };
    /// The highest level that IDs can hold.
    pub const TOP_LEVEL: u8 = 15;
    /// XG's default limit: a cube of 1,024.
    const USUAL_LIMIT: u8 = 10;
    /// A limit this many doubles away changes no decision.
    pub const FAR_FROM_LIMIT: u8 = 3;

    /// A cube that shows `value`, with its limit out of the way.
    pub fn new(value: u64, owner: CubeOwner) -> Result<Self, CubeError> {
        if !value.is_power_of_two() || value > 1 << Self::TOP_LEVEL {
            return Err(CubeError::Value(value));
        }
        let level = value.ilog2() as u8;
        let is_low = level + Self::FAR_FROM_LIMIT <= Self::USUAL_LIMIT;
        Ok(Self { level, limit: if is_low { Self::USUAL_LIMIT } else { Self::TOP_LEVEL }, owner })
    }

    /// The same cube, but never to be doubled beyond level `limit`.
    #[must_use]
    pub fn limited_to(self, limit: u8) -> Self {
        Self { limit: limit.min(Self::TOP_LEVEL), ..self }
    }

    /// A cube that shows `value`, under any limit that was set for this one.
    pub fn turned_to(self, value: u64, owner: CubeOwner) -> Result<Self, CubeError> {
        let cube = Self::new(value, owner)?;
        let keeps_limit = self.limit != Self::USUAL_LIMIT || value == u64::from(self.value());
        Ok(if keeps_limit { cube.limited_to(self.limit) } else { cube })
    }

    /// The highest level that it may be doubled to; 0 in a game without the cube.
    pub const fn limit(self) -> u8 {
        self.limit
    }

    /// How many more doubles its limit allows.
    pub const fn doubles_left(self) -> u8 {
        self.limit.saturating_sub(self.level)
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
        Self { owner: self.owner.flipped(), ..self }
    }

    /// The cube at twice the value with the same owner, as after an automatic double.
    #[must_use]
    pub fn doubled(self) -> Self {
        Self { owner: self.owner, ..self.taken() }
    }

    /// The cube at twice the value in the opponent's hands, as after a take or a beaver.
    #[must_use]
    pub fn taken(self) -> Self {
        Self { level: (self.level + 1).min(Self::TOP_LEVEL), owner: CubeOwner::Opponent, ..self }
    }
}
