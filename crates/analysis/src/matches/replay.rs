//! Playing a file's entries through, which checks them and fills in what the file leaves unsaid.

use barpoint_engine::Reply;
use barpoint_rules::{
    Cube, CubeOwner, Dice, Format, Generator, Play, PlayError, Position, Score, Seat, Situation, Steps,
};

use super::error::Fault;
use super::{Deed, Ending, Game, Match, MatchError, Place, Played, Step};

/// What a file says about the whole match.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rules {
    pub length: u32,
    pub no_crawford: bool,
    pub jacoby: bool,
    pub beavers: bool,
}

/// How a file gives a play.
pub(super) enum Written {
    Steps(Steps),
    /// The position after it, with the opponent on roll.
    Board(Position),
    /// The file says that the roll was not played.
    Unplayed,
}

/// A reader's view of one thing that a player did.
pub(super) enum Entry {
    Roll(Dice, Written),
    /// With the cube's new value, if the file gives it.
    Double(Option<u32>),
    Take,
    Pass,
    /// A beaver, or a raccoon after one.
    Beaver,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// Either player may roll first.
    Start,
    ToRoll,
    Doubled,
    /// After a beaver, which some files follow with a take and some do not.
    Beavered,
    /// A roll was left unplayed, so only the result may follow.
    Stopped,
    Over,
}

pub(super) struct Replay {
    rules: Rules,
    games: Vec<Game>,
    notes: Vec<String>,
    phase: Phase,
    /// The player on roll, and what he sees.
    seat: Seat,
    situation: Situation,
}

impl Replay {
    pub fn new(rules: Rules) -> Self {
        let situation = Situation::start(Format::MONEY);
        Self { rules, games: Vec::new(), notes: Vec::new(), phase: Phase::Over, seat: Seat::Top, situation }
    }

    pub fn note(&mut self, place: Place, note: &str) {
        self.notes.push(format!("{place}: {note}"));
    }

    /// The latest game.
    pub fn game(&self) -> Option<&Game> {
        self.games.last()
    }

    /// The checkers as `seat` sees them.
    pub fn position(&self, seat: Seat) -> Position {
        if seat == self.seat { *self.situation.position() } else { self.situation.position().flipped() }
    }

    /// Whether `seat` could not move with any roll. Some files leave such turns out.
    pub fn is_shut_out(&self, seat: Seat) -> bool {
        let (position, mut generator) = (self.position(seat), Generator::default());
        Dice::ALL.iter().all(|&dice| generator.results(&position, dice) == [position.flipped()])
    }

    /// Starts a game. Unless the file says, the Crawford game is the first with one player at match point.
    pub fn begin(&mut self, place: Place, score: [u32; 2], crawford: Option<bool>) -> Result<(), Fault> {
        match self.game() {
            Some(Game { ending: None, .. }) => {
                return Err("a game begins, but the one before has no result".into());
            }
            Some(game) if game.score_after() != score => {
                self.note(place, "the score does not follow from the game before; a game may be missing");
            }
            _ => {}
        }
        let Rules { length, no_crawford, jacoby, beavers } = self.rules;
        let at_match_point =
            |score: &[u32; 2]| score.iter().filter(|&&points| length.checked_sub(points) == Some(1)).count();
        let is_first = self.game().is_none_or(|game| at_match_point(&game.score) == 0);
        let crawford = at_match_point(&score) == 1 && crawford.unwrap_or(is_first && !no_crawford);
        self.situation = Situation::start(match length {
            0 => Format::Money { jacoby, beavers },
            _ => Format::Match(Score::new(length, score, crawford)?),
        });
        (self.phase, self.seat) = (Phase::Start, Seat::Top);
        self.games.push(Game { score, crawford, steps: Vec::new(), ending: None });
        Ok(())
    }

    /// Puts the checkers or the cube, each as the top player sees it, wherever the file says.
    pub fn set_up(&mut self, position: Option<Position>, cube: Option<Cube>) -> Result<(), Fault> {
        if self.phase == Phase::Over || position.is_some_and(|position| position.is_over()) {
            return Err("a position is set up, but no game is going on".into());
        }
        self.turn_to(Seat::Top);
        let old = self.situation;
        self.situation =
            Situation::new(position.unwrap_or(*old.position()), cube.unwrap_or(old.cube()), old.format())?;
        self.phase = Phase::Start;
        Ok(())
    }

