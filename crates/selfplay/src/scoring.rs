//! What a game of self-play is for: money, or a match at some score and cube.
//!
//! Nobody doubles in self-play. Instead every state that the cube could reach is backed up beside
//! the chances, as a search does it.

use std::sync::Arc;

use barpoint_engine::{Evaluation, MatchTable, MoneyEquities, Stakes, Turn, Value};
use barpoint_net::{Context, MATCH_OUTPUTS, MONEY_OUTPUTS, Probabilities};
use barpoint_rules::{Format, Position, Score, Situation};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::sample::{Prices, Target};

/// Match lengths, each about as often as it is played.
const LENGTHS: [u32; 16] = [1, 3, 3, 5, 5, 5, 5, 7, 7, 7, 7, 9, 11, 13, 17, 25];
/// The chance that the cube has been turned, and then that it has been turned once more.
const TURNED: f64 = 0.35;
/// Where the score makes plays equal, a little money equity keeps the game sensible.
const MONEY_SHARE: f32 = 0.02;

pub(crate) struct Scoring {
    /// `None` for money, whose four states of the cube stand first in a value's equities.
    stakes: Option<Stakes>,
    prices: [Arc<Prices>; 2],
}

fn money_value(probabilities: Probabilities, MoneyEquities(equities): MoneyEquities) -> Value {
    let mut value = Value { probabilities, ..Value::default() };
    value.equities[..MONEY_OUTPUTS].copy_from_slice(&equities);
    value
}

fn money_equities(value: &Value) -> MoneyEquities {
    MoneyEquities(std::array::from_fn(|state| value.equities[state]))
}

impl Scoring {
    pub fn money() -> Self {
        let prices = Arc::new(Prices { context: Context::MONEY, payoffs: Probabilities::POINTS });
        Self { stakes: None, prices: [prices.clone(), prices] }
    }

    /// A game at any score of a match, with any cube that the score allows.
    pub fn in_match(table: &MatchTable, random: &mut impl Rng) -> Self {
        let length = *LENGTHS.choose(random).expect("there are lengths");
        let points = [(); 2].map(|()| random.random_range(0..length));
        let crawford = Score::is_crawford_game(length, None, points) && random.random();
        let score = Score::new(length, points, crawford).expect("the match is not over");
        let mut situation = Situation::start(Format::Match(score));
        while random.random_bool(TURNED) {
            let doublers: Vec<_> =
                [situation, situation.flipped()].into_iter().filter(Situation::may_double).collect();
            situation = doublers.choose(random).map_or(situation, Situation::after_take);
        }
        let stakes = Stakes::new(&if random.random() { situation } else { situation.flipped() }, table, true);
        let prices =
            |turn| Arc::new(Prices { context: *stakes.context(turn), payoffs: stakes.payoffs(turn) });
        Self { prices: [Turn::Ours, Turn::Theirs].map(prices), stakes: Some(stakes) }
    }

    pub fn prices(&self, turn: Turn) -> &Arc<Prices> {
        &self.prices[turn as usize]
    }

    /// The cubeless equity that self-play chooses plays by, for the player whose `turn` it is.
    #[inline]
    pub fn ranking_equity(&self, turn: Turn, chances: &Probabilities) -> f32 {
        chances.expectation(&self.prices(turn).payoffs) + MONEY_SHARE * chances.equity()
    }

    /// His value of not doubling, without looking ahead.
    #[inline]
    pub fn leaf(&self, turn: Turn, evaluation: &Evaluation) -> Value {
        match &self.stakes {
            Some(stakes) => stakes.leaf(turn, evaluation),
            None => money_value(evaluation.probabilities, evaluation.money()),
        }
    }

    /// From that value to the value for the player who just played.
    #[inline]
    pub fn for_other_player(&self, turn: Turn, value: &Value) -> Value {
        match &self.stakes {
            Some(stakes) => stakes.for_other_player(turn, value),
            None => money_value(value.probabilities.flipped(), money_equities(value).for_other_player()),
        }
    }

    /// The outputs with which the net would give `value` to the player whose `turn` it is.
    pub fn target(&self, turn: Turn, position: Position, value: &Value) -> Target {
        let corrections: [Option<f32>; MATCH_OUTPUTS] = match &self.stakes {
            Some(stakes) => stakes.corrections(turn, &position, value),
            None => {
                let money = money_equities(value).corrections(&position, &value.probabilities);
                std::array::from_fn(|state| money.get(state).copied())
            }
        };
        Target {
            position,
            prices: self.prices(turn).clone(),
            probabilities: value.probabilities,
            cube_corrections: corrections.map(|correction| correction.unwrap_or(f32::NAN)),
        }
    }
}
