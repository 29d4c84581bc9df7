//! Reviewing a match: every decision graded, and every roll's luck.

mod decision;
mod player;
mod report;
mod result;

use std::ops::Range;

use barpoint_engine::{Level, Search};
use barpoint_rules::{GameRecord, MatchRecord, Place, Played, Seat, TurnKind};
use rayon::prelude::*;

use decision::{Choice, GradedDecision, grade};

pub(crate) use decision::without_beavers;

pub use decision::GradedTurn;
pub use player::{sides_of, totals};
pub use report::{
    Decision, DecisionKind, GameReport, IllegalPlay, MatchReport, Mistake, PlayerReport, Slip, Tally,
    XgVerdict,
};

/// PR is this many times the mean equity lost in a decision.
pub const PR_SCALE: f64 = 500.0;
/// A loss of this much equity is an error.
pub const ERROR: f64 = 0.02;
/// A loss of this much equity is a blunder.
pub const BLUNDER: f64 = 0.08;
/// A roll that gains or loses this much equity against the average roll is lucky or unlucky.
pub const LUCKY: f64 = 0.3;

/// How to review.
#[derive(Clone, Copy)]
pub struct Reviewer<'a> {
    /// Grades every decision.
    pub search: Search<'a>,
    /// Grades again whatever that finds to be an error.
    pub second_look: Option<Level>,
}

impl<'a> From<Search<'a>> for Reviewer<'a> {
    fn from(search: Search<'a>) -> Self {
        Self { search, second_look: None }
    }
}

/// The rolls and doubles of all games.
pub fn turns(record: &MatchRecord) -> u64 {
    record.games.iter().map(|game| game.turns.len() as u64).sum()
}

/// Reviews a match on all threads, with an engine whose model has this name. `None` if it was cancelled.
pub fn review(reviewer: &Reviewer, model: &str, record: &MatchRecord) -> Option<MatchReport> {
    Some(report(reviewer, model, record, &mut grade_turns(reviewer, record, 0..turns(record))?.into_iter()))
}

/// Grades some of a match's [`turns`] on all threads, and steps the monitor after each. `None` if it
/// was cancelled.
pub fn grade_turns(
    reviewer: &Reviewer,
    record: &MatchRecord,
    numbers: Range<u64>,
) -> Option<Vec<GradedTurn>> {
    // The record itself says whether there was a cube.
    let search = Search { cubeless: false, ..reviewer.search.sequential() };
    let (reviewer, monitor) = (Reviewer { search, ..*reviewer }, search.monitor);
    let with_rolls_before = record.games.iter().flat_map(|game| {
        game.turns.iter().scan(0, move |rolls, turn| {
            let is_roll = matches!(turn.kind, TurnKind::Roll { .. });
            Some((game, turn, std::mem::replace(rolls, *rolls + usize::from(is_roll))))
        })
    });
    let turns: Vec<_> = (0..).zip(with_rolls_before).filter(|(number, _)| numbers.contains(number)).collect();
    let grade_turn = |(_, (game, turn, rolls))| {
        let graded = (!monitor.is_cancelled()).then(|| grade(&reviewer, record, game, turn, rolls));
        monitor.step();
        graded.filter(|_| !monitor.is_cancelled())
    };
    turns.into_par_iter().with_max_len(1).map(grade_turn).collect()
}

/// The rest of a [`review`]. It takes the match's turns from `graded`.
pub fn report(
    &Reviewer { search, second_look }: &Reviewer,
    model: &str,
    record: &MatchRecord,
    graded: &mut impl Iterator<Item = GradedTurn>,
) -> MatchReport {
    let graded: Vec<Vec<_>> =
        record.games.iter().map(|game| graded.take(game.turns.len()).collect()).collect();
    let results = result::results(search.engine, record, &graded);
    let player = |seat| PlayerReport {
        name: record.names[seat].clone(),
        result: results[seat].actual,
        luck_adjusted_result: results[seat].luck_adjusted,
        ..PlayerReport::default()
    };
    let mut report = MatchReport {
        match_length: record.rules.length,
        date: record.date.clone(),
        event: record.event.clone(),
        model: model.into(),
        level: search.level,
        ply: search.level.ply(),
        second_look,
        finished: record.is_finished(),
        final_score: record.final_score().0,
        players: Seat::BOTH.map(player).0,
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
    report
}

impl MatchReport {
    fn add_game(&mut self, game: &GameRecord, graded: Vec<GradedTurn>) {
        let (number, mut chances, mut all_decisions) = (self.games.len() + 1, Vec::new(), Vec::new());
        for (turn, GradedTurn { decisions, luck, chance, .. }) in game.turns.iter().zip(graded) {
            let (player, line) = (turn.seat.index(), turn.place.map_or(0, Place::number));
            self.players[player].luck += if self.match_length > 0 { luck / 2.0 } else { luck };
            chances.extend(chance.map(|chance| if turn.seat == Seat::Top { chance } else { 1.0 - chance }));
            for graded in decisions {
                self.players[graded.decision.player].add_decision(&graded);
                self.errors.extend(mistake(&graded, number, all_decisions.len(), line));
                all_decisions.push(graded.decision);
            }
            let TurnKind::Roll { played, .. } = &turn.kind else {
                self.players[player].doubles += 1;
                continue;
            };
            self.players[player].checker_plays += u32::from(*played != Played::Unplayed);
            if let Played::Illegal(cause, _) = played {
                let (xgid, cause) = (turn.snapshot().xgid(), cause.to_string());
                self.illegal_plays.push(IllegalPlay { game: number, line, player, xgid, cause });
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
            score: game.score.0,
            crawford: game.crawford,
            winner: game.ending.map(|ending| ending.winner.index()),
            points: game.ending.map_or(0, |ending| ending.points),
            resigned: game.ending.is_some_and(|ending| ending.resigned),
            chances,
            decisions: all_decisions,
        });
    }
}

fn mistake(graded: &GradedDecision, game: usize, decision: usize, line: usize) -> Option<Mistake> {
    let reasons = graded.reasons.clone()?;
    let Decision { roll, player, xgid, played, best, loss, .. } = graded.decision.clone();
    let kind = match graded.choice {
        Choice::Play => "play",
        Choice::NoDouble => "missed double",
        Choice::Double => "wrong double",
        Choice::Take => "wrong take",
        Choice::NoBeaver => "missed beaver",
        Choice::Pass => "wrong pass",
    };
    Some(Mistake {
        game,
        roll,
        line,
        decision,
        habit: graded.habit,
        player,
        kind,
        xgid,
        played,
        best,
        loss,
        reasons,
    })
}
