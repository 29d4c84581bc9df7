//! A game in progress: whose turn it is, and what he may do.

use std::cmp::Ordering;

use crate::{
    Action, Dice, Generator, Play, PlayError, Position, RuleError, Rules, Seat, Situation, Snapshot, Stage,
    Win,
};

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Phase {
    /// The opening roll, of one die each.
    Opening,
    /// A roll, or a double.
    ToRoll,
    /// The play of the dice.
    ToPlay,
    /// The reply to a double.
    Doubled,
    /// The reply to a beaver or a raccoon.
    Beavered,
    /// The reply to a resignation.
    Resigned,
    /// Nothing.
    Over,
}

impl Phase {
    /// Why any other action is out of place.
    pub(crate) fn refusal(self) -> RuleError {
        RuleError::Forbidden(match self {
            Self::Opening => "the game must begin with the opening roll",
            Self::ToRoll => "the player on roll must roll or double first",
            Self::ToPlay => "the dice must be played first",
            Self::Doubled => "the double needs a reply first",
            Self::Beavered => "the beaver needs a reply first",
            Self::Resigned => "the resignation must be accepted or rejected first",
            Self::Over => "the game is over",
        })
    }
}

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize, schemars::JsonSchema))]
pub struct Ending {
    /// Who won.
    pub winner: Seat,
    /// His points.
    pub points: u32,
    /// Whether the loser resigned.
    pub resigned: bool,
}

/// The state of one game. It keeps no history, so it is cheap to copy; a [`Match`](crate::Match) does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Rules,
    /// The player on roll, and what he sees. The cube is as it was before any pending double.
    seat: Seat,
    situation: Situation,
    dice: Option<Dice>,
    /// 1 after a double, 2 after its beaver, 3 after a raccoon.
    pending_doubles: u8,
    resignation: Option<Win>,
    ending: Option<Ending>,
    has_opening_roll: bool,
    /// The tied opening rolls, and the others.
    ties: u32,
    rolls: u32,
}

impl Game {
    /// A game before its opening roll, in a `situation` that the top player sees.
    pub fn new(rules: Rules, situation: Situation) -> Self {
        Self { has_opening_roll: true, ..Self::set_up(rules, Seat::Top, situation) }
    }

    /// A game in which `seat` is about to roll or double in `situation`.
    pub fn set_up(rules: Rules, seat: Seat, situation: Situation) -> Self {
        Self {
            rules,
            seat,
            situation,
            dice: None,
            pending_doubles: 0,
            resignation: None,
            ending: None,
            has_opening_roll: false,
            ties: 0,
            rolls: 0,
        }
    }

    /// Changes who is on roll and what he sees, whatever the rules say.
    pub fn overrule(&mut self, seat: Seat, situation: Situation) {
        (self.seat, self.situation) = (seat, situation);
    }

    /// What it is waiting for.
    pub fn phase(&self) -> Phase {
        match self.pending_doubles {
            _ if self.ending.is_some() => Phase::Over,
            _ if self.resignation.is_some() => Phase::Resigned,
            0 if self.dice.is_some() => Phase::ToPlay,
            0 if self.has_opening_roll && self.rolls == 0 => Phase::Opening,
            0 => Phase::ToRoll,
            1 => Phase::Doubled,
            _ => Phase::Beavered,
        }
    }

    /// The player on roll.
    pub fn on_roll(&self) -> Seat {
        self.seat
    }

    /// The player who must act: the one on roll, unless his double or resignation needs a reply.
    pub fn turn(&self) -> Seat {
        let is_reply = self.resignation.is_some() || self.pending_doubles % 2 == 1;
        if is_reply { self.seat.other() } else { self.seat }
    }

    /// What the player on roll sees, with the cube as it was before any pending double.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    /// The same from the side of either player.
    pub fn seen_by(&self, seat: Seat) -> Situation {
        self.situation.seen_by(seat, self.seat)
    }

    /// What the player on roll will see if all pending doubles are taken.
    pub fn if_taken(&self) -> Situation {
        (0..self.pending_doubles).fold(self.situation, |situation, _| situation.after_take())
    }

    /// The dice to play.
    pub fn dice(&self) -> Option<Dice> {
        self.dice
    }

    /// Whether those are the opening roll.
    pub fn is_opening_roll(&self) -> bool {
        self.has_opening_roll && self.rolls == 1 && self.dice.is_some()
    }

    /// How often the dice have been thrown, tied opening rolls included.
    pub fn throws(&self) -> u32 {
        self.ties + self.rolls
    }

    /// What the player on roll has offered to lose.
    pub fn resignation(&self) -> Option<Win> {
        self.resignation
    }

    /// The result, once there is one.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// What an ID would say of it.
    pub fn snapshot(&self) -> Snapshot {
        let stage = match self.pending_doubles {
            0 => self.dice.map_or(Stage::ToRoll, Stage::Rolled),
            1 => Stage::Doubled,
            2 => Stage::Beavered,
            _ => Stage::Raccooned,
        };
        // IDs know nothing beyond a raccoon, so further redoubles go into the cube before it.
        let situation =
            (3..self.pending_doubles).fold(self.situation, |situation, _| situation.with_stake_doubled());
        Snapshot { seat: self.seat, ..Snapshot::new(situation, stage) }
    }

