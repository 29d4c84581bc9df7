//! Changing what an ID says about the dice, the cube and the score.

use super::{IdError, Snapshot, Stage};
use crate::{Cube, CubeOwner, Dice, Format, Score, Situation};

/// Details to set or override. What is `None` stays as it was.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Amendments {
    /// The mover's roll.
    pub dice: Option<Dice>,
    /// The match length, or 0 for money.
    pub match_length: Option<u32>,
    /// The points won by the mover and by the opponent.
    pub score: Option<[u32; 2]>,
    /// Whether this is the Crawford game.
    pub crawford: Option<bool>,
    /// The cube's value.
    pub cube: Option<u64>,
    /// The cube's owner.
    pub owner: Option<CubeOwner>,
    /// Whether the Jacoby rule is in force.
    pub jacoby: Option<bool>,
    /// Whether beavers are allowed.
    pub beavers: Option<bool>,
}

impl Amendments {
    fn format(&self, old: Format) -> Result<Format, IdError> {
        let score = old.score();
        let Some(length) = self.match_length.or(score.map(Score::length)).filter(|&length| length > 0) else {
            if self.score.is_some() || self.crawford == Some(true) {
                return Err(IdError::Mismatch("a score or the Crawford game needs a match length"));
            }
            let (jacoby, beavers) =
                (self.jacoby.unwrap_or(old.jacoby()), self.beavers.unwrap_or(old.beavers()));
            return Ok(Format::Money { jacoby, beavers });
        };
        if self.jacoby == Some(true) || self.beavers == Some(true) {
            return Err(IdError::Mismatch(
                "the Jacoby rule and beavers belong to money play, not to a match",
            ));
        }
        let points = self.score.or(score.map(Score::points)).unwrap_or_default();
        let was_crawford = score.is_some_and(Score::is_crawford) && points.contains(&(length - 1));
        Ok(Format::Match(Score::new(length, points, self.crawford.unwrap_or(was_crawford))?))
    }

    fn cube(&self, old: Cube) -> Result<Cube, IdError> {
        let owner = self.owner.unwrap_or(if self.cube == Some(1) { CubeOwner::Centre } else { old.owner() });
        let usual = match (self.owner, old.value()) {
            (Some(CubeOwner::Mover | CubeOwner::Opponent), 1) => 2,
            (_, value) => value.into(),
        };
        Ok(old.turned_to(self.cube.unwrap_or(usual), owner)?)
    }
}

impl Snapshot {
    /// The same checkers with other details. Giving a cube of 1 an owner makes it 2.
    pub fn amended(&self, amendments: &Amendments) -> Result<Self, IdError> {
        // Dice keep the cube that the position shows: as before a pending double, but after a beaver.
        let old = if amendments.dice.is_some() { self.to_judge() } else { self.situation };
        let situation =
            Situation::new(*old.position(), amendments.cube(old.cube())?, amendments.format(old.format())?)?;
        let stage = amendments.dice.map_or(self.stage, Stage::Rolled);
        let money_score = if situation.format().score().is_some() { [0; 2] } else { self.money_score };
        Self { situation, stage, money_score, ..*self }.checked()
    }
}
