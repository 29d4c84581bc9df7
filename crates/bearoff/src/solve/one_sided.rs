//! How many rolls each home board needs, played to need the fewest on average.

use barpoint_rules::{Generator, Side};

use super::{Choices, choices};
use crate::layout::{FINISH_ROLLS, FIRST_OFF_ROLLS};

/// The rolls that a board needs for some end.
#[derive(Clone, Copy)]
pub struct Rolls {
    pub mean: f64,
    /// For each roll, the index of the board that the best play leaves.
    pub plays: [u16; 21],
    /// The chance of being done within 0, 1, … rolls.
    pub within: [f64; FINISH_ROLLS + 1],
}

impl Rolls {
    const NONE: Self = Self { mean: 0.0, plays: [0; _], within: [1.0; FINISH_ROLLS + 1] };

    fn after_best_plays(choices: &Choices, solved: &[Self]) -> Self {
        let mut rolls = Self { mean: 1.0, within: [0.0; FINISH_ROLLS + 1], ..Self::NONE };
        for ((chance, boards), play) in choices.iter().zip(&mut rolls.plays) {
            let board = boards.iter().min_by(|&&a, &&b| solved[a].mean.total_cmp(&solved[b].mean));
            *play = *board.expect("a roll has a result") as u16;
            let best = &solved[usize::from(*play)];
            rolls.mean += chance * best.mean;
            for (within, after) in rolls.within[1..].iter_mut().zip(best.within) {
                *within += chance * after;
            }
        }
        rolls
    }
}

/// For every board, the rolls to finish and those to get a checker off.
pub fn solve(boards: &[Side]) -> [Vec<Rolls>; 2] {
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
    [finish, first_off]
}

/// The table's entries, board by board.
pub fn entries(finish: &[Rolls], first_off: &[Rolls]) -> impl Iterator<Item = f64> {
    finish.iter().zip(first_off).flat_map(|(finish, first_off)| {
        assert!(finish.within[FINISH_ROLLS].min(first_off.within[FIRST_OFF_ROLLS]) > 1.0 - 1e-5);
        [&finish.within[1..], &first_off.within[1..=FIRST_OFF_ROLLS]].concat()
    })
}
