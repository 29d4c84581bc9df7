//! Cubeful equities where the cube will die, in a match or at its limit.
//!
//! Take one level of the cube, and let `p` be the mover's winning chance. His average loss `L` and
//! average win `W` follow from the payoffs and his shares of gammons.
//!
//! - With a dead cube his equity is the line from `(0, L)` to `(1, W)`.
//! - With a perfectly live cube `p` moves without jumps, so each player doubles exactly where the
//!   other is indifferent. Equity is a martingale, and so it is linear in `p` between the points
//!   where the game ends or the cube is turned: `(0, L)`, the take point, the cash point, `(1, W)`.
//! - At the take point, passing equals taking. Passing pays a single loss at this level. Taking
//!   gives the mover the cube one level up, where his equity is the line from that level's `(0, L)`
//!   to its cash point, or to its `(1, W)` if he cannot redouble. The take point is where that line
//!   reaches the single loss. The cash point is the mirror image.
//!
//! So the levels are solved from the highest, where the cube is dead, downwards. Janowski's equity is
//! `dead + efficiency * (live - dead)`, and the net's correction is added to it.

use barpoint_net::{MATCH_OUTPUTS, Probabilities};
use barpoint_rules::Position;

use crate::janowski::{Corner, efficiency, live};
use crate::stakes::{CUBE_STATES, Stakes, Turn};
use crate::{Evaluation, Value};

/// A typical roll moves a winning chance `p` by this many times `p (1 - p)`.
const ROLL_SWING: f32 = 0.16;

/// The expected `max(take, pass)` once a roll has moved `take` with a standard deviation of `swing`.
///
/// With `h = (take - pass) / 2`, the maximum is `pass + h + |h|`. Replacing `|h|` by `sqrt(h² + c²)`
/// keeps both tails, and `c = swing / sqrt(2π) ≈ 0.4 swing` gives a normal variable's value at `h = 0`.
fn take_or_pass(take: f32, pass: f32, swing: f32) -> f32 {
    let (half_gap, choice) = ((take - pass) / 2.0, 0.4 * swing);
    pass + half_gap + (half_gap * half_gap + choice * choice).sqrt()
}

impl Stakes {
    /// The mover's equity in each state of the cube if he does not double now.
    #[inline]
    pub(crate) fn match_equities(&self, turn: Turn, evaluation: &Evaluation) -> [f32; CUBE_STATES] {
        if let Some(class) = evaluation.bear_off_class {
            let mut equities = self.bear_off_equities(turn, class, &evaluation.probabilities);
            self.bound_by_free_doubles(turn, &mut equities);
            return equities;
        }
        let mut equities = self.modelled_equities(turn, &evaluation.probabilities, evaluation.efficiency());
        let Some(corrections) = evaluation.match_corrections() else { return equities };
        for (output, correction) in corrections.iter().enumerate() {
            if let Some((state, doubles)) = self.corrected_state(turn, output) {
                // By passing every double a player loses no more than his average loss.
                let level = &self.levels[doubles];
                let [lost, won] = Corner::ends(&evaluation.probabilities, &level.payoffs[turn as usize]);
                equities[state] =
                    (equities[state] + correction * level.stake()).max(lost.equity).min(won.equity);
            }
        }
        self.join_dead_cubes(&mut equities);
        self.bound_by_free_doubles(turn, &mut equities);
        equities
    }

    /// It does not matter who owns a cube that is dead for both, though the net has an output for either.
    /// A gap between them would keep a player from doubling at 2-away, 2-away.
    #[inline]
    fn join_dead_cubes(&self, equities: &mut [f32; CUBE_STATES]) {
        if matches!(&self.levels[..], [.., below, _] if below.may_double == [true; 2]) {
            let [ours, theirs] = [Turn::Ours, Turn::Theirs].map(|owner| owner.owning(self.levels.len() - 1));
            let mean = equities[ours].midpoint(equities[theirs]);
            (equities[ours], equities[theirs]) = (mean, mean);
        }
    }

    /// A player with nothing to lose cannot do better by waiting than by a double that is taken. The two
    /// are nearly always level, so without this the net's noise would decide, and self-play would learn
    /// the larger of two noisy values as a reason to wait.
    #[inline]
    fn bound_by_free_doubles(&self, turn: Turn, equities: &mut [f32; CUBE_STATES]) {
        for (doubles, level) in self.levels.iter().enumerate() {
            for doubler in [Turn::Ours, Turn::Theirs] {
                if level.may_double[doubler as usize] && level.nothing_to_lose[doubler as usize] {
                    let taken = equities[doubler.next().owning(doubles + 1)];
                    let waiting = &mut equities[if doubles == 0 { 0 } else { doubler.owning(doubles) }];
                    *waiting = if doubler == turn { waiting.min(taken) } else { waiting.max(taken) };
                }
            }
        }
    }

    /// The state that one of the net's outputs corrects, and its level, if the cube can get there.
    #[inline]
    fn corrected_state(&self, turn: Turn, output: usize) -> Option<(usize, usize)> {
        let (doubles, owner) = (output.div_ceil(2), if output % 2 == 1 { turn } else { turn.next() });
        match doubles {
            _ if doubles.max(1) >= self.levels.len() => None,
            0 => Some((0, 0)),
            _ => self.levels[doubles - 1].may_double[owner.next() as usize]
                .then(|| (owner.owning(doubles), doubles)),
        }
    }

    /// The net's targets in a match: what `value` exceeds the model by, in the states that it corrects.
    pub fn corrections(
        &self,
        turn: Turn,
        position: &Position,
        value: &Value,
    ) -> [Option<f32>; MATCH_OUTPUTS] {
        let modelled = self.modelled_equities(turn, &value.probabilities, efficiency(position));
        std::array::from_fn(|output| {
            let (state, doubles) = self.corrected_state(turn, output)?;
            Some((value.equities[state] - modelled[state]) / self.levels[doubles].stake())
        })
    }

    /// Janowski's equities, as derived above.
    fn modelled_equities(
        &self,
        turn: Turn,
        probabilities: &Probabilities,
        efficiency: f32,
    ) -> [f32; CUBE_STATES] {
        let (mover, opponent) = (turn as usize, turn.next() as usize);
        let (win, mut equities) = (probabilities.win(), [0.0; CUBE_STATES]);
        let mut above: Option<([Corner; 2], Option<Corner>, Option<Corner>)> = None;
        for (doubles, level) in self.levels.iter().enumerate().rev() {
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
                take_or_pass(equities[turn.owning(doubles + 1)], payoffs[3], swing)
            });
            let blend = |take: Option<Corner>, cash| {
                let usual = dead + efficiency * (live(win, ends, take, cash) - dead);
                // An opponent with nothing to lose doubles at once, unless the game is about to end.
                let at_once = take.and(redoubled).map_or(usual, |redoubled| redoubled.min(usual));
                usual + (2.0 * efficiency).min(1.0) * (at_once - usual)
            };
            if doubles == 0 {
                equities[0] = blend(take, cash);
            } else {
                equities[turn.owning(doubles)] = blend(None, cash);
                equities[turn.next().owning(doubles)] = blend(take, None);
            }
            above = Some((ends, take, cash));
        }
        equities
    }
}
