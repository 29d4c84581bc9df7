//! A match as a transcriber types it: an entry for each turn, with room for gaps and illegal plays.

use barpoint_rules::{
    Action, BySeat, Dice, Ending, Game, GameRecord, MatchRecord, Phase, PlayError, Played, RuleError, Rules,
    Seat, Situation, Snapshot, Stage,
};

use crate::error::Fault;
use crate::written::Written;

/// A match that grows entry by entry.
#[derive(Clone, Debug)]
pub struct Transcript {
    rules: Rules,
    earlier: Vec<GameRecord>,
    record: GameRecord,
    game: Game,
}

/// An entry that was accepted.
#[derive(Clone, Debug, PartialEq)]
pub struct Entered {
    /// Whose entry it is.
    pub seat: Seat,
    /// The entry in its standard spelling.
    pub text: String,
    /// The rule that its play broke.
    pub broken: Option<PlayError>,
}

impl Transcript {
    /// A match before its first roll.
    pub fn new(rules: Rules) -> Result<Self, RuleError> {
        let game = *barpoint_rules::Match::new(rules, BySeat::default(), false)?.game();
        Ok(Self { rules, earlier: Vec::new(), record: GameRecord::new(BySeat::default(), false), game })
    }

    /// Starts another game, whether or not the present one has ended.
    pub fn next_game(&mut self) -> Result<(), RuleError> {
        if self.winner().is_some() {
            return Err(RuleError::Forbidden("the match is over"));
        }
        let score = self.record.score_after();
        let is_crawford = self.rules.is_crawford_game(Some(self.record.score.0), score.0);
        self.game = Game::new(self.rules, self.rules.start(score, is_crawford)?);
        self.earlier.push(std::mem::replace(&mut self.record, GameRecord::new(score, is_crawford)));
        Ok(())
    }

    /// The present game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What has been written down of it. A result that was entered shows only here.
    pub fn game_record(&self) -> &GameRecord {
        &self.record
    }

    /// Who has won the match.
    pub fn winner(&self) -> Option<Seat> {
        let (length, score) = (self.rules.length, self.record.score_after());
        Seat::BOTH.0.into_iter().find(|&seat| length > 0 && score[seat] >= length)
    }

    /// All games, except a last one that has not begun.
    pub fn into_record(mut self) -> MatchRecord {
        if self.earlier.is_empty() || !self.record.turns.is_empty() || self.record.ending.is_some() {
            self.earlier.push(self.record);
        }
        MatchRecord { rules: self.rules, games: self.earlier, ..MatchRecord::default() }
    }

    /// Takes a roll with its play (`31 8/5 6/5`), a cube action, a position's ID after a gap, or a
    /// result (`top wins 2`). A refused entry changes nothing.
    pub fn enter(&mut self, entry: &str) -> Result<Entered, String> {
        let before = (self.game, self.record.clone());
        self.apply(entry.trim()).map_err(|fault| {
            (self.game, self.record) = before;
            fault.to_string()
        })
    }

    fn apply(&mut self, entry: &str) -> Result<Entered, Fault> {
        if self.record.ending.is_some() {
            return Err("the game is over".into());
        }
        let (seat, lower) = (self.game.turn(), entry.to_lowercase());
        let (first, rest) = lower.split_once([' ', ':']).unwrap_or((&lower, ""));
        if let Ok(faces) = Dice::faces(first) {
            return self.roll(faces, rest.trim_start_matches([' ', ':']));
        }
        match (first, rest.strip_prefix("wins")) {
            ("top", Some(points)) => self.result(Seat::Top, points),
            ("bottom", Some(points)) => self.result(Seat::Bottom, points),
            _ if entry.contains([':', '=']) => self.skip_to(entry.parse()?),
            _ => match self.game.parse(entry) {
                Ok(action) if action == Action::Double || action.reply().is_some() => {
                    self.record.act(&mut self.game, &action, None)?;
                    Ok(Entered { seat, text: action.to_string(), broken: None })
                }
                _ => Err("enter the dice and then the play, or double, take or pass".into()),
            },
        }
    }

    fn roll(&mut self, faces: [u8; 2], play: &str) -> Result<Entered, Fault> {
        self.record.act(&mut self.game, &Action::Roll(faces), None)?;
        let dice = self.game.dice().ok_or("an opening roll has two different dice")?;
        let (seat, position) = (self.game.on_roll(), *self.game.situation().position());
        let played = match play {
            "" => Played::Legal(self.game.forced_play().ok_or("the play is missing")?),
            _ => Written::Steps(play.parse()?).judge(&position, dice)?,
        };
        let (play, broken) = match played {
            Played::Legal(play) => {
                let action = Action::Play(play);
                self.record.act(&mut self.game, &action, None)?;
                (action.to_string(), None)
            }
            Played::Illegal(broken, result) => {
                self.record.play_illegally(&mut self.game, broken.clone(), result);
                (play.into(), Some(broken))
            }
            Played::Unplayed => {
                self.record.play_illegally(&mut self.game, PlayError::Incomplete(dice), position.flipped());
                (play.into(), Some(PlayError::Incomplete(dice)))
            }
        };
        Ok(Entered { seat, text: format!("{}{} {play}", faces[0], faces[1]), broken })
    }

    fn check_cube_is_settled(&self) -> Result<(), Fault> {
        match self.game.phase() {
            Phase::Doubled | Phase::Beavered => Err("the double needs a reply first".into()),
            _ => Ok(()),
        }
    }

    fn result(&mut self, winner: Seat, points: &str) -> Result<Entered, Fault> {
        self.check_cube_is_settled()?;
        let [single, gammon, backgammon] = [1, 2, 3].map(|size| size * self.game.situation().cube().value());
        let points =
            points.trim().parse().ok().filter(|points| [single, gammon, backgammon].contains(points));
        let points = points.ok_or(format!(
            "with the cube as it is, a game is won by {single}, {gammon} or {backgammon} points"
        ))?;
        self.record.ending = Some(Ending { winner, points, resigned: true });
        let text = format!("{} wins {points}", BySeat(["top", "bottom"])[winner]);
        Ok(Entered { seat: winner, text, broken: None })
    }

    /// Only the checkers, the cube and who is on roll are taken from the ID.
    fn skip_to(&mut self, Snapshot { situation, seat, .. }: Snapshot) -> Result<Entered, Fault> {
        self.check_cube_is_settled()?;
        let old = self.game.seen_by(seat);
        let cube = old.cube().turned_to(situation.cube().value().into(), situation.cube().owner())?;
        let new = Situation::new(*situation.position(), cube, old.format())?;
        if new == old && seat != self.game.on_roll() && !self.record.turns.is_empty() {
            return Err("nothing has moved, so enter the roll that could not be played".into());
        }
        self.game = Game::set_up(self.rules, seat, new);
        let board = Snapshot { seat, ..Snapshot::new(new, Stage::ToRoll) };
        self.record.set_up = Some(board);
        Ok(Entered { seat, text: board.xgid(), broken: None })
    }
}
