//! A play as the moves that make it up.

use arrayvec::ArrayVec;

use crate::moves::PartialPlay;
use crate::{BAR, Dice, Move, Points, Position};

/// A whole turn's moves, one for each die, in an order in which they can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Play {
    dice: Dice,
    moves: ArrayVec<Move, 4>,
    result: Position,
}

impl Play {
    /// The play of `dice` that leads from `position` to `result`, one of the positions that the
    /// [`Generator`](crate::Generator) gave. `None` if no moves lead there.
    #[doc(hidden)]
    pub fn leading_to(position: &Position, dice: Dice, result: &Position) -> Option<Self> {
        let (high, low) = (dice.high(), dice.low());
        let orders: &[&[u8]] = match dice.is_double() {
            true => &[&[high; 4]],
            false => &[&[high, low], &[low, high]],
        };
        let mut play = Self { dice, moves: ArrayVec::new(), result: *result };
        let turn = PartialPlay::begin(position);
        // A play that uses every die comes first: the last checker may leave in one move or two.
        let found = [true, false].into_iter().any(|every_die| {
            let mut orders = orders.iter();
            orders.any(|dice| play.extend(&turn, dice, BAR, every_die))
        });
        found.then_some(play)
    }

    /// Searches for moves that complete the play, starting no farther back than `rearmost`.
    fn extend(&mut self, turn: &PartialPlay, dice: &[u8], rearmost: u8, every_die: bool) -> bool {
        let Some((&die, rest)) = dice.split_first() else {
            return turn.finish() == self.result;
        };
        if turn.sources(die).is_empty() {
            return !every_die && turn.finish() == self.result;
        }
        for from in turn.sources(die) & Points::span(1, rearmost) {
            self.moves.push(turn.describe(from, die));
            let rearmost = if rest.first() == Some(&die) { from } else { BAR };
            if self.extend(&turn.moved(from, die), rest, rearmost, every_die) {
                return true;
            }
            self.moves.pop();
        }
        false
    }

    /// The roll.
    pub fn dice(&self) -> Dice {
        self.dice
    }

    /// The moves; none if no checker could move.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after the play, with the opponent on roll.
    #[doc(hidden)]
    pub fn result(&self) -> &Position {
        &self.result
    }
}
