//! The engine as the user's opponent, at a chosen strength.

use barpoint_engine::{Search, seeded};
use barpoint_rules::{Dice, Position, Situation};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Level {
    Beginner,
    Intermediate,
    Advanced,
    Best,
}

pub struct Opponent<'a> {
    pub search: Search<'a>,
    /// The most that it misjudges a play's equity by.
    noise: f32,
    random: Xoshiro256PlusPlus,
}

impl<'a> Opponent<'a> {
    pub fn new(search: Search<'a>, level: Level, seed: u64) -> Self {
        let noise = match level {
            Level::Beginner => 0.45,
            Level::Intermediate => 0.2,
            Level::Advanced => 0.1,
            Level::Best => 0.0,
        };
        Self { search, noise, random: seeded(seed, u64::MAX) }
    }

    /// The position after its play.
    pub fn play(&mut self, situation: &Situation, dice: Dice) -> Position {
        if self.noise == 0.0 {
            return self.search.best(situation, dice).result;
        }
        let plays = Search { ply: 0, ..self.search }.rank(situation, dice, 1, &[]);
        let seen =
            plays.iter().map(|play| (play.equity + self.noise * self.random.random::<f32>(), play.result));
        seen.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(plays[0].result, |(_, result)| result)
    }
}
