//! A position at every score, and its 36 rolls, as text.

use barpoint_analysis::answer::Answer;
use barpoint_analysis::tables::{RollTable, ScoreCell, ScoreTable};
use barpoint_rules::CubeOwner;

use crate::table;

/// The best play and its lead over the second, or the cube action with two of its equities.
fn verdict(answer: &Answer) -> (String, String) {
    match (
        answer.plays.as_deref(),
        answer.evaluation.as_ref().and_then(|evaluation| evaluation.cube.as_ref()),
    ) {
        (Some([best, second, ..]), _) => (best.play.clone(), format!("{:.3}", best.equity - second.equity)),
        (Some([best]), _) => (best.play.clone(), String::new()),
        (_, Some(cube)) => (cube.action.clone(), format!("{:+.2} {:+.2}", cube.no_double, cube.double_take)),
        _ => ("-".into(), String::new()),
    }
}

/// A row for each of the mover's scores, and a column for each of the opponent's.
pub fn scores(scores: &ScoreTable) -> String {
    let heads = [(1, true)].into_iter().chain((1..=scores.match_length).map(|away| (away, false)));
    let heads = Vec::from_iter(
        heads.filter(|&(_, crawford)| !crawford || scores.cells.iter().any(|cell| cell.crawford)),
    );
    let name =
        |&(away, crawford): &(u32, bool)| if crawford { "Crawford".into() } else { format!("{away}-away") };
    let row = |ours: &(u32, bool)| {
        let cell = |theirs: &(u32, bool)| {
            let is_it =
                |cell: &&ScoreCell| cell.away == [ours.0, theirs.0] && cell.crawford == (ours.1 || theirs.1);
            let found = scores.cells.iter().find(is_it).map(|cell| verdict(&cell.answer));
            found.map(|(choice, figures)| format!("{choice}\n{figures}")).unwrap_or_default()
        };
        [name(ours)].into_iter().chain(heads.iter().map(cell)).collect()
    };
    let top = ["Mover \\ opponent".into()].into_iter().chain(heads.iter().map(name)).collect();
    let cubes = scores.cubes.iter().map(|cell| {
        let (choice, figures) = verdict(&cell.answer);
        let place = match cell.owner {
            CubeOwner::Centre => "Cube centred",
            CubeOwner::Mover => "Mover's cube",
            CubeOwner::Opponent => "Opponent's cube",
        };
        vec![place.into(), choice, figures]
    });
    let key = match scores.cubes.iter().any(|cell| cell.answer.plays.is_some()) {
        true => "Under each play is its lead over the next.",
        false => "Under each action are the equities of no double, and of double and take.",
    };
    let grid = table([top].into_iter().chain(heads.iter().map(row)));
    format!(
        "{}\n\n{grid}\n{key} 1-away is after Crawford.\n\nAs it was given:\n{}",
        scores.xgid,
        table(cubes)
    )
}

/// A heat map of the 36 throws, and the rolls from best to worst.
pub fn rolls(rolls: &RollTable) -> String {
    let luck = |first: u8, second: u8| {
        let dice = format!("{}{}", first.max(second), first.min(second));
        let luck =
            rolls.rolls.iter().find(|roll| roll.dice == dice).map_or(0.0, |roll| roll.equity - rolls.average);
        let warmth = [-0.3, -0.1, 0.1, 0.3].iter().filter(|&&limit| luck > limit).count();
        format!("{luck:+.2} {}", ["··", "░░", "▒▒", "▓▓", "██"][warmth])
    };
    let row = |first: u8| {
        [first.to_string()].into_iter().chain((1..=6).map(|second| luck(first, second))).collect()
    };
    let top = [String::new()].into_iter().chain((1..=6).map(|die| format!("{die}   "))).collect();
    let list = rolls.rolls.iter().map(|roll| {
        let play = if roll.play.is_empty() { "cannot move" } else { &roll.play };
        vec![format!("{}  {play}", roll.dice), format!("{:+.3}", roll.equity)]
    });
    let whose = match rolls.after.as_deref() {
        None => "The mover's rolls".into(),
        Some("") => "The mover cannot move. The opponent's rolls".into(),
        Some(play) => format!("The opponent's rolls after {play}"),
    };
    format!(
        "{}\n\n{whose} ({}), against their average of {:+.3}:\n\n{}\n{}",
        rolls.xgid,
        rolls.level,
        rolls.average,
        table([top].into_iter().chain((1..=6).map(row))),
        table(list)
    )
}
