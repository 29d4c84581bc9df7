//! A match as it was played. Pairs list the left player first, who has the top seat.

use barpoint_engine::Reply;
use barpoint_rules::{Dice, Play, PlayError, Seat, Situation};

use super::Place;

/// A match, or a session of money games.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// The players.
    pub names: [String; 2],
    /// The points needed to win, or 0 for money.
    pub length: u32,
    /// The games; never empty.
    pub games: Vec<Game>,
    /// What the reader had to assume, and what is odd about the file.
    pub notes: Vec<String>,
}

/// One game.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The score before it.
    pub score: [u32; 2],
    /// Whether it is the Crawford game.
    pub crawford: bool,
    /// What the players did.
    pub steps: Vec<Step>,
    /// How it ended, if it did.
    pub ending: Option<Ending>,
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who won.
    pub winner: Seat,
    /// His points, as the file gives them.
    pub points: u32,
    /// Whether the loser resigned.
    pub resigned: bool,
}

/// A roll or a double.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// Where the file has it.
    pub place: Place,
    /// The player on roll.
    pub seat: Seat,
    /// What he saw.
    pub situation: Situation,
    /// What he did.
    pub deed: Deed,
}

/// What the player on roll did.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// He rolled, and so passed up any double.
    Roll {
        /// The roll.
        dice: Dice,
        /// Whether it began the game, so that there was no double to pass up.
        opening: bool,
        /// What he made of it.
        played: Played,
    },
    /// He doubled, and got this reply unless the game stops here.
    Double(Option<Reply>),
}

/// What became of a roll.
#[derive(Clone, Debug, PartialEq)]
pub enum Played {
    /// A legal play, which may move nothing.
    Legal(Play),
    /// A play that broke this rule. The game went on from the board that it left.
    Illegal(PlayError),
    /// The game stopped before the play.
    Unplayed,
}

impl Game {
    /// The score after the game.
    pub fn score_after(&self) -> [u32; 2] {
        let mut score = self.score;
        if let Some(Ending { winner, points, .. }) = self.ending {
            score[winner.index()] = score[winner.index()].saturating_add(points);
        }
        score
    }
}

impl Match {
    /// The score after the last game, capped at the match length.
    pub fn final_score(&self) -> [u32; 2] {
        let score = self.games.last().map(Game::score_after).unwrap_or_default();
        score.map(|points| if self.length > 0 { points.min(self.length) } else { points })
    }

    /// Whether the match was won, or for money whether the last game was.
    pub fn is_finished(&self) -> bool {
        match self.length {
            0 => self.games.last().is_some_and(|game| game.ending.is_some()),
            length => self.final_score().contains(&length),
        }
    }
}
