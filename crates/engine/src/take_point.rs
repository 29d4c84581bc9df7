//! The winning chances that a doubled player needs.

use barpoint_net::Probabilities;
use barpoint_rules::Situation;

use crate::janowski::Corner;
use crate::{CubeDecision, Engine};

/// The chance of winning at which taking and passing are equal for the doubled player.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TakePoint {
    /// From the score alone, as if there were no gammons and he could never redouble.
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
        let (before, after) = (self.stakes(situation, true), self.stakes(&situation.after_take(), true));
        let payoffs = after.payoffs().map(|payoff| before.normalised(after.absolute(payoff)));
        let [lost, won] = Corner::ends(chances, &payoffs);
        let needs = |lost: f32, won: f32| (won - CubeDecision::DOUBLE_PASS) / (won - lost);
        let shortfall = (cube.double_take - CubeDecision::DOUBLE_PASS) / (won.equity - lost.equity);
        TakePoint {
            plain: needs(payoffs[3], payoffs[0]),
            with_gammons: needs(lost.equity, won.equity),
            with_cube: (1.0 - chances.win() + shortfall).clamp(0.0, 1.0),
        }
    }
}
