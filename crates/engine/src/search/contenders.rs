//! The plays that the main net looks at when only the best one is wanted, at 0-ply.
//!
//! It takes them in the shortlist net's order, and stops where the next is too far behind to come
//! first. What is too far depends on how well the two nets have agreed about this roll so far.

use barpoint_rules::{Dice, Position};

use super::tree::Tree;
use crate::Outcome;
use crate::stakes::Turn;

/// How far behind the second play may be expected, for money. The third gets half of it, and so on.
const MARGIN: f32 = 0.25;

/// A play may be further behind by so many standard deviations of the nets' disagreement.
const DEVIATIONS: f32 = 1.5;

/// Once the opponent has this many checkers off, a play may turn on saving the gammon or the
/// backgammon by a pip, and none is left to the shortlist net.
const LATE: u8 = 8;

/// The plays that may be the best, or `None` where all must be looked at.
pub(super) fn contenders(tree: &Tree, position: &Position, dice: Dice) -> Option<Vec<Outcome>> {
    if position.opponent().off() >= LATE || barpoint_bearoff::covers(position) {
        return None;
    }
    // The shortlist net is surest of money play, so more pass where gammons have another price.
    let (margin, next) =
        (MARGIN * (1.0 + 0.5 * tree.stakes.gammon_skew()), tree.stakes.context(Turn::Theirs));
    tree.search.engine.with_evaluator(|evaluator| {
        let (mut outcomes, mut best, mut sum, mut squares) = (Vec::new(), f32::MIN, 0.0, 0.0);
        for (score, position) in evaluator.results_by_score(position, dice, next) {
            if let seen @ 1.0.. = outcomes.len() as f32 {
                let mean: f32 = sum / seen;
                let deviation = f32::max(squares / seen - mean * mean, 0.0).sqrt();
                if best - (score + mean) > margin / seen + DEVIATIONS * deviation {
                    break;
                }
            }
            let evaluation = evaluator.evaluate(&position, next);
            let equity = tree.stakes.after_play(Turn::Ours, &evaluation).equity();
            (best, sum, squares) =
                (best.max(equity), sum + equity - score, squares + (equity - score).powi(2));
            outcomes.push(Outcome { position, evaluation });
        }
        Some(outcomes)
    })
}
