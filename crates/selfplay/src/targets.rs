//! Temporal-difference targets.
//!
//! With `V0` the net's value of a position and `V1` the average over all rolls of its value after
//! the best play, the target is `G(t) = V1(t) + λ (G(t+1) - V0(t+1))`, the bracket turned to the
//! mover's view. The bracket is what the rest of the game taught, free of the dice's luck.
//!
//! A rival borrows the bracket of the play that beat it, so the gap between the two is that of `V1`.
//! Where `V1` prefers the runner-up and the game follows that, `V0` stays the favourite's: the
//! bracket then holds what the better play gained.
//!
//! `V1` sees only shortlisted plays, so the net would learn the values of a player who misses the
//! others. That costs one side more than the other where it has many more plays, as in containing a
//! checker, and it adds up over a game. So the roll that falls can get a longer shortlist. What that
//! gains is a fair sample of what all 21 rolls missed, and is added to `V1`.
//!
//! What the net cannot fit of one turn's targets is part of the next turn's, so a small error that
//! keeps its sign adds up over a game, by `1 - λ` a turn. The cube's corrections have such errors at
//! some scores, and so they can have a larger λ than the chances.

use barpoint_engine::{Outcome, Turn, Value};
use barpoint_net::{Probabilities, possible_outcomes};
use barpoint_rules::Position;

use crate::sample::{Sample, Target};
use crate::scoring::Scoring;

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
pub(crate) fn best_of<'a>(
    scoring: &Scoring,
    turn: Turn,
    plays: impl IntoIterator<Item = &'a Outcome>,
) -> Option<Outcome> {
    let theirs = plays
        .into_iter()
        .map(|play| (scoring.ranking_equity(turn.next(), &play.evaluation.probabilities), play));
    theirs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, play)| *play)
}

/// The value of a roll. Each state of the cube gets the play that is best for it.
pub(crate) fn value_of_roll(scoring: &Scoring, turn: Turn, plays: &[Outcome]) -> Value {
    let best = best_of(scoring, turn, plays).expect("a roll has a result");
    let mut value = Value { probabilities: best.evaluation.probabilities.flipped(), equities: [f32::MIN; _] };
    for play in plays {
        let ours = scoring.for_other_player(turn.next(), &scoring.leaf(turn.next(), &play.evaluation));
        value.keep_higher_equities(&ours);
    }
    value
}

/// One turn of a game.
pub(crate) struct Step {
    pub turn: Turn,
    pub position: Position,
    /// `V0`, of the play that the net favoured.
    pub static_value: Value,
    /// `V1`.
    pub lookahead_value: Value,
    /// The position that nearly arose instead, with its `V1`.
    pub rival: Option<(Position, Value)>,
}

impl Step {
    /// Adds to `V1`, and as much to the rival's.
    pub fn add(&mut self, missed: Value) {
        self.lookahead_value = self.lookahead_value + missed;
        self.rival = self.rival.map(|(position, value)| (position, value + missed));
    }
}

/// What the rest of the game adds to each step's `V1`, last step first. The net's word is taken for
/// whatever follows the last.
fn brackets(scoring: &Scoring, steps: &[Step], lambda: f32) -> impl Iterator<Item = Value> {
    steps.iter().rev().scan(Value::default(), move |bracket, step| {
        let for_other_player = |value: &Value| scoring.for_other_player(step.turn, value);
        let surprise = for_other_player(&step.lookahead_value) - for_other_player(&step.static_value);
        let later = *bracket * lambda;
        *bracket = surprise + step.lookahead_value.pass_on(later, for_other_player);
        Some(later)
    })
}

