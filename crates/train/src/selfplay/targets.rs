//! Temporal-difference targets.
//!
//! With `V0` the net's value of a position and `V1` the average over all rolls of its value after
//! the best play, the target is `G(t) = V1(t) + λ (G(t+1) - V0(t+1))`, the bracket turned to the
//! mover's view. The bracket is what the rest of the game taught, free of the dice's luck.

use barpoint_engine::{Evaluation, MoneyEquities, Outcome, Spread};
use barpoint_net::{Probabilities, possible_outcomes};
use barpoint_rules::{Dice, Position};

use crate::sample::Sample;

/// The mover's chances, and his money equities if he does not double now.
#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    pub probabilities: Probabilities,
    money: MoneyEquities,
}

impl Value {
    pub fn of(evaluation: &Evaluation) -> Self {
        Self { probabilities: evaluation.probabilities, money: evaluation.money() }
    }

    fn for_other_player(self) -> Self {
        Self { probabilities: self.probabilities.flipped(), money: self.money.for_other_player() }
    }

    fn plus(self, weight: f32, other: Self) -> Self {
        Self {
            probabilities: self.probabilities + other.probabilities * weight,
            money: self.money.zip(other.money, |ours, other| ours + weight * other),
        }
    }

    /// The value of a roll. Each state of the cube gets the play that is best for it.
    pub fn of_roll(plays: &[Outcome]) -> Self {
        let money = plays.iter().map(|play| play.evaluation.money().for_other_player());
        Self {
            probabilities: best_play(plays).evaluation.probabilities.flipped(),
            money: money.reduce(|best, money| best.zip(money, f32::max)).unwrap_or_default(),
        }
    }

    pub fn of_all_rolls(spread: &Spread) -> Self {
        let add =
            |sum: Self, &dice: &Dice| sum.plus(f32::from(dice.ways()) / 36.0, Self::of_roll(spread.of(dice)));
        Dice::ALL.iter().fold(Self::default(), add)
    }
}

/// The play with the best cubeless equity.
pub(super) fn best_play(plays: &[Outcome]) -> Outcome {
    let theirs = plays.iter().map(|play| (play.evaluation.probabilities.equity(), play));
    *theirs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("a roll has a result").1
}

/// One turn of a game.
pub(super) struct Turn {
    pub position: Position,
    /// `V0`.
    pub at_a_glance: Value,
    /// `V1`.
    pub looking_ahead: Value,
}

/// A sample for each turn, last turn first. The net's word is taken for whatever follows the last.
pub(super) fn samples(turns: &[Turn], lambda: f32) -> Vec<Sample> {
    let mut lesson = Value::default();
    let samples = turns.iter().rev().map(|turn| {
        let mut target = turn.looking_ahead.plus(lambda, lesson);
        // Outside the possible chances cross-entropy has no minimum.
        let possible = possible_outcomes(&turn.position);
        let chances = std::array::from_fn(|outcome| match possible[outcome] {
            true => target.probabilities.0[outcome].max(1e-9),
            false => 0.0,
        });
        target.probabilities = Probabilities(chances).normalised();
        lesson = target.for_other_player().plus(-1.0, turn.at_a_glance.for_other_player());
        Sample {
            position: turn.position,
            probabilities: target.probabilities,
            cube_corrections: target.money.corrections(&turn.position, &target.probabilities),
        }
    });
    samples.collect()
}
