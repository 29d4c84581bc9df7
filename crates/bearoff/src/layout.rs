//! How the tables are laid out. The build script, which writes them, shares this file.

use barpoint_rules::Side;

/// The home boards with up to 15 checkers: 21 choose 6.
pub const BOARDS: usize = 54_264;
/// The home boards with up to 6 checkers: 12 choose 6. They have the lowest indexes.
pub const SMALL_BOARDS: usize = 924;

/// A one-sided record starts with the chance of being finished within 1, 2, … rolls. Past this
/// many the chance of not being finished is below the table's precision.
pub const FINISH_ROLLS: usize = 24;
/// Then comes the chance of having a checker off within 1, 2, … rolls. The same holds here.
pub const FIRST_OFF_ROLLS: usize = 8;
/// A two-sided record holds the cubeless equity, then the equity of not doubling with the cube
/// centred, owned and the opponent's.
pub const EQUITIES: usize = 4;

/// Boards that need about as many rolls form a class. Class 0 has no checkers left. Then come the
/// one-roll to the eight-roll positions, which hardly ever miss, and then all others, shortest first.
pub const CLASSES: usize = 53;

/// Entries are little-endian 16-bit fractions of this: chances from 0, and equities from -1, to 1.
pub const FULL: f32 = 65_534.0;

const fn choose(n: usize, k: usize) -> usize {
    if k == 0 {
        1
    } else if n < k {
        0
    } else {
        choose(n - 1, k - 1) * n / k
    }
}

/// `RANKS[p][n]` counts the ways to put fewer than `n` checkers on `p + 1` points.
const RANKS: [[u16; 16]; 6] = {
    let mut ranks = [[0; 16]; 6];
    let mut entry = 0;
    while entry < 6 * 16 {
        let (points, checkers) = (entry / 16 + 1, entry % 16);
        ranks[points - 1][checkers] = choose(checkers + points - 1, points) as u16;
        entry += 1;
    }
    ranks
};

/// The number of a side whose checkers are all home. Every move leads to a lower number.
#[inline]
pub fn index(side: &Side) -> usize {
    let mut checkers = 0;
    let ranks = RANKS.iter().zip((1..=6).rev()).map(|(ranks, point)| {
        checkers += usize::from(side.count(point));
        usize::from(ranks[checkers])
    });
    ranks.sum()
}

/// All pairs of boards, or of classes, from 1 to below `count`, by their sum. A roll lowers the sum,
/// so each pair comes after all that can follow it.
pub fn shortest_first(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let movers = move |sum: usize| sum.saturating_sub(count - 1).max(1)..sum.min(count);
    (2..2 * count - 1).flat_map(move |sum| movers(sum).map(move |mover| (mover, sum - mover)))
}
