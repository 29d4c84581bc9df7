//! Reviewing a match: every decision graded, and every roll's luck.

mod decision;
mod player;
mod report;
pub mod summary;

use barpoint_engine::{Engine, Search};
use barpoint_rules::{Score, Seat, Snapshot, Stage};
use rayon::prelude::*;

use crate::matches::{Deed, Game, Match, Played, Step};
use decision::{Account, Decision, Graded, Kind, grade};

pub use player::totals;
pub use report::{GameReport, IllegalPlay, MatchReport, Mistake, PlayerReport, Tally};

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
        let graded = (!monitor.is_cancelled()).then(|| grade(&search, step));
        monitor.step();
        graded.filter(|_| !monitor.is_cancelled())
    };
    let grade_game =
        |game: &Game| game.steps.par_iter().with_max_len(1).map(grade_step).collect::<Option<Vec<_>>>();
    let graded: Vec<Vec<Graded>> = record.games.par_iter().map(grade_game).collect::<Option<_>>()?;

    let mut report = MatchReport {
        match_length: record.length,
        ply: search.ply,
        finished: record.is_finished(),
        final_score: record.final_score(),
        players: record.names.clone().map(|name| PlayerReport { name, ..PlayerReport::default() }),
        games: Vec::new(),
        errors: Vec::new(),
        illegal_plays: Vec::new(),
        notes: record.notes.clone(),
    };
    for (game, graded) in record.games.iter().zip(graded) {
        report.add_game(game, graded);
    }
    report.errors.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    report.settle(search.engine, record);
    Some(report)
}

impl MatchReport {
    fn add_game(&mut self, game: &Game, graded: Vec<Graded>) {
        let (number, mut roll, mut chances) = (self.games.len() + 1, 1, Vec::new());
        for (step, Graded { decisions, luck, chance }) in game.steps.iter().zip(graded) {
            let (player, line) = (step.seat.index(), step.place.number());
            self.players[player].luck += if self.match_length > 0 { luck / 2.0 } else { luck };
            chances.extend(chance.map(|chance| step.seat.first([chance, 1.0 - chance])[0]));
            for decision in decisions {
                self.players[decision.seat.index()].add_decision(&decision);
                self.errors.extend(mistake(decision, number, roll, line));
            }
            let Deed::Roll { dice, played, .. } = &step.deed else {
                self.players[player].doubles += 1;
                continue;
            };
            roll += 1;
            self.players[player].checker_plays += u32::from(*played != Played::Unplayed);
            if let Played::Illegal(cause) = played {
                let xgid = Snapshot::new(step.situation, Stage::Rolled(*dice)).xgid();
                self.illegal_plays.push(IllegalPlay {
                    game: number,
                    line,
                    player,
                    xgid,
                    cause: cause.to_string(),
                });
            }
        }
        self.games.push(GameReport {
            score: game.score,
            crawford: game.crawford,
            winner: game.ending.map(|ending| ending.winner.index()),
            points: game.ending.map_or(0, |ending| ending.points),
            resigned: game.ending.is_some_and(|ending| ending.resigned),
            chances,
        });
    }

    /// Fills in the results, with and without luck.
    fn settle(&mut self, engine: &Engine, record: &Match) {
        let (result, total) = match record.length {
            0 => (net_points(record), 0.0),
            _ => (self.last_chance(engine, record), 1.0),
        };
        let adjusted = result - self.players[0].luck + self.players[1].luck;
        let [left, right] = &mut self.players;
        (left.result, left.luck_adjusted_result) = (result, adjusted);
        (right.result, right.luck_adjusted_result) = (total - result, total - adjusted);
    }

    /// The left player's chance of winning the match where the file ends.
    fn last_chance(&self, engine: &Engine, record: &Match) -> f64 {
        let Some((game, report)) = record.games.last().zip(self.games.last()) else { return 0.5 };
        let Ok(score) = Score::new(record.length, game.score, game.crawford) else { return 0.5 };
        let table = engine.table();
        match game.ending.map(|ending| (ending.winner, ending.points.min(record.length))) {
            Some((Seat::Top, points)) => table.after_win(score, points),
            Some((Seat::Bottom, points)) => 1.0 - table.after_win(score.flipped(), points),
            None => report.chances.last().map_or(table.chance(score), |&chance| chance.into()),
        }
    }
}

/// The left player's points less the right player's.
fn net_points(record: &Match) -> f64 {
    let endings = record.games.iter().filter_map(|game| game.ending);
    endings.map(|ending| ending.winner.first([1.0, -1.0])[0] * f64::from(ending.points)).sum()
}

fn mistake(decision: Decision, game: usize, roll: usize, line: usize) -> Option<Mistake> {
    let Account { xgid, played, best, reasons } = decision.account?;
    let kind = match decision.kind {
        Kind::Play => "play",
        Kind::NoDouble => "missed double",
        Kind::Double => "wrong double",
        Kind::Take => "wrong take",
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
