//! A play as a file gives it, judged by the rules.

use barpoint_rules::{Dice, Generator, Play, PlayError, Played, Position, Steps};

use crate::error::Fault;

/// How a file gives a play.
pub(crate) enum Written {
    Steps(Steps),
    /// The position after it, with the opponent on roll.
    Board(Position),
    /// The file says that the roll was not played.
    Unplayed,
}

impl Written {
    /// Fails if the play cannot be made even by breaking the rules.
    pub fn judge(self, position: &Position, dice: Dice) -> Result<Played, Fault> {
        Ok(match self {
            Self::Unplayed => Played::Unplayed,
            Self::Board(result) => {
                let is_legal = Generator::default().results(position, dice).contains(&result);
                let play = Play::leading_to(position, dice, &result).filter(|_| is_legal);
                play.map_or(Played::Illegal(PlayError::WrongDice(dice), result), Played::Legal)
            }
            Self::Steps(steps) => match steps.as_play(position, dice) {
                Ok(play) => Played::Legal(play),
                Err(_) if steps.is_empty() => Played::Unplayed,
                Err(PlayError::Ambiguous) => return Err(PlayError::Ambiguous.into()),
                Err(broken) => {
                    let result = steps.forced(position);
                    Played::Illegal(
                        broken,
                        result.map_err(|cause| format!("the play of {dice} cannot be made: {cause}"))?,
                    )
                }
            },
        })
    }
}
