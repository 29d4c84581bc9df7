//! Playing one game's entries through, which checks them and fills in what the file leaves unsaid.
//!
//! An entry that cannot stand is a *slip*. The board is unknown from there on, so only the game's
//! result is still heard.

use std::fmt::Display;

use barpoint_engine::Reply;
use barpoint_rules::{
    Cube, CubeOwner, Dice, Format, Generator, Play, PlayError, Position, Score, Seat, Situation, Snapshot,
    Stage, Steps,
};

use super::error::Fault;
use super::{Deed, Ending, Game, Place, Played, Slip, Step};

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
    /// The last roll has no play, although one exists. If the game goes on, one was left out.
    Unplayed,
    Over,
}

pub(super) struct Replay {
    game: Game,
    notes: Vec<String>,
    phase: Phase,
    /// The player on roll, and what he sees.
    seat: Seat,
    situation: Situation,
    /// Whether the file has given the result, which the board alone may have got wrong.
    has_result: bool,
    jacoby_is_stated: bool,
    shows_jacoby: Option<bool>,
}

impl Replay {
    /// A game at `score`, with `situation` as the top player sees it.
    pub fn new(situation: Situation, score: [u32; 2], jacoby_is_stated: bool) -> Self {
        let crawford = situation.format().score().is_some_and(Score::is_crawford);
        Self {
            game: Game { score, crawford, steps: Vec::new(), ending: None, slip: None, set_up: None },
            notes: Vec::new(),
            phase: Phase::Start,
            seat: Seat::Top,
            situation,
            has_result: false,
            jacoby_is_stated,
            shows_jacoby: None,
        }
    }

