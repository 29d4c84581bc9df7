//! What each outcome is worth in every state that the cube can still reach.
//!
//! State 0 is the cube as it stands. Each higher level of the cube, one double up from the last, has
//! a state for either owner. Search carries an equity for every state through one tree, and only the
//! leaves use Janowski's model. For money, equity is in proportion to the cube, so one more level is enough.

use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;
use barpoint_net::{CUBE_LEVELS, Context, CubeLevel, OUTCOMES, Probabilities};
use barpoint_rules::{Cube, CubeOwner, Format, Score, Situation, Win};

use crate::bear_off_cube::Solution;
use crate::janowski::Corner;
use crate::{CubeDecision, Evaluation, MatchTable, Value};

/// A cube of 64 is dead at every score.
const LEVELS: usize = 7;
pub(crate) const CUBE_STATES: usize = 2 * LEVELS - 1;

/// Who is on roll somewhere in the tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turn {
    /// The mover of the situation that the stakes were made for.
    Ours = 0,
    /// His opponent.
    Theirs = 1,
}

impl Turn {
    /// The other player.
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }

    /// The state in which this player owns the cube at `level`.
    pub(crate) fn owning(self, level: usize) -> usize {
        2 * level - 1 + self as usize
    }
}

/// What the outcomes pay at one level of the cube. Pairs are indexed by [`Turn`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Payoffs {
    pub payoffs: [[f32; OUTCOMES]; 2],
    pub may_double: [bool; 2],
    /// Whether a single loss already loses the match.
    pub nothing_to_lose: [bool; 2],
}

impl Payoffs {
    fn seen_by(&self, turn: Turn) -> CubeLevel {
        let may_double = [turn, turn.next()].map(|player| self.may_double[player as usize]);
        CubeLevel { payoffs: self.payoffs[turn as usize], may_double }
    }

    #[inline]
    pub fn stake(&self) -> f32 {
        self.seen_by(Turn::Ours).stake()
    }
}

/// All that decides how the cube is handled: its levels, and whether there are beavers.
#[derive(PartialEq)]
pub(crate) struct Ladder(ArrayVec<Payoffs, LEVELS>, bool);

/// The payoffs of one situation at each level of the cube, in units of its normalised equity.
pub struct Stakes {
    pub(crate) levels: ArrayVec<Payoffs, LEVELS>,
    contexts: [Context; 2],
    /// What each outcome is worth if the cube is left out of the game.
    cubeless: [[f32; OUTCOMES]; 2],
    owner: CubeOwner,
    /// Whether equity is in proportion to the cube: money play, far from the cube's limit.
    is_unlimited: bool,
    jacoby: bool,
    beavers: bool,
    /// `offset + unit * equity` is points for money, and in a match runs from -1 to 1.
    offset: f64,
    unit: f64,
    pub(crate) bear_offs: OnceLock<Arc<Solution>>,
}

impl Stakes {
    /// The stakes of `situation`, for a net that may or may not know the score.
    pub fn new(situation: &Situation, table: &MatchTable, knows_score: bool) -> Self {
        let (mut stakes, cube, format) =
            (Self::without_levels(situation), situation.cube(), situation.format());
        let may_double = [situation.may_double(), situation.flipped().may_double()];
        match format.score() {
            Some(score) => stakes.add_levels_for_match(score, cube, may_double, table),
            None => stakes.add_levels_for_money(cube, may_double),
        }
        if knows_score && format.score().is_some() {
            stakes.contexts = [Turn::Ours, Turn::Theirs].map(|turn| {
                let levels = stakes.levels.iter().take(CUBE_LEVELS + 1).map(|level| level.seen_by(turn));
                Context::in_match(&levels.collect::<ArrayVec<_, LEVELS>>())
            });
        }
        stakes
    }

    /// Money play with a centred cube and no optional rules.
    pub(crate) fn money() -> Self {
        let mut stakes = Self::without_levels(&Situation::start(Format::MONEY));
        stakes.add_levels_for_money(Cube::CENTRED, [true; 2]);
        stakes
    }

