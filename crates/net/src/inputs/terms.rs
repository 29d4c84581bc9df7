//! Berliner's kind of terms: what a player counts when he looks at a position.
//!
//! Each is scaled to be of the order of 1.

use barpoint_rules::{BAR, Points, Position, Side};

use super::blockade::freedom;
use super::rolls::prospects;

const SIDE_TERMS: usize = 13;
/// The terms of the mover, those of the opponent, then contact and the race lead.
pub const TERMS: usize = 2 * SIDE_TERMS + 2;

/// The terms that follow from the mover's own checkers, for as long as there is contact: his race
/// terms, how his points confine the opponent and keep him on the bar, and contact itself.
pub(crate) const MOVERS_TERMS: [usize; 6] = [0, 1, 2, SIDE_TERMS + 8, SIDE_TERMS + 10, TERMS - 2];

/// Being on roll is worth half an average roll.
const ON_ROLL_PIPS: f32 = 4.0;

#[inline(always)]
pub(crate) fn terms(position: &Position) -> [f32; TERMS] {
    let (mover, opponent) = (position.mover(), position.opponent());
    let (ours, theirs) = (Pips::of(mover, opponent), Pips::of(opponent, mover));
    let mut terms = [0.0; TERMS];
    terms[..3].copy_from_slice(&race_terms(mover, &ours));
    terms[SIDE_TERMS..][..3].copy_from_slice(&race_terms(opponent, &theirs));
    if position.has_contact() {
        terms[3..SIDE_TERMS].copy_from_slice(&contact_terms(mover, opponent, &ours));
        terms[SIDE_TERMS..][3..SIDE_TERMS].copy_from_slice(&contact_terms(opponent, mover, &theirs));
        terms[TERMS - 2] = 1.0;
    }
    // The spread of a race grows with the square root of its length.
    let lead = theirs.total as f32 - ours.total as f32 + ON_ROLL_PIPS;
    let spread = 2.0 * ((ours.total + theirs.total + 1) as f32).sqrt();
    terms[TERMS - 1] = (lead / spread).clamp(-3.0, 3.0);
    terms
}

/// The pips that a side needs for three ends.
struct Pips {
    total: u32,
    to_come_home: u32,
    to_break_contact: u32,
}

impl Pips {
    #[inline(always)]
    fn of(side: &Side, opponent: &Side) -> Self {
        let clear = (BAR - opponent.rearmost()).saturating_sub(1);
        let mut pips = Self { total: 0, to_come_home: 0, to_break_contact: 0 };
        for (point, count) in side.stacks() {
            let count = u32::from(count);
            pips.total += count * u32::from(point);
            pips.to_come_home += count * u32::from(point.saturating_sub(6));
            pips.to_break_contact += count * u32::from(point.saturating_sub(clear));
        }
        pips
    }
}

#[inline(always)]
fn race_terms(side: &Side, pips: &Pips) -> [f32; 3] {
    // Timing: the pips that can be played while both the rear point and the home board are kept.
    let anchor = u32::from((side.made() & Points::span(13, 24)).highest());
    let timing = pips.to_come_home - 2 * anchor.saturating_sub(6);
    [pips.total as f32 * 0.01, f32::from(side.rearmost()) * 0.04, (timing as f32).sqrt() * 0.125]
}

#[inline(always)]
fn contact_terms(side: &Side, opponent: &Side, pips: &Pips) -> [f32; SIDE_TERMS - 3] {
    const THROW: f32 = 1.0 / 36.0;
    let prospects = prospects(side, opponent);
    let blocked = opponent.made().mirrored();
    let mut most_confined = 36;
    for point in 16..=BAR {
        most_confined = most_confined.min(freedom(point, blocked).moves);
    }
    let mut blocked_moves = 0;
    for die in 1..=6 {
        blocked_moves += (side.occupied() & blocked.behind(die)).len();
    }
    let closed = (opponent.made() & Points::HOME).len();
    let dance = (closed * closed) as f32 * THROW;
    [
        prospects.shots as f32 * (2.0 * THROW),
        prospects.pips_lost as f32 * (THROW / 6.0),
        prospects.double_hits as f32 * (4.0 * THROW),
        prospects.point_makers as f32 * (2.0 * THROW),
        f32::from(freedom(side.rearmost(), blocked).escapes) * (2.0 * THROW),
        f32::from(36 - most_confined) * (1.5 * THROW),
        blocked_moves as f32 * 0.2,
        dance * 1.5,
        dance * f32::from(side.count(BAR).min(4)),
        (pips.to_break_contact as f32).sqrt() * 0.1,
    ]
}
