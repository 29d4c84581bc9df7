//! A match as it was played. Pairs list the left player first, who has the top seat.

use barpoint_engine::Reply;
use barpoint_rules::{Dice, Format, Play, PlayError, Seat, Situation, Snapshot, Stage};

use super::Place;

/// A match, or a session of money games.
#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    /// The players.
    pub names: [String; 2],
    /// The points needed to win, or 0 for money.
    pub length: u32,
    /// Whether it is money play, and nothing tells if the Jacoby rule was in force. The situations
    /// then have it off.
    pub jacoby_is_unknown: bool,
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
    /// Why the steps stop before the file's account of the game does.
    pub slip: Option<Slip>,
    /// The position that the file sets up, if no step follows.
    pub set_up: Option<Situation>,
}

/// An entry that cannot be read or cannot have happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Where the file has it.
    pub place: Place,
    /// What is wrong with it.
    pub cause: String,
    /// The last board that is known.
    pub board: Snapshot,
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

    /// Puts the game under rules that only showed later.
    pub(super) fn restate(&mut self, format: impl Fn(Format) -> Format) {
        let steps = self.steps.iter_mut().map(|step| &mut step.situation);
        let slip = self.slip.as_mut().map(|slip| &mut slip.board.situation);
        for old in steps.chain(slip).chain(&mut self.set_up) {
            *old = Situation::new(*old.position(), old.cube(), format(old.format())).unwrap_or(*old);
        }
    }
}

impl Step {
    /// The decision that the player on roll faced last.
    pub fn snapshot(&self) -> Snapshot {
        match self.deed {
            Deed::Roll { dice, .. } => Snapshot::new(self.situation, Stage::Rolled(dice)),
            Deed::Double(_) => Snapshot::new(self.situation, Stage::ToRoll),
        }
    }
}

impl Match {
    /// The position, if the file holds no more than one turn.
    pub fn only_position(&self) -> Option<Snapshot> {
        let [game] = &self.games[..] else { return None };
        match &game.steps[..] {
            [] => game.set_up.map(|situation| Snapshot::new(situation, Stage::ToRoll)),
            [step] | [step @ Step { deed: Deed::Double(_), .. }, _] => Some(step.snapshot()),
            _ => None,
        }
    }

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
