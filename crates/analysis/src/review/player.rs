//! Adding up a player's figures, within a match and over several.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::decision::{Choice, GradedDecision};
use super::{BLUNDER, Decision, ERROR, GameReport, MatchReport, PR_SCALE, PlayerReport, Tally};
use crate::coach::TypeTally;

/// A cube action that loses less than this is not called wrong.
const WRONG: f64 = 0.001;

fn tally(decisions: u32, equity_lost: f64) -> Tally {
    Tally {
        pr: if decisions == 0 { 0.0 } else { PR_SCALE * equity_lost / f64::from(decisions) },
        decisions,
        equity_lost,
    }
}

fn pooled(a: Tally, b: Tally) -> Tally {
    tally(a.decisions + b.decisions, a.equity_lost + b.equity_lost)
}

impl PlayerReport {
    pub(super) fn add_decision(&mut self, graded: &GradedDecision) {
        let &GradedDecision { choice, decision: Decision { counts, loss, .. }, .. } = graded;
        TypeTally::add(&mut self.types, &graded.decision, graded.habit);
        let (one, none) = (tally(counts.into(), loss), Tally::default());
        let wrong = |which| u32::from(choice == which && loss >= WRONG);
        self.add(&Self {
            checker: if choice == Choice::Play { one } else { none },
            cube: if choice == Choice::Play { none } else { one },
            errors: (loss >= ERROR).into(),
            blunders: (loss >= BLUNDER).into(),
            missed_doubles: wrong(Choice::NoDouble),
            wrong_doubles: wrong(Choice::Double),
            wrong_takes: wrong(Choice::Take),
            missed_beavers: wrong(Choice::NoBeaver),
            wrong_passes: wrong(Choice::Pass),
            ..Self::default()
        });
    }

    /// Adds the counts. Luck and results are left alone: points and matches do not add up.
    fn add(&mut self, other: &Self) {
        (self.checker, self.cube) = (pooled(self.checker, other.checker), pooled(self.cube, other.cube));
        Tally { pr: self.pr, decisions: self.decisions, .. } = pooled(self.checker, self.cube);
        self.checker_plays += other.checker_plays;
        self.doubles += other.doubles;
        self.errors += other.errors;
        self.blunders += other.blunders;
        self.missed_doubles += other.missed_doubles;
        self.wrong_doubles += other.wrong_doubles;
        self.wrong_takes += other.wrong_takes;
        self.missed_beavers += other.missed_beavers;
        self.wrong_passes += other.wrong_passes;
    }
}

/// What tells one player's side of a match from all others, whatever the format and its seating:
/// the plays of all its games, and those of each game that is long enough to be unique. All of
/// `aliases` count as one name.
fn fingerprints(report: &MatchReport, player: usize, aliases: &[String]) -> Vec<u64> {
    const LONG_ENOUGH: usize = 12;
    let plays_of = |game: &GameReport| -> Vec<_> {
        // Formats differ in what they keep of a last roll, a dance and an illegal play.
        let result = |decision: &Decision| {
            let play = decision.plays.iter().find(|play| play.play == decision.played)?;
            Some((decision.player == player, game.score[player], play.position_id.clone()))
        };
        game.decisions.iter().filter_map(result).collect()
    };
    let games: Vec<_> = report.games.iter().map(plays_of).collect();
    let whole = games.concat();
    let parts = games.iter().filter(|plays| plays.len() >= LONG_ENOUGH).chain([&whole]);
    let (hasher, name) =
        (BuildHasherDefault::<DefaultHasher>::default(), report.players[player].name.to_lowercase());
    let name = if aliases.contains(&name) { &aliases[0] } else { &name };
    parts.map(|plays| hasher.hash_one((report.match_length, name, plays))).collect()
}

/// Each report with each seat in it. Of a match that is given twice, only the fuller copy is there.
fn distinct_sides<'a>(
    reports: impl IntoIterator<Item = &'a MatchReport>,
    aliases: &[String],
) -> Vec<(&'a MatchReport, usize)> {
    let mut sides: Vec<_> = reports.into_iter().flat_map(|report| [(report, 0), (report, 1)]).collect();
    sides.sort_by_key(|&(report, player)| std::cmp::Reverse(report.players[player].checker_plays));
    let mut seen = HashSet::<u64>::new();
    sides.retain(|&(report, player)| {
        let fingerprints = fingerprints(report, player, aliases);
        let is_new = !fingerprints.iter().any(|fingerprint| seen.contains(fingerprint));
        seen.extend(fingerprints.into_iter().filter(|_| is_new));
        is_new
    });
    sides
}

/// The matches of the player who goes by `names`, in any letter case, each once and with his seat in it.
pub fn sides_of<'a>(
    reports: impl IntoIterator<Item = &'a MatchReport>,
    names: &[String],
) -> Vec<(&'a MatchReport, usize)> {
    let names = Vec::from_iter(names.iter().map(|name| name.trim().to_lowercase()));
    let is_his = |&(report, player): &(&MatchReport, usize)| {
        names.contains(&report.players[player].name.to_lowercase())
    };
    distinct_sides(reports, &names).into_iter().filter(is_his).collect()
}

/// Each name's number of matches and its counts over them, the busiest player first. Of a match
/// that is given twice, only the fuller copy counts.
pub fn totals<'a>(reports: impl IntoIterator<Item = &'a MatchReport>) -> Vec<(u32, PlayerReport)> {
    let mut by_name = BTreeMap::new();
    for player in distinct_sides(reports, &[]).into_iter().map(|(report, player)| &report.players[player]) {
        let new = || (0, PlayerReport { name: player.name.clone(), ..PlayerReport::default() });
        let (matches, total) = by_name.entry(&player.name).or_insert_with(new);
        *matches += 1;
        total.add(player);
    }
    let mut totals: Vec<_> = by_name.into_values().collect();
    totals.sort_by_key(|(_, total)| std::cmp::Reverse(total.decisions));
    totals
}
