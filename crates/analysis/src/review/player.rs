//! Adding up a player's figures, within a match and over several.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::decision::{Choice, GradedDecision};
use super::{BLUNDER, Decision, ERROR, GameReport, MatchReport, PR_SCALE, PlayerReport, Tally};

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
/// the plays of all its games, and those of each game that is long enough to be unique.
fn fingerprints(report: &MatchReport, player: usize) -> Vec<u64> {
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
    parts.map(|plays| hasher.hash_one((report.match_length, &name, plays))).collect()
}

/// Each name's number of matches and its counts over them, the busiest player first. Of a match
/// that is given twice, only the fuller copy counts.
pub fn totals<'a>(reports: impl IntoIterator<Item = &'a MatchReport>) -> Vec<(u32, PlayerReport)> {
    let (mut by_name, mut seen) = (BTreeMap::new(), HashSet::<u64>::new());
    let sides = |report: &'a MatchReport| {
        [0, 1].map(|player| (&report.players[player], fingerprints(report, player)))
    };
    let mut players: Vec<_> = reports.into_iter().flat_map(sides).collect();
    players.sort_by_key(|(player, _)| std::cmp::Reverse(player.checker_plays));
    for (player, fingerprints) in players {
        if fingerprints.iter().any(|fingerprint| seen.contains(fingerprint)) {
            continue;
        }
        seen.extend(fingerprints);
        let new = || (0, PlayerReport { name: player.name.clone(), ..PlayerReport::default() });
        let (matches, total) = by_name.entry(&player.name).or_insert_with(new);
        *matches += 1;
        total.add(player);
    }
    let mut totals: Vec<_> = by_name.into_values().collect();
    totals.sort_by_key(|(_, total)| std::cmp::Reverse(total.decisions));
    totals
}