    pub fn note(&mut self, place: Place, note: &str) {
        self.notes.push(format!("{place}: {note}"));
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, the notes on it, and what its result says about the Jacoby rule.
    pub fn finish(mut self) -> (Game, Vec<String>, Option<bool>) {
        self.game.set_up = self.game.set_up.map(|_| self.situation).filter(|_| self.game.steps.is_empty());
        (self.game, self.notes, self.shows_jacoby)
    }

    /// Gives up on the rest of the game. Only the first slip is kept.
    pub fn slip(&mut self, place: Place, cause: impl Display) {
        let board = Snapshot::new(
            self.situation,
            if self.phase == Phase::Doubled { Stage::Doubled } else { Stage::ToRoll },
        );
        self.slip_at(place, cause, board);
    }

    fn slip_at(&mut self, place: Place, cause: impl Display, board: Snapshot) {
        self.game.slip.get_or_insert_with(|| Slip { place, cause: cause.to_string(), board });
    }

    /// The situation as `seat` sees it.
    pub fn situation(&self, seat: Seat) -> Situation {
        if seat == self.seat { self.situation } else { self.situation.flipped() }
    }

    /// Whether `seat` could not move with any roll. Some files leave such turns out.
    pub fn is_shut_out(&self, seat: Seat) -> bool {
        let (position, mut generator) = (*self.situation(seat).position(), Generator::default());
        Dice::ALL.iter().all(|&dice| generator.results(&position, dice) == [position.flipped()])
    }

    /// Whether a double or a beaver is on the table, so that doubling again would beaver it.
    pub fn is_doubled(&self) -> bool {
        matches!(self.phase, Phase::Doubled | Phase::Beavered)
    }

    /// Puts the checkers or the cube, each as the top player sees it, wherever the file says.
    pub fn set_up(&mut self, position: Option<Position>, cube: Option<Cube>) -> Result<(), Fault> {
        self.go_on();
        if self.game.slip.is_some() {
            return Ok(());
        }
        if self.phase == Phase::Over || position.is_some_and(|position| position.is_over()) {
            return Err("a position is set up, but no game is going on".into());
        }
        let (old, seat) = (self.situation(Seat::Top), self.seat);
        let cube =
            cube.map_or(Ok(old.cube()), |cube| old.cube().turned_to(cube.value().into(), cube.owner()))?;
        if cube.value() > 1 {
            self.rule_out_crawford()?;
        }
        let format = self.situation(Seat::Top).format();
        (self.seat, self.situation) =
            (Seat::Top, Situation::new(position.unwrap_or(*old.position()), cube, format)?);
        (self.phase, self.game.set_up) = (Phase::Start, Some(self.situation));
        self.turn_to(seat);
        Ok(())
    }

    /// Whether a position has been set up, and nothing has happened in it.
    pub fn is_only_set_up(&self) -> bool {
        self.game.set_up.is_some() && self.game.steps.is_empty()
    }

    /// Says who is on roll, where either player could be.
    pub fn hand_dice_to(&mut self, seat: Seat) {
        if self.phase == Phase::Start {
            self.turn_to(seat);
        }
    }

    fn turn_to(&mut self, seat: Seat) {
        (self.seat, self.situation) = (seat, self.situation(seat));
    }

    /// The game goes on, so a roll that was left without a play must have had one.
    pub fn go_on(&mut self) {
        if self.phase != Phase::Unplayed || self.game.slip.is_some() {
            return;
        }
        let Some(Step { place, deed: Deed::Roll { dice, .. }, .. }) = self.game.steps.last().cloned() else {
            return;
        };
        match self.forced_play(dice) {
            Some(play) => self.complete_roll(*play.result(), Played::Legal(play)),
            None => {
                let board = Snapshot::new(self.situation, Stage::Rolled(dice));
                self.slip_at(place, format!("the play of {dice} is missing"), board);
            }
        }
    }

    fn forced_play(&self, dice: Dice) -> Option<Play> {
        match Generator::default().results(self.situation.position(), dice) {
            [result] => Play::leading_to(self.situation.position(), dice, result),
            _ => None,
        }
    }

    pub fn enter(&mut self, place: Place, seat: Seat, entry: Entry) {
        self.go_on();
        if self.game.slip.is_none()
            && let Err(fault) = self.apply(place, seat, entry)
        {
            self.slip(place, fault);
        }
    }

    fn apply(&mut self, place: Place, seat: Seat, entry: Entry) -> Result<(), Fault> {
        match (self.phase, entry) {
            (Phase::Over, _) => return Err("a play comes after the end of the game".into()),
            (Phase::Doubled, Entry::Roll(..) | Entry::Double(_)) => {
                return Err("a double has no reply".into());
            }
            (Phase::Doubled, _) if seat == self.seat => return Err("a player answers his own double".into()),
            (Phase::Doubled, Entry::Take) => self.reply(Reply::Take),
            (Phase::Doubled, Entry::Pass) => self.reply(Reply::Pass),
            (Phase::Doubled, Entry::Beaver) if self.situation.format().score().is_some() => {
                return Err("there are no beavers in a match".into());
            }
            (Phase::Doubled, Entry::Beaver) => self.reply(Reply::Beaver),
            (Phase::Beavered, Entry::Beaver) => self.situation = self.situation.after_take(),
            (Phase::Beavered, Entry::Take) => self.phase = Phase::ToRoll,
            (Phase::Beavered, Entry::Pass) => {
                self.end(seat.other(), self.situation.cube().value() / 2, false)
            }
            (_, Entry::Take | Entry::Pass | Entry::Beaver) => {
                return Err("a reply comes without a double".into());
            }
            (_, Entry::Double(value)) => self.take_turn(seat).and_then(|()| self.double(place, value))?,
            (_, Entry::Roll(dice, written)) => {
                self.take_turn(seat).map(|()| self.roll(place, dice, written))?
            }
        }
        Ok(())
    }

    fn take_turn(&mut self, seat: Seat) -> Result<(), Fault> {
        if seat != self.seat && self.phase != Phase::Start && !self.is_shut_out(self.seat) {
            return Err("a turn is missing: the same player acts twice".into());
        }
        self.turn_to(seat);
        Ok(())
    }

    fn push(&mut self, place: Place, deed: Deed) {
        self.game.steps.push(Step { place, seat: self.seat, situation: self.situation, deed });
    }

    /// A turned cube shows that the whole game was played after the Crawford game.
    fn rule_out_crawford(&mut self) -> Result<(), Fault> {
        let post_crawford = |format: Format| {
            let score =
                format.score().and_then(|score| Score::new(score.length(), score.points(), false).ok());
            score.map_or(format, Format::Match)
        };
        if std::mem::take(&mut self.game.crawford) {
            self.game.restate(post_crawford);
            let old = self.situation;
            self.situation = Situation::new(*old.position(), old.cube(), post_crawford(old.format()))?;
        }
        Ok(())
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
        if self.game.crawford {
            self.note(place, "a double in what should be the Crawford game; it is taken as post-Crawford");
            self.rule_out_crawford()?;
        }
        if cube.doubles_left() == 0 {
            self.note(place, "a double beyond the cube's limit; the game goes on without one");
            self.situation = self.situation.with_cube_limit(Cube::TOP_LEVEL);
        }
        self.push(place, Deed::Double(None));
        self.phase = Phase::Doubled;
        Ok(())
    }

    fn reply(&mut self, reply: Reply) {
        if let Some(double) = self.game.steps.last_mut() {
            double.deed = Deed::Double(Some(reply));
        }
        let taken = self.situation.after_take();
        match reply {
            Reply::Take => (self.phase, self.situation) = (Phase::ToRoll, taken),
            Reply::Beaver => (self.phase, self.situation) = (Phase::Beavered, taken.after_take()),
            Reply::Pass => self.end(self.seat, self.situation.cube().value(), false),
        }
    }

    fn roll(&mut self, place: Place, dice: Dice, written: Written) {
        let position = *self.situation.position();
        let opening = self.phase == Phase::Start && position == Position::START && !dice.is_double();
        let outcome = judge(&position, dice, written);
        if self.blame_an_illegal_play(outcome.as_ref().ok()) {
            return;
        }
        match outcome {
            Ok(outcome) => {
                self.push(place, Deed::Roll { dice, opening, played: Played::Unplayed });
                self.phase = Phase::Unplayed;
                if let Some((result, played)) = outcome {
                    self.complete_roll(result, played);
                }
            }
            Err(fault) => self.slip_at(place, fault, Snapshot::new(self.situation, Stage::Rolled(dice))),
        }
    }

    /// An illegal play may have been made, or only written. It was the latter if a later play needs
    /// another board, or if more illegal ones follow than players make. Then the slip lies there.
    fn blame_an_illegal_play(&mut self, outcome: Option<&Option<(Position, Played)>>) -> bool {
        const MOST_ILLEGAL_PLAYS: usize = 2;
        let needs_another_board = match outcome {
            Some(Some((_, Played::Illegal(cause)))) => !matches!(
                cause,
                PlayError::WrongDice(_) | PlayError::Backwards(..) | PlayError::Incomplete(_)
            ),
            Some(_) => return false,
            None => true,
        };
        let illegal = self.game.steps.iter().enumerate().filter_map(|(index, step)| match &step.deed {
            Deed::Roll { played: Played::Illegal(cause), .. } => Some((index, cause.clone())),
            _ => None,
        });
        let illegal: Vec<_> = illegal.collect();
        let Some((first, cause)) =
            illegal.first().filter(|_| needs_another_board || illegal.len() >= MOST_ILLEGAL_PLAYS)
        else {
            return false;
        };
        let step = self.game.steps.split_off(*first).remove(0);
        self.slip_at(
            step.place,
            format!("{cause}, and the later plays do not fit the board that this leaves"),
            step.snapshot(),
        );
        true
    }

    /// Gives the last roll its play.
    fn complete_roll(&mut self, result: Position, play: Played) {
        if let Some(Step { deed: Deed::Roll { played, .. }, .. }) = self.game.steps.last_mut() {
            *played = play;
        }
        (self.phase, self.seat) = (Phase::ToRoll, self.seat.other());
        self.situation = self.situation.after_play(&result);
        if let Some(size) = result.loss() {
            self.end(self.seat.other(), self.situation.points(size), false);
        }
    }

    fn end(&mut self, winner: Seat, points: u32, resigned: bool) {
        self.game.ending = Some(Ending { winner, points, resigned });
        self.phase = Phase::Over;
    }

    /// Who probably resigned a game that stops here: the trailer in a race, else the player on turn.
    pub fn likely_to_resign(&self) -> Seat {
        let position = self.situation.position();
        let leads_race = !position.has_contact() && position.mover().pips() <= position.opponent().pips();
        if leads_race || self.phase == Phase::Doubled { self.seat.other() } else { self.seat }
    }

    /// Who has won, if that is sure by now.
    pub fn winner(&self) -> Option<Seat> {
        self.game.ending.filter(|_| self.game.slip.is_none() || self.has_result).map(|ending| ending.winner)
    }

    /// The result as the file gives it. If the game is still going on, it is a resignation.
    pub fn result(&mut self, place: Place, winner: Seat, points: u32) {
        if let Some(&Step { deed: Deed::Roll { dice, played: Played::Unplayed, .. }, .. }) =
            self.game.steps.last()
            && winner == self.seat
            && self.forced_play(dice).is_some_and(|play| play.result().is_over())
        {
            self.go_on();
        }
        if self.winner().is_some_and(|known| known != winner) {
            self.slip(place, "the result gives the game to the player who lost it on the board");
        }
        if std::mem::replace(&mut self.has_result, true) {
            return;
        }
        let is_whole = self.game.slip.is_none();
        if is_whole {
            self.check_points(place, winner, points);
        }
        self.end(winner, points, is_whole && self.game.ending.is_none());
    }

    fn check_points(&mut self, place: Place, winner: Seat, points: u32) {
        let (cube, score) = (self.situation.cube(), self.situation.format().score());
        let on_board = self.game.ending.map(|ending| ending.points);
        let sizes = [1, 2, 3].map(|size| size * cube.value());
        let fits = on_board.map_or(sizes.contains(&points), |on_board| on_board == points);
        // Only an undoubled gammon tells the two rules apart, and some programs let a resigned one count.
        if !self.jacoby_is_stated && score.is_none() && cube.owner() == CubeOwner::Centre {
            let is_gammon = on_board.is_some_and(|on_board| on_board > cube.value());
            self.shows_jacoby = (is_gammon && (fits || points == cube.value())).then_some(!fits);
        }
        // Sites write all sorts of numbers for the game that wins a match.
        let total = self.game.score[winner.index()].saturating_add(points);
        if !fits && self.shows_jacoby.is_none() && score.is_none_or(|score| total < score.length()) {
            self.note(place, "the points do not fit the cube and the board; they are kept as written");
        }
    }
}

/// The position that a play left, and whether it was legal. `None` if the file gives no play.
fn judge(position: &Position, dice: Dice, written: Written) -> Result<Option<(Position, Played)>, Fault> {
    let (play, result) = match written {
        Written::Unplayed => return Ok(None),
        Written::Board(result) => {
            let is_legal = Generator::default().results(position, dice).contains(&result);
            let play = Play::leading_to(position, dice, &result).filter(|_| is_legal);
            (play.ok_or(PlayError::WrongDice(dice)), result)
        }
        Written::Steps(steps) => match steps.as_play(position, dice) {
            Ok(play) => (Ok(play.clone()), *play.result()),
            Err(_) if steps.is_empty() => return Ok(None),
            Err(PlayError::Ambiguous) => return Err(PlayError::Ambiguous.into()),
            Err(broken) => {
                let result = steps
                    .forced(position)
                    .map_err(|cause| format!("the play of {dice} cannot be made: {cause}"))?;
                (Err(broken), result)
            }
        },
    };
    Ok(Some((result, play.map_or_else(Played::Illegal, Played::Legal))))
}
