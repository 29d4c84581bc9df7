//! Adding up a player's figures, within a match and over several.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::decision::{Decision, Kind};
use super::{ERROR, MatchReport, PlayerReport, Tally};
use crate::grade::{BLUNDER, PR_SCALE};
use crate::matches::{Deed, Game, Match, Played};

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
    pub(super) fn add_decision(&mut self, &Decision { kind, counts, loss, .. }: &Decision) {
        let (one, none) = (tally(counts.into(), loss), Tally::default());
        let wrong = |which| u32::from(kind == which && loss >= WRONG);
        self.add(&Self {
            checker: if kind == Kind::Play { one } else { none },
            cube: if kind == Kind::Play { none } else { one },
            errors: (loss >= ERROR).into(),
            blunders: (loss >= BLUNDER).into(),
            missed_doubles: wrong(Kind::NoDouble),
            wrong_doubles: wrong(Kind::Double),
            wrong_takes: wrong(Kind::Take),
            missed_beavers: wrong(Kind::NoBeaver),
            wrong_passes: wrong(Kind::Pass),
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
pub(super) fn fingerprints(record: &Match, player: usize) -> Vec<u64> {
    const LONG_ENOUGH: usize = 12;
    let plays_of = |game: &Game| -> Vec<_> {
        // Formats differ in what they keep of a last roll, a dance and an illegal play.
        let plays = game.steps.iter().filter_map(|step| match &step.deed {
            Deed::Roll { played: Played::Legal(play), .. } if !play.moves().is_empty() => {
                Some((step.seat.index() == player, game.score[player], *play.result()))
            }
            _ => None,
        });
        plays.collect()
    };
    let games: Vec<_> = record.games.iter().map(plays_of).collect();
    let whole = games.concat();
    let parts = games.iter().filter(|plays| plays.len() >= LONG_ENOUGH).chain([&whole]);
    let (hasher, name) =
        (BuildHasherDefault::<DefaultHasher>::default(), record.names[player].to_lowercase());
    parts.map(|plays| hasher.hash_one((record.length, &name, plays))).collect()
}

/// Each name's number of matches and its counts over them, the busiest player first. Of a match
/// that is given twice, only the fuller copy counts.
pub fn totals<'a>(reports: impl IntoIterator<Item = &'a MatchReport>) -> Vec<(u32, PlayerReport)> {
    let (mut by_name, mut seen) = (BTreeMap::new(), HashSet::<u64>::new());
    let mut players: Vec<_> = reports.into_iter().flat_map(|report| &report.players).collect();
    players.sort_by_key(|player| std::cmp::Reverse(player.checker_plays));
    for player in players {
        if player.fingerprints.iter().any(|fingerprint| seen.contains(fingerprint)) {
            continue;
        }
        seen.extend(&player.fingerprints);
        let new = || (0, PlayerReport { name: player.name.clone(), ..PlayerReport::default() });
        let (matches, total) = by_name.entry(&player.name).or_insert_with(new);
        *matches += 1;
        total.add(player);
    }
    let mut totals: Vec<_> = by_name.into_values().collect();
    totals.sort_by_key(|(_, total)| std::cmp::Reverse(total.decisions));
    totals
}
