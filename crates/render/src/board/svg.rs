//! The board as SVG. The player on roll has the light checkers and bears off at the lower right.

use barpoint_rules::{BAR, CubeOwner, Dice, Move, OFF, Side, Situation};
use maud::{Markup, html};

use super::stakes_in_words;

/// A point's width, which is also a checker's room.
const STEP: i32 = 30;
const RADIUS: i32 = 14;
/// The most checkers drawn on a point and on the bar.
const TALLEST: [u8; 2] = [5, 3];
const LEFT: i32 = 40;
const TOP: i32 = 22;
const BOTTOM: i32 = TOP + 11 * STEP;
const MIDDLE: i32 = (TOP + BOTTOM) / 2;
const BAR_X: i32 = LEFT + 6 * STEP + STEP / 2;
const TRAY_X: i32 = LEFT + 13 * STEP + 20;
const WIDTH: i32 = TRAY_X + 20;
const HEIGHT: i32 = BOTTOM + 46;

const FRAME: &str = "#4a3728";
const FIELD: &str = "#e6d7b8";
const POINTS: [&str; 2] = ["#b4654a", "#7f9a86"];
const LIGHT: &str = "#fffdf7";
const DARK: &str = "#26262b";
const ARROW: &str = "#1565c0";

fn column(point: u8) -> i32 {
    let index = i32::from(if point > 12 { point - 13 } else { 12 - point });
    LEFT + (index + index / 6) * STEP + STEP / 2
}

/// The centre of the checker at `height` on a place, in the mover's numbering. His opponent's bar
/// has no number there, so it is drawn as a mirror image.
fn centre(place: u8, height: u8) -> (i32, i32) {
    let rise = i32::from(height.min(TALLEST[usize::from(place == BAR)] - 1)) * STEP + STEP / 2;
    match place {
        OFF => (TRAY_X, BOTTOM - 2 * STEP),
        BAR => (BAR_X, MIDDLE - STEP - rise),
        13.. => (column(place), TOP + rise),
        _ => (column(place), BOTTOM - rise),
    }
}

fn checkers(side: &Side, is_mover: bool) -> Markup {
    let (fill, ink) = if is_mover { (LIGHT, DARK) } else { (DARK, LIGHT) };
    let mirror = |y: i32| if is_mover { y } else { TOP + BOTTOM - y };
    html! {
        g fill=(fill) stroke="#77706a" {
            @for (place, count) in side.stacks() {
                @let shown = count.min(TALLEST[usize::from(place == BAR)]);
                @for (x, y) in (0..shown).map(|height| centre(place, height)) {
                    circle cx=(x) cy=(mirror(y)) r=(RADIUS) {}
                }
                @if count > shown {
                    @let (x, y) = centre(place, count);
                    text x=(x) y=(mirror(y) + 5) fill=(ink) stroke="none" font-size="15" { (count) }
                }
            }
            @for checker in 0..i32::from(side.off()) {
                rect x=(TRAY_X - RADIUS) y=(mirror(BOTTOM - 5 - 9 * checker) - 4) width=(2 * RADIUS) height="8" rx="2" {}
            }
        }
    }
}

fn die(face: u8, x: i32) -> Markup {
    let pairs = [(2, (-7, 7)), (4, (7, 7)), (6, (7, 0))].into_iter().filter(|&(least, _)| face >= least);
    let pips = pairs.flat_map(|(_, (x, y))| [(x, y), (-x, -y)]).chain((face % 2 == 1).then_some((0, 0)));
    html! {
        rect x=(x - 13) y=(MIDDLE - 13) width="26" height="26" rx="4" fill=(LIGHT) stroke=(DARK) {}
        @for (dx, dy) in pips { circle cx=(x + dx) cy=(MIDDLE + dy) r="2.6" fill=(DARK) {} }
    }
}

fn arrows(mover: &Side, moves: &[Move]) -> Markup {
    let mut heights: Vec<u8> = (OFF..=BAR).map(|place| mover.count(place)).collect();
    let mut arrow = |step: &Move| {
        let (from, to) = (usize::from(step.from), usize::from(step.to));
        heights[from] = heights[from].saturating_sub(1);
        heights[to] += 1;
        let ((x1, y1), (x2, y2)) = (centre(step.from, heights[from]), centre(step.to, heights[to] - 1));
        let (dx, dy) = (f64::from(x2 - x1), f64::from(y2 - y1));
        let (length, angle) = (dx.hypot(dy).round(), dy.atan2(dx).to_degrees());
        html! {
            circle cx=(x2) cy=(y2) r=(RADIUS - 1) fill="none" stroke=(ARROW) stroke-width="2" stroke-dasharray="4 3" {}
            path transform=(format!("translate({x1} {y1}) rotate({angle:.1})")) fill=(ARROW) stroke=(LIGHT)
                d=(format!("M0-3H{0}v-5l14 8l-14 8v-5H0z", length - 14.0)) {}
        }
    };
    html! { @for step in moves { (arrow(step)) } }
}

/// A self-contained `<svg>` element, with the dice if rolled and an arrow for each of `moves`.
pub fn svg_board(situation: &Situation, dice: Option<Dice>, moves: &[Move]) -> String {
    let (position, cube) = (situation.position(), situation.cube());
    let cube_y = match cube.owner() {
        CubeOwner::Centre => MIDDLE,
        CubeOwner::Mover => BOTTOM - RADIUS,
        CubeOwner::Opponent => TOP + RADIUS,
    };
    let caption = format!(
        "{} · pips {}-{}",
        stakes_in_words(situation),
        position.mover().pips(),
        position.opponent().pips()
    );
    let picture = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox=(format!("0 0 {WIDTH} {HEIGHT}")) width=(WIDTH) height=(HEIGHT)
            role="img" font-family="sans-serif" text-anchor="middle" {
            title { "Light is on roll. " (caption) }
            rect width=(WIDTH) height=(HEIGHT) rx="8" fill=(FRAME) {}
            @for half in [0, 7] { rect x=(LEFT + half * STEP) y=(TOP) width=(6 * STEP) height=(BOTTOM - TOP) fill=(FIELD) {} }
            @for point in 1..=24 {
                @let (base, reach, label) = if point > 12 { (TOP, 140, TOP - 6) } else { (BOTTOM, -140, BOTTOM + 16) };
                path d=(format!("M{} {base}h{STEP}l-{} {reach}z", column(point) - STEP / 2, STEP / 2)) fill=(POINTS[usize::from(point % 2)]) {}
                text x=(column(point)) y=(label) fill=(FIELD) font-size="13" { (point) }
            }
            (checkers(position.mover(), true))
            (checkers(position.opponent(), false))
            rect x="6" y=(cube_y - RADIUS) width="28" height="28" rx="4" fill=(FIELD) {}
            text x="20" y=(cube_y + 5) fill=(DARK) font-size=(if cube.value() < 100 { 16 } else { 9 }) { (cube.value()) }
            @if let Some(dice) = dice { (die(dice.high(), BAR_X + 88)) (die(dice.low(), BAR_X + 122)) }
            (arrows(position.mover(), moves))
            text x=(WIDTH / 2) y=(HEIGHT - 9) fill=(LIGHT) font-size="15" { (caption) }
        }
    };
    picture.into_string()
}
