//! Playing one game's entries through, which checks them and fills in what the file leaves unsaid.
//!
//! An entry that cannot stand is a *slip*. The board is unknown from there on, so only the game's
//! result is still heard.

use std::fmt::Display;

use barpoint_rules::{
    Action, BySeat, Cube, CubeOwner, Dice, Ending, Format, Game, GameRecord, Generator, Phase, Place,
    PlayError, Played, Position, Rules, Score, Seat, Situation, Slip, Snapshot, Stage, Turn, TurnKind,
};

use crate::error::Fault;
use crate::written::Written;

/// A reader's view of one thing that a player did.
pub(crate) enum Entry {
    Roll(Dice, Written),
    /// With the cube's new value, if the file gives it.
    Double(Option<u32>),
    Take,
    Pass,
    /// A beaver, or a raccoon after one.
    Beaver,
}

/// What a file shows to have happened was allowed.
const LENIENT: Rules = Rules { beavers: true, raccoons: true, ..Rules::MONEY };

pub(crate) struct Replay {
    game: Game,
    record: GameRecord,
    notes: Vec<String>,
    starting_position: Position,
    /// Whether either player may act next: at the start, and in a position that was just set up.
    is_either_on_roll: bool,
    /// Whether the file has given the result, which the board alone may have got wrong.
    has_result: bool,
    jacoby_is_stated: bool,
    shows_jacoby: Option<bool>,
}

impl Replay {
    /// A game at `score`, with `situation` as the top player sees it.
    pub fn new(situation: Situation, score: BySeat<u32>, jacoby_is_stated: bool) -> Self {
        Self {
            game: Game::set_up(LENIENT, Seat::Top, situation),
            record: GameRecord::new(score, situation.format().score().is_some_and(Score::is_crawford)),
            notes: Vec::new(),
            starting_position: *situation.position(),
            is_either_on_roll: true,
            has_result: false,
            jacoby_is_stated,
            shows_jacoby: None,
        }
    }

    pub fn note(&mut self, place: Place, note: &str) {
        self.notes.push(format!("{place}: {note}"));
    }

    /// The last turn, if the file has it at `place`.
    pub fn turn_at(&mut self, place: Place) -> Option<&mut Turn> {
        self.record.turns.last_mut().filter(|turn| turn.place == Some(place))
    }

    /// The game so far.
    pub fn record(&self) -> &GameRecord {
        &self.record
    }

    /// The game, the notes on it, and what its result says about the Jacoby rule.
    pub fn finish(mut self) -> (GameRecord, Vec<String>, Option<bool>) {
        if self.is_only_set_up() {
            self.record.set_up = Some(self.game.snapshot());
        }
        (self.record, self.notes, self.shows_jacoby)
    }

    /// Gives up on the rest of the game. Only the first slip is kept.
    pub fn slip(&mut self, place: Place, cause: impl Display) {
        self.slip_at(place, cause, Snapshot { seat: Seat::Bottom, ..self.game.snapshot() });
    }

    fn slip_at(&mut self, place: Place, cause: impl Display, board: Snapshot) {
        self.record.slip.get_or_insert_with(|| Slip { place, cause: cause.to_string(), board });
    }

    /// The situation as `seat` sees it.
    pub fn situation(&self, seat: Seat) -> Situation {
        self.game.seen_by(seat)
    }

    /// Whether `seat` could not move with any roll. Some files leave such turns out.
    pub fn is_shut_out(&self, seat: Seat) -> bool {
        let (position, mut generator) = (*self.situation(seat).position(), Generator::default());
        Dice::ALL.iter().all(|&dice| generator.results(&position, dice) == [position.flipped()])
    }

    /// Whether a double or a beaver is on the table, so that doubling again would beaver it.
    pub fn is_doubled(&self) -> bool {
        matches!(self.game.phase(), Phase::Doubled | Phase::Beavered)
    }

    /// Puts the checkers or the cube, each as the top player sees it, wherever the file says.
    pub fn set_up(&mut self, position: Option<Position>, cube: Option<Cube>) -> Result<(), Fault> {
        self.go_on();
        if self.record.slip.is_some() {
            return Ok(());
        }
        if self.record.ending.is_some() || position.is_some_and(|position| position.is_over()) {
            return Err("a position is set up, but no game is going on".into());
        }
        self.take_any_beaver();
        let (old, seat) = (self.situation(Seat::Top), self.game.on_roll());
        let cube =
            cube.map_or(Ok(old.cube()), |cube| old.cube().turned_to(cube.value().into(), cube.owner()))?;
        if cube.value() > 1 {
            self.rule_out_crawford()?;
        }
        let situation =
            Situation::new(position.unwrap_or(*old.position()), cube, self.situation(Seat::Top).format())?;
        (self.game, self.is_either_on_roll) = (Game::set_up(LENIENT, Seat::Top, situation), true);
        self.hand_dice_to(seat);
        self.record.set_up = Some(self.game.snapshot());
        Ok(())
    }

