//! The tree below a position: all rolls, and the best reply to each.

use barpoint_rules::{Dice, Position, Situation};

use super::Search;
use crate::stakes::{Stakes, Turn};
use crate::{Evaluation, Outcome, Shortlist, Value};

/// The replies to a roll that the main net looks at inside the tree.
pub(crate) const REPLIES: Shortlist = Shortlist { keep: 3, margin: 0.04 };

/// The same for the last roll of a deeper tree, where hundreds of small misses average out.
const LAST_REPLIES: Shortlist = Shortlist { keep: 3, margin: 0.025 };

/// Those at 1-ply and at 2-ply, when no plays are being compared: a cube action turns on larger gaps
/// than a play does. At 2-ply their misses favour the doubler by about 0.003.
const FOR_CUBE: [Shortlist; 2] = [Shortlist { keep: 2, margin: 0.025 }, Shortlist { keep: 2, margin: 0.002 }];

/// Where a cash makes cubeful equities flat, a little cubeless equity keeps the play sensible.
const CUBELESS_SHARE: f32 = 0.05;

fn ranking_equity(stakes: &Stakes, turn: Turn, value: &Value) -> f32 {
    value.equity() + CUBELESS_SHARE * stakes.cubeless(turn, &value.probabilities)
}

/// The value of a roll without looking further. Each state of the cube gets the play that is best for it.
pub(crate) fn best_of(stakes: &Stakes, turn: Turn, plays: &[Outcome]) -> Value {
    let mut best = stakes.after_play(turn, &plays[0].evaluation);
    let mut best_equity = ranking_equity(stakes, turn, &best);
    for play in &plays[1..] {
        let value = stakes.after_play(turn, &play.evaluation);
        let equity = ranking_equity(stakes, turn, &value);
        if equity > best_equity {
            (best.probabilities, best_equity) = (value.probabilities, equity);
        }
        best.keep_higher_equities(&value);
    }
    best
}

pub(super) struct Tree<'a> {
    pub search: &'a Search<'a>,
    pub stakes: Stakes,
    replies: Shortlist,
    last_replies: Shortlist,
}

impl<'a> Tree<'a> {
    pub fn for_plays(search: &'a Search<'a>, situation: &Situation) -> Self {
        Self::new(search, situation, [REPLIES, LAST_REPLIES])
    }

    pub fn for_cube(search: &'a Search<'a>, situation: &Situation) -> Self {
        match search.level.is_beyond_two_ply() {
            true => Self::for_plays(search, situation),
            false => Self::new(search, situation, FOR_CUBE),
        }
    }

    fn new(search: &'a Search<'a>, situation: &Situation, [only_roll, last_roll]: [Shortlist; 2]) -> Self {
        let (replies, last_replies) = match search.level.ply() {
            _ if search.exhaustive => (Shortlist::ALL, Shortlist::ALL),
            0 | 1 => (REPLIES, only_roll),
            _ => (REPLIES, last_roll),
        };
        Self { search, stakes: search.engine.stakes(situation, search.cubeless), replies, last_replies }
    }

    /// The mover's value of rolling without doubling, `depth` rolls deep.
    pub fn value(&self, turn: Turn, position: &Position, evaluation: &Evaluation, depth: u8) -> Value {
        let search = self.search;
        if depth == 0 || self.stakes.settles(evaluation) || depth > 1 && search.monitor.is_cancelled() {
            return self.stakes.leaf(turn, evaluation);
        }
        if depth == 1 {
            return search.engine.with_evaluator(|evaluator| {
                let by_roll =
                    evaluator.plays_by_roll(position, self.stakes.context(turn.next()), self.last_replies);
                Value::average(Dice::ALL.iter().map(|&dice| best_of(&self.stakes, turn, by_roll.of(dice))))
            });
        }
        let roll = |&dice: &Dice| self.play_value(turn, &self.reply(turn, position, dice), depth - 1);
        Value::average(search.map(&Dice::ALL, roll))
    }

    /// The value of a play for the player who makes it, `depth` rolls deep.
    pub fn play_value(&self, turn: Turn, play: &Outcome, depth: u8) -> Value {
        let value = self.value(turn.next(), &play.position, &play.evaluation, depth);
        self.stakes.for_other_player(turn.next(), &value)
    }

    /// The play that the tree follows for a roll: the best without looking ahead.
    pub fn reply(&self, turn: Turn, position: &Position, dice: Dice) -> Outcome {
        let equity = |play: &Outcome| {
            ranking_equity(&self.stakes, turn, &self.stakes.after_play(turn, &play.evaluation))
        };
        self.search.engine.with_evaluator(|evaluator| {
            let plays = evaluator
                .plays(position, dice, self.stakes.context(turn.next()), self.replies)
                .iter()
                .map(|play| (equity(play), play));
            *plays.max_by(|a, b| a.0.total_cmp(&b.0)).expect("a roll has a result").1
        })
    }
}
