//! Ranking the plays of a roll: each ply looks deeper at the few that are still close.

use std::cmp::Ordering;

use barpoint_rules::{Dice, Position};
use rayon::prelude::*;

use super::Candidate;
use super::tree::Tree;
use crate::stakes::Turn;
use crate::{Level, Outcome, Shortlist};

/// The plays that the main net looks at when only the best one is wanted, for money at 0-ply.
const CONTENDERS: Shortlist = Shortlist { keep: 8, margin: 0.15 };

/// Once the opponent has this many checkers off, a play may turn on saving the gammon or the
/// backgammon by a pip, and none is left to the shortlist net.
const LATE: u8 = 8;

/// The plays that go on from each ply to the next: at most so many, within so much of the best.
const SURVIVORS: [(usize, f32); 4] = [(6, 0.07), (4, 0.03), (3, 0.02), (2, 0.012)];

struct Entry {
    outcome: Outcome,
    candidate: Candidate,
}

impl Entry {
    fn new(tree: &Tree, outcome: Outcome, ply: u8) -> Self {
        let value = tree.play_value(Turn::Ours, &outcome, ply);
        let candidate = Candidate {
            result: outcome.position,
            probabilities: value.probabilities,
            equity: value.equity() + tree.search.level.error(&outcome.position),
            cubeless_equity: tree.stakes.cubeless(Turn::Ours, &value.probabilities),
            ply,
        };
        Self { outcome, candidate }
    }

    /// Deeper first, then better. Of equal plays, as in a settled race, the natural one leads.
    fn order(&self, other: &Self) -> Ordering {
        let (a, b) = (&self.candidate, &other.candidate);
        let progress = |candidate: &Candidate| {
            let side = candidate.result.opponent();
            let outside: u32 = side
                .stacks()
                .map(|(point, count)| u32::from(point.saturating_sub(6)) * u32::from(count))
                .sum();
            (outside, u8::MAX - side.off(), side.pips(), side.rearmost(), candidate.result)
        };
        (b.ply.cmp(&a.ply))
            .then(b.equity.total_cmp(&a.equity))
            .then(b.cubeless_equity.total_cmp(&a.cubeless_equity))
            .then_with(|| progress(a).cmp(&progress(b)))
    }
}

/// The plays that may be the best. The shortlist net is surest of money play, so more pass where
/// gammons have another price. Beside a look ahead it would save too little to be worth its rare misses.
fn contenders(tree: &Tree, position: &Position) -> Shortlist {
    if tree.search.level != Level::Ply(0) || position.opponent().off() >= LATE {
        return Shortlist::ALL;
    }
    let breadth = 1.0 + 1.5 * tree.stakes.gammon_skew();
    Shortlist { keep: (breadth * CONTENDERS.keep as f32) as usize, margin: breadth * CONTENDERS.margin }
}

/// Ranks plays. With no number of `leading` plays to take to full depth, only the best matters.
pub(super) fn rank(
    tree: &Tree,
    position: &Position,
    dice: Dice,
    leading: Option<usize>,
    required: &[Position],
) -> Vec<Candidate> {
    let search = tree.search;
    let hurry = leading.is_none() && !search.exhaustive;
    let shortlist = if hurry && required.is_empty() { contenders(tree, position) } else { Shortlist::ALL };
    let outcomes = search.engine.with_evaluator(|evaluator| {
        evaluator.plays(position, dice, tree.stakes.context(Turn::Theirs), shortlist).to_vec()
    });
    let mut entries: Vec<Entry> = outcomes.into_iter().map(|outcome| Entry::new(tree, outcome, 0)).collect();
    entries.sort_by(Entry::order);

    for (ply, (keep, margin)) in (1..=search.level.ply()).zip(SURVIVORS) {
        if search.exhaustive && ply < search.level.ply() {
            continue;
        }
        let floor = entries[0].candidate.equity - margin;
        let is_close = |entry: &&Entry| entry.candidate.ply + 1 == ply && entry.candidate.equity >= floor;
        let close = entries.iter().take(keep).take_while(is_close).count();
        if hurry && close == 1 && required.iter().all(|result| *result == entries[0].outcome.position) {
            break;
        }
        let chosen = if search.exhaustive { usize::MAX } else { close.max(leading.unwrap_or(1)) };
        let deepen = |(place, entry): (usize, &mut Entry)| {
            if place < chosen || required.contains(&entry.outcome.position) {
                *entry = Entry::new(tree, entry.outcome, ply);
            }
        };
        match search.parallel && ply > 1 {
            true => entries.par_iter_mut().with_max_len(1).enumerate().for_each(deepen),
            false => entries.iter_mut().enumerate().for_each(deepen),
        }
        entries.sort_by(Entry::order);
    }
    entries.into_iter().map(|entry| entry.candidate).collect()
}
