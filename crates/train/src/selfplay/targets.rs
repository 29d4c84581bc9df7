//! Temporal-difference targets.
//!
//! With `V0` the net's value of a position and `V1` the average over all rolls of its value after
//! the best play, the target is `G(t) = V1(t) + λ (G(t+1) - V0(t+1))`, the bracket turned to the
//! mover's view. The bracket is what the rest of the game taught, free of the dice's luck.
//!
//! A rival borrows the bracket of the play that beat it, so the gap between the two is that of `V1`.
//! Where `V1` prefers the runner-up and the game follows that, `V0` stays the favourite's: the
//! bracket then holds what the better play gained.

use barpoint_engine::{Outcome, Spread, Turn, Value};
use barpoint_net::{Probabilities, possible_outcomes};
use barpoint_rules::{Dice, Position};

use super::wager::Wager;
use crate::sample::Sample;

fn plus(value: &Value, weight: f32, other: &Value) -> Value {
    Value {
        probabilities: value.probabilities + other.probabilities * weight,
        equities: std::array::from_fn(|state| value.equities[state] + weight * other.equities[state]),
    }
}

/// Outside the possible chances cross-entropy has no minimum.
fn possible_in(value: Value, position: &Position) -> Value {
    let possible = possible_outcomes(position);
    let chances = std::array::from_fn(|outcome| match possible[outcome] {
        true => value.probabilities.0[outcome].max(1e-9),
        false => 0.0,
    });
    Value { probabilities: Probabilities(chances).normalised(), ..value }
}

/// The best of some plays for the player whose `turn` it is.
pub(super) fn best_of<'a>(
    wager: &Wager,
    turn: Turn,
    plays: impl IntoIterator<Item = &'a Outcome>,
) -> Option<Outcome> {
    let theirs =
        plays.into_iter().map(|play| (wager.merit(turn.next(), &play.evaluation.probabilities), play));
    theirs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, play)| *play)
}

/// The value of a roll. Each state of the cube gets the play that is best for it.
pub(super) fn value_of_roll(wager: &Wager, turn: Turn, plays: &[Outcome]) -> Value {
    let best = best_of(wager, turn, plays).expect("a roll has a result");
    let mut value = Value { probabilities: best.evaluation.probabilities.flipped(), equities: [f32::MIN; _] };
    for play in plays {
        let ours = wager.for_other_player(turn.next(), &wager.leaf(turn.next(), &play.evaluation));
        for (best, equity) in value.equities.iter_mut().zip(ours.equities) {
            *best = if equity > *best { equity } else { *best };
        }
    }
    value
}

pub(super) fn value_of_all_rolls(wager: &Wager, turn: Turn, spread: &Spread) -> Value {
    Value::average(Dice::ALL.iter().map(|&dice| value_of_roll(wager, turn, spread.of(dice))))
}

/// One turn of a game.
pub(super) struct Step {
    pub turn: Turn,
    pub position: Position,
    /// `V0`, of the play that the net favoured.
    pub at_a_glance: Value,
    /// `V1`.
    pub looking_ahead: Value,
    /// The position that nearly arose instead, with its `V1`.
    pub rival: Option<(Position, Value)>,
}

/// A sample for each step, last step first. The net's word is taken for whatever follows the last.
pub(super) fn samples(wager: &Wager, steps: &[Step], lambda: f32) -> Vec<Sample> {
    let mut hindsight = Value::default();
    let samples = steps.iter().rev().map(|&Step { turn, position, at_a_glance, looking_ahead, rival }| {
        let with_hindsight =
            |value: &Value, position: &Position| possible_in(plus(value, lambda, &hindsight), position);
        let value = with_hindsight(&looking_ahead, &position);
        let rival =
            rival.map(|(position, value)| wager.target(turn, position, &with_hindsight(&value, &position)));
        hindsight =
            plus(&wager.for_other_player(turn, &value), -1.0, &wager.for_other_player(turn, &at_a_glance));
        Sample { played: wager.target(turn, position, &value), rival }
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
        let step = |turn, at_a_glance, looking_ahead, rival: Option<f32>| Step {
            turn,
            position: Position::START,
            at_a_glance: winning(at_a_glance),
            looking_ahead: winning(looking_ahead),
            rival: rival.map(|chance| (Position::START, winning(chance))),
        };
        let steps = [step(Turn::Ours, 0.5, 0.6, Some(0.63)), step(Turn::Theirs, 0.3, 0.5, None)];
        let samples = samples(&Wager::money(), &steps, 0.5);
        let wins = [&samples[0].played, &samples[1].played, samples[1].rival.as_ref().unwrap()]
            .map(|target| target.probabilities.win());
        assert!(wins.iter().zip([0.5, 0.5, 0.53]).all(|(win, right)| (win - right).abs() < 1e-5), "{wins:?}");
    }
}
