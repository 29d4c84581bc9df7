//! A match as it was played. Every reader of match files produces this, and every writer takes it.

use std::fmt;

use crate::{
    Action, BySeat, Dice, Ending, Format, Game, Play, PlayError, Position, Reply, RuleError, Rules, Seat,
    Situation, Snapshot, Stage,
};

/// A match, or a session of money games.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MatchRecord {
    /// The players.
    pub names: BySeat<String>,
    /// When it was played, such as `2020-01-31`.
    pub date: Option<String>,
    /// The tournament or other occasion.
    pub event: Option<String>,
    /// The place, site or program.
    pub site: Option<String>,
    /// The length and the optional rules.
    pub rules: Rules,
    /// Whether it is money play, and nothing tells if the Jacoby rule was in force. The rules then
    /// have it off.
    pub jacoby_is_unknown: bool,
    /// The games; never empty.
    pub games: Vec<GameRecord>,
    /// What a reader had to assume, and what is odd about its file.
    pub notes: Vec<String>,
}

/// One game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameRecord {
    /// The score before it.
    pub score: BySeat<u32>,
    /// Whether it is the Crawford game.
    pub crawford: bool,
    /// The position that was last set up in it, if any was.
    pub set_up: Option<Snapshot>,
    /// What the players did.
    pub turns: Vec<Turn>,
    /// How it ended, if it did, with the points as a file gives them.
    pub ending: Option<Ending>,
    /// Why the turns stop before a file's account of the game does.
    pub slip: Option<Slip>,
}

/// A roll or a double.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    /// Where a file has it.
    pub place: Option<Place>,
    /// The player on roll.
    pub seat: Seat,
    /// What he saw.
    pub situation: Situation,
    /// What he did.
    pub kind: TurnKind,
    /// What the program that wrote the file made of it.
    pub opinions: Box<Opinions>,
}

/// Another program's verdicts on the decisions of a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Opinions {
    /// On doubling, or on not doing so.
    pub double: Option<Opinion>,
    /// On the reply.
    pub reply: Option<Opinion>,
    /// On the play.
    pub play: Option<Opinion>,
}

/// Its verdict on one.
#[derive(Clone, Debug, PartialEq)]
pub struct Opinion {
    /// What it found best.
    pub best: String,
    /// The equity that it charged.
    pub loss: f64,
}

/// What the player on roll did.
#[derive(Clone, Debug, PartialEq)]
pub enum TurnKind {
    /// He rolled, and so passed up any double.
    Roll {
        /// The roll.
        dice: Dice,
        /// Whether it began the game, so that there was no double to pass up.
        opening: bool,
        /// What he made of it.
        played: Played,
    },
    /// He doubled, and these replies followed: the opponent's, and after a beaver his own.
    Double(Vec<Reply>),
}

/// What became of a roll.
#[derive(Clone, Debug, PartialEq)]
pub enum Played {
    /// A legal play, which may move nothing.
    Legal(Play),
    /// A play that broke this rule. The game went on from this board, with the opponent on roll.
    Illegal(PlayError, Position),
    /// The game stopped before the play.
    Unplayed,
}

/// An entry of a file that cannot be read or cannot have happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Where the file has it.
    pub place: Place,
    /// What is wrong with it.
    pub cause: String,
    /// The last board that is known.
    pub board: Snapshot,
}

/// A place in a match file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of a text file, from 1.
    Line(usize),
    /// A record of a binary file, from 1.
    Record(usize),
}

impl Place {
    /// The number of the line or the record.
    pub fn number(self) -> usize {
        let (Self::Line(number) | Self::Record(number)) = self;
        number
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Record(number) => write!(f, "record {number}"),
        }
    }
}

impl GameRecord {
    /// A game at `score` in which nothing has happened.
    pub fn new(score: BySeat<u32>, crawford: bool) -> Self {
        Self { score, crawford, set_up: None, turns: Vec::new(), ending: None, slip: None }
    }

