//! What a player can do, and its words.

use std::fmt;

use crate::{Dice, Game, Match, Play, RuleError, Snapshot, Win};

/// One thing that the player whose turn it is does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Rolls these two dice. In the opening roll the first is the top player's.
    Roll([u8; 2]),
    /// Plays the dice.
    Play(Play),
    /// Doubles or redoubles.
    Double,
    /// Takes a double, a beaver or a raccoon.
    Take,
    /// Passes it.
    Pass,
    /// Takes a double, and redoubles at once while keeping the cube.
    Beaver,
    /// Redoubles a beaver at once.
    Raccoon,
    /// Offers to lose the game by this much.
    Resign(Win),
    /// Accepts a resignation.
    Accept,
    /// Rejects it.
    Reject,
}

/// An answer to a double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// Play on at twice the stake.
    Take,
    /// Take, and double again at once. To a beaver, this is a raccoon.
    Beaver,
    /// Give up the present stake.
    Pass,
}

impl From<Reply> for Action {
    fn from(reply: Reply) -> Self {
        match reply {
            Reply::Take => Self::Take,
            Reply::Beaver => Self::Beaver,
            Reply::Pass => Self::Pass,
        }
    }
}

impl Action {
    /// What it is as an answer to a double.
    #[doc(hidden)]
    pub fn reply(&self) -> Option<Reply> {
        match self {
            Self::Take => Some(Reply::Take),
            Self::Beaver | Self::Raccoon => Some(Reply::Beaver),
            Self::Pass => Some(Reply::Pass),
            _ => None,
        }
    }
}

impl Game {
    /// Reads an action as `Display` writes it. Whatever is no other action is read as a play.
    pub fn parse(&self, text: &str) -> Result<Action, RuleError> {
        let text = text.trim().to_lowercase();
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((&text, ""));
        Ok(match (word, rest.trim()) {
            ("roll", dice) => Action::Roll(Dice::faces(dice)?),
            ("double" | "redouble", "") => Action::Double,
            ("take", "") => Action::Take,
            ("pass" | "drop", "") if self.dice().is_none() => Action::Pass,
            ("beaver", "") => Action::Beaver,
            ("raccoon", "") => Action::Raccoon,
            ("accept", "") => Action::Accept,
            ("reject", "") => Action::Reject,
            ("resign", "" | "1" | "single" | "normal") => Action::Resign(Win::Single),
            ("resign", "2" | "gammon") => Action::Resign(Win::Gammon),
            ("resign", "3" | "backgammon") => Action::Resign(Win::Backgammon),
            ("resign", _) => return Err(RuleError::Forbidden("resign single, gammon or backgammon")),
            _ if !text.contains(|letter: char| letter.is_ascii_digit()) && self.dice().is_none() => {
                return Err(RuleError::Forbidden(
                    "that is not an action, such as roll, double, take or pass",
                ));
            }
            _ => {
                let dice = self.dice().ok_or(self.phase().refusal())?;
                Action::Play(Play::parse(self.situation().position(), dice, &text)?)
            }
        })
    }
}

impl Snapshot {
    /// Reads a choice that is open at this decision. `no double` is read as some roll.
    pub fn choice(&self, text: &str) -> Result<Action, RuleError> {
        let mut game = *Match::set_up(self)?.game();
        let action = if text.trim().eq_ignore_ascii_case("no double") {
            Action::Roll([2, 1])
        } else {
            game.parse(text)?
        };
        game.act(&action).map(|()| action)
    }
}

/// Such as `roll 31`, `8/5 6/5`, `cannot move`, `double` or `resign gammon`.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Roll([first, second]) => return write!(f, "roll {first}{second}"),
            Self::Play(play) if play.moves().is_empty() => "cannot move",
            Self::Play(play) => return play.fmt(f),
            Self::Double => "double",
            Self::Take => "take",
            Self::Pass => "pass",
            Self::Beaver => "beaver",
            Self::Raccoon => "raccoon",
            Self::Resign(Win::Single) => "resign single",
            Self::Resign(Win::Gammon) => "resign gammon",
            Self::Resign(Win::Backgammon) => "resign backgammon",
            Self::Accept => "accept",
            Self::Reject => "reject",
        })
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Action::from(*self).fmt(f)
    }
}