    fn without_levels(situation: &Situation) -> Self {
        let (cube, format) = (situation.cube(), situation.format());
        Self {
            levels: ArrayVec::new(),
            contexts: [Context::MONEY; 2],
            cubeless: [Probabilities::POINTS; 2],
            owner: cube.owner(),
            is_unlimited: format.score().is_none() && cube.doubles_left() >= Cube::FAR_FROM_LIMIT,
            jacoby: !situation.gammons_count(),
            beavers: format.beavers() && cube.doubles_left() >= 2,
            offset: 0.0,
            unit: cube.value().into(),
            bear_offs: OnceLock::new(),
        }
    }

    pub(crate) fn ladder(&self) -> Ladder {
        Ladder(self.levels.clone(), self.beavers)
    }

    /// What the net is told when it is this player's turn.
    #[inline]
    pub fn context(&self, turn: Turn) -> &Context {
        &self.contexts[turn as usize]
    }

    /// Adds the levels of a money game: one, unless the cube's limit is near.
    fn add_levels_for_money(&mut self, cube: Cube, may_double: [bool; 2]) {
        let first = Probabilities::POINTS.map(|points| if self.jacoby { points.signum() } else { points });
        self.levels.push(Payoffs { payoffs: [first; 2], may_double, nothing_to_lose: [false; 2] });
        for doubles in (1..=cube.doubles_left()).take_while(|_| !self.is_unlimited) {
            self.levels.push(Payoffs {
                payoffs: [Probabilities::POINTS.map(|points| points * f32::from(1_u8 << doubles)); 2],
                may_double: [doubles < cube.doubles_left(); 2],
                nothing_to_lose: [false; 2],
            });
        }
    }

    /// Adds a match's levels, up to the one at which the cube is dead.
    fn add_levels_for_match(
        &mut self,
        score: Score,
        cube: Cube,
        mut may_double: [bool; 2],
        table: &MatchTable,
    ) {
        let won = |points| 2.0 * table.after_win(score, points) - 1.0;
        let lost = |points| 1.0 - 2.0 * table.after_win(score.flipped(), points);
        let (limit, mut cube) = (1 << cube.limit(), cube.value());
        self.offset = (won(cube) + lost(cube)) / 2.0;
        self.unit = ((won(cube) - lost(cube)) / 2.0).max(f64::EPSILON);
        let away = score.away();
        loop {
            let normalised = |result: f64| ((result - self.offset) / self.unit) as f32;
            let [a, b, c] = Win::ALL.map(|size| normalised(won(cube * size as u32)));
            let [d, e, f] = Win::ALL.map(|size| normalised(lost(cube * size as u32)));
            let payoffs = [[a, b, c, d, e, f], [-d, -e, -f, -a, -b, -c]];
            self.levels.push(Payoffs {
                payoffs,
                may_double,
                nothing_to_lose: [cube >= away[1], cube >= away[0]],
            });
            if may_double == [false; 2] {
                break;
            }
            cube *= 2;
            may_double = [0, 1].map(|turn| may_double[1 - turn] && cube < away[turn].min(limit));
        }
        self.cubeless = self.levels[0].payoffs;
    }

    /// An equity in points, or in a match on the scale from -1 (lost) to 1 (won).
    pub fn absolute(&self, equity: f32) -> f64 {
        self.offset + self.unit * f64::from(equity)
    }

    /// What one unit of equity is on that scale.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// The inverse of [`Stakes::absolute`].
    pub fn normalised(&self, absolute: f64) -> f32 {
        ((absolute - self.offset) / self.unit) as f32
    }

    /// The equity if the cube were never turned again.
    #[inline]
    pub fn cubeless(&self, turn: Turn, probabilities: &Probabilities) -> f32 {
        probabilities.expectation(&self.cubeless[turn as usize])
    }

    /// What each outcome is worth to a player with the cube as it stands.
    pub fn payoffs(&self, turn: Turn) -> [f32; OUTCOMES] {
        self.cubeless[turn as usize]
    }

    /// How far the price of a gammon, won or lost, is from its price for money: 1 where it is nil or doubled.
    pub fn gammon_skew(&self) -> f32 {
        let [win, win_gammon, _, lose, lose_gammon, _] = self.payoffs(Turn::Ours);
        (win_gammon - win - 1.0).abs().max((lose - lose_gammon - 1.0).abs())
    }

