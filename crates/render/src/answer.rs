//! What was found about a position, as text.

use barpoint_analysis::answer::{Answer, CubeAction, Evaluation, Probabilities, RankedPlay};
use barpoint_analysis::explain::Explanation;
use barpoint_analysis::rollout::Rollout;
use barpoint_rules::Snapshot;

use crate::{table, text_board};

const CHANCES: [&str; 5] = ["Win", "Gammon", "BG", "Lose G", "Lose BG"];

/// A judged position: its IDs, its board, and its plays or cube action.
pub fn answer(answer: &Answer) -> String {
    let findings = findings(answer.plays.as_deref().unwrap_or_default(), answer.evaluation.as_ref());
    heading(&answer.xgid, &answer.gnubg_id, &answer.level.to_string()) + &findings
}

/// The same for a rollout, with its errors.
pub fn rollout(rollout: &Rollout) -> String {
    let method = format!("{} rollout, {} trials", rollout.level, rollout.trials);
    let settled = match rollout.settled {
        Some(true) => "Settled: that is at least 99.9% sure.\n",
        Some(false) => "Not settled: that is less than 99.9% sure. More trials may settle it.\n",
        None => "",
    };
    heading(&rollout.xgid, &rollout.gnubg_id, &method)
        + &findings(&rollout.plays, rollout.evaluation.as_ref())
        + settled
}

/// A position's ID and board, its [`reasons`], and what would flip the decision.
pub fn explanation(explanation: &Explanation) -> String {
    let board = board(explanation.xgid.parse().ok());
    format!("{}\n\n{board}\n\n{}{}", explanation.xgid, reasons(explanation), flips(explanation))
}

/// The changes that make the other choice right, with the board of the first beside the position's own.
fn flips(explanation: &Explanation) -> String {
    let Some(nearest) = explanation.flips.first() else { return String::new() };
    let changes = explanation
        .flips
        .iter()
        .map(|flip| format!("- {} By {:.3}: {}\n", flip.change, flip.margin, flip.xgid));
    let [here, there] = [&explanation.xgid, &nearest.xgid].map(|xgid| board(xgid.parse().ok()));
    let width = here.lines().map(|line| line.chars().count()).max().unwrap_or_default();
    let pairs = here.lines().zip(there.lines()).map(|(left, right)| format!("{left:width$}    {right}\n"));
    format!(
        "\nWhat would make {} right:\n{}\n{}",
        nearest.best,
        String::from_iter(changes),
        String::from_iter(pairs)
    )
}

/// The verdict, and the reasons under a heading for each comparison.
pub fn reasons(explanation: &Explanation) -> String {
    let mut text = match &explanation.cube {
        Some(action) => cube(action),
        None if explanation.plays.is_empty() => String::new(),
        None => plays(&explanation.plays),
    };
    for comparison in explanation.reasons.chunk_by(|a, b| a.against == b.against) {
        let rivals = explanation.plays.first().zip(comparison[0].against.as_ref());
        text += "\n";
        text.extend(rivals.map(|(best, other)| format!("{} against {other}:\n", best.play)));
        text.extend(comparison.iter().map(|reason| format!("- {}\n", reason.text)));
    }
    text
}

fn board(snapshot: Option<Snapshot>) -> String {
    snapshot.map(|snapshot| text_board(&snapshot.to_judge())).unwrap_or_default()
}

fn heading(xgid: &str, gnubg_id: &str, method: &str) -> String {
    let snapshot = xgid.parse::<Snapshot>().ok();
    let dice = snapshot.and_then(|snapshot| snapshot.dice());
    let task = dice.map_or("X on roll".into(), |dice| format!("X to play {dice}"));
    format!("{xgid}\nGNU ID {gnubg_id}\n\n{}\n\n{task} ({method})\n\n", board(snapshot))
}

fn chances(chances: &Probabilities) -> [String; 5] {
    let Probabilities { win, win_gammon, win_backgammon, lose_gammon, lose_backgammon, .. } = chances;
    [win, win_gammon, win_backgammon, lose_gammon, lose_backgammon].map(|chance| format!("{chance:.3}"))
}

fn equity(equity: f32, standard_error: Option<f64>) -> String {
    format!("{equity:+.3}{}", standard_error.map(|error| format!(" ± {error:.3}")).unwrap_or_default())
}

fn interval(interval: Option<[f64; 2]>) -> String {
    interval.map(|[low, high]| format!("{low:+.3} to {high:+.3}")).unwrap_or_default()
}

fn findings(ranked: &[RankedPlay], evaluation: Option<&Evaluation>) -> String {
    let Some(evaluation) = evaluation else { return plays(ranked) };
    let labels = CHANCES.into_iter().chain(["Cubeless"]).map(String::from);
    let figures =
        chances(&evaluation.probabilities).into_iter().chain([equity(evaluation.cubeless_equity, None)]);
    let no_cube = || {
        format!("Equity {}, with no cube decision.\n", equity(evaluation.equity, evaluation.standard_error))
    };
    format!(
        "{}\n{}{}",
        table([labels.collect(), figures.collect()]),
        evaluation.cube.as_ref().map_or_else(no_cube, cube),
        evaluation
            .short_trials
            .map(|trials| format!("That is 2-ply and {trials} short trials.\n"))
            .unwrap_or_default()
    )
}

/// A table of plays, the best first.
pub fn plays(plays: &[RankedPlay]) -> String {
    let Some(best) = plays.first() else { return "No checker can move.\n".into() };
    let has_intervals = plays.iter().any(|play| play.difference_ci95.is_some());
    let row = |first: [String; 4], interval: String, chances: [String; 5]| {
        first.into_iter().chain(has_intervals.then_some(interval)).chain(chances).collect()
    };
    let has_trials = plays.iter().any(|play| play.short_trials.is_some());
    let labels = ["     Play", if has_trials { "Ply+trials" } else { "Ply" }, "Equity", "Diff"];
    let labels = row(labels.map(String::from), "95% interval".into(), CHANCES.map(String::from));
    let rows = (1..).zip(plays).map(|(rank, play)| {
        let behind = if rank == 1 { String::new() } else { equity(play.equity - best.equity, None) };
        let figures = [
            format!("{rank:3}. {}", play.play),
            play.short_trials.map_or(play.ply.to_string(), |trials| format!("{}+{trials}", play.ply)),
            equity(play.equity, play.standard_error),
            behind,
        ];
        row(figures, interval(play.difference_ci95), chances(&play.probabilities))
    });
    let confidence = best.confidence.filter(|_| plays.len() > 1).map(|confidence| {
        format!(
            "\n{} is at least as good as its closest rival with {:.1}% confidence.\n",
            best.play,
            100.0 * confidence
        )
    });
    table([labels].into_iter().chain(rows)) + &confidence.unwrap_or_default()
}

/// The three equities and the verdict.
pub fn cube(cube: &CubeAction) -> String {
    let confidence = cube.confidence.map(|confidence| format!(" ({:.1}% confidence)", 100.0 * confidence));
    let intervals = cube.double_ci95.map(|_| {
        let [double, take] = [cube.double_ci95, cube.take_ci95].map(interval);
        format!("95% intervals: {double} for double less no double, {take} for take less pass\n")
    });
    format!(
        "No double     {}\nDouble, take  {}\nDouble, pass  {}\n\nCube action: {}{}\n{}",
        equity(cube.no_double, cube.standard_error),
        equity(cube.double_take, cube.take_standard_error),
        equity(cube.double_pass, None),
        cube.action,
        confidence.unwrap_or_default(),
        intervals.unwrap_or_default()
    )
}
