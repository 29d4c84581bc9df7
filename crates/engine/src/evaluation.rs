//! What is known about a position without looking ahead.

use barpoint_bearoff::BearOff;
use barpoint_net::{Context, Estimate, MATCH_OUTPUTS, MONEY_OUTPUTS, Probabilities};
use barpoint_rules::{CubeOwner, Position, Win};

use crate::janowski::efficiency;
use crate::{MoneyEquities, bear_off_cube};

/// The mover's prospects before he rolls.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// What the net or the tables add to Janowski's model.
    corrections: [f32; MATCH_OUTPUTS],
    /// Whether those are for the match that it was evaluated in, and not for money.
    is_for_match: bool,
    efficiency: f32,
    exact: bool,
    /// In a bear-off that is still open, the class of the mover's board.
    pub(crate) bear_off_class: Option<u8>,
}

impl Evaluation {
    fn new(position: &Position, probabilities: Probabilities) -> Self {
        Self {
            probabilities,
            corrections: [0.0; MATCH_OUTPUTS],
            is_for_match: false,
            efficiency: efficiency(position),
            exact: probabilities.is_certain(),
            bear_off_class: None,
        }
    }

    /// A game that the mover has lost.
    pub(crate) fn lost(size: Win) -> Self {
        Self { probabilities: Probabilities::lost(size), exact: true, ..Self::default() }
    }

    /// The evaluation of a finished game or of a bear-off, neither of which needs the net.
    #[inline]
    pub fn from_rules_or_tables(position: &Position) -> Option<Self> {
        if let Some(size) = position.loss() {
            return Some(Self::lost(size));
        }
        let BearOff { win, win_gammon, lose_gammon, cubeful, class } = barpoint_bearoff::look_up(position)?;
        let probabilities =
            Probabilities([win - win_gammon, win_gammon, 0.0, 1.0 - win - lose_gammon, lose_gammon, 0.0]);
        let mut evaluation = Self::new(position, probabilities);
        evaluation.bear_off_class = (!evaluation.exact).then_some(class);
        if let Some(exact) = cubeful {
            let money = MoneyEquities([exact.centred, exact.centred, exact.owned, exact.theirs]);
            evaluation.corrections[..MONEY_OUTPUTS]
                .copy_from_slice(&money.corrections(position, &probabilities));
            evaluation.exact = true;
        }
        Some(evaluation)
    }

    /// The evaluation of any other position, from what the net says about it.
    #[inline]
    pub fn from_net(position: &Position, context: &Context, estimate: Estimate) -> Self {
        // Where the winner is all but known the cube is too, and the net's noise would decide plays.
        let win = estimate.probabilities.win();
        let doubt = (50.0 * win * (1.0 - win)).clamp(0.0, 1.0);
        let corrections = estimate.cube_corrections.map(|correction| doubt * correction.clamp(-1.0, 1.0));
        Self { corrections, is_for_match: !context.is_money(), ..Self::new(position, estimate.probabilities) }
    }

    /// What Janowski's model alone makes of other chances, with the cube as efficient as it is here.
    pub(crate) fn modelled_on(&self, probabilities: Probabilities) -> Self {
        Self { probabilities, efficiency: self.efficiency(), ..Self::default() }
    }

    /// Whether the probabilities and the money equities are exact.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The net's corrections for the cube states of a match, if it was told the score.
    #[inline]
    pub(crate) fn match_corrections(&self) -> Option<&[f32; MATCH_OUTPUTS]> {
        self.is_for_match.then_some(&self.corrections)
    }

    #[inline]
    fn money_corrections(&self) -> MoneyEquities {
        let [money @ .., _] = self.corrections;
        MoneyEquities(if self.is_for_match { [0.0; MONEY_OUTPUTS] } else { money })
    }

    /// The money equities of not doubling now.
    #[inline]
    pub fn money(&self) -> MoneyEquities {
        if let Some(class) = self.bear_off_class.filter(|_| !self.exact) {
            return bear_off_cube::money(class, &self.probabilities).bounded(&self.probabilities);
        }
        let modelled = MoneyEquities::modelled(&self.probabilities, self.efficiency);
        let corrected = modelled.zip(self.money_corrections(), |model, correction| model + correction);
        corrected.bounded(&self.probabilities)
    }

    /// The cube's efficiency where nothing corrects it for the score: the one that best explains the
    /// money equities. So a last roll has a dead cube, and a volatile position a poor one.
    #[inline]
    pub(crate) fn efficiency(&self) -> f32 {
        if self.is_for_match {
            return self.efficiency;
        }
        let [dead, live] = MoneyEquities::dead_and_live(&self.probabilities);
        let (worth, corrections) = (live.zip(dead, |live, dead| live - dead), self.money_corrections());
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
