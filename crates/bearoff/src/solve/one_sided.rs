//! How many rolls each home board needs, played to need the fewest on average.

use barpoint_rules::{Generator, Side};

use super::{Choices, choices};
use crate::layout::{FINISH_ROLLS, FIRST_OFF_ROLLS};

#[derive(Clone, Copy)]
struct Rolls {
    mean: f64,
    /// The chance of being done within 0, 1, … rolls.
    within: [f64; FINISH_ROLLS + 1],
}

impl Rolls {
    const NONE: Self = Self { mean: 0.0, within: [1.0; FINISH_ROLLS + 1] };

    fn after_best_plays(choices: &Choices, solved: &[Self]) -> Self {
        let mut rolls = Self { mean: 1.0, within: [0.0; FINISH_ROLLS + 1] };
        for (chance, boards) in choices {
            let options = boards.iter().map(|&board| &solved[board]);
            let best = options.min_by(|a, b| a.mean.total_cmp(&b.mean)).expect("a roll has a result");
            rolls.mean += chance * best.mean;
            for (within, after) in rolls.within[1..].iter_mut().zip(best.within) {
                *within += chance * after;
            }
        }
        rolls
    }
}

/// The table's entries, board by board.
pub fn solve(boards: &[Side]) -> impl Iterator<Item = f64> {
    let (mut finish, mut first_off) = (vec![Rolls::NONE], vec![Rolls::NONE]);
    let mut generator = Generator::default();
    for board in &boards[1..] {
        let choices = choices(board, &mut generator);
        finish.push(Rolls::after_best_plays(&choices, &finish));
        first_off.push(match board.off() {
            0 => Rolls::after_best_plays(&choices, &first_off),
            _ => Rolls::NONE,
        });
    }
    finish.into_iter().zip(first_off).flat_map(|(finish, first_off)| {
        assert!(finish.within[FINISH_ROLLS].min(first_off.within[FIRST_OFF_ROLLS]) > 1.0 - 1e-5);
        [&finish.within[1..], &first_off.within[1..=FIRST_OFF_ROLLS]].concat()
    })
}
