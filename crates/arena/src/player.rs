//! Who can take part in a duel.

use barpoint::{Action, Engine, Level, Match, Options, Phase};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

/// Why a player could not answer.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// A player of any number of games at once.
pub trait Player: Sync {
    /// His action, or `None` to roll. He is asked only when there is a choice, and whatever he leaves
    /// to chance must come from `random`.
    fn decide(&self, game: &Match, random: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError>;
}

/// Barpoint at some level.
#[derive(Clone, Copy)]
pub struct EnginePlayer<'a>(pub &'a Engine, pub Level);

impl Player for EnginePlayer<'_> {
    fn decide(&self, game: &Match, _: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError> {
        Ok(self.0.decide(game, &Options::new().level(self.1).one_thread(true))?)
    }
}

/// Picks any legal play, never doubles, and takes half the time.
pub struct RandomPlayer;

impl Player for RandomPlayer {
    fn decide(&self, game: &Match, random: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError> {
        Ok(match game.phase() {
            Phase::ToRoll => None,
            Phase::ToPlay => game.legal_plays().choose(random).cloned().map(Action::Play),
            Phase::Resigned => Some(Action::Accept),
            _ => Some(if random.random() { Action::Take } else { Action::Pass }),
        })
    }
}
