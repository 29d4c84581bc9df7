//! What a side's 21 rolls can hit and build.
//!
//! Each roll is a lane of bit operations without branches, so the compiler turns the two loops
//! into a few vector instructions.

use barpoint_rules::{BAR, Points, Side};

/// Sums over the 36 throws.
#[derive(Default)]
pub(super) struct Prospects {
    /// Throws that can hit.
    pub shots: u32,
    /// The pips that the best hit of each throw costs the opponent.
    pub pips_lost: u32,
    /// Throws that can hit two checkers.
    pub double_hits: u32,
    /// Throws that can make a new point worth having.
    pub point_makers: u32,
}

/// The fifteen mixed rolls, and a lane that counts for nothing.
const HIGH: [u32; 16] = [2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 31];
const LOW: [u32; 16] = [1, 1, 2, 1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5, 31];
/// The six doubles, and two such lanes.
const DOUBLES: [u32; 8] = [1, 2, 3, 4, 5, 6, 31, 31];

const WORTH_MAKING: u32 = Points::span(2, 9).0;

/// All ones if `condition` holds.
#[inline(always)]
fn when(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}

#[inline(always)]
fn several(points: u32) -> bool {
    points & points.wrapping_sub(1) != 0
}

/// One roll's findings in the fields of one number, so that a single sum adds them all.
#[inline(always)]
fn tally(hits: u32, double_hit: bool, new_points: u32) -> u32 {
    // The exponent of a float gives the highest bit, on processors with no such vector operation.
    let farthest = ((hits as i32 as f32).to_bits() >> 23).saturating_sub(127);
    u32::from(hits != 0) | u32::from(double_hit) << 6 | u32::from(new_points != 0) << 12 | farthest << 18
}

#[inline(always)]
pub(super) fn prospects(side: &Side, opponent: &Side) -> Prospects {
    let open = (Points::BOARD & !opponent.made().mirrored()).0;
    let targets = opponent.blots().mirrored().0;
    let (made, blots, spares) = (side.made().0, side.blots().0, side.spares().0);
    let wanted = WORTH_MAKING & open & !made;
    let on_bar = side.count(BAR);
    let entering = Points::only(BAR).0 & when(on_bar > 0);
    let on_board = made | blots;
    let runners = on_board & when(on_bar == 0) | entering & when(on_bar == 1);

    let mut mixed = 0;
    for lane in 0..HIGH.len() {
        let (high, low) = (HIGH[lane], LOW[lane]);
        // A die is free for the other checkers once the other die has cleared the bar.
        let high_free = when(on_bar == 0) | when(on_bar == 1) & when(entering >> low & open != 0);
        let low_free = when(on_bar == 0) | when(on_bar == 1) & when(entering >> high & open != 0);
        let high_hits = (entering | on_board & high_free) >> high & targets;
        let low_hits = (entering | on_board & low_free) >> low & targets;
        let (after_high, after_low) = (runners >> high & open, runners >> low & open);
        let combined = (after_high >> low | after_low >> high) & open;
        let in_passing = ((after_high & targets) >> low | (after_low & targets) >> high) & targets;
        let with_each_die = (high_hits != 0) & (low_hits != 0) & several(high_hits | low_hits);
        let (by_high, by_low) = ((spares & high_free) >> high, (spares & low_free) >> low);
        mixed += tally(
            high_hits | low_hits | combined & targets,
            with_each_die | (in_passing != 0),
            (by_high & by_low | (by_high | by_low | combined) & blots) & wanted,
        );
    }

    let mut doubles = 0;
    for die in DOUBLES {
        let entered = entering >> die & open;
        let free = when(on_bar == 0) | when(entered != 0);
        let first = ((on_board | entered) & free) >> die & open & when(on_bar < 4);
        let second = first >> die & open & when(on_bar < 3);
        let third = second >> die & open & when(on_bar < 2);
        let fourth = third >> die & open & when(on_bar < 1);
        let reach = entered | first | second | third | fourth;
        let pairs = (made & free & when(on_bar < 3)) >> die;
        doubles += tally(reach & targets, several(reach & targets), (pairs | reach & blots) & wanted);
    }

    let total = 2 * mixed + doubles;
    Prospects {
        shots: total & 63,
        double_hits: total >> 6 & 63,
        point_makers: total >> 12 & 63,
        pips_lost: total >> 18,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_at_a_lone_blot_match_the_table_that_players_learn() {
        let shots = |distance: u8| {
            let (side, opponent) = (Side::new([(24, 1)]), Side::new([(1 + distance, 1)]));
            prospects(&side.unwrap(), &opponent.unwrap()).shots
        };
        let table = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0];
        assert_eq!((1..=13).map(shots).collect::<Vec<_>>(), table);
    }

    #[test]
    fn two_on_the_bar_hit_only_by_entering_or_with_doubles() {
        let (side, opponent) = (Side::new([(BAR, 2)]), Side::new([(4, 1)]));
        let found = prospects(&side.unwrap(), &opponent.unwrap());
        assert_eq!((found.shots, found.pips_lost), (12, 12 * 21));
    }
}
