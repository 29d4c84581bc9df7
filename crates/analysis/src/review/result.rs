//! A match's result, as it fell and without the luck.
//!
//! Worths are the left player's: points for money, and in a match from -1 (lost) to 1 (won).

use barpoint_engine::Engine;
use barpoint_rules::{BySeat, GameRecord, MatchRecord, Score, Seat};

use super::decision::GradedTurn;

/// One player's net points, or his chance of winning the match.
pub(super) struct MatchResult {
    pub actual: f64,
    pub luck_adjusted: f64,
}

fn sign(seat: Seat) -> f64 {
    seat.sign().into()
}

/// What a game was worth before it, where its graded turns end, and by its result.
struct Worths {
    before: f64,
    played: f64,
    result: f64,
}

fn worths(engine: &Engine, length: u32, game: &GameRecord, graded: &[GradedTurn]) -> Option<Worths> {
    let (table, on_scale) = (engine.table(), |chance: f64| 2.0 * chance - 1.0);
    let score = (length > 0).then(|| Score::new(length, game.score.0, game.crawford)).transpose().ok()?;
    let before = score.map_or(0.0, |score| on_scale(table.chance(score)));
    let last = game.turns.last().zip(graded.last());
    let on_board = last.map_or(before, |(turn, graded)| sign(turn.seat) * graded.worth);
    let Some(ending) = game.ending else {
        // An unfinished money game has won nobody anything.
        return Some(Worths { before, played: on_board, result: if length > 0 { on_board } else { 0.0 } });
    };
    let result = sign(ending.winner)
        * score.map_or(ending.points.into(), |score| {
            let winners = BySeat([score, score.flipped()])[ending.winner];
            on_scale(table.after_win(winners, ending.points.min(length)))
        });
    // What a resignation gives away, or a slip hides, is neither skill nor luck.
    let is_cut_short = ending.resigned || game.slip.is_some();
    Some(Worths { before, played: if is_cut_short { on_board } else { result }, result })
}

pub(super) fn results(
    engine: &Engine,
    record: &MatchRecord,
    graded: &[Vec<GradedTurn>],
) -> BySeat<MatchResult> {
    let (mut actual, mut adjusted) = (0.0, None);
    for (game, graded) in record.games.iter().zip(graded) {
        let Some(Worths { before, played, result }) = worths(engine, record.rules.length, game, graded)
        else {
            continue;
        };
        let luck: f64 =
            game.turns.iter().zip(graded).map(|(turn, graded)| sign(turn.seat) * graded.luck).sum();
        actual = if record.rules.length > 0 { result } else { actual + result };
        *adjusted.get_or_insert(before) += played - before - luck;
    }
    Seat::BOTH.map(|seat| {
        let own = |worth: f64| {
            if record.rules.length > 0 { (1.0 + sign(seat) * worth) / 2.0 } else { sign(seat) * worth + 0.0 }
        };
        MatchResult { actual: own(actual), luck_adjusted: own(adjusted.unwrap_or_default()) }
    })
}
