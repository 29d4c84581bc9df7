//! A cube that will die, in a match or at its limit: Janowski's model for each of its levels, and
//! what the net adds to that.

use barpoint_net::{MATCH_OUTPUTS, Probabilities};
use barpoint_rules::Position;

use crate::Evaluation;
use crate::janowski::{Corner, efficiency, live};
use crate::stakes::{RUNGS, Stakes, Turn, Value};

/// A typical roll moves a winning chance `p` by this many times `p (1 - p)`.
const ROLL_SWING: f32 = 0.16;

/// The average of the better of taking and passing, once a roll has moved the former by `swing`.
fn take_or_pass(take: f32, pass: f32, swing: f32) -> f32 {
    let (half_gap, choice) = ((take - pass) / 2.0, 0.4 * swing);
    pass + half_gap + (half_gap * half_gap + choice * choice).sqrt()
}

impl Stakes {
    /// The mover's equity on each rung if he does not double now.
    #[inline]
    pub(crate) fn ladder(&self, turn: Turn, evaluation: &Evaluation) -> [f32; RUNGS] {
        let mut equities = self.model_ladder(turn, &evaluation.probabilities, evaluation.efficiency());
        for (output, correction) in evaluation.match_corrections().into_iter().flatten().enumerate() {
            if let Some((rung, height)) = self.corrected_rung(turn, output) {
                // By passing every double a player loses no more than his average loss.
                let level = &self.levels[height];
                let [lost, won] = Corner::ends(&evaluation.probabilities, &level.payoffs[turn as usize]);
                equities[rung] =
                    (equities[rung] + correction * level.stake()).max(lost.equity).min(won.equity);
            }
        }
        equities
    }

    /// The rung that one of the net's outputs corrects, and its level, if the cube can get there.
    #[inline]
    fn corrected_rung(&self, turn: Turn, output: usize) -> Option<(usize, usize)> {
        let (height, owner) = (output.div_ceil(2), if output % 2 == 1 { turn } else { turn.next() });
        match height {
            _ if height.max(1) >= self.levels.len() => None,
            0 => Some((0, 0)),
            _ => self.levels[height - 1].may_double[owner.next() as usize]
                .then(|| (owner.owning(height), height)),
        }
    }

    /// The net's targets in a match: what `value` exceeds the model by, on the rungs that it corrects.
    pub fn corrections(
        &self,
        turn: Turn,
        position: &Position,
        value: &Value,
    ) -> [Option<f32>; MATCH_OUTPUTS] {
        let modelled = self.model_ladder(turn, &value.probabilities, efficiency(position));
        std::array::from_fn(|output| {
            let (rung, height) = self.corrected_rung(turn, output)?;
            Some((value.equities[rung] - modelled[rung]) / self.levels[height].stake())
        })
    }

    /// Each level's take and cash points follow from the level above.
    fn model_ladder(&self, turn: Turn, probabilities: &Probabilities, efficiency: f32) -> [f32; RUNGS] {
        let (mover, opponent) = (turn as usize, turn.next() as usize);
        let (win, mut equities) = (probabilities.win(), [0.0; RUNGS]);
        let mut above: Option<([Corner; 2], Option<Corner>, Option<Corner>)> = None;
        for (height, level) in self.levels.iter().enumerate().rev() {
            let payoffs = &level.payoffs[mover];
            let ends @ [lost, won] = Corner::ends(probabilities, payoffs);
            let take = above.filter(|_| level.may_double[opponent]);
            let take = take.map(|([lost, won], _, cash)| lost.meeting(cash.unwrap_or(won), payoffs[3]));
            let cash = above.filter(|_| level.may_double[mover]);
            let cash = cash.map(|([lost, won], take, _)| take.unwrap_or(lost).meeting(won, payoffs[0]));
            let dead = lost.towards(won, win);
            let redoubled = above.filter(|_| take.is_some() && level.nothing_to_lose[opponent]);
            let redoubled = redoubled.map(|([lost, won], ..)| {
                let swing = ROLL_SWING * win * (1.0 - win) * (won.equity - lost.equity);
                take_or_pass(equities[turn.owning(height + 1)], payoffs[3], swing)
            });
            let blend = |take: Option<Corner>, cash| {
                let usual = dead + efficiency * (live(win, ends, take, cash) - dead);
                // An opponent with nothing to lose doubles at once, unless the game is about to end.
                let at_once = take.and(redoubled).map_or(usual, |redoubled| redoubled.min(usual));
                usual + (2.0 * efficiency).min(1.0) * (at_once - usual)
            };
            if height == 0 {
                equities[0] = blend(take, cash);
            } else {
                equities[turn.owning(height)] = blend(None, cash);
                equities[turn.next().owning(height)] = blend(take, None);
            }
            above = Some((ends, take, cash));
        }
        equities
    }
}
