//! Everything that a decision depends on, apart from the dice.

use crate::{Cube, CubeError, CubeOwner, Format, Position, RuleError, Score, Seat, Win};

/// The checkers, the cube and the score, seen by the player on roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Situation {
    position: Position,
    cube: Cube,
    format: Format,
}

impl Situation {
    /// Joins the three, if the score allows that cube.
    pub fn new(position: Position, cube: Cube, format: Format) -> Result<Self, CubeError> {
        if format.score().is_some_and(Score::is_crawford) && cube.value() > 1 {
            return Err(CubeError::Crawford);
        }
        Ok(Self { position, cube, format })
    }

    /// The start of a game.
    pub const fn start(format: Format) -> Self {
        Self { position: Position::START, cube: Cube::CENTRED, format }
    }

    /// The same situation with a cube that may not go beyond level `limit`.
    #[must_use]
    pub fn with_cube_limit(&self, limit: u8) -> Self {
        Self { cube: self.cube.limited_to(limit), ..*self }
    }

    /// The same situation with beavers allowed, if it is money play.
    #[must_use]
    pub fn with_beavers(&self) -> Self {
        match self.format {
            Format::Money { jacoby, .. } => Self { format: Format::Money { jacoby, beavers: true }, ..*self },
            Format::Match(_) => *self,
        }
    }

    /// The same situation at twice the stake, with the cube where it was.
    pub(crate) fn with_stake_doubled(&self) -> Self {
        Self { cube: self.cube.doubled(), ..*self }
    }

    /// The checkers.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The cube.
    pub const fn cube(&self) -> Cube {
        self.cube
    }

    /// Money rules or match score.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// Whether the mover may double. As is usual, he may not turn a dead cube: one that already
    /// wins him the match.
    pub fn may_double(&self) -> bool {
        let alive = |score: Score| !score.is_crawford() && self.cube.value() < score.away()[0];
        self.cube.owner() != CubeOwner::Opponent
            && self.cube.doubles_left() > 0
            && self.format.score().is_none_or(alive)
    }

    /// Refuses a double that the cube or the score forbids. Turning a dead cube is pointless, but legal.
    pub(crate) fn check_double(&self) -> Result<(), RuleError> {
        Err(RuleError::Forbidden(if self.cube.owner() == CubeOwner::Opponent {
            "a player may not double while his opponent owns the cube"
        } else if self.format.score().is_some_and(Score::is_crawford) {
            "nobody may double in the Crawford game"
        } else if self.cube.doubles_left() == 0 {
            "the cube has reached its limit"
        } else {
            return Ok(());
        }))
    }

    /// What `viewer` sees, if this is the view of `mover`.
    #[must_use]
    pub fn seen_by(&self, viewer: Seat, mover: Seat) -> Self {
        if viewer == mover { *self } else { self.flipped() }
    }

    /// The situation after the mover's double is taken. He is still on roll.
    #[must_use]
    pub fn after_take(&self) -> Self {
        let cube = self.cube.taken();
        Self { cube, ..*self }
    }

    /// The opponent's situation after a play that leaves `result`.
    #[must_use]
    pub fn after_play(&self, result: &Position) -> Self {
        Self { position: *result, cube: self.cube.flipped(), format: self.format.flipped() }
    }

    /// The same situation with the other player on roll.
    #[must_use]
    pub fn flipped(&self) -> Self {
        self.after_play(&self.position.flipped())
    }

    /// Whether a gammon counts double. The Jacoby rule waits for a cube that can be turned.
    pub fn gammons_count(&self) -> bool {
        !self.format.jacoby() || self.cube.owner() != CubeOwner::Centre || self.cube.doubles_left() == 0
    }

    /// The points that `win` scores with this cube.
    pub fn points(&self, win: Win) -> u32 {
        self.cube.value() * if self.gammons_count() { win as u32 } else { 1 }
    }
}
