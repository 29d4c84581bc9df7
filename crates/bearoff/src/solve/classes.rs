//! Sorting the home boards into classes, and how a roll moves a board from class to class.

use std::collections::BTreeSet;

use barpoint_rules::{CHECKERS, Dice, Side};

use super::one_sided::Rolls;
use crate::layout::CLASSES;

/// The most that misses add to the mean rolls of an n-roll position.
const FEW_MISSES: f64 = 0.1;
/// The mean rolls grow by this factor from one class of longer boards to the next.
const STEP: f64 = 1.06;
/// Boards that need more rolls than this share a class.
const LONGEST: f64 = 10.0;

/// What the boards of a class have in common. A roll hardly ever leads to a later kind.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// So many rolls, or fewer with doubles.
    Rolls(usize),
    /// One or two checkers that are not off after so many throws.
    Misses(u8),
    /// The logarithm of the mean rolls.
    Longer(u8),
}

/// The mean rolls of an n-roll position without misses: one throw in six is a double.
fn without_misses(rolls: usize) -> f64 {
    match rolls {
        0 | 1 => rolls as f64,
        _ => 1.0 + (5.0 * without_misses(rolls - 1) + without_misses(rolls - 2)) / 6.0,
    }
}

fn kind(board: &Side, Rolls { mean, within, .. }: &Rolls) -> Kind {
    let (checkers, misses) = (usize::from(CHECKERS - board.off()), (36.0 * (1.0 - within[1])).round() as u8);
    let rolls = checkers.div_ceil(2);
    match misses {
        1..30 => Kind::Misses(misses),
        _ if mean - without_misses(rolls) < FEW_MISSES => Kind::Rolls(rolls),
        _ => Kind::Longer(mean.min(LONGEST).log(STEP) as u8),
    }
}

/// The class of each board, and for each class the chance of every class a roll later.
pub fn solve(boards: &[Side], finish: &[Rolls]) -> (Vec<u8>, impl Iterator<Item = f64> + use<>) {
    let kinds = Vec::from_iter(boards.iter().zip(finish).map(|(board, rolls)| kind(board, rolls)));
    let all = Vec::from_iter(BTreeSet::from_iter(&kinds));
    assert_eq!(all.len(), CLASSES);
    let class = |board: usize| all.partition_point(|&kind| *kind < kinds[board]);

    let mut weights = [[0.0; CLASSES]; CLASSES];
    for (board, rolls) in finish.iter().enumerate().skip(1) {
        let row = &mut weights[class(board)];
        if let Kind::Rolls(rolls) = kinds[board] {
            row[rolls - 1] += 5.0;
            row[rolls.saturating_sub(2)] += 1.0;
            continue;
        }
        // The few rolls that would not lower the class are left out.
        let plays = Dice::ALL.into_iter().zip(rolls.plays.map(usize::from));
        for (dice, next) in plays.filter(|&(_, next)| kinds[next] < kinds[board]) {
            row[class(next)] += f64::from(dice.ways());
        }
    }
    let transitions = weights.into_iter().flat_map(|row| {
        let total = row.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        row.map(|weight| weight / total)
    });
    (Vec::from_iter((0..boards.len()).map(|board| class(board) as u8)), transitions)
}
