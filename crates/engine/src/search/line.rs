//! One alternative at 2-ply, and short trials that follow it further.
//!
//! A trial plays on for a few rolls. At each it notes the *surprise*: how much better the new position
//! looks one roll deep than it did at a glance. The 2-ply value plus the surprises is a truncated
//! rollout with all the luck taken out, for every state of the cube at once.
//!
//! Surprises are equally noisy at every roll, but the later ones tell less. If a roll's true mean has
//! the variance of `m` trials' mean, its best estimate from `n` trials is their sum over `n + m`, and
//! effort is best spent where `n + m` is the same for all rolls. So trials get longer as they get
//! more, each roll joining in after its `m`, and all surprises are summed over one number.

use arrayvec::ArrayVec;
use barpoint_rules::{Dice, Position};
use barpoint_trials::seeded;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::tree::Tree;
use crate::stakes::Turn;
use crate::{Evaluation, Outcome, Value};

/// Trials come in batches that see every throw once at every turn.
pub(super) const BATCH: usize = 36;
/// The `m` of the first two rolls past 2-ply: the trials that the 2-ply value is worth.
pub(super) const PRIOR_TRIALS: usize = 12;
/// The trials after which they get two more rolls. Pairs of rolls treat both players alike.
const LONGER_AFTER: [usize; 4] = [108, 288, 504, 864];
const MOST_ROLLS: usize = 3 + 2 * LONGER_AFTER.len();

/// The positions that a trial looks at, one roll deep. Its first roll's is part of the 2-ply value.
pub(super) fn steps(trial: usize) -> usize {
    2 + 2 * LONGER_AFTER.iter().filter(|&&after| trial >= after).count()
}

/// The dice of a batch, turn by turn. They are the same for every alternative.
fn throws(batch: usize) -> [[u8; BATCH]; MOST_ROLLS] {
    let (mut random, mut throws) = (seeded(0, batch as u64), std::array::from_fn(|throw| throw as u8));
    [(); MOST_ROLLS].map(|()| {
        throws.shuffle(&mut random);
        throws
    })
}

/// A play on a trial's way.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// Who rolls next.
    turn: Turn,
    play: Outcome,
    /// His value, one roll deep.
    value: Value,
    /// For the player who made the play.
    pub surprise: Value,
}

impl Step {
    pub fn new(tree: &Tree, mover: Turn, position: &Position, dice: Dice) -> Self {
        let (stakes, turn, play) = (&tree.stakes, mover.next(), tree.reply(mover, position, dice));
        let value = tree.value(turn, &play.position, &play.evaluation, 1);
        let surprise = stakes.for_other_player(turn, &value) - stakes.after_play(mover, &play.evaluation);
        Self { turn, play, value, surprise }
    }
}

/// A position before the roll, for its mover if he does not double.
pub(super) struct Line {
    /// His value, two rolls deep.
    pub value: Value,
    /// What each trial adds to that.
    pub trials: Vec<Value>,
    /// For each roll; none if the value is exact.
    first_steps: Vec<Step>,
}

impl Line {
    pub fn new(tree: &Tree, turn: Turn, position: &Position, evaluation: &Evaluation) -> Self {
        let stakes = &tree.stakes;
        if stakes.settles(evaluation) {
            return Self {
                value: stakes.leaf(turn, evaluation),
                trials: Vec::new(),
                first_steps: Vec::new(),
            };
        }
        let first_steps = Dice::ALL.map(|dice| Step::new(tree, turn, position, dice)).to_vec();
        let value =
            Value::average(first_steps.iter().map(|step| stakes.for_other_player(step.turn, &step.value)));
        Self { value, trials: Vec::new(), first_steps }
    }

    /// Whether the rules or the tables give its value. Then its trials add nothing.
    pub fn is_exact(&self) -> bool {
        self.first_steps.is_empty()
    }

    /// The trials that were really played.
    pub fn short_trials(&self) -> u32 {
        if self.is_exact() { 0 } else { self.trials.len() as u32 }
    }

    /// The surprise after the first roll.
    pub fn first_surprise(&self, dice: Dice) -> Value {
        self.first_steps.get(dice.index()).map_or_else(Value::default, |step| step.surprise)
    }

    /// What its first so many trials add to its value.
    pub fn change(&self, trials: usize) -> Value {
        let sum = self.trials[..trials].iter().fold(Value::default(), |sum, trial| sum + *trial);
        sum * ((trials + PRIOR_TRIALS) as f32).recip()
    }

    /// Plays whole batches until it has had at least so many trials.
    pub fn extend_to(&mut self, tree: &Tree, trials: usize) {
        while self.trials.len() < trials {
            let (throws, steps) = (throws(self.trials.len() / BATCH), steps(self.trials.len()));
            let trial =
                |place| self.trial(tree, throws[..=steps].iter().map(|turn| Dice::from_throw(turn[place])));
            let played: Vec<Value> = match tree.search.parallel {
                true => (0..BATCH).into_par_iter().map(trial).collect(),
                false => (0..BATCH).map(trial).collect(),
            };
            self.trials.extend(played);
        }
    }

    fn trial(&self, tree: &Tree, mut rolls: impl Iterator<Item = Dice>) -> Value {
        let first = rolls.next().and_then(|dice| self.first_steps.get(dice.index()));
        let mut steps: ArrayVec<Step, MOST_ROLLS> = first.into_iter().copied().collect();
        for dice in rolls {
            let goes_on = |last: &&Step| {
                !tree.stakes.settles(&last.play.evaluation) && !tree.search.monitor.is_cancelled()
            };
            let Some(last) = steps.last().filter(goes_on) else { break };
            steps.push(Step::new(tree, last.turn, &last.play.position, dice));
        }
        // Each step turns what follows it, which is for the player who rolls next, to the view of the one
        // who played. The first step's own surprise is in the 2-ply value, so it is never passed on.
        let (mut later, mut surprise) = (Value::default(), Value::default());
        for step in steps.iter().rev() {
            later = tree.stakes.change_for_other_player(step.turn, &step.value, surprise + later);
            surprise = step.surprise;
        }
        later
    }
}
