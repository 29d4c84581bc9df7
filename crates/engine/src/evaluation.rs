//! What is known about a position without looking ahead, whatever the cube and the score.

use barpoint_bearoff::BearOff;
use barpoint_net::{CUBE_OUTPUTS, Estimate, Probabilities};
use barpoint_rules::{CubeOwner, Position};

use crate::MoneyEquities;
use crate::janowski::efficiency;

/// The mover's prospects before he rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// What the net or the tables add to Janowski's model for money.
    corrections: [f32; CUBE_OUTPUTS],
    efficiency: f32,
    exact: bool,
}

impl Evaluation {
    fn new(position: &Position, probabilities: Probabilities, corrections: [f32; CUBE_OUTPUTS]) -> Self {
        Self {
            probabilities,
            corrections,
            efficiency: efficiency(position),
            exact: probabilities.is_certain(),
        }
    }

    /// The evaluation of a finished game or of a bear-off, neither of which needs the net.
    #[inline]
    pub(crate) fn from_rules_or_tables(position: &Position) -> Option<Self> {
        if let Some(size) = position.loss() {
            return Some(Self::new(position, Probabilities::lost(size), [0.0; CUBE_OUTPUTS]));
        }
        let BearOff { win, win_gammon, lose_gammon, cubeful } = barpoint_bearoff::look_up(position)?;
        let probabilities =
            Probabilities([win - win_gammon, win_gammon, 0.0, 1.0 - win - lose_gammon, lose_gammon, 0.0]);
        let mut evaluation = Self::new(position, probabilities, [0.0; CUBE_OUTPUTS]);
        if let Some(exact) = cubeful {
            let money = MoneyEquities([exact.centred, exact.centred, exact.owned, exact.theirs]);
            evaluation.corrections = money.corrections(position, &probabilities);
            evaluation.exact = true;
        }
        Some(evaluation)
    }

    #[inline]
    pub(crate) fn from_net(position: &Position, estimate: Estimate) -> Self {
        // Where the winner is all but known the cube is too, and the net's noise would decide plays.
        let win = estimate.probabilities.win();
        let doubt = (50.0 * win * (1.0 - win)).clamp(0.0, 1.0);
        let corrections = estimate.cube_corrections.map(|correction| doubt * correction.clamp(-1.0, 1.0));
        Self::new(position, estimate.probabilities, corrections)
    }

    /// What Janowski's model alone makes of other chances, with the cube as efficient as it is here.
    pub(crate) fn modelled_on(&self, probabilities: Probabilities) -> Self {
        Self { probabilities, efficiency: self.efficiency(), ..Self::default() }
    }

    /// Whether the probabilities and the money equities are exact.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The money equities of not doubling now.
    #[inline]
    pub fn money(&self) -> MoneyEquities {
        let modelled = MoneyEquities::modelled(&self.probabilities, self.efficiency);
        let corrected = modelled.zip(MoneyEquities(self.corrections), |model, correction| model + correction);
        corrected.bounded(&self.probabilities)
    }

    /// The cube's efficiency for match play: the one that best explains the money equities.
    /// So a last roll has a dead cube at any score, and a volatile position a poor one.
    #[inline]
    pub(crate) fn efficiency(&self) -> f32 {
        let [dead, live] = MoneyEquities::dead_and_live(&self.probabilities);
        let (worth, corrections) =
            (live.zip(dead, |live, dead| live - dead), MoneyEquities(self.corrections));
        // A least-squares fit, held towards the usual value by as much as the corrections may err.
        let (mut moment, mut weight) = (0.0, if self.exact { 1e-8 } else { 0.02 });
        for owner in [CubeOwner::Mover, CubeOwner::Opponent] {
            let worth = worth.with(owner, false);
            moment += worth * corrections.with(owner, false);
            weight += worth * worth;
        }
        (self.efficiency + moment / weight).clamp(0.0, 1.0)
    }
}
