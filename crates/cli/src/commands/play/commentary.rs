//! What happens in a game, in words.

use barpoint::{Action, Match, Phase, Play};

use super::USER;

/// What is asked of the user now.
pub fn prompt(game: &Match) -> String {
    match (game.position().dice(), game.phase()) {
        (Some([high, low]), _) => format!("Your play of {high}{low}:"),
        (_, Phase::ToRoll) => "Roll or double?".into(),
        (_, Phase::Doubled) if game.may_beaver() => "Take, beaver or pass?".into(),
        _ if game.may_beaver() => "Take, raccoon or pass?".into(),
        _ => "Take or pass?".into(),
    }
}

/// An action that the user does not choose, before it is taken.
pub fn announcement(game: &Match, action: &Action) -> Option<String> {
    Some(match (game.turn() == USER, action) {
        (true, Action::Play(play)) if play.moves().is_empty() => {
            format!("You roll {} and cannot move.", play.dice())
        }
        (true, Action::Play(play)) => format!("You roll {}, and {play} is forced.", play.dice()),
        (false, Action::Play(play)) if play.moves().is_empty() => {
            format!("Barpoint rolls {} and cannot move.", play.dice())
        }
        (false, Action::Play(play)) => {
            format!("Barpoint rolls {} and plays {play} (on your numbers, {}).", play.dice(), mirrored(play))
        }
        (_, Action::Double) => format!("Barpoint doubles to {}.", 2 * game.position().cube().0),
        (_, Action::Pass) => "Barpoint passes.".into(),
        (_, Action::Roll(_)) => return None,
        _ => format!("Barpoint {action}s."),
    })
}

/// A play of Barpoint's in the numbers on the user's board.
fn mirrored(play: &Play) -> String {
    let place = |point: u8| match point {
        25 => "bar".into(),
        0 => "off".into(),
        _ => (25 - point).to_string(),
    };
    play.moves()
        .iter()
        .map(|step| format!("{}/{}", place(step.from), place(step.to)))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Who won the game that is over, and the match if that is.
pub fn result(game: &Match) -> String {
    let Some(ending) = game.ending() else { return String::new() };
    let (who, [ours, theirs]) =
        (if ending.winner == USER { "You win" } else { "Barpoint wins" }, game.score().seen_by(USER));
    let the_match = game.winner().map(|_| format!("\n{who} the match.")).unwrap_or_default();
    let plural = if ending.points == 1 { "" } else { "s" };
    format!("\n{who} {} point{plural}. You {ours}, Barpoint {theirs}.{the_match}", ending.points)
}