    /// Whether looking ahead could not improve on `evaluation`.
    pub fn settles(&self, evaluation: &Evaluation) -> bool {
        evaluation.is_exact() && (self.levels.len() == 1 || evaluation.probabilities.is_certain())
    }

    /// The mover's value of not doubling now, without looking ahead.
    #[inline]
    pub fn leaf(&self, turn: Turn, evaluation: &Evaluation) -> Value {
        let mut value = Value { probabilities: evaluation.probabilities, equities: [0.0; CUBE_STATES] };
        if self.is_unlimited {
            let money = evaluation.money();
            let owner = if turn == Turn::Ours { self.owner } else { self.owner.flipped() };
            value.equities[0] = money.with(owner, self.jacoby);
            value.equities[turn.owning(1)] = money.with(CubeOwner::Mover, false);
            value.equities[turn.next().owning(1)] = money.with(CubeOwner::Opponent, false);
        } else if self.levels.len() == 1 {
            value.equities[0] = self.cubeless(turn, &evaluation.probabilities);
        } else {
            value.equities = self.match_equities(turn, evaluation);
        }
        value
    }

    /// The mover's choice with the cube as it stands, given his value of not doubling.
    pub fn cube_decision(&self, turn: Turn, value: &Value) -> Option<CubeDecision> {
        let level = &self.levels[0];
        let taken = value.equities[turn.next().owning(1)];
        level.may_double[turn as usize].then(|| CubeDecision {
            no_double: value.equity(),
            double_take: if self.is_unlimited { 2.0 * taken } else { taken },
            is_redouble: self.owner != CubeOwner::Centre,
            beavers: self.beavers,
            is_free: level.nothing_to_lose[turn as usize],
        })
    }

    /// From the value of not doubling for the player whose `turn` it is, to the value for the
    /// player who just played, given that the former doubles where he should.
    #[inline]
    pub fn for_other_player(&self, turn: Turn, value: &Value) -> Value {
        let mut equities = value.equities;
        if let Some(decision) = self.cube_decision(turn, value) {
            equities[0] = decision.equity();
        }
        if self.is_unlimited {
            let doubled = (2.0 * equities[turn.next().owning(1)]).min(1.0);
            equities[turn.owning(1)] = equities[turn.owning(1)].max(doubled);
        }
        for (doubles, level) in self.levels.iter().enumerate().skip(1) {
            if level.may_double[turn as usize] {
                let doubled = equities[turn.next().owning(doubles + 1)].min(level.payoffs[turn as usize][0]);
                equities[turn.owning(doubles)] = equities[turn.owning(doubles)].max(doubled);
            }
        }
        Value { probabilities: value.probabilities.flipped(), equities: equities.map(|equity| -equity) }
    }

    /// What a `change` in that value does for the other player, without deciding a double.
    pub(crate) fn change_for_other_player(&self, turn: Turn, value: &Value, change: Value) -> Value {
        value.pass_on(change, |value| self.for_other_player(turn, value))
    }

    /// A `value` plus a noisy `change`, kept to the outcomes and the equities that are possible.
    pub(crate) fn corrected(&self, turn: Turn, value: &Value, change: Value) -> Value {
        let Value { probabilities: Probabilities(mut chances), mut equities } = *value + change;
        for (chance, before) in chances.iter_mut().zip(value.probabilities.0) {
            // The floor keeps what was possible from turning impossible.
            *chance = if before > 0.0 { chance.max(before / 4.0) } else { 0.0 };
        }
        let probabilities = Probabilities(chances).normalised();
        let [lost, won] = Corner::ends(&probabilities, &self.levels[0].payoffs[turn as usize]);
        equities[0] = equities[0].max(lost.equity).min(won.equity);
        Value { probabilities, equities }
    }

    /// The value, for the player whose `turn` it is, of a play that leads to `evaluation`.
    #[inline]
    pub fn after_play(&self, turn: Turn, evaluation: &Evaluation) -> Value {
        self.for_other_player(turn.next(), &self.leaf(turn.next(), evaluation))
    }
}
