//! Adding up a duel.

use std::time::Duration;

use barpoint_trials::{Moments, t_quantile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// How one money game or match went for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// His points, or for a match 1 or -1.
    pub result: f64,
    /// His luck less his opponent's, on the same scale.
    pub luck: f64,
    /// The time that each player took over his decisions.
    pub thinking: [Duration; 2],
}

/// Points a game, or the share of matches won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// The average.
    pub mean: f64,
    /// Its 95% interval, which with fewer than two pairs excludes nothing.
    pub interval: [f64; 2],
}

/// How the first player fared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DuelResult {
    /// The money games or matches played.
    pub contests: u64,
    /// Whether they were matches.
    pub are_matches: bool,
    /// His score as it fell.
    pub raw: Score,
    /// His score without the luck.
    pub adjusted: Score,
    /// The time that each player took over his decisions, summed over all threads.
    pub thinking: [Duration; 2],
}

impl DuelResult {
    /// The result as users get it.
    pub fn to_json(&self) -> Value {
        let measure = if self.are_matches { "match_win_rate" } else { "points_per_game" };
        json!({
            "games": self.contests,
            measure: self.adjusted.mean,
            "ci95": self.adjusted.interval,
            "raw": {measure: self.raw.mean, "ci95": self.raw.interval},
            "thinking_seconds": self.thinking.map(|time| time.as_secs_f64()),
        })
    }
}

/// The contests so far.
pub struct Tally {
    are_matches: bool,
    contests: u64,
    /// For each pair: its contests (an odd last one stands alone), its raw sum and its adjusted sum.
    pairs: Moments,
    thinking: [Duration; 2],
}

impl Tally {
    /// No contest yet.
    pub fn new(are_matches: bool) -> Self {
        Self { are_matches, contests: 0, pairs: Moments::new(3), thinking: [Duration::ZERO; 2] }
    }

    /// Adds the next contests in order. Only the last call may split a pair.
    pub fn add(&mut self, outcomes: &[Outcome]) {
        for pair in outcomes.chunks(2) {
            let sum = |part: fn(&Outcome) -> f64| pair.iter().map(part).sum();
            self.pairs.add(&[sum(|_| 1.0), sum(|one| one.result), sum(|one| one.result - one.luck)]);
        }
        for outcome in outcomes {
            self.contests += 1;
            self.thinking = [0, 1].map(|player| self.thinking[player] + outcome.thinking[player]);
        }
    }

    /// What they come to.
    pub fn result(&self) -> DuelResult {
        let &Self { contests, are_matches, thinking, .. } = self;
        DuelResult { contests, are_matches, raw: self.score(1), adjusted: self.score(2), thinking }
    }

    fn score(&self, sum: usize) -> Score {
        let pairs = &self.pairs;
        let mean = pairs.mean(sum) / pairs.mean(0);
        let reach =
            t_quantile(pairs.count()) * pairs.standard_error(&[(sum, 1.0), (0, -mean)]) / pairs.mean(0);
        if !self.are_matches {
            return Score { mean, interval: [mean - reach, mean + reach] };
        }
        // A clean sweep shows no variance, so it gets the exact binomial bound.
        let sweep = 2.0 * (1.0 - 0.025_f64.powf(1.0 / (pairs.mean(0) * pairs.count() as f64)));
        let (mean, reach) = if mean.abs() >= 1.0 { (mean.signum(), reach.max(sweep)) } else { (mean, reach) };
        let share = |value: f64| ((value + 1.0) / 2.0).clamp(0.0, 1.0);
        Score { mean: share(mean), interval: [mean - reach, mean + reach].map(share) }
    }
}