    /// The cube as the top player sees it.
    pub fn cube(&self) -> Cube {
        self.seat.first([self.situation.cube(), self.situation.cube().flipped()])[0]
    }

    fn turn_to(&mut self, seat: Seat) {
        if seat != self.seat {
            (self.seat, self.situation) = (seat, self.situation.flipped());
        }
    }

    pub fn enter(&mut self, place: Place, seat: Seat, entry: Entry) -> Result<(), Fault> {
        match (self.phase, entry) {
            (Phase::Over, _) if self.games.is_empty() => Err("a play comes before any game".into()),
            (Phase::Over, _) => Err("a play comes after the end of the game".into()),
            (Phase::Stopped, _) => Err("the game goes on after a roll that was not played".into()),
            (Phase::Doubled, Entry::Roll(..) | Entry::Double(_)) => Err("a double has no reply".into()),
            (Phase::Doubled, _) if seat == self.seat => Err("a player answers his own double".into()),
            (Phase::Doubled, Entry::Take) => self.reply(Reply::Take),
            (Phase::Doubled, Entry::Pass) => self.reply(Reply::Pass),
            (Phase::Doubled, Entry::Beaver) => self.reply(Reply::Beaver),
            (Phase::Beavered, Entry::Beaver) => {
                self.situation = self.situation.after_take();
                Ok(())
            }
            (Phase::Beavered, Entry::Take) => {
                self.phase = Phase::ToRoll;
                Ok(())
            }
            (Phase::Beavered, Entry::Pass) => {
                self.end(seat.other(), self.situation.cube().value() / 2, false);
                Ok(())
            }
            (_, Entry::Take | Entry::Pass | Entry::Beaver) => Err("a reply comes without a double".into()),
            (_, Entry::Double(value)) => self.take_turn(seat).and_then(|()| self.double(place, value)),
            (_, Entry::Roll(dice, written)) => {
                self.take_turn(seat).and_then(|()| self.roll(place, dice, written))
            }
        }
    }

    /// Whether a double or a beaver is on the table, so that doubling again would beaver it.
    pub fn is_doubled(&self) -> bool {
        matches!(self.phase, Phase::Doubled | Phase::Beavered)
    }

    fn take_turn(&mut self, seat: Seat) -> Result<(), Fault> {
        if seat != self.seat && self.phase != Phase::Start && !self.is_shut_out(self.seat) {
            return Err("a turn is missing: the same player acts twice".into());
        }
        self.turn_to(seat);
        Ok(())
    }

    fn push(&mut self, place: Place, deed: Deed) {
        let step = Step { place, seat: self.seat, situation: self.situation, deed };
        self.current().steps.push(step);
    }

    fn current(&mut self) -> &mut Game {
        self.games.last_mut().expect("nothing is entered before a game begins")
    }

    fn double(&mut self, place: Place, value: Option<u32>) -> Result<(), Fault> {
        let cube = self.situation.cube();
        if cube.owner() == CubeOwner::Opponent {
            return Err("a player doubles while his opponent owns the cube".into());
        }
        if let Some(value) = value.filter(|&value| value != 2 * cube.value()) {
            return Err(
                format!("the cube stands at {}, so it cannot be doubled to {value}", cube.value()).into()
            );
        }
        if let Some(score) = self.situation.format().score().filter(|score| score.is_crawford()) {
            self.note(place, "a double in what should be the Crawford game; it is taken as post-Crawford");
            let format = Format::Match(Score::new(score.length(), score.points(), false)?);
            self.situation = Situation::new(*self.situation.position(), cube, format)?;
            self.current().crawford = false;
        }
        self.push(place, Deed::Double(None));
        self.phase = Phase::Doubled;
        Ok(())
    }

    fn reply(&mut self, reply: Reply) -> Result<(), Fault> {
        if let Some(double) = self.current().steps.last_mut() {
            double.deed = Deed::Double(Some(reply));
        }
        let taken = self.situation.after_take();
        match reply {
            Reply::Take => (self.phase, self.situation) = (Phase::ToRoll, taken),
            Reply::Beaver if self.rules.length > 0 => return Err("there are no beavers in a match".into()),
            Reply::Beaver => (self.phase, self.situation) = (Phase::Beavered, taken.after_take()),
            Reply::Pass => self.end(self.seat, self.situation.cube().value(), false),
        }
        Ok(())
    }

