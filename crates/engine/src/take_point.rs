//! The winning chances that a doubled player needs.

use barpoint_net::Probabilities;
use barpoint_rules::Situation;

use crate::janowski::Corner;
use crate::stakes::Turn;
use crate::{CubeDecision, Engine};

/// The chance of winning at which taking and passing are equal for the doubled player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TakePoint {
    /// From the score alone, with no gammons and no redouble but an automatic one.
    pub plain: f32,
    /// With both sides' gammons in this position.
    pub with_gammons: f32,
    /// With his use of the cube as well. He should take just when he has this much.
    pub with_cube: f32,
}

impl Engine {
    /// The opponent's take point, given the doubler's situation, chances and equities.
    pub fn take_point(
        &self,
        situation: &Situation,
        chances: &Probabilities,
        cube: &CubeDecision,
    ) -> TakePoint {
        let before = self.stakes(situation, true);
        let after = self.stakes(&played_out(situation), true);
        let payoffs = after.payoffs(Turn::Ours).map(|payoff| before.normalised(after.absolute(payoff)));
        let [lost, won] = Corner::ends(chances, &payoffs);
        let needs = |lost: f32, won: f32| (won - CubeDecision::DOUBLE_PASS) / (won - lost);
        TakePoint {
            plain: needs(payoffs[3], payoffs[0]),
            with_gammons: needs(lost.equity, won.equity),
            with_cube: 1.0 - self.cash_point(situation, chances, cube),
        }
    }

    /// The doubler's chance at which a take would be worth a pass, by bisection. Janowski's model
    /// says how the equity moves with the chance, and the search says where it stands now.
    fn cash_point(&self, situation: &Situation, chances: &Probabilities, cube: &CubeDecision) -> f32 {
        let stakes = self.stakes(situation, false);
        let evaluation = self.evaluate(situation.position(), &stakes);
        let modelled = |win: f32| {
            let value = stakes.leaf(Turn::Ours, &evaluation.modelled_on(with_win(chances, win)));
            stakes.cube_decision(Turn::Ours, &value).map_or(0.0, |cube| cube.double_take)
        };
        let goal = modelled(chances.win()) + CubeDecision::DOUBLE_PASS - cube.double_take;
        (2..20).fold(0.5, |win, step| win + (goal - modelled(win)).signum() * 0.5_f32.powi(step))
    }
}

/// The situation after a take, and after the redouble of a taker who then has nothing to lose.
fn played_out(situation: &Situation) -> Situation {
    let taken = situation.after_take();
    let is_desperate = taken.format().score().is_some_and(|score| taken.cube().value() >= score.away()[0]);
    if is_desperate && taken.flipped().may_double() { taken.after_take() } else { taken }
}

/// Another chance of winning, with the same shares of gammons among the wins and the losses.
fn with_win(chances: &Probabilities, win: f32) -> Probabilities {
    let share = |sizes: &[f32], size: usize| match sizes.iter().sum::<f32>() {
        total if total > 0.0 => sizes[size] / total,
        _ => f32::from(size == 0),
    };
    Probabilities(std::array::from_fn(|outcome| match outcome {
        0..3 => win * share(&chances.0[..3], outcome),
        _ => (1.0 - win) * share(&chances.0[3..], outcome - 3),
    }))
}
