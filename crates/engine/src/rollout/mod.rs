//! Rollouts: judging a decision by playing it out many times.

mod sums;
mod trial;

use std::ops::{ControlFlow, Range};

use barpoint_rules::{Position, Reply, Situation};
use barpoint_trials::in_batches;
use serde::{Deserialize, Serialize};

use crate::stakes::Turn;
use crate::{Candidate, CubeDecision, Search, Value, Verdict};
use sums::Gap;
use trial::{Line, Strata};

pub use sums::RolloutSums;

/// Trials between two looks at whether the ranking is settled.
const BATCH: u64 = 216;
/// The confidence that settles a ranking. It is high because the question is asked repeatedly.
const SETTLED: f64 = 0.999;

/// How to roll out. Make one with [`Rollout::new`] and change what differs.
#[derive(Clone, Copy)]
pub struct Rollout<'a> {
    /// How both sides play and handle the cube. Its monitor hears of each trial, and after a
    /// cancellation the result is that of the trials so far.
    pub search: Search<'a>,
    /// The most games to play for each alternative, beyond the `earlier` ones.
    pub trials: u64,
    /// Picks the dice.
    pub seed: u64,
    /// Stop each trial after this many rolls and take the engine's word for the rest.
    pub truncate: Option<u32>,
    /// Take each roll's luck off the result.
    pub reduce_variance: bool,
    /// Stop each trial where the bear-off tables or the rules give its exact value.
    pub stop_when_known: bool,
    /// Stop as soon as the ranking is all but sure.
    pub stop_when_settled: bool,
    /// The first trials, if [`Rollout::trials`] has played them already.
    pub played: &'a [Trial],
    /// Trials of the same rollout that count too, each seed once. Those of this seed are continued.
    pub earlier: &'a [RolloutSums],
}

/// One trial's result and chances, for each alternative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial(Vec<(f64, [f32; 6])>);

/// A play after its rollout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RolledPlay {
    /// The play, with the rollout's averages.
    pub candidate: Candidate,
    /// The standard error of its equity.
    pub standard_error: f64,
    /// The chance that the leading play is truly no worse. For the leader: than its closest rival.
    pub confidence: f64,
    /// The 95% interval of its equity less the leader's.
    pub interval: Option<[f64; 2]>,
}

/// The rollout of several plays.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayRollout {
    /// The trials, by seed.
    pub sums: Vec<RolloutSums>,
    /// The plays, best first.
    pub plays: Vec<RolledPlay>,
}

impl PlayRollout {
    /// Whether the first play is all but surely the best.
    pub fn is_settled(&self) -> bool {
        self.plays.iter().all(|play| play.confidence >= SETTLED)
    }
}

/// The rollout of a position before the roll.
#[derive(Clone, Debug, PartialEq)]
pub struct CubeRollout {
    /// The trials, by seed.
    pub sums: Vec<RolloutSums>,
    /// The rollout's averages.
    pub verdict: Verdict,
    /// The standard error of the equity of not doubling.
    pub standard_error: f64,
    /// The standard error of the equity of double and take, if the mover may double.
    pub take_standard_error: Option<f64>,
    /// The chance that the less sure of the two verdicts, on doubling and on taking, is right.
    pub confidence: f64,
    /// The 95% interval of what doubling gains against the right reply.
    pub double_interval: Option<[f64; 2]>,
    /// The 95% interval of double and take less double and pass.
    pub take_interval: Option<[f64; 2]>,
}

impl CubeRollout {
    /// Whether both verdicts are all but sure.
    pub fn is_settled(&self) -> bool {
        self.confidence >= SETTLED
    }
}

impl<'a> Rollout<'a> {
    /// The trials in which every pair of first rolls comes up once.
    pub const USUAL_TRIALS: u64 = 1296;

    /// The usual number of full trials, with variance reduction.
    pub fn new(search: Search<'a>) -> Self {
        Self {
            search,
            trials: Self::USUAL_TRIALS,
            seed: 0,
            truncate: None,
            reduce_variance: true,
            stop_when_known: true,
            stop_when_settled: false,
            played: &[],
            earlier: &[],
        }
    }

    /// The plays that leave `results`, or if there are none, not doubling and any double and take.
    fn lines(&self, situation: &Situation, results: &[Position]) -> Vec<Line> {
        if results.is_empty() {
            let starts = [Some(*situation), self.cube_rules(situation).map(|_| situation.after_take())];
            return starts.into_iter().flatten().map(Line::before_roll).collect();
        }
        results.iter().map(|result| Line::after_play(situation.after_play(result))).collect()
    }

    /// The number of those alternatives.
    pub fn alternatives(&self, situation: &Situation, results: &[Position]) -> usize {
        self.lines(situation, results).len()
    }

    /// The cube decision without its equities, if the mover may double.
    fn cube_rules(&self, situation: &Situation) -> Option<CubeDecision> {
        self.search
            .engine
            .stakes(situation, self.search.cubeless)
            .cube_decision(Turn::Ours, &Value::default())
    }

    fn trial(&self, strata: &Strata, lines: &[Line], number: u64) -> Trial {
        let outcomes = trial::play_out(self, strata, lines, number).into_iter().map(|line| line.outcome());
        Trial(outcomes.map(|(result, chances)| (result, chances.0)).collect())
    }

