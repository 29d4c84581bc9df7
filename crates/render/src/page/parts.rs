//! The pieces of HTML that show one decision.

use barpoint_analysis::answer::{CubeAction, RankedPlay};
use barpoint_analysis::explain::Reason;
use barpoint_rules::{Play, Snapshot};
use maud::{Markup, PreEscaped, html};

use crate::svg_board;

/// The board, with arrows if `play` is one of its plays.
pub(crate) fn board(snapshot: &Snapshot, play: &str) -> Markup {
    let (situation, dice) = (&snapshot.situation, snapshot.dice());
    let play = dice.and_then(|dice| Play::parse(situation.position(), dice, play).ok());
    PreEscaped(svg_board(situation, dice, play.as_ref().map_or(&[], Play::moves)))
}

/// The candidates, or the cube's three equities.
pub(crate) fn equities(plays: &[RankedPlay], cube: Option<&CubeAction>, played: &str) -> Markup {
    let cube_rows = cube.map(|cube| {
        [
            ("No double", cube.no_double),
            ("Double, take", cube.double_take),
            ("Double, pass", cube.double_pass),
        ]
    });
    html! {
        table {
            @if let Some(best) = plays.first() {
                tr { th { "Play" } th { "Equity" } th { "Loss" } th { "Wins" } }
                @for play in plays {
                    tr.played[play.play == played] {
                        th { (play.play) @if play.play == played { " (played)" } }
                        td { (format!("{:+.3}", play.equity)) }
                        td { @if play != best { (format!("{:.3}", best.equity - play.equity)) } }
                        td { (format!("{:.1}%", 100.0 * play.probabilities.win)) }
                    }
                }
            }
            @for (action, equity) in cube_rows.into_iter().flatten() { tr { th { (action) } td { (format!("{equity:+.3}")) } } }
        }
    }
}

pub(crate) fn reasons(reasons: &[Reason]) -> Markup {
    html! { ul { @for reason in reasons { li { (reason.text) } } } }
}
