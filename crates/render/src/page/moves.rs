//! A match's moves, game by game, with a link to each error.

use barpoint_analysis::review::{BLUNDER, Decision, ERROR, MatchReport};
use barpoint_rules::Snapshot;
use maud::{Markup, html};

use super::name;

/// The ID of an error in the page's match number `section`.
pub(super) fn anchor(section: usize, game: usize, decision: usize) -> String {
    format!("error-{section}-{game}-{decision}")
}

fn words(decision: &Decision) -> String {
    let dice = decision.xgid.parse::<Snapshot>().ok().and_then(|snapshot| snapshot.dice());
    let played = if decision.played.is_empty() { "cannot move" } else { &decision.played };
    dice.map_or(played.into(), |dice| format!("{dice}: {played}"))
}

pub(super) fn moves(section: usize, report: &MatchReport) -> Markup {
    html! {
        @for (number, game) in (1..).zip(&report.games) {
            details {
                summary { "Game " (number) ", at " (game.score[0]) "-" (game.score[1]) }
                ol.moves {
                    @for player in 0..2 { li.soft { (name(report, player)) } }
                    @for (index, decision) in game.decisions.iter().enumerate() {
                        @if decision.loss >= ERROR {
                            li.right[decision.player == 1] {
                                a href={ "#" (anchor(section, number, index)) } {
                                    (words(decision)) (if decision.loss >= BLUNDER { " ??" } else { " ?" })
                                }
                            }
                        } @else if decision.played != "no double" {
                            li.right[decision.player == 1] { (words(decision)) }
                        }
                    }
                }
            }
        }
    }
}