    /// Says how far the turn had come in the position that was just set up.
    pub fn set_up_stage(&mut self, stage: Stage) {
        self.record.set_up = self.record.set_up.map(|_| Snapshot { stage, ..self.game.snapshot() });
    }

    /// Whether a position has been set up, and nothing has happened in it.
    pub fn is_only_set_up(&self) -> bool {
        self.record.set_up.is_some() && self.record.turns.is_empty()
    }

    /// Says who is on roll, where either player could be.
    pub fn hand_dice_to(&mut self, seat: Seat) {
        if self.is_either_on_roll {
            self.game.overrule(seat, self.situation(seat));
        }
    }

    /// The game goes on, so a roll that was left without a play must have had one.
    pub fn go_on(&mut self) {
        let is_open = self.record.slip.is_none() && self.record.ending.is_none();
        let place = self.record.turns.last().and_then(|turn| turn.place).filter(|_| is_open);
        let Some((dice, place)) = self.game.dice().zip(place) else { return };
        let made = self.game.forced_play().ok_or_else(|| format!("the play of {dice} is missing").into());
        if let Err(fault) = made.and_then(|play| self.act(place, &Action::Play(play))) {
            self.slip(place, fault);
        }
    }

    fn act(&mut self, place: Place, action: &Action) -> Result<(), Fault> {
        self.is_either_on_roll = false;
        Ok(self.record.act(&mut self.game, action, Some(place))?)
    }

    /// Some files follow a beaver with a take, and some do not.
    fn take_any_beaver(&mut self) {
        if self.game.phase() == Phase::Beavered {
            self.record.act(&mut self.game, &Action::Take, None).expect("a beaver can be taken");
        }
    }

    pub fn enter(&mut self, place: Place, seat: Seat, entry: Entry) {
        self.go_on();
        if self.record.slip.is_none()
            && let Err(fault) = self.apply(place, seat, entry)
        {
            self.slip(place, fault);
        }
    }

    fn apply(&mut self, place: Place, seat: Seat, entry: Entry) -> Result<(), Fault> {
        if self.record.ending.is_some() {
            return Err("a play comes after the end of the game".into());
        }
        match entry {
            Entry::Double(value) => self.take_turn(seat).and_then(|()| self.double(place, value)),
            Entry::Roll(dice, written) => self.take_turn(seat).and_then(|()| self.roll(place, dice, written)),
            _ if !self.is_doubled() => Err("a reply comes without a double".into()),
            _ if self.game.phase() == Phase::Doubled && seat != self.game.turn() => {
                Err("a player answers his own double".into())
            }
            Entry::Take => self.act(place, &Action::Take),
            Entry::Pass => self.act(place, &Action::Pass),
            Entry::Beaver => self.beaver(place),
        }
    }

    fn take_turn(&mut self, seat: Seat) -> Result<(), Fault> {
        self.take_any_beaver();
        if self.is_doubled() {
            return Err("a double has no reply".into());
        }
        if seat != self.game.on_roll() && !self.is_either_on_roll && !self.is_shut_out(self.game.on_roll()) {
            return Err("a turn is missing: the same player acts twice".into());
        }
        self.game.overrule(seat, self.situation(seat));
        Ok(())
    }

    fn restate(&mut self, situation: Situation) {
        self.game.overrule(self.game.on_roll(), situation);
    }

    /// A turned cube shows that the whole game was played after the Crawford game.
    fn rule_out_crawford(&mut self) -> Result<(), Fault> {
        let post_crawford = |format: Format| {
            let score =
                format.score().and_then(|score| Score::new(score.length(), score.points(), false).ok());
            score.map_or(format, Format::Match)
        };
        if std::mem::take(&mut self.record.crawford) {
            self.record.restate(post_crawford);
            let old = *self.game.situation();
            self.restate(Situation::new(*old.position(), old.cube(), post_crawford(old.format()))?);
        }
        Ok(())
    }

    fn make_room_for_a_double(&mut self, place: Place) {
        if self.game.if_taken().cube().doubles_left() == 0 {
            self.note(place, "a double beyond the cube's limit; the game goes on without one");
            self.restate(self.game.situation().with_cube_limit(Cube::TOP_LEVEL));
        }
    }

    fn double(&mut self, place: Place, value: Option<u32>) -> Result<(), Fault> {
        let cube = self.game.situation().cube();
        if let Some(value) = value.filter(|&value| value != 2 * cube.value()) {
            return Err(
                format!("the cube stands at {}, so it cannot be doubled to {value}", cube.value()).into()
            );
        }
        if self.record.crawford {
            self.note(place, "a double in what should be the Crawford game; it is taken as post-Crawford");
            self.rule_out_crawford()?;
        }
        self.make_room_for_a_double(place);
        self.act(place, &Action::Double)
    }