    /// Whether the player on roll may double now, and has a live cube.
    pub fn may_double(&self) -> bool {
        self.phase() == Phase::ToRoll && self.situation.may_double() && self.check_double().is_ok()
    }

    /// Whether the player who must reply may beaver or raccoon.
    pub fn may_beaver(&self) -> bool {
        let is_allowed = match self.phase() {
            Phase::Doubled => self.situation.format().beavers(),
            Phase::Beavered => self.rules.raccoons,
            _ => false,
        };
        is_allowed && self.situation.cube().doubles_left() > self.pending_doubles
    }

    fn check_double(&self) -> Result<(), RuleError> {
        self.situation.check_double()?;
        match self.rules.holland_forbids(&self.situation, self.rolls) {
            true => Err(RuleError::Forbidden(
                "by the Holland rule, nobody may double until both players have rolled twice",
            )),
            false => Ok(()),
        }
    }

    /// The legal plays, if there are dice to play. A dance is one play without moves.
    pub fn legal_plays(&self) -> Vec<Play> {
        let (Some(dice), position) = (self.dice_to_play(), self.situation.position()) else {
            return Vec::new();
        };
        let mut generator = Generator::default();
        generator
            .results(position, dice)
            .iter()
            .filter_map(|result| Play::leading_to(position, dice, result))
            .collect()
    }

    /// The play, if the dice leave no choice.
    pub fn forced_play(&self) -> Option<Play> {
        let (position, dice) = (self.situation.position(), self.dice_to_play()?);
        match Generator::default().results(position, dice) {
            [result] => Play::leading_to(position, dice, result),
            _ => None,
        }
    }

    fn dice_to_play(&self) -> Option<Dice> {
        self.dice.filter(|_| self.phase() == Phase::ToPlay)
    }

    /// Takes an action for the player whose turn it is. A refused one changes nothing.
    pub fn act(&mut self, action: &Action) -> Result<(), RuleError> {
        match (self.phase(), action) {
            (Phase::Opening, &Action::Roll([top, bottom])) => self.open(top, bottom)?,
            (Phase::ToRoll, &Action::Roll([first, second])) => self.roll(Dice::new(first, second)?),
            (Phase::ToRoll, Action::Double) => self.pending_doubles = self.check_double().map(|()| 1)?,
            (Phase::ToPlay, Action::Play(play)) => {
                let (dice, position) = (self.dice.unwrap_or(play.dice()), self.situation.position());
                if dice != play.dice()
                    || !Generator::default().results(position, dice).contains(play.result())
                {
                    return Err(PlayError::WrongDice(dice).into());
                }
                self.play_unchecked(play.result());
            }
            (Phase::Doubled | Phase::Beavered, Action::Take) => {
                (self.situation, self.pending_doubles) = (self.if_taken(), 0);
            }
            (Phase::Doubled | Phase::Beavered, Action::Pass) => {
                self.end(self.turn().other(), self.if_taken().cube().value() / 2, false);
            }
            (Phase::Doubled, Action::Beaver) | (Phase::Beavered, Action::Raccoon) if self.may_beaver() => {
                self.pending_doubles += 1;
            }
            (Phase::Doubled, Action::Beaver) => {
                return Err(RuleError::Forbidden("the rules allow no beaver here"));
            }
            (Phase::Beavered, Action::Raccoon) => {
                return Err(RuleError::Forbidden("the rules allow no raccoon here"));
            }
            (Phase::ToRoll | Phase::ToPlay, &Action::Resign(size)) => self.resignation = Some(size),
            (Phase::Resigned, Action::Accept) => {
                let points = self.resignation.map_or(0, |size| self.situation.points(size));
                self.end(self.seat.other(), points, true);
            }
            (Phase::Resigned, Action::Reject) => self.resignation = None,
            (phase, _) => return Err(phase.refusal()),
        }
        Ok(())
    }

    /// Ends the turn with the checkers as in `result`, which has the opponent on roll.
    pub fn play_unchecked(&mut self, result: &Position) {
        (self.seat, self.situation, self.dice) = (self.seat.other(), self.situation.after_play(result), None);
        if let Some(size) = result.loss() {
            self.end(self.seat.other(), self.situation.points(size), false);
        }
    }

    fn open(&mut self, top: u8, bottom: u8) -> Result<(), RuleError> {
        let dice = Dice::new(top, bottom)?;
        let winner = match top.cmp(&bottom) {
            Ordering::Greater => Seat::Top,
            Ordering::Less => Seat::Bottom,
            Ordering::Equal => {
                if self.ties < self.rules.automatic_doubles.into() && self.situation.cube().doubles_left() > 0
                {
                    self.situation = self.situation.with_stake_doubled();
                }
                self.ties += 1;
                return Ok(());
            }
        };
        self.overrule(winner, self.seen_by(winner));
        self.roll(dice);
        Ok(())
    }

    fn roll(&mut self, dice: Dice) {
        (self.dice, self.rolls) = (Some(dice), self.rolls + 1);
    }

    fn end(&mut self, winner: Seat, points: u32, resigned: bool) {
        self.ending = Some(Ending { winner, points, resigned });
        (self.dice, self.resignation, self.pending_doubles) = (None, None, 0);
    }
}