    fn roll(&mut self, place: Place, dice: Dice, written: Written) -> Result<(), Fault> {
        let position = *self.situation.position();
        let opening = self.phase == Phase::Start && position == Position::START && !dice.is_double();
        let (played, result) = judge(&position, dice, written)?;
        self.push(place, Deed::Roll { dice, opening, played });
        let Some(result) = result else {
            self.phase = Phase::Stopped;
            return Ok(());
        };
        (self.phase, self.seat) = (Phase::ToRoll, self.seat.other());
        self.situation = self.situation.after_play(&result);
        if let Some(size) = result.loss() {
            self.end(self.seat.other(), self.situation.points(size), false);
        }
        Ok(())
    }

    fn end(&mut self, winner: Seat, points: u32, resigned: bool) {
        self.current().ending = Some(Ending { winner, points, resigned });
        self.phase = Phase::Over;
    }

    /// An empty play that ends a game was never made, unless it was a dance.
    fn drop_empty_last_play(&mut self) {
        let now = *self.situation.position();
        if let Some(step) = self.games.last_mut().and_then(|game| game.steps.last_mut())
            && let Deed::Roll { played: played @ Played::Illegal(_), .. } = &mut step.deed
            && step.situation.position().flipped() == now
        {
            *played = Played::Unplayed;
            let seat = step.seat;
            self.turn_to(seat);
        }
    }

    /// Who probably resigned a game that stops here: the trailer in a race, else the player on turn.
    pub fn likely_to_resign(&mut self) -> Seat {
        self.drop_empty_last_play();
        let position = self.situation.position();
        let leads_race = !position.has_contact() && position.mover().pips() <= position.opponent().pips();
        if leads_race || self.phase == Phase::Doubled { self.seat.other() } else { self.seat }
    }

    /// The result as the file gives it. If the game is still going on, it is a resignation.
    pub fn result(&mut self, place: Place, winner: Seat, points: u32) -> Result<(), Fault> {
        let Game { ending, score, .. } = *self.game().ok_or("a result comes before any game")?;
        if ending.is_some_and(|ending| ending.winner != winner) {
            return Err("the result gives the game to the player who lost it on the board".into());
        }
        let cube = self.situation.cube().value();
        let fits =
            ending.map_or([cube, 2 * cube, 3 * cube].contains(&points), |ending| ending.points == points);
        // Sites write all sorts of numbers for the game that wins a match.
        if !fits && !(1..=score[winner.index()].saturating_add(points)).contains(&self.rules.length) {
            self.note(place, "the points do not fit the cube and the board; they are kept as written");
        }
        self.drop_empty_last_play();
        self.end(winner, points, ending.is_none_or(|ending| ending.resigned));
        Ok(())
    }

    pub fn finish(mut self, names: [String; 2]) -> Result<Match, MatchError> {
        self.drop_empty_last_play();
        if self.games.iter().all(|game| game.steps.is_empty() && game.ending.is_none()) {
            return Err(MatchError::whole("it holds no plays"));
        }
        Ok(Match { names, length: self.rules.length, games: self.games, notes: self.notes })
    }
}

/// Whether a play was legal, and the position that it left.
fn judge(position: &Position, dice: Dice, written: Written) -> Result<(Played, Option<Position>), Fault> {
    let (play, result) = match written {
        Written::Unplayed => return Ok((Played::Unplayed, None)),
        Written::Board(result) => {
            let is_legal = Generator::default().results(position, dice).contains(&result);
            let play = Play::leading_to(position, dice, &result).filter(|_| is_legal);
            (play.ok_or(PlayError::WrongDice(dice)), result)
        }
        Written::Steps(steps) => match steps.as_play(position, dice) {
            Ok(play) => (Ok(play.clone()), *play.result()),
            Err(PlayError::Ambiguous) => return Err(PlayError::Ambiguous.into()),
            Err(broken) => {
                let result = steps
                    .forced(position)
                    .map_err(|cause| format!("the play of {dice} cannot be made: {cause}"))?;
                (Err(broken), result)
            }
        },
    };
    Ok((play.map_or_else(Played::Illegal, Played::Legal), Some(result)))
}
