//! Janowski's model of the cube: an equity lies between that of a dead cube and that of a cube
//! which is always turned at the perfect moment.

use barpoint_net::{MONEY_OUTPUTS, OUTCOMES, Probabilities};
use barpoint_rules::{CubeOwner, Position};

/// How far from dead towards perfectly live the cube is taken to be.
pub(crate) fn efficiency(position: &Position) -> f32 {
    match position.has_contact() {
        true => 0.68,
        false => (0.55 + 0.00125 * position.mover().pips() as f32).clamp(0.6, 0.7),
    }
}

/// A winning chance with the equity that it brings.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub win: f32,
    pub equity: f32,
}

impl Corner {
    /// The two ends of the scale: a sure loss and a sure win, each of its average size.
    #[inline]
    pub fn ends(probabilities: &Probabilities, payoffs: &[f32; OUTCOMES]) -> [Self; 2] {
        let average = |first: usize| {
            let (chances, payoffs) = (&probabilities.0[first..first + 3], &payoffs[first..first + 3]);
            let extra = chances[1] * (payoffs[1] - payoffs[0]) + chances[2] * (payoffs[2] - payoffs[0]);
            payoffs[0] + extra / (chances[0] + chances[1] + chances[2]).max(f32::MIN_POSITIVE)
        };
        [Self { win: 0.0, equity: average(3) }, Self { win: 1.0, equity: average(0) }]
    }

    /// The equity at `win` on the line from here to `other`.
    #[inline]
    pub fn towards(self, other: Self, win: f32) -> f32 {
        let share = (win - self.win) / (other.win - self.win).max(f32::EPSILON);
        self.equity + (other.equity - self.equity) * share
    }

    /// Where the line from here to `other` reaches `equity`.
    #[inline]
    pub fn meeting(self, other: Self, equity: f32) -> Self {
        let share = (equity - self.equity) / (other.equity - self.equity).max(f32::EPSILON);
        let win = self.win + (other.win - self.win) * share.clamp(0.0, 1.0);
        Self { win, equity }
    }
}

/// The equity with a perfectly live cube: straight lines between the ends, the take point if the
/// opponent may double, and the cash point if the mover may.
#[inline]
pub(crate) fn live(win: f32, [lost, won]: [Corner; 2], take: Option<Corner>, cash: Option<Corner>) -> f32 {
    let (from, to) = match (take, cash) {
        (Some(take), _) if win < take.win => (lost, take),
        (_, Some(cash)) if win > cash.win => (cash, won),
        _ => (take.unwrap_or(lost), cash.unwrap_or(won)),
    };
    from.towards(to, win)
}

/// The mover's money equities in the four states of the cube: centred, centred under the Jacoby
/// rule, his own, and the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MoneyEquities(pub [f32; MONEY_OUTPUTS]);

impl MoneyEquities {
    /// The equities with a dead cube and with a perfectly live one.
    #[inline]
    pub(crate) fn dead_and_live(probabilities: &Probabilities) -> [Self; 2] {
        let ends @ [lost, won] = Corner::ends(probabilities, &Probabilities::POINTS);
        let (win, range) = (probabilities.win(), won.equity - lost.equity + 0.5);
        let take = Some(Corner { win: (-lost.equity - 0.5) / range, equity: -1.0 });
        let cash = Some(Corner { win: (1.0 - lost.equity) / range, equity: 1.0 });
        let (dead, centred) = (lost.towards(won, win), live(win, ends, take, cash));
        [
            Self([dead, 2.0 * win - 1.0, dead, dead]),
            Self([
                centred,
                centred.clamp(-1.0, 1.0),
                live(win, ends, None, cash),
                live(win, ends, take, None),
            ]),
        ]
    }

    /// The model's equities for not doubling now.
    #[inline]
    pub(crate) fn modelled(probabilities: &Probabilities, efficiency: f32) -> Self {
        let [dead, live] = Self::dead_and_live(probabilities);
        dead.zip(live, |dead, live| dead + efficiency * (live - dead))
    }

    /// What these equities for not doubling exceed the model's by: the net's cube targets.
    pub fn corrections(self, position: &Position, probabilities: &Probabilities) -> [f32; MONEY_OUTPUTS] {
        self.zip(Self::modelled(probabilities, efficiency(position)), |ours, model| ours - model).0
    }

    /// The same equities, kept within what each player can be sure of: by passing every double he
    /// loses no more than his average loss, which without gammons that count is one point.
    #[inline]
    pub(crate) fn bounded(self, probabilities: &Probabilities) -> Self {
        let [lost, won] = Corner::ends(probabilities, &Probabilities::POINTS);
        let [least, most] = [lost.equity, won.equity];
        let raised = Self([least, -1.0, least, least]).zip(self, f32::max);
        raised.zip(Self([most, 1.0, most, most]), f32::min)
    }

    /// The equity in one state.
    #[inline]
    pub(crate) fn with(&self, owner: CubeOwner, jacoby: bool) -> f32 {
        match owner {
            CubeOwner::Centre => self.0[usize::from(jacoby)],
            CubeOwner::Mover => self.0[2],
            CubeOwner::Opponent => self.0[3],
        }
    }

    /// From the mover's equities for not doubling to those of the player who just played, given
    /// that the mover doubles where he should.
    #[inline]
    #[must_use]
    pub fn for_other_player(self) -> Self {
        let [centred, jacoby, owned, theirs] = self.0;
        let doubled = (2.0 * theirs).min(1.0);
        Self([-centred.max(doubled), -jacoby.max(doubled), -theirs, -owned.max(doubled)])
    }

    /// Combines two sets of equities, state by state.
    #[inline]
    #[must_use]
    pub fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(std::array::from_fn(|state| combine(self.0[state], other.0[state])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_gammons_the_take_point_is_25_percent_dead_and_20_percent_live() {
        let owned = |win: f32, efficiency| {
            let probabilities = Probabilities([win, 0.0, 0.0, 1.0 - win, 0.0, 0.0]);
            MoneyEquities::modelled(&probabilities, efficiency).with(CubeOwner::Mover, false)
        };
        assert!((owned(0.25, 0.0) + 0.5).abs() < 1e-6);
        assert!((owned(0.20, 1.0) + 0.5).abs() < 1e-6);
    }
}
