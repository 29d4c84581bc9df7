//! The move generator: every distinct result of a roll, once.

use crate::moves::PartialPlay;
use crate::{BAR, Dice, Points, Position};

/// Four moves chosen with repetition among fifteen checkers: 18 choose 4.
const MOST_PLAYS: usize = 3060;

/// Generates legal plays into a buffer of its own, so that no call allocates.
///
/// Duplicates are avoided by the order of generation, not weeded out by hashing.
#[derive(Debug)]
pub struct Generator {
    results: Vec<Position>,
}

impl Default for Generator {
    fn default() -> Self {
        Self { results: Vec::with_capacity(MOST_PLAYS) }
    }
}

impl Generator {
    /// The positions that the legal plays leave, each with the opponent on roll.
    ///
    /// Never empty: when no checker can move, the one result is the position flipped.
    pub fn results(&mut self, position: &Position, dice: Dice) -> &[Position] {
        self.results.clear();
        let turn = PartialPlay::begin(position);
        if dice.is_double() {
            self.double(turn, dice.high());
        } else {
            self.mixed(turn, dice.high(), dice.low());
        }
        &self.results
    }

    fn double(&mut self, turn: PartialPlay, die: u8) {
        // With one die, no move spoils another checker's move. So every way of playing on until
        // stuck takes the same number of moves, and one greedy pass finds that number.
        let (mut ahead, mut moves) = (turn, 0);
        while moves < 4 && !ahead.sources(die).is_empty() {
            ahead = ahead.moved(ahead.sources(die).highest(), die);
            moves += 1;
        }
        match moves {
            0 => self.results.push(turn.finish()),
            _ => self.repeat(&turn, die, moves, BAR),
        }
    }

    /// Plays `die` a further `moves` times, rear checkers first, which reaches each result once.
    fn repeat(&mut self, turn: &PartialPlay, die: u8, moves: u8, rearmost: u8) {
        let sources = turn.sources(die) & Points::span(1, rearmost);
        if moves == 1 {
            return self.finish_with(turn, die, sources);
        }
        for from in sources {
            self.repeat(&turn.moved(from, die), die, moves - 1, from);
        }
    }

    fn mixed(&mut self, turn: PartialPlay, high: u8, low: u8) {
        let (high_first, low_first) = (turn.sources(high), turn.sources(low));
        // From these points one checker can take the dice in either order and hit nothing on the
        // way. Only the route that starts with the high die is kept.
        let two_routes = high_first & low_first & !(turn.targets.behind(high) | turn.targets.behind(low));
        // Bearing off wastes pips, so different moves can coincide in more ways than these.
        let outside = turn.position.mover.occupied() & !Points::HOME;
        let may_bear_off = outside.len() <= 1;
        let two_routes = if may_bear_off { Points::NONE } else { two_routes };

        for from in high_first {
            let next = turn.moved(from, high);
            let twin = two_routes & Points::only(from).behind(low);
            self.finish_with(&next, low, next.sources(low) & !twin);
        }
        for from in low_first {
            let next = turn.moved(from, low);
            let twin = Points((two_routes & Points::only(from)).0 >> low);
            let covered = if may_bear_off { Points::NONE } else { high_first | twin };
            self.finish_with(&next, high, next.sources(high) & !covered);
        }

        if self.results.is_empty() {
            match (high_first.is_empty(), low_first.is_empty()) {
                (false, _) => self.finish_with(&turn, high, high_first),
                (true, false) => self.finish_with(&turn, low, low_first),
                (true, true) => self.results.push(turn.finish()),
            }
        } else if may_bear_off {
            self.drop_duplicates();
        }
    }

    #[inline(always)]
    fn finish_with(&mut self, turn: &PartialPlay, die: u8, sources: Points) {
        for from in sources {
            self.results.push(turn.moved(from, die).finish());
        }
    }

    fn drop_duplicates(&mut self) {
        let mut kept = 0;
        for index in 0..self.results.len() {
            let result = self.results[index];
            if !self.results[..kept].contains(&result) {
                self.results[kept] = result;
                kept += 1;
            }
        }
        self.results.truncate(kept);
    }
}
