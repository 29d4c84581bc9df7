//! Reviewing a match: every decision graded, and every roll's luck.

mod decision;
mod player;
mod report;
mod result;
pub mod summary;

use barpoint_engine::Search;
use rayon::prelude::*;

use crate::matches::{Deed, Game, Match, Played, Step};
use decision::{Account, Decision, Graded, Kind, grade};

pub use player::totals;
pub use report::{GameReport, IllegalPlay, MatchReport, Mistake, PlayerReport, Slip, Tally};

/// A loss of this much is an error.
const ERROR: f64 = 0.02;

/// The number of times that [`review`] will step its monitor.
pub fn steps(record: &Match) -> u64 {
    record.games.iter().map(|game| game.steps.len() as u64).sum()
}

/// Reviews a match on all threads. `None` if it was cancelled.
pub fn review(search: &Search, record: &Match) -> Option<MatchReport> {
    let (search, monitor) = (search.sequential(), search.monitor);
    let grade_step = |step: &Step| {
        let graded = (!monitor.is_cancelled()).then(|| grade(&search, step, record.jacoby_is_unknown));
        monitor.step();
        graded.filter(|_| !monitor.is_cancelled())
    };
    let grade_game =
        |game: &Game| game.steps.par_iter().with_max_len(1).map(grade_step).collect::<Option<Vec<_>>>();
    let graded: Vec<Vec<Graded>> = record.games.par_iter().map(grade_game).collect::<Option<_>>()?;

    let results = result::results(search.engine, record, &graded);
    let mut report = MatchReport {
        match_length: record.length,
        ply: search.ply,
        finished: record.is_finished(),
        final_score: record.final_score(),
        players: [0, 1].map(|index| PlayerReport {
            name: record.names[index].clone(),
            result: results[index].actual,
            luck_adjusted_result: results[index].luck_adjusted,
            fingerprints: player::fingerprints(record, index),
            ..PlayerReport::default()
        }),
        games: Vec::new(),
        errors: Vec::new(),
        illegal_plays: Vec::new(),
        notes: record.notes.clone(),
    };
    for (game, graded) in record.games.iter().zip(graded) {
        report.add_game(game, graded);
    }
    report.errors.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    if let Some(position) = record.only_position().filter(|_| record.games[0].slip.is_none()) {
        report.notes.push(format!("the file holds a single position, {}", position.xgid()));
    }
    Some(report)
}

impl MatchReport {
    fn add_game(&mut self, game: &Game, graded: Vec<Graded>) {
        let (number, mut roll, mut chances) = (self.games.len() + 1, 1, Vec::new());
        for (step, Graded { decisions, luck, chance, .. }) in game.steps.iter().zip(graded) {
            let (player, line) = (step.seat.index(), step.place.number());
            self.players[player].luck += if self.match_length > 0 { luck / 2.0 } else { luck };
            chances.extend(chance.map(|chance| step.seat.first([chance, 1.0 - chance])[0]));
            for decision in decisions {
                self.players[decision.seat.index()].add_decision(&decision);
                self.errors.extend(mistake(decision, number, roll, line));
            }
            let Deed::Roll { played, .. } = &step.deed else {
                self.players[player].doubles += 1;
                continue;
            };
            roll += 1;
            self.players[player].checker_plays += u32::from(*played != Played::Unplayed);
            if let Played::Illegal(cause) = played {
                let xgid = step.snapshot().xgid();
                self.illegal_plays.push(IllegalPlay {
                    game: number,
                    line,
                    player,
                    xgid,
                    cause: cause.to_string(),
                });
            }
        }
        let slip = game.slip.as_ref().map(|slip| {
            let (place, cause, xgid) = (slip.place, slip.cause.clone(), slip.board.xgid());
            self.notes
                .push(format!("{place}: {cause}; the rest of game {number} is not graded, from {xgid}"));
            Slip { line: place.number(), xgid, cause }
        });
        self.games.push(GameReport {
            slip,
            score: game.score,
            crawford: game.crawford,
            winner: game.ending.map(|ending| ending.winner.index()),
            points: game.ending.map_or(0, |ending| ending.points),
            resigned: game.ending.is_some_and(|ending| ending.resigned),
            chances,
        });
    }
}

fn mistake(decision: Decision, game: usize, roll: usize, line: usize) -> Option<Mistake> {
    let Account { xgid, played, best, reasons } = decision.account?;
    let kind = match decision.kind {
        Kind::Play => "play",
        Kind::NoDouble => "missed double",
        Kind::Double => "wrong double",
        Kind::Take => "wrong take",
        Kind::NoBeaver => "missed beaver",
        Kind::Pass => "wrong pass",
    };
    Some(Mistake {
        game,
        roll,
        line,
        player: decision.seat.index(),
        kind,
        xgid,
        played,
        best,
        loss: decision.loss,
        reasons,
    })
}