    /// Plays some of the trials of the plays that leave `results`, or if there are none of the cube action.
    pub fn trials(&self, situation: &Situation, results: &[Position], numbers: Range<u64>) -> Vec<Trial> {
        let (strata, lines) = (Strata::new(self.seed), self.lines(situation, results));
        numbers.map(|number| self.trial(&strata, &lines, number)).collect()
    }

    /// Plays the trials, and gives the sums of every seed. `None` if there are no trials at all.
    fn run(
        &self,
        situation: &Situation,
        results: &[Position],
        is_settled: impl Fn(&[RolloutSums]) -> bool,
    ) -> Option<Vec<RolloutSums>> {
        let (strata, lines, mut all) =
            (Strata::new(self.seed), self.lines(situation, results), self.earlier.to_vec());
        let own = all.iter().position(|sums| sums.seed == self.seed).unwrap_or_else(|| {
            all.push(RolloutSums::new(self.seed, lines.len()));
            all.len() - 1
        });
        let (stakes, first) = (self.search.engine.stakes(situation, self.search.cubeless), all[own].trials());
        let trial = |number: u64| {
            let played = usize::try_from(first + number).ok().and_then(|number| self.played.get(number));
            let played = played.filter(|trial| trial.0.len() == lines.len()).cloned();
            played.unwrap_or_else(|| self.trial(&strata, &lines, first + number))
        };
        in_batches(self.trials, BATCH, self.search.monitor, trial, |trials| {
            trials.iter().for_each(|trial| all[own].add(&stakes, trial));
            if self.stop_when_settled && is_settled(&all) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        all.retain(|sums| sums.trials() > 0);
        (!all.is_empty()).then_some(all)
    }

    /// Rolls out the plays that leave `results`. `None` if there are none, or no trial was done.
    pub fn plays(&self, situation: &Situation, results: &[Position]) -> Option<PlayRollout> {
        results.first()?;
        let stakes = self.search.engine.stakes(situation, self.search.cubeless);
        let report = |all: &[RolloutSums]| {
            let (sums, mut order) = (RolloutSums::pooled(all), Vec::from_iter(0..results.len()));
            order.sort_by(|&a, &b| sums.equities.mean(b).total_cmp(&sums.equities.mean(a)));
            let behind = |line: usize| sums.gap(0.0, &[(line, 1.0), (order[0], -1.0)]);
            let confidence = order[1..].iter().map(|&line| behind(line).confidence()).fold(1.0, f64::min);
            let plays = order.iter().map(|&line| RolledPlay {
                candidate: Candidate {
                    result: results[line],
                    probabilities: sums.probabilities(line),
                    equity: sums.equities.mean(line) as f32,
                    cubeless_equity: stakes.cubeless(Turn::Ours, &sums.probabilities(line)),
                    ply: self.search.level.ply(),
                    short_trials: 0,
                },
                standard_error: sums.equities.standard_error(&[(line, 1.0)]),
                confidence: if line == order[0] { confidence } else { behind(line).confidence() },
                interval: behind(line).interval().filter(|_| line != order[0]),
            });
            PlayRollout { sums: all.to_vec(), plays: plays.collect() }
        };
        self.run(situation, results, |all| report(all).is_settled()).map(|all| report(&all))
    }

    /// Rolls out not doubling and, if the mover may double, double and take. `None` if no trial was done.
    pub fn cube(&self, situation: &Situation) -> Option<CubeRollout> {
        let (rules, stakes) =
            (self.cube_rules(situation), self.search.engine.stakes(situation, self.search.cubeless));
        let report = |all: &[RolloutSums]| {
            let sums = RolloutSums::pooled(all);
            let (no_double, probabilities) = (sums.equities.mean(0) as f32, sums.probabilities(0));
            let cube = rules.map(|rules| CubeDecision {
                no_double,
                double_take: sums.equities.mean(1) as f32,
                ..rules
            });
            let doubling = cube.map(|cube| match cube.reply() {
                Reply::Take => sums.gap(0.0, &[(1, 1.0), (0, -1.0)]),
                Reply::Beaver => sums.gap(0.0, &[(1, 2.0), (0, -1.0)]),
                Reply::Pass => sums.gap(1.0, &[(0, -1.0)]),
            });
            let taking = cube.map(|_| sums.gap(-1.0, &[(1, 1.0)]));
            CubeRollout {
                sums: all.to_vec(),
                verdict: Verdict {
                    probabilities,
                    cubeless_equity: stakes.cubeless(Turn::Ours, &probabilities),
                    equity: cube.map_or(no_double, |cube| cube.equity()),
                    cube,
                    short_trials: 0,
                },
                standard_error: sums.equities.standard_error(&[(0, 1.0)]),
                take_standard_error: cube.map(|_| sums.equities.standard_error(&[(1, 1.0)])),
                confidence: doubling.iter().chain(&taking).map(Gap::confidence).fold(1.0, f64::min),
                double_interval: doubling.as_ref().and_then(Gap::interval),
                take_interval: taking.as_ref().and_then(Gap::interval),
            }
        };
        // With nothing to rank, nothing is ever settled.
        self.run(situation, &[], |all| rules.is_some() && report(all).is_settled()).map(|all| report(&all))
    }
}