    /// Takes an action in `game`, and writes it down.
    pub fn act(&mut self, game: &mut Game, action: &Action, place: Option<Place>) -> Result<(), RuleError> {
        game.act(action)?;
        let turn = |kind| Turn {
            place,
            seat: game.on_roll(),
            situation: *game.situation(),
            kind,
            opinions: Box::default(),
        };
        match (action, self.turns.last_mut().map(|turn| &mut turn.kind)) {
            (Action::Roll(_), _) => self.turns.extend(game.dice().map(|dice| {
                turn(TurnKind::Roll { dice, opening: game.is_opening_roll(), played: Played::Unplayed })
            })),
            (Action::Double, _) => self.turns.push(turn(TurnKind::Double(Vec::new()))),
            (Action::Play(play), Some(TurnKind::Roll { played, .. })) => {
                *played = Played::Legal(play.clone())
            }
            (_, Some(TurnKind::Double(replies))) => replies.extend(action.reply()),
            _ => {}
        }
        self.ending = game.ending();
        Ok(())
    }

    /// Ends the turn in `game` with a play that breaks a rule, and writes it down.
    pub fn play_illegally(&mut self, game: &mut Game, broken: PlayError, result: Position) {
        game.play_unchecked(&result);
        if let Some(Turn { kind: TurnKind::Roll { played, .. }, .. }) = self.turns.last_mut() {
            *played = Played::Illegal(broken, result);
        }
        self.ending = game.ending();
    }

    /// Whether `turn` was set up with its dice already rolled, so that no double was passed up.
    pub fn gives_dice_of(&self, turn: &Turn) -> bool {
        let parts = |board: Snapshot| board.dice().map(|dice| (*board.situation.position(), dice));
        self.set_up.and_then(parts).is_some_and(|given| Some(given) == parts(turn.snapshot()))
    }

    /// The score after the game.
    pub fn score_after(&self) -> BySeat<u32> {
        let mut score = self.score;
        if let Some(Ending { winner, points, .. }) = self.ending {
            score[winner] = score[winner].saturating_add(points);
        }
        score
    }

    /// Puts the game under rules that only showed later.
    pub fn restate(&mut self, format: impl Fn(Format) -> Format) {
        let turns = self.turns.iter_mut().map(|turn| &mut turn.situation);
        let boards = self.slip.as_mut().map(|slip| &mut slip.board).into_iter().chain(&mut self.set_up);
        for old in turns.chain(boards.map(|board| &mut board.situation)) {
            *old = Situation::new(*old.position(), old.cube(), format(old.format())).unwrap_or(*old);
        }
    }
}

impl Turn {
    /// The decision that the player on roll faced last, with him at the bottom.
    pub fn snapshot(&self) -> Snapshot {
        match self.kind {
            TurnKind::Roll { dice, .. } => Snapshot::new(self.situation, Stage::Rolled(dice)),
            TurnKind::Double(_) => Snapshot::new(self.situation, Stage::ToRoll),
        }
    }
}

impl MatchRecord {
    /// What stands for a player who has no name.
    pub const NAMELESS: BySeat<&str> = BySeat(["(left)", "(right)"]);

    /// The position, with its mover at the bottom, if the record holds no more than one turn.
    pub fn only_position(&self) -> Option<Snapshot> {
        let [game] = &self.games[..] else { return None };
        match &game.turns[..] {
            [] => game.set_up.map(|board| Snapshot::new(board.situation, Stage::ToRoll)),
            [turn] | [turn @ Turn { kind: TurnKind::Double(_), .. }, _] => Some(turn.snapshot()),
            _ => None,
        }
    }

    /// The score after the last game, capped at the match length.
    pub fn final_score(&self) -> BySeat<u32> {
        let (score, length) = (self.games.last().map(GameRecord::score_after), self.rules.length);
        score.unwrap_or_default().map(|points| if length > 0 { points.min(length) } else { points })
    }

    /// Whether the match was won, or for money whether the last game was.
    pub fn is_finished(&self) -> bool {
        match self.rules.length {
            0 => self.games.last().is_some_and(|game| game.ending.is_some()),
            length => self.final_score().0.contains(&length),
        }
    }
}