    fn beaver(&mut self, place: Place) -> Result<(), Fault> {
        if self.game.situation().format().score().is_some() {
            return Err("there are no beavers in a match".into());
        }
        self.make_room_for_a_double(place);
        self.restate(self.game.situation().with_beavers());
        self.act(place, if self.game.phase() == Phase::Doubled { &Action::Beaver } else { &Action::Raccoon })
    }

    fn roll(&mut self, place: Place, dice: Dice, written: Written) -> Result<(), Fault> {
        let (seat, situation) = (self.game.on_roll(), *self.game.situation());
        let played = written.judge(situation.position(), dice);
        if self.blame_an_illegal_play(played.as_ref().ok()) {
            return Ok(());
        }
        let board = Snapshot::new(situation, Stage::Rolled(dice));
        let played = played.inspect_err(|fault| self.slip_at(place, fault, board))?;
        if self.is_either_on_roll && *situation.position() == self.starting_position && !dice.is_double() {
            self.game = Game::new(LENIENT, self.situation(Seat::Top));
        }
        self.act(place, &Action::Roll(seat.first([dice.high(), dice.low()])))?;
        match played {
            Played::Legal(play) => self.act(place, &Action::Play(play))?,
            Played::Illegal(broken, result) => self.record.play_illegally(&mut self.game, broken, result),
            Played::Unplayed => {}
        }
        Ok(())
    }

    /// An illegal play may have been made, or only written. It was the latter if a later play needs
    /// another board, or if more illegal ones follow than players make. Then the slip lies there.
    fn blame_an_illegal_play(&mut self, played: Option<&Played>) -> bool {
        const MOST_ILLEGAL_PLAYS: usize = 2;
        let needs_another_board = match played {
            Some(Played::Illegal(cause, _)) => !matches!(
                cause,
                PlayError::WrongDice(_) | PlayError::Backwards(..) | PlayError::Incomplete(_)
            ),
            Some(_) => return false,
            None => true,
        };
        let illegal = self.record.turns.iter().enumerate().filter_map(|(index, turn)| match turn {
            Turn { place, kind: TurnKind::Roll { played: Played::Illegal(cause, _), .. }, .. } => {
                Some((index, (*place)?, cause.clone()))
            }
            _ => None,
        });
        let illegal: Vec<_> = illegal.collect();
        let Some((first, place, cause)) =
            illegal.first().filter(|_| needs_another_board || illegal.len() >= MOST_ILLEGAL_PLAYS)
        else {
            return false;
        };
        let board = self.record.turns.split_off(*first)[0].snapshot();
        self.slip_at(
            *place,
            format!("{cause}, and the later plays do not fit the board that this leaves"),
            board,
        );
        true
    }

    /// Who probably resigned a game that stops here: the trailer in a race, else the player on turn.
    pub fn likely_to_resign(&self) -> Seat {
        let position = self.game.situation().position();
        let leads_race = !position.has_contact() && position.mover().pips() <= position.opponent().pips();
        if leads_race { self.game.on_roll().other() } else { self.game.turn() }
    }

    /// Who has won, if that is sure by now.
    pub fn winner(&self) -> Option<Seat> {
        self.record
            .ending
            .filter(|_| self.record.slip.is_none() || self.has_result)
            .map(|ending| ending.winner)
    }

    /// The result as the file gives it. If the game is still going on, it is a resignation.
    pub fn result(&mut self, place: Place, winner: Seat, points: u32) {
        if winner == self.game.on_roll()
            && self.game.forced_play().is_some_and(|play| play.result().is_over())
        {
            self.go_on();
        }
        if self.winner().is_some_and(|known| known != winner) {
            self.slip(place, "the result gives the game to the player who lost it on the board");
        }
        if std::mem::replace(&mut self.has_result, true) {
            return;
        }
        let is_whole = self.record.slip.is_none();
        if is_whole {
            self.take_any_beaver();
            self.check_points(place, winner, points);
        }
        self.record.ending =
            Some(Ending { winner, points, resigned: is_whole && self.record.ending.is_none() });
    }

    fn check_points(&mut self, place: Place, winner: Seat, points: u32) {
        let (cube, score) = (self.game.situation().cube(), self.game.situation().format().score());
        let on_board = self.record.ending.map(|ending| ending.points);
        let sizes = [1, 2, 3].map(|size| size * cube.value());
        let fits = on_board.map_or(sizes.contains(&points), |on_board| on_board == points);
        // Only an undoubled gammon tells the two rules apart, and some programs let a resigned one count.
        if !self.jacoby_is_stated && score.is_none() && cube.owner() == CubeOwner::Centre {
            let is_gammon = self.game.situation().position().is_over() && on_board > Some(cube.value());
            self.shows_jacoby = (is_gammon && (fits || points == cube.value())).then_some(!fits);
        }
        // Sites write all sorts of numbers for the game that wins a match.
        let total = self.record.score[winner].saturating_add(points);
        if !fits && self.shows_jacoby.is_none() && score.is_none_or(|score| total < score.length()) {
            self.note(place, "the points do not fit the cube and the board; they are kept as written");
        }
    }
}
