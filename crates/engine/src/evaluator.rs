//! One thread's means of evaluating positions and the plays of a roll.

use std::sync::Arc;

use barpoint_net::{Context, Network, Scratch};
use barpoint_rules::{Dice, Generator, Position};

use crate::Evaluation;
use crate::cache::Cache;

/// The plays at the top of a roll's order that the main net is likely to be asked about.
const LIKELY_ASKED: usize = 6;

/// Which plays of a roll the shortlist net passes on to the main net.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shortlist {
    /// At most this many.
    pub keep: usize,
    /// Only those that it scores within this of its favourite.
    pub margin: f32,
}

impl Shortlist {
    /// Every play.
    pub const ALL: Self = Self { keep: usize::MAX, margin: f32::INFINITY };

    /// Plays in a race differ by less than the shortlist net can see, so three times as many pass.
    fn for_position(self, position: &Position) -> Self {
        match position.has_contact() {
            true => self,
            false => Self { keep: self.keep.saturating_mul(3), margin: 3.0 * self.margin },
        }
    }
}

/// Where a play leads.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// The position, with the opponent on roll.
    pub position: Position,
    /// The opponent's prospects there.
    pub evaluation: Evaluation,
}

/// The shortlisted plays of all 21 rolls from one position.
#[derive(Debug, Default)]
pub(crate) struct PlaysByRoll {
    source: Option<(Position, u64, Shortlist)>,
    outcomes: Vec<Outcome>,
    starts: [usize; 22],
}

impl PlaysByRoll {
    /// The plays of one roll; never empty.
    pub fn of(&self, dice: Dice) -> &[Outcome] {
        &self.outcomes[self.starts[dice.index()]..self.starts[dice.index() + 1]]
    }
}

/// The net and the bear-off tables, with the buffers that one thread needs to use them.
///
/// Plays lead to the other player's turn, so they are evaluated in his context, the `next` one.
pub struct Evaluator {
    network: Arc<Network>,
    scratch: Scratch,
    cache: Cache,
    generator: Generator,
    scores: Vec<f32>,
    picks: Vec<usize>,
    results: Vec<Position>,
    outcomes: Vec<Outcome>,
    by_roll: PlaysByRoll,
}

impl Evaluator {
    /// An evaluator that remembers `1 << cache_bits` evaluations, at 64 bytes each.
    pub fn new(network: Arc<Network>, cache_bits: u8) -> Self {
        Self {
            network,
            scratch: Scratch::default(),
            cache: Cache::new(1 << cache_bits),
            generator: Generator::default(),
            scores: Vec::new(),
            picks: Vec::new(),
            results: Vec::new(),
            outcomes: Vec::new(),
            by_roll: PlaysByRoll::default(),
        }
    }

    /// Evaluates a position in which the mover has checkers left.
    #[inline]
    pub fn evaluate(&mut self, position: &Position, context: &Context) -> Evaluation {
        Evaluation::from_rules_or_tables(position).unwrap_or_else(|| {
            let mut estimate = || self.network.estimate(position, context, &mut self.scratch);
            self.cache.get_or(position, context, || Evaluation::from_net(position, context, estimate()))
        })
    }

    /// Adds where the shortlisted plays of one roll lead to `results`: at least one position. With
    /// [`Shortlist::ALL`] they come in the generator's order.
    pub fn list(
        &mut self,
        position: &Position,
        dice: Dice,
        next: &Context,
        shortlist: Shortlist,
        results: &mut Vec<Position>,
    ) {
        let all = self.generator.results(position, dice);
        // The tables answer faster than the shortlist net.
        if all.len() == 1 || shortlist == Shortlist::ALL || barpoint_bearoff::covers(position) {
            return results.extend_from_slice(all);
        }
        self.network.score_plays(position, all, next, &mut self.scratch, &mut self.scores);
        pick(&self.scores, shortlist.for_position(position), &mut self.picks);
        results.extend(self.picks.iter().map(|&pick| all[pick]));
    }

    /// The same plays, evaluated.
    pub fn plays(
        &mut self,
        position: &Position,
        dice: Dice,
        next: &Context,
        shortlist: Shortlist,
    ) -> &[Outcome] {
        let mut results = std::mem::take(&mut self.results);
        self.list(position, dice, next, shortlist, &mut results);
        self.evaluate_all(results, next);
        &self.outcomes
    }

    /// Fills `outcomes`, and keeps the emptied `results` for the next time.
    fn evaluate_all(&mut self, mut results: Vec<Position>, next: &Context) {
        self.cache.warm(&results, next);
        self.outcomes.clear();
        for position in results.drain(..) {
            let evaluation = self.evaluate(&position, next);
            self.outcomes.push(Outcome { position, evaluation });
        }
        self.results = results;
    }

    /// The shortlisted plays of every roll. Asking twice in a row costs nothing.
    pub(crate) fn plays_by_roll(
        &mut self,
        position: &Position,
        next: &Context,
        shortlist: Shortlist,
    ) -> &PlaysByRoll {
        let source = Some((*position, next.key(), shortlist));
        if self.by_roll.source != source {
            self.by_roll.source = source;
            // All rolls are listed first, since the main net drives all else out of the fastest cache.
            let mut results = std::mem::take(&mut self.results);
            for dice in Dice::ALL {
                self.list(position, dice, next, shortlist, &mut results);
                self.by_roll.starts[dice.index() + 1] = results.len();
            }
            self.evaluate_all(results, next);
            std::mem::swap(&mut self.outcomes, &mut self.by_roll.outcomes);
        }
        &self.by_roll
    }

    /// The shortlist net's score for every play of a roll, in the generator's order.
    pub fn shortlist_scores(&mut self, position: &Position, dice: Dice, next: &Context) -> &[f32] {
        let results = self.generator.results(position, dice);
        self.network.score_plays(position, results, next, &mut self.scratch, &mut self.scores);
        &self.scores
    }

    /// Where every play of a roll leads, with its score, the shortlist net's favourite first.
    pub(crate) fn results_by_score(
        &mut self,
        position: &Position,
        dice: Dice,
        next: &Context,
    ) -> Vec<(f32, Position)> {
        let results = self.generator.results(position, dice);
        self.network.score_plays(position, results, next, &mut self.scratch, &mut self.scores);
        let mut scored = Vec::from_iter(self.scores.iter().copied().zip(results.iter().copied()));
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        self.cache.warm(scored.iter().take(LIKELY_ASKED).map(|(_, result)| result), next);
        scored
    }
}

fn pick(scores: &[f32], shortlist: Shortlist, picks: &mut Vec<usize>) {
    let best = scores.iter().fold(f32::NEG_INFINITY, |best, &score| if score > best { score } else { best });
    let floor = best - shortlist.margin;
    picks.resize(scores.len(), 0);
    let mut count = 0;
    for (play, &score) in scores.iter().enumerate() {
        picks[count] = play;
        count += usize::from(score >= floor);
    }
    picks.truncate(count.max(1));
    if count > shortlist.keep {
        picks.select_nth_unstable_by(shortlist.keep, |&a, &b| scores[b].total_cmp(&scores[a]));
        picks.truncate(shortlist.keep);
    }
}
