//! The left player's winning chances through a match.

use barpoint_analysis::review::GameReport;
use maud::{Markup, html};

const LEFT: f32 = 44.0;
const TOP: f32 = 10.0;
const WIDTH: f32 = 370.0;
const HEIGHT: f32 = 240.0;
/// A game narrower than this gets no number.
const LABEL_ROOM: f32 = 18.0;

pub(super) fn chances(games: &[GameReport], is_match: bool, caption: &str) -> Markup {
    let plays: usize = games.iter().map(|game| game.chances.len()).sum();
    let x = |play: usize| LEFT + WIDTH * play as f32 / plays.max(1) as f32;
    let y = |chance: f32| TOP + HEIGHT * (1.0 - chance);
    let starts = games.iter().scan(0, |next, game| Some(std::mem::replace(next, *next + game.chances.len())));
    let games: Vec<(usize, &GameReport)> = starts.zip(games).collect();
    let curve = |(start, game): &(usize, &GameReport)| -> String {
        (*start..)
            .zip(&game.chances)
            .map(|(play, &chance)| format!("{:.1},{:.1} ", x(play + 1), y(chance)))
            .collect()
    };
    // Money games have nothing to do with one another, so their curves are not joined.
    let curves: Vec<String> = games.iter().map(curve).collect();
    let curves = if is_match { vec![curves.concat()] } else { curves };
    html! {
        svg.chart viewBox=(format!("0 0 {} {}", LEFT + WIDTH + 6.0, TOP + HEIGHT + 24.0)) role="img" {
            title { (caption) }
            @for percent in [0_u8, 25, 50, 75, 100] {
                @let level = y(f32::from(percent) / 100.0);
                line x1=(LEFT) x2=(LEFT + WIDTH) y1=(level) y2=(level) {}
                text x=(LEFT - 5.0) y=(level + 5.0) text-anchor="end" { (percent) "%" }
            }
            @for (number, &(start, game)) in (1..).zip(&games) {
                @let (from, to) = (x(start), x(start + game.chances.len()));
                @if to - from >= LABEL_ROOM {
                    line x1=(to) x2=(to) y1=(TOP) y2=(TOP + HEIGHT) {}
                    text x=((from + to) / 2.0) y=(TOP + HEIGHT + 18.0) text-anchor="middle" { (number) }
                }
            }
            @for points in curves { polyline points=(points) {} }
        }
    }
}
