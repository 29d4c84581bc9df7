//! A play that is made checker by checker, as on a board.

use arrayvec::ArrayVec;

use crate::moves::PartialPlay;
use crate::{Dice, Generator, Move, Play, PlayError, Position};

/// A play in the making. It allows only the moves after which the play can still be finished.
#[derive(Clone)]
pub struct Moving {
    start: Position,
    dice: Dice,
    legal: Vec<Position>,
    now: Progress,
}

#[derive(Clone)]
struct Progress {
    turn: PartialPlay,
    /// The larger first.
    dice: ArrayVec<u8, 4>,
}

impl Progress {
    /// Every move of one die, and where it leads.
    fn moves(&self) -> impl Iterator<Item = (Move, Self)> {
        let distinct = (0..self.dice.len()).filter(|&index| index == 0 || self.dice[index] != self.dice[0]);
        distinct.flat_map(move |index| {
            let mut dice = self.dice.clone();
            let die = dice.remove(index);
            let after = move |from| Self { turn: self.turn.moved(from, die), dice: dice.clone() };
            self.turn.sources(die).map(move |from| (self.turn.describe(from, die), after(from)))
        })
    }

    fn can_reach(&self, results: &[Position]) -> bool {
        let mut moves = self.moves().peekable();
        match moves.peek() {
            None => results.contains(&self.turn.finish()),
            Some(_) => moves.any(|(_, next)| next.can_reach(results)),
        }
    }
}

impl Moving {
    /// Nothing has moved yet.
    pub fn new(position: &Position, dice: Dice) -> Self {
        let faces = [dice.high(), dice.low()].into_iter().cycle().take(if dice.is_double() { 4 } else { 2 });
        Self {
            start: *position,
            dice,
            legal: Generator::default().results(position, dice).to_vec(),
            now: Progress { turn: PartialPlay::begin(position), dice: faces.collect() },
        }
    }

    fn moves<'a>(&'a self, progress: &'a Progress) -> impl Iterator<Item = (Move, Progress)> {
        progress.moves().filter(|(_, next)| next.can_reach(&self.legal))
    }

    /// Moves one checker by one die. A refused move changes nothing.
    pub fn step(&mut self, from: u8, to: u8) -> Result<(), PlayError> {
        let found = self.moves(&self.now).find(|(step, _)| (step.from, step.to) == (from, to));
        self.now = found.ok_or(PlayError::WrongDice(self.dice))?.1;
        Ok(())
    }

    /// The checkers as they stand, seen by the mover.
    pub fn position(&self) -> &Position {
        &self.now.turn.position
    }

    /// The dice that have not been used, the larger first.
    pub fn dice_left(&self) -> &[u8] {
        &self.now.dice
    }

    /// One way from each point to each place that its checker can reach: that of the fewest dice,
    /// and then of the fewest hits. Moves of one die come first, the larger die's before the other's.
    pub fn routes(&self) -> Vec<Vec<Move>> {
        let mut routes: Vec<_> = self.moves(&self.now).map(|(step, next)| (vec![step], next)).collect();
        let mut extended = 0;
        while let Some((route, progress)) = routes.get(extended).cloned() {
            let onward = self.moves(&progress).filter(|(step, _)| step.from == route[route.len() - 1].to);
            routes.extend(onward.map(|(step, next)| ([&route[..], &[step]].concat(), next)));
            extended += 1;
        }
        let mut routes: Vec<_> = routes.into_iter().map(|(route, _)| route).collect();
        routes
            .sort_by_key(|route| (route.len(), route.iter().rev().skip(1).filter(|step| step.hits).count()));
        let mut ends = std::collections::HashSet::new();
        routes.retain(|route| ends.insert((route[0].from, route[route.len() - 1].to)));
        routes
    }

    /// The play, once nothing more can move.
    pub fn play(&self) -> Option<Play> {
        let is_done = self.now.moves().next().is_none();
        is_done.then(|| Play::leading_to(&self.start, self.dice, &self.now.turn.finish()))?
    }
}
