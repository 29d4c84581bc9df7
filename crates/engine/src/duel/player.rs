//! Who can take part in a duel.

use barpoint_rules::{Dice, Generator, Position, Situation};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{Reply, Search};

/// Why a player could not answer.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// A player of any number of games at once. Whatever he leaves to chance must come from `random`.
pub trait Player: Sync {
    /// The position after his play of `dice`. He is asked only when there is a choice.
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError>;

    /// Whether he doubles. He is asked only when he may.
    fn doubles(&self, _situation: &Situation, _random: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        Ok(false)
    }

    /// Whether he takes. The situation is the doubler's, before the double.
    fn takes(&self, _situation: &Situation, _random: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        Ok(true)
    }
}

impl Player for Search<'_> {
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        _: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        Ok(self.sequential().best(situation, dice).result)
    }

    fn doubles(&self, situation: &Situation, _: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        Ok(self.sequential().judge(situation).cube.is_some_and(|cube| cube.should_double()))
    }

    fn takes(&self, situation: &Situation, _: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        Ok(self.sequential().judge(situation).cube.is_none_or(|cube| cube.reply() != Reply::Pass))
    }
}

/// Picks any legal play, never doubles, and takes half the time.
pub struct RandomPlayer;

impl Player for RandomPlayer {
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        let mut generator = Generator::default();
        Ok(*generator.results(situation.position(), dice).choose(random).ok_or("a roll has a result")?)
    }

    fn takes(&self, _: &Situation, random: &mut Xoshiro256PlusPlus) -> Result<bool, PlayerError> {
        Ok(random.random())
    }
}
