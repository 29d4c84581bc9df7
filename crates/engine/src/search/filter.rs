//! Ranking the plays of a roll: each ply looks deeper at the few that are still close.

use std::cmp::Ordering;

use barpoint_rules::{Dice, Position};
use barpoint_trials::Moments;
use rayon::prelude::*;

use super::Candidate;
use super::contenders::contenders;
use super::effort::Effort;
use super::line::Line;
use super::preview::Preview;
use super::tree::Tree;
use crate::stakes::Turn;
use crate::{Level, Outcome, Shortlist, Value};

/// A play that loses this much at 2-ply is listed without short trials, unless it was asked for.
const HOPELESS: f32 = 0.08;

/// The plays that go on to the next ply.
struct Survivors {
    keep: usize,
    /// How far they may be behind the best.
    margin: f32,
    /// They may be further behind by so many standard deviations of what the last ply changed: in a
    /// position that the net knows badly, more plays go on.
    deviations: f32,
}

impl Survivors {
    fn into_ply(ply: u8, level: Level) -> Self {
        let (keep, margin, deviations) = match (ply, level) {
            (1, Level::Ply(1)) => (5, 0.05, 0.0),
            (1, Level::Ply(_)) => (12, 0.08, 0.0),
            (1, _) => (16, 0.14, 0.0),
            (2, Level::Ply(_)) => (6, 0.02, 1.0),
            (2, Level::Deep) => (8, 0.015, 2.5),
            (2, _) => (12, 0.03, 3.0),
            (3, _) => (3, 0.02, 0.0),
            _ => (2, 0.012, 0.0),
        };
        Self { keep, margin, deviations }
    }

    /// How many of the sorted entries they are.
    fn count(&self, entries: &[Entry], ply: u8) -> usize {
        let (deepest, mut changes) =
            (entries.iter().take_while(|entry| entry.candidate.ply + 1 == ply), Moments::new(1));
        if self.deviations > 0.0 {
            deepest.clone().for_each(|entry| changes.add(&[entry.change.into()]));
        }
        let spread = changes.deviation(0) as f32;
        let floor = entries[0].candidate.equity - self.margin - self.deviations * spread;
        deepest.take(self.keep).take_while(|entry| entry.candidate.equity >= floor).count()
    }
}

struct Entry {
    outcome: Outcome,
    candidate: Candidate,
    /// What its last ply did to its equity.
    change: f32,
}

impl Entry {
    fn new(tree: &Tree, outcome: Outcome, value: &Value, ply: u8) -> Self {
        let candidate = Candidate {
            result: outcome.position,
            probabilities: value.probabilities,
            equity: value.equity() + tree.search.level.error(&outcome.position),
            cubeless_equity: tree.stakes.cubeless(Turn::Ours, &value.probabilities),
            ply,
            short_trials: 0,
        };
        Self { outcome, candidate, change: 0.0 }
    }

    fn deepen(&mut self, tree: &Tree, ply: u8) {
        let deeper = Self::new(tree, self.outcome, &tree.play_value(Turn::Ours, &self.outcome, ply), ply);
        *self = Self { change: deeper.candidate.equity - self.candidate.equity, ..deeper };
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

/// The plays that may still come first after a preview of 2-ply.
fn promising(tree: &Tree, entries: Vec<Entry>) -> Vec<Entry> {
    let previews = tree.search.map(&entries, |entry| Preview::new(tree, &entry.outcome));
    let leader =
        previews.iter().max_by(|a, b| a.forecast().total_cmp(&b.forecast())).expect("there are plays");
    let kept = entries.into_iter().zip(&previews).filter(|(_, preview)| !preview.is_beaten_by(leader));
    kept.map(|(entry, _)| entry).collect()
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
    let only_best = hurry && required.is_empty();
    // Beside a look ahead the shortlist net would save too little to be worth its rare misses.
    let few =
        if only_best && search.level == Level::Ply(0) { contenders(tree, position, dice) } else { None };
    let outcomes = few.unwrap_or_else(|| {
        let next = tree.stakes.context(Turn::Theirs);
        search
            .engine
            .with_evaluator(|evaluator| evaluator.plays(position, dice, next, Shortlist::ALL).to_vec())
    });
    let glance = |outcome: Outcome| Entry::new(tree, outcome, &tree.play_value(Turn::Ours, &outcome, 0), 0);
    let mut entries = Vec::from_iter(outcomes.into_iter().map(glance));
    entries.sort_by(Entry::order);

    let depth = search.level.ply();
    for ply in (1..=depth).filter(|&ply| !search.exhaustive || ply == depth) {
        let mut close = Survivors::into_ply(ply, search.level).count(&entries, ply);
        let leader = entries[0].outcome.position;
        if only_best && close > 1 && (ply, search.level) == (2, Level::Ply(2)) {
            entries.truncate(close);
            entries = promising(tree, entries);
            close = entries.len();
        }
        let is_clear = close == 1 && entries[0].outcome.position == leader;
        if hurry && is_clear && required.iter().all(|result| *result == leader) {
            break;
        }
        let first = if search.exhaustive { usize::MAX } else { close.max(leading.unwrap_or(1)) };
        let is_chosen = |(place, entry): &(usize, &mut Entry)| {
            *place < first || required.contains(&entry.outcome.position)
        };
        let mut chosen =
            Vec::from_iter(entries.iter_mut().enumerate().filter(is_chosen).map(|(_, entry)| entry));
        match Effort::of(search.level).filter(|_| ply == depth) {
            Some(effort) => try_out(tree, &effort, &mut chosen, leading.unwrap_or_default(), required),
            None if search.parallel && ply > 1 => {
                chosen.par_iter_mut().with_max_len(1).for_each(|entry| entry.deepen(tree, ply));
            }
            None => chosen.iter_mut().for_each(|entry| entry.deepen(tree, ply)),
        }
        entries.sort_by(Entry::order);
    }
    entries.into_iter().map(|entry| entry.candidate).collect()
}

/// Takes plays to 2-ply, and the close ones further by short trials.
fn try_out(tree: &Tree, effort: &Effort, entries: &mut [&mut Entry], listed: usize, required: &[Position]) {
    let mut lines = tree.search.map(entries, |entry| {
        Line::new(tree, Turn::Theirs, &entry.outcome.position, &entry.outcome.evaluation)
    });
    let equities = Vec::from_iter(
        lines.iter().map(|line| tree.stakes.for_other_player(Turn::Theirs, &line.value).equity()),
    );
    let is_shown = entries.iter().zip(&equities).map(|(entry, &equity)| {
        let place = equities.iter().filter(|&&other| other > equity).count();
        let is_hopeless = equities.iter().any(|&other| other > equity + HOPELESS);
        let is_compared = required.contains(&entry.outcome.position) || (place == 0 && !required.is_empty());
        is_compared || (place < listed && !is_hopeless)
    });
    let values = effort.settle_plays(tree, &mut lines, &Vec::from_iter(is_shown));
    for ((entry, line), value) in entries.iter_mut().zip(&lines).zip(&values) {
        **entry = Entry::new(tree, entry.outcome, value, tree.search.level.ply());
        entry.candidate.short_trials = line.short_trials();
    }
}
