//! The state of a game against the engine. The user has the bottom seat.

use barpoint_engine::Throws;
use barpoint_rules::{Action, Format, GameRecord, Play, Seat, Situation, Stage};

pub const USER: Seat = Seat::Bottom;

/// It holds its own dice, so that a copy of it is all that `undo` needs, and undoing changes no roll.
#[derive(Clone)]
pub struct Game {
    /// The player on roll, what he sees, and how far his turn has come.
    pub seat: Seat,
    pub situation: Situation,
    pub stage: Stage,
    pub actions: Vec<(Seat, Action)>,
    /// The winner and his points.
    pub result: Option<(Seat, u32)>,
    throws: Throws,
}

impl Game {
    /// A game at the user's `format`, with the opening roll made.
    pub fn new(format: Format, mut throws: Throws) -> Self {
        let (dice, user_starts) = throws.opening();
        let (seat, format) = if user_starts { (USER, format) } else { (USER.other(), format.flipped()) };
        Self {
            seat,
            situation: Situation::start(format),
            stage: Stage::Rolled(dice),
            actions: Vec::new(),
            result: None,
            throws,
        }
    }

    /// Who must act now.
    pub fn decider(&self) -> Seat {
        if self.stage == Stage::Doubled { self.seat.other() } else { self.seat }
    }

    /// The situation from the user's side of the board.
    pub fn users_view(&self) -> Situation {
        if self.seat == USER { self.situation } else { self.situation.flipped() }
    }

    pub fn roll(&mut self) {
        self.stage = Stage::Rolled(self.throws.roll());
    }

    pub fn double(&mut self) {
        self.actions.push((self.seat, Action::Double(2 * self.situation.cube().value())));
        self.stage = Stage::Doubled;
    }

    pub fn reply(&mut self, takes: bool) {
        self.actions.push((self.seat.other(), if takes { Action::Take } else { Action::Pass }));
        if takes {
            self.situation = self.situation.after_take();
            self.roll();
        } else {
            self.result = Some((self.seat, self.situation.cube().value()));
        }
    }

    pub fn play(&mut self, play: Play) {
        self.situation = self.situation.after_play(play.result());
        self.result = play.result().loss().map(|size| (self.seat, self.situation.points(size)));
        self.actions.push((self.seat, Action::Roll(play)));
        (self.seat, self.stage) = (self.seat.other(), Stage::ToRoll);
    }

    /// The user gives up. A roll that he has seen is written down: GNU Backgammon skips a game without one.
    pub fn resign(&mut self, points: u32) {
        if let Stage::Rolled(dice) = self.stage {
            self.actions.push((self.seat, Action::Unplayed(dice)));
        }
        self.result = Some((USER.other(), points));
    }

    pub fn record(&self) -> Option<GameRecord> {
        self.result.map(|(winner, points)| GameRecord { actions: self.actions.clone(), winner, points })
    }
}
