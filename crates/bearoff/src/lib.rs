//! Bear-off tables. The build script solves them, so they need no download and no start-up time.
//!
//! The one-sided table covers every home board. It assumes that each side just hurries, which is
//! within a few thousandths of perfect play. The two-sided table is exact, cube included, for up
//! to six checkers a side. For the cube in all other cases, boards of about one length form a class.

mod layout;
mod solve;
mod store;

use barpoint_rules::{Position, Side};

use layout::{BOARDS, EQUITIES, FINISH_ROLLS, FIRST_OFF_ROLLS, FULL, SMALL_BOARDS, index};

pub use layout::{CLASSES, shortest_first};
pub use store::{WrongTables, supply, tables};

const RECORD: usize = FINISH_ROLLS + FIRST_OFF_ROLLS;
/// Where the tables after the first start.
const TWO_SIDED: usize = 2 * RECORD * BOARDS;
const TRANSITIONS: usize = TWO_SIDED + 2 * EQUITIES * SMALL_BOARDS * SMALL_BOARDS;
const CLASS_OF_BOARD: usize = TRANSITIONS + 2 * CLASSES * CLASSES;

/// The mover's exact money equities if he does not double now, by who holds the cube.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cubeful {
    /// Nobody.
    pub centred: f32,
    /// The mover.
    pub owned: f32,
    /// The opponent.
    pub theirs: f32,
}

/// What the tables know about a position, for the player on roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BearOff {
    /// The chance of winning, gammons included.
    pub win: f32,
    /// The chance of winning a gammon.
    pub win_gammon: f32,
    /// The chance of losing a gammon.
    pub lose_gammon: f32,
    /// Known with up to six checkers a side.
    pub cubeful: Option<Cubeful>,
    /// Which of the [`CLASSES`] the mover's board is in.
    pub class: u8,
}

/// Whether both sides are bearing off, so that [`look_up`] has an answer.
#[inline]
pub fn covers(position: &Position) -> bool {
    position.mover().is_home() && position.opponent().is_home() && !position.is_over()
}

/// Looks up a position in which both sides are bearing off.
#[inline]
pub fn look_up(position: &Position) -> Option<BearOff> {
    covers(position).then(|| match (index(position.mover()), index(position.opponent())) {
        (mover @ ..SMALL_BOARDS, opponent @ ..SMALL_BOARDS) => two_sided(mover, opponent),
        (mover, opponent) => one_sided(position, mover, opponent),
    })
}

/// The rolls that a side needs on average, if all its checkers are home.
pub fn mean_rolls(side: &Side) -> Option<f32> {
    side.is_home().then(|| {
        let within = record::<RECORD>(tables(), index(side));
        let later: f32 = within[..FINISH_ROLLS].iter().map(|&done| 1.0 - done as f32 / FULL).sum();
        f32::from(side.pips() > 0) + later
    })
}

/// The classes that a board of this class can be in a roll later, each with its chance. All are lower.
pub fn transitions(class: usize) -> Vec<(usize, f32)> {
    let shares = record::<CLASSES>(&tables()[TRANSITIONS..], class);
    let total = shares.iter().sum::<u32>() as f32;
    (0..)
        .zip(shares)
        .filter(|&(_, share)| share > 0)
        .map(|(next, share)| (next, share as f32 / total))
        .collect()
}

fn class(board: usize) -> u8 {
    tables()[CLASS_OF_BOARD + board]
}

/// One record of a table, in units of `1 / FULL`.
fn record<const N: usize>(table: &[u8], index: usize) -> [u32; N] {
    let entries = &table.as_chunks().0[index * N..][..N];
    std::array::from_fn(|entry| u16::from_le_bytes(entries[entry]).into())
}

fn two_sided(mover: usize, opponent: usize) -> BearOff {
    let fractions = record::<EQUITIES>(&tables()[TWO_SIDED..], mover * SMALL_BOARDS + opponent)
        .map(|entry| entry as f32 / FULL);
    let [_, centred, owned, theirs] = fractions.map(|fraction| 2.0 * fraction - 1.0);
    BearOff {
        win: fractions[0],
        win_gammon: 0.0,
        lose_gammon: 0.0,
        cubeful: Some(Cubeful { centred, owned, theirs }),
        class: class(mover),
    }
}

/// The chance that the player on roll is done no later than the other, from each one's chances
/// of being done within 1, 2, … rolls. Whole numbers keep a certainty exact.
fn done_first(on_roll: &[u32], other: &[u32]) -> f32 {
    let full = FULL as u32;
    let later = on_roll[1..].iter().zip(on_roll).zip(other);
    let sum: u32 = later.map(|((now, before), other)| (now - before) * (full - other)).sum();
    (on_roll[0] * full + sum) as f32 / (full * full) as f32
}

fn one_sided(position: &Position, mover: usize, opponent: usize) -> BearOff {
    let (ours, theirs) = (record::<RECORD>(tables(), mover), record::<RECORD>(tables(), opponent));
    let ((we_finish, we_save), (they_finish, they_save)) =
        (ours.split_at(FINISH_ROLLS), theirs.split_at(FINISH_ROLLS));
    let win = done_first(we_finish, they_finish);
    let win_gammon = if position.opponent().off() == 0 { done_first(we_finish, they_save) } else { 0.0 };
    let lose_gammon = if position.mover().off() == 0 { 1.0 - done_first(we_save, they_finish) } else { 0.0 };
    BearOff {
        win,
        win_gammon: win_gammon.min(win),
        lose_gammon: lose_gammon.min(1.0 - win),
        cubeful: None,
        class: class(mover),
    }
}
