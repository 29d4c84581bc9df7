//! Rollouts: judging a decision by playing it out many times.

mod trial;

use std::ops::{ControlFlow, Range};

use barpoint_net::Probabilities;
use barpoint_rules::{Position, Reply, Situation};
use barpoint_trials::{Moments, in_batches};
use serde::{Deserialize, Serialize};

use crate::met::normal_chance;
use crate::stakes::{Stakes, Turn, Value};
use crate::{Candidate, CubeDecision, Search, Verdict};
use trial::{Line, Strata};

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
    /// The most games to play for each alternative.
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
    /// The chance that the leading play is truly better. For the leader: than its closest rival.
    pub confidence: f64,
}

/// The rollout of several plays.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayRollout {
    /// The trials that each play got.
    pub trials: u64,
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CubeRollout {
    /// The trials that each alternative got.
    pub trials: u64,
    /// The rollout's averages.
    pub verdict: Verdict,
    /// The standard error of the equity of not doubling.
    pub standard_error: f64,
    /// The standard error of the equity of double and take, if the mover may double.
    pub take_standard_error: Option<f64>,
    /// The chance that the less sure of the two verdicts, on doubling and on taking, is right.
    pub confidence: f64,
}

impl CubeRollout {
    /// Whether both verdicts are all but sure.
    pub fn is_settled(&self) -> bool {
        self.confidence >= SETTLED
    }
}

/// The trials so far, in the equity of the situation under study.
struct Tally {
    stakes: Stakes,
    equities: Moments,
    chances: Vec<[f64; 6]>,
}

impl Tally {
    fn add(&mut self, Trial(lines): &Trial) {
        let equities: Vec<f64> =
            lines.iter().map(|(result, _)| self.stakes.normalised(*result).into()).collect();
        self.equities.add(&equities);
        for (sums, (_, chances)) in self.chances.iter_mut().zip(lines) {
            sums.iter_mut().zip(chances).for_each(|(sum, &chance)| *sum += f64::from(chance));
        }
    }

    fn probabilities(&self, line: usize) -> Probabilities {
        Probabilities(self.chances[line].map(|sum| sum as f32)).normalised()
    }

    /// The chance that `constant` plus a weighted sum of the equities has the sign that it shows.
    fn confidence(&self, constant: f64, weights: &[(usize, f64)]) -> f64 {
        let gap =
            constant + weights.iter().map(|&(line, weight)| weight * self.equities.mean(line)).sum::<f64>();
        normal_chance(gap.abs() / self.equities.standard_error(weights).max(f64::MIN_POSITIVE))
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

    /// `None` if it was cancelled before any trial was done.
    fn run<T>(
        &self,
        situation: &Situation,
        lines: &[Line],
        report: impl Fn(&Tally) -> (T, f64),
    ) -> Option<T> {
        let mut tally = Tally {
            stakes: self.search.engine.stakes(situation, self.search.cubeless),
            equities: Moments::new(lines.len()),
            chances: vec![[0.0; 6]; lines.len()],
        };
        let strata = Strata::new(self.seed);
        let trial = |number| {
            let played = usize::try_from(number).ok().and_then(|number| self.played.get(number));
            played
                .filter(|trial| trial.0.len() == lines.len())
                .cloned()
                .unwrap_or_else(|| self.trial(&strata, lines, number))
        };
        in_batches(self.trials, BATCH, self.search.monitor, trial, |trials| {
            trials.iter().for_each(|trial| tally.add(trial));
            let is_settled = self.stop_when_settled && report(&tally).1 >= SETTLED;
            if is_settled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        (tally.equities.count() > 0).then(|| report(&tally).0)
    }

    /// Rolls out the plays that leave `results`. `None` if there are none, or no trial was done.
    pub fn plays(&self, situation: &Situation, results: &[Position]) -> Option<PlayRollout> {
        results.first()?;
        self.run(situation, &self.lines(situation, results), |tally| {
            let mut order: Vec<usize> = (0..results.len()).collect();
            order.sort_by(|&a, &b| tally.equities.mean(b).total_cmp(&tally.equities.mean(a)));
            let behind = |line: usize| tally.confidence(0.0, &[(order[0], 1.0), (line, -1.0)]);
            let confidence = order[1..].iter().map(|&line| behind(line)).fold(1.0, f64::min);
            let plays = order.iter().map(|&line| RolledPlay {
                candidate: Candidate {
                    result: results[line],
                    probabilities: tally.probabilities(line),
                    equity: tally.equities.mean(line) as f32,
                    cubeless_equity: tally.stakes.cubeless(Turn::Ours, &tally.probabilities(line)),
                    ply: self.search.level.ply(),
                },
                standard_error: tally.equities.standard_error(&[(line, 1.0)]),
                confidence: if line == order[0] { confidence } else { behind(line) },
            });
            (PlayRollout { trials: tally.equities.count(), plays: plays.collect() }, confidence)
        })
    }

    /// Rolls out not doubling and, if the mover may double, double and take. `None` if no trial was done.
    pub fn cube(&self, situation: &Situation) -> Option<CubeRollout> {
        let rules = self.cube_rules(situation);
        self.run(situation, &self.lines(situation, &[]), |tally| {
            let (no_double, probabilities) = (tally.equities.mean(0) as f32, tally.probabilities(0));
            let cube = rules.map(|rules| CubeDecision {
                no_double,
                double_take: tally.equities.mean(1) as f32,
                ..rules
            });
            let confidence = cube.map_or(1.0, |cube| {
                let doubling = match cube.reply() {
                    Reply::Take => tally.confidence(0.0, &[(0, 1.0), (1, -1.0)]),
                    Reply::Beaver => tally.confidence(0.0, &[(0, 1.0), (1, -2.0)]),
                    Reply::Pass => tally.confidence(-1.0, &[(0, 1.0)]),
                };
                doubling.min(tally.confidence(-1.0, &[(1, 1.0)]))
            });
            let rollout = CubeRollout {
                trials: tally.equities.count(),
                verdict: Verdict {
                    probabilities,
                    cubeless_equity: tally.stakes.cubeless(Turn::Ours, &probabilities),
                    equity: cube.map_or(no_double, |cube| cube.equity()),
                    cube,
                },
                standard_error: tally.equities.standard_error(&[(0, 1.0)]),
                take_standard_error: cube.map(|_| tally.equities.standard_error(&[(1, 1.0)])),
                confidence,
            };
            // With nothing to rank, nothing is ever settled.
            (rollout, if cube.is_some() { confidence } else { 0.0 })
        })
    }
}
