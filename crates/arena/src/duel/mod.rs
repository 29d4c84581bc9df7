//! Duels: which of two players is stronger, and by how much.
//!
//! Contests come in pairs in which the players get each other's dice. A judge also takes every
//! roll's luck off the result.

mod contest;

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Duration;

use barpoint::{BySeat, Cancel, Engine, Match, Rules, Seat};
use barpoint_trials::{Moments, in_batches};

use crate::{Player, PlayerError};
use contest::Contest;

/// Contests played between two tallies. It is even, so no pair is split.
const BATCH: u64 = 512;

/// Why a duel has no result.
#[derive(Debug, thiserror::Error)]
pub enum DuelError {
    /// A player failed or cheated. It is never counted as a forfeit.
    #[error("the {} player failed: {cause}", BySeat(["first", "second"])[*seat])]
    Player {
        /// The top seat is the first player's.
        seat: Seat,
        /// What went wrong.
        cause: PlayerError,
    },
    /// A game without progress.
    #[error("a game did not end within {0} actions")]
    Endless(usize),
    /// Rules or a score that cannot be played.
    #[error(transparent)]
    Rules(#[from] barpoint::Error),
}

/// How to run a duel. Make one with [`Duel::new`] and change what differs.
#[derive(Clone)]
pub struct Duel<'a> {
    /// The two players. Results are the top one's.
    pub players: BySeat<&'a dyn Player>,
    /// The number of money games or matches.
    pub contests: u64,
    /// The match length and the optional rules.
    pub rules: Rules,
    /// The score at which each match starts. The players take turns to have the first number.
    pub score: [u32; 2],
    /// Whether that is the Crawford game's.
    pub crawford: bool,
    /// Picks the dice.
    pub seed: u64,
    /// Measures the luck. Without one, the adjusted score is the plain one.
    pub judge: Option<&'a Engine>,
    /// Whether [`Duel::run`] shows each contest.
    pub keep_games: bool,
    /// Called after each contest, from whichever thread played it.
    pub progress: &'a (dyn Fn() + Sync),
    /// Ends the duel early, with the result of the contests so far.
    pub cancel: Cancel,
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
    /// His score as it fell.
    pub raw: Score,
    /// His score without the luck.
    pub adjusted: Score,
    /// The time that each player took over his decisions, summed over all threads.
    pub thinking: [Duration; 2],
}

impl<'a> Duel<'a> {
    /// Cubeful money games without a judge.
    pub fn new(players: [&'a dyn Player; 2], contests: u64) -> Self {
        Self {
            players: BySeat(players),
            contests,
            rules: Rules::MONEY,
            score: [0; 2],
            crawford: false,
            seed: 0,
            judge: None,
            keep_games: false,
            progress: &|| {},
            cancel: Cancel::new(),
        }
    }

    /// Plays the duel on all threads, and shows the contests that it keeps to `finished` in order.
    pub fn run(&self, mut finished: impl FnMut(Match)) -> Result<DuelResult, DuelError> {
        // For each pair: its contests (an odd last one stands alone), its raw sum and its adjusted sum.
        let mut pairs = Moments::new(3);
        let (mut contests, mut thinking) = (0, [Duration::ZERO; 2]);
        let failure = OnceLock::new();
        let play = |number| {
            let contest = failure.get().is_none().then(|| Contest::play(self, number))?;
            (self.progress)();
            contest.map_err(|error| failure.set(error)).ok()
        };
        in_batches(self.contests, BATCH, &self.cancel, play, |batch| {
            let Some(batch) = batch.into_iter().collect::<Option<Vec<Contest>>>() else {
                return ControlFlow::Break(());
            };
            for pair in batch.chunks(2) {
                let sum = |part: fn(&Contest) -> f64| pair.iter().map(part).sum();
                pairs.add(&[
                    sum(|_| 1.0),
                    sum(|contest| contest.result),
                    sum(|contest| contest.result - contest.luck),
                ]);
            }
            for contest in batch {
                contests += 1;
                thinking = [0, 1].map(|player| thinking[player] + contest.thinking.0[player]);
                contest.kept.map(&mut finished);
            }
            ControlFlow::Continue(())
        });
        match failure.into_inner() {
            Some(error) if !self.cancel.is_cancelled() => Err(error),
            _ => Ok(DuelResult {
                contests,
                raw: self.score(&pairs, 1),
                adjusted: self.score(&pairs, 2),
                thinking,
            }),
        }
    }

    fn score(&self, pairs: &Moments, sum: usize) -> Score {
        let mean = pairs.mean(sum) / pairs.mean(0);
        let reach = pairs.t_quantile() * pairs.standard_error(&[(sum, 1.0), (0, -mean)]) / pairs.mean(0);
        if self.rules.length == 0 {
            return Score { mean, interval: [mean - reach, mean + reach] };
        }
        // A clean sweep shows no variance, so it gets the exact binomial bound.
        let sweep = 2.0 * (1.0 - 0.025_f64.powf(1.0 / (pairs.mean(0) * pairs.count() as f64)));
        let (mean, reach) = if mean.abs() >= 1.0 { (mean.signum(), reach.max(sweep)) } else { (mean, reach) };
        let share = |value: f64| ((value + 1.0) / 2.0).clamp(0.0, 1.0);
        Score { mean: share(mean), interval: [mean - reach, mean + reach].map(share) }
    }
}
