//! Temporal-difference targets.
//!
//! With `V0` the net's value of a position and `V1` the average over all rolls of its value after
//! the best play, the target is `G(t) = V1(t) + λ (G(t+1) - V0(t+1))`, the bracket turned to the
//! mover's view. The bracket is what the rest of the game taught, free of the dice's luck.
//!
//! A rival borrows the bracket of the play that beat it, so the gap between the two is that of `V1`.

use barpoint_engine::{Evaluation, MoneyEquities, Outcome, Spread};
use barpoint_net::{Probabilities, possible_outcomes};
use barpoint_rules::{Dice, Position};

use crate::sample::{Sample, Target};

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

    /// Outside the possible chances cross-entropy has no minimum.
    fn possible_in(self, position: &Position) -> Self {
        let possible = possible_outcomes(position);
        let chances = std::array::from_fn(|outcome| match possible[outcome] {
            true => self.probabilities.0[outcome].max(1e-9),
            false => 0.0,
        });
        Self { probabilities: Probabilities(chances).normalised(), ..self }
    }

    fn into_target(self, position: Position) -> Target {
        let Self { probabilities, money } = self;
        Target { position, probabilities, cube_corrections: money.corrections(&position, &probabilities) }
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

fn best_of<'a>(plays: impl Iterator<Item = &'a Outcome>) -> Option<Outcome> {
    let theirs = plays.map(|play| (play.evaluation.probabilities.equity(), play));
    theirs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, play)| *play)
}

/// The play with the best cubeless equity.
pub(super) fn best_play(plays: &[Outcome]) -> Outcome {
    best_of(plays.iter()).expect("a roll has a result")
}

/// The best of the plays that were not `chosen`, if there are any.
pub(super) fn runner_up(plays: &[Outcome], chosen: &Outcome) -> Option<Outcome> {
    best_of(plays.iter().filter(|play| play.position != chosen.position))
}

/// One turn of a game.
pub(super) struct Turn {
    pub position: Position,
    /// `V0`.
    pub at_a_glance: Value,
    /// `V1`.
    pub looking_ahead: Value,
    /// The position that nearly arose instead, with its `V1`.
    pub rival: Option<(Position, Value)>,
}

/// A sample for each turn, last turn first. The net's word is taken for whatever follows the last.
pub(super) fn samples(turns: &[Turn], lambda: f32) -> Vec<Sample> {
    let mut hindsight = Value::default();
    let samples = turns.iter().rev().map(|turn| {
        let with_hindsight = |value: Value, position| value.plus(lambda, hindsight).possible_in(&position);
        let value = with_hindsight(turn.looking_ahead, turn.position);
        let rival = turn.rival.map(|(position, value)| with_hindsight(value, position).into_target(position));
        hindsight = value.for_other_player().plus(-1.0, turn.at_a_glance.for_other_player());
        Sample { played: value.into_target(turn.position), rival }
    });
    samples.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winning(chance: f32) -> Value {
        Value { probabilities: Probabilities([chance, 0.0, 0.0, 1.0 - chance, 0.0, 0.0]), ..Value::default() }
    }

    #[test]
    fn a_later_surprise_moves_a_play_and_its_rival_alike() {
        let turn = |at_a_glance, looking_ahead, rival: Option<f32>| Turn {
            position: Position::START,
            at_a_glance: winning(at_a_glance),
            looking_ahead: winning(looking_ahead),
            rival: rival.map(|chance| (Position::START, winning(chance))),
        };
        let samples = samples(&[turn(0.5, 0.6, Some(0.63)), turn(0.3, 0.5, None)], 0.5);
        let wins = [samples[0].played, samples[1].played, samples[1].rival.unwrap()]
            .map(|target| target.probabilities.win());
        assert!(wins.iter().zip([0.5, 0.5, 0.53]).all(|(win, right)| (win - right).abs() < 1e-5), "{wins:?}");
    }
}
