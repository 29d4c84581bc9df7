//! Where games start. Play from the opening seldom reaches the positions that a net gets most wrong.

use barpoint_rules::{BAR, Position, Side};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::structures::rare_position;
use crate::recipe::Games;

const POOL: usize = 4096;

/// Positions from recent games in which looking ahead surprised the net.
#[derive(Default)]
pub(crate) struct Starts {
    surprises: Vec<Position>,
}

impl Starts {
    pub fn remember(&mut self, position: Position, random: &mut impl Rng) {
        match self.surprises.len() {
            POOL => self.surprises[random.random_range(0..POOL)] = position,
            _ => self.surprises.push(position),
        }
    }

    pub fn pick(&self, games: &Games, random: &mut impl Rng) -> Position {
        let (kind, stored): (f64, _) = (random.random(), self.surprises.choose(random));
        match stored {
            Some(position) if kind < games.surprises => *position,
            Some(position) if kind < games.surprises + games.setbacks => {
                set_back(position, random).unwrap_or(*position)
            }
            _ if kind >= 1.0 - games.structures => rare_position(random),
            _ => Position::START,
        }
    }
}

/// Sends one to three of the mover's checkers to the bar.
fn set_back(position: &Position, random: &mut impl Rng) -> Option<Position> {
    let stacks = position.mover().stacks();
    let mut checkers: Vec<(u8, u8)> =
        stacks.flat_map(|(point, count)| vec![(point, 1); count.into()]).collect();
    for _ in 0..random.random_range(1..=3) {
        let checker = random.random_range(0..checkers.len());
        checkers[checker].0 = BAR;
    }
    Position::new(Side::new(checkers).ok()?, *position.opponent()).ok()
}
