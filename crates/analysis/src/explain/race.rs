//! The counts by which players judge the cube in a race.

use std::cmp::Ordering;

use barpoint_engine::Throws;
use barpoint_rules::{Generator, Points, Position, Side, Situation};

use super::Reason;
use crate::facts::crossovers;

/// The pips in an average roll.
const PIPS_PER_ROLL: f32 = 49.0 / 6.0;
const BEAR_INS: u64 = 108;

/// The pips that a side's bear-off will waste on average, if all its checkers are home.
pub(super) fn wastage(side: &Side) -> Option<f32> {
    barpoint_bearoff::mean_rolls(side).map(|rolls| rolls * PIPS_PER_ROLL - side.pips() as f32)
}

/// The pips and the wastage of the mover, averaged over simple bear-ins: that of the board which one
/// leaves, and any of its last roll, which may already bear off.
fn effective_pips(position: &Position) -> f32 {
    let mut generator = Generator::default();
    let mut bear_in = |trial| {
        let (mut position, mut throws, mut wasted) = (*position, Throws::new(0, trial), 0);
        loop {
            if let Some(wastage) = wastage(position.mover()) {
                return wastage + wasted as f32;
            }
            let cost = |result: &&Position| {
                let side = result.opponent();
                let rolls = barpoint_bearoff::mean_rolls(side).map_or(u32::MAX, |rolls| (1e4 * rolls) as u32);
                let depth: u32 = side
                    .stacks()
                    .map(|(point, count)| u32::from(count) * u32::from(6_u8.saturating_sub(point)).pow(2))
                    .sum();
                (rolls, crossovers(side), depth)
            };
            let (dice, before) = (throws.roll(), position.mover().pips());
            position = generator
                .results(&position, dice)
                .iter()
                .min_by_key(cost)
                .map_or(position, Position::flipped);
            let thrown = u32::from(dice.high() + dice.low()) * if dice.is_double() { 2 } else { 1 };
            wasted += thrown - (before - position.mover().pips());
        }
    };
    position.mover().pips() as f32 + (0..BEAR_INS).map(&mut bear_in).sum::<f32>() / BEAR_INS as f32
}

/// The pips, and a penalty for each checker beyond `free` on the ace point (twice), the deuce and the 3-point.
fn with_stacks(side: &Side, free: [u8; 3]) -> u32 {
    let extra = |point: u8| u32::from(side.count(point).saturating_sub(free[usize::from(point) - 1]));
    side.pips() + 2 * extra(1) + extra(2) + extra(3)
}

fn gaps(side: &Side) -> Points {
    Points::span(4, 6) & !side.occupied()
}

fn action(doubles: bool, takes: bool, is_redouble: bool) -> String {
    let double = if is_redouble { "redouble" } else { "double" };
    format!("{}{double}, {}", if doubles { "" } else { "no " }, if takes { "take" } else { "pass" })
}

/// Tom Keith's count.
fn keith(position: &Position, is_redouble: bool) -> Reason {
    let [own, theirs] =
        [position.mover(), position.opponent()].map(|side| with_stacks(side, [1, 1, 3]) + gaps(side).len());
    let raised = own + own / 7;
    let verdict = action(raised <= theirs + 4 - u32::from(is_redouble), raised >= theirs + 2, is_redouble);
    let text = format!(
        "The Keith count is {own}, or {raised} with the roller's seventh, against {theirs}; for money it says {verdict}."
    );
    Reason::new("keith", [raised, theirs], text)
}

/// Axel Reichert's Isight method.
fn isight(position: &Position, is_redouble: bool) -> Reason {
    let count = |side: &Side, other: &Side| {
        let more =
            other.off().saturating_sub(side.off()) + crossovers(side).saturating_sub(crossovers(other));
        with_stacks(side, [2, 2, 3]) + (gaps(side) & other.occupied()).len() + u32::from(more)
    };
    let [own, theirs] =
        [count(position.mover(), position.opponent()), count(position.opponent(), position.mover())]
            .map(f64::from);
    let figure = 80.0 - own / 3.0 + 2.0 * (theirs - own);
    let verdict = action(figure >= if is_redouble { 70.0 } else { 68.0 }, figure <= 76.0, is_redouble);
    let text = format!(
        "The Isight count is {own} against {theirs}, which gives {figure:.0}; for money it says {verdict}."
    );
    Reason::new("isight", [own, theirs, figure], text)
}

/// None while there is contact.
pub(super) fn race_counts(situation: &Situation, is_redouble: bool) -> Vec<Reason> {
    let position = situation.position();
    if position.has_contact() {
        return Vec::new();
    }
    let [own, theirs] = [position.mover(), position.opponent()].map(Side::pips);
    let [effective, other] = [*position, position.flipped()].map(|position| effective_pips(&position));
    let about = if barpoint_bearoff::covers(position) { "" } else { "about " };
    let percent = 100.0 * own.abs_diff(theirs) as f32 / own as f32;
    let lead = match own.cmp(&theirs) {
        Ordering::Less => format!("a lead of {percent:.0}%"),
        Ordering::Equal => "an even race".into(),
        Ordering::Greater => format!("{percent:.0}% behind"),
    };
    let text = format!(
        "The doubler has {own} pips against {theirs}, {lead}; with wastage, {about}{effective:.1} effective pips against {other:.1}."
    );
    vec![
        Reason::new("pips", [own as f32, theirs as f32, effective, other], text),
        keith(position, is_redouble),
        isight(position, is_redouble),
    ]
}