/// A sample for each step, last step first. The chances get `lambda`, and the cube's corrections `cube_lambda`.
pub(crate) fn samples(scoring: &Scoring, steps: &[Step], lambda: f32, cube_lambda: f32) -> Vec<Sample> {
    let brackets = brackets(scoring, steps, lambda).zip(brackets(scoring, steps, cube_lambda));
    let samples = steps.iter().rev().zip(brackets).map(|(step, (for_chances, for_cube))| {
        let target = |(position, value): (Position, Value)| Target {
            probabilities: possible_in(value + for_chances, &position).probabilities,
            ..scoring.target(step.turn, position, &possible_in(value + for_cube, &position))
        };
        Sample { played: target((step.position, step.lookahead_value)), rival: step.rival.map(target) }
    });
    samples.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winning(chance: f32) -> Value {
        Value { probabilities: Probabilities([chance, 0.0, 0.0, 1.0 - chance, 0.0, 0.0]), ..Value::default() }
    }

    /// An even game, in which the mover owns the cube and has these equities with it and without it.
    fn cubeful(owned: f32, theirs: f32) -> Value {
        let mut value = winning(0.5);
        (value.equities[2], value.equities[3]) = (owned, theirs);
        value
    }

    /// The first of three targets, where the last turn finds the cube's owner better off by `surprise`.
    fn first_target(second_turn: Value, surprise: f32, lambda: f32, cube_lambda: f32) -> Target {
        let step = |turn, static_value, lookahead_value| Step {
            turn,
            position: Position::START,
            static_value,
            lookahead_value,
            rival: None,
        };
        let mut surprised = cubeful(0.9, -surprise);
        surprised.probabilities = winning(0.6).probabilities;
        let steps = [
            step(Turn::Ours, cubeful(0.0, 0.0), cubeful(0.0, 0.0)),
            step(Turn::Theirs, second_turn, second_turn),
            step(Turn::Ours, cubeful(0.9, 0.0), surprised),
        ];
        samples(&Scoring::money(), &steps, lambda, cube_lambda).pop().unwrap().played
    }

    #[test]
    fn what_is_found_later_decides_no_double() {
        let against_owner = |turn, surprise| first_target(turn, surprise, 1.0, 1.0).cube_corrections[3];
        let effect = |turn, surprise| against_owner(turn, surprise) - against_owner(turn, 0.0);
        // The owner holds on by a hair, so he bears the bad news as well as the good.
        let (holds, doubles) = (cubeful(0.61, 0.3), cubeful(0.59, 0.3));
        for surprise in [0.1, -0.1] {
            assert!(
                (effect(holds, surprise) + surprise).abs() < 1e-4 && effect(doubles, surprise).abs() < 1e-4
            );
        }
    }

    #[test]
    fn the_chances_and_the_corrections_each_follow_their_own_lambda() {
        let [short, both, long] = [(0.5, 0.5), (0.5, 0.9), (0.9, 0.9)]
            .map(|(chances, cube)| first_target(cubeful(0.4, 0.1), 0.1, chances, cube));
        assert!(both.probabilities == short.probabilities && both.probabilities != long.probabilities);
        assert!(
            both.cube_corrections[3] == long.cube_corrections[3]
                && both.cube_corrections[3] != short.cube_corrections[3]
        );
    }

    #[test]
    fn a_later_surprise_moves_a_play_and_its_rival_alike() {
        let step = |turn, static_value, lookahead_value, rival: Option<f32>| Step {
            turn,
            position: Position::START,
            static_value: winning(static_value),
            lookahead_value: winning(lookahead_value),
            rival: rival.map(|chance| (Position::START, winning(chance))),
        };
        let steps = [step(Turn::Ours, 0.5, 0.6, Some(0.63)), step(Turn::Theirs, 0.3, 0.5, None)];
        let samples = samples(&Scoring::money(), &steps, 0.5, 0.5);
        let wins = [&samples[0].played, &samples[1].played, samples[1].rival.as_ref().unwrap()]
            .map(|target| target.probabilities.win());
        assert!(wins.iter().zip([0.5, 0.5, 0.53]).all(|(win, right)| (win - right).abs() < 1e-5), "{wins:?}");
    }
}
