//! Which outcomes a position still allows.

use barpoint_rules::{CHECKERS, Points, Position, Side, Win};

use crate::OUTCOMES;

/// Which of the [`OUTCOMES`] can happen if both players make the most of their dice.
///
/// It errs only towards "possible". The net shares its probability among these outcomes, so the
/// rest are exactly 0 and a settled result is exactly 1.
#[inline]
pub fn possible_outcomes(position: &Position) -> [bool; OUTCOMES] {
    let (mover, opponent) = (position.mover(), position.opponent());
    let ([a, b, c], [d, e, f]) = if !position.has_contact() {
        let (mover, opponent) = (Runner::new(mover), Runner::new(opponent));
        (mover.wins(&opponent, 1), opponent.wins(&mover, 0))
    } else if finishes_with_any_roll(position) {
        (Win::ALL.map(|size| size == Win::against(opponent)), [false; 3])
    } else {
        let wins = |loser: &Side| [true, loser.off() == 0, loser.off() == 0];
        (wins(opponent), wins(mover))
    };
    let at_risk = !bears_off_with_any_roll(mover);
    [a, b, c, d, e && at_risk, f && at_risk]
}

fn bears_off_with_any_roll(side: &Side) -> bool {
    side.is_home() && side.occupied() == Points::span(1, side.rearmost())
}

fn finishes_with_any_roll(position: &Position) -> bool {
    let (mover, blocked) = (position.mover(), position.opponent().made().mirrored());
    mover.off() >= CHECKERS - 2
        && mover.pips() <= 3
        && (blocked & Points::span(0, mover.rearmost())).is_empty()
}

/// Distances that checkers must cover, summed in the three ways that bound the rolls needed.
#[derive(Default)]
struct Journey {
    pips: u32,
    twos: u32,
    sixes: u32,
}

impl Journey {
    fn add(&mut self, distance: u8, checkers: u8) {
        let (distance, checkers) = (u32::from(distance), u32::from(checkers));
        self.pips += distance * checkers;
        self.twos += distance.div_ceil(2) * checkers;
        self.sixes += distance.div_ceil(6) * checkers;
    }

    /// The rolls needed with nothing but 2-1.
    fn most_rolls(&self) -> u32 {
        self.pips.div_ceil(3).max(self.twos.div_ceil(2))
    }
}

/// The fewest and the most rolls that a task can take.
struct Rolls {
    fewest: u32,
    most: u32,
}

impl Rolls {
    fn new(sixes: u32, most: u32) -> Self {
        let fewest = sixes.div_ceil(4);
        Self { fewest, most }
    }
}

/// What one side of a race has left to do.
struct Runner {
    finish: Rolls,
    save_gammon: Rolls,
    save_backgammon: Rolls,
}

impl Runner {
    fn new(side: &Side) -> Self {
        let [mut leave, mut come_home, mut bear_off] = std::array::from_fn(|_| Journey::default());
        for (point, checkers) in side.stacks() {
            leave.add(point.saturating_sub(18), checkers);
            come_home.add(point.saturating_sub(6), checkers);
            bear_off.add(point.min(6), checkers);
        }
        let at_risk = |rolls| if side.off() == 0 { rolls } else { Rolls::new(0, 0) };
        let most = come_home.most_rolls() + bear_off.most_rolls();
        Self {
            finish: Rolls::new(come_home.sixes + bear_off.sixes, most),
            // Dice that keep falling on gaps can put off the first checker for a long time.
            save_gammon: at_risk(Rolls::new(come_home.sixes + 1, most)),
            save_backgammon: at_risk(Rolls::new(leave.sixes, leave.most_rolls())),
        }
    }

    /// The sizes of win that this side can score. `lead` is 1 if he rolls first.
    fn wins(&self, loser: &Self, lead: u32) -> [bool; 3] {
        let least_time = self.finish.fewest.saturating_sub(lead);
        let most_time = self.finish.most.saturating_sub(lead);
        let may_fail = |task: &Rolls| task.most > least_time && loser.finish.most > least_time;
        let may_manage = |task: &Rolls| task.fewest <= most_time;
        [
            may_fail(&loser.finish) && may_manage(&loser.save_gammon),
            may_fail(&loser.save_gammon) && may_manage(&loser.save_backgammon),
            may_fail(&loser.save_backgammon),
        ]
    }
}
