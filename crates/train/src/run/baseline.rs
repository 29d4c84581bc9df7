//! A fixed opponent, so that the learning curve shows strength and not only loss.

use barpoint_engine::{Duel, Engine, Monitor, Player, PlayerError};
use barpoint_net::{Network, Weights};
use barpoint_rules::{Dice, Generator, Points, Position, Situation};
use rand_xoshiro::Xoshiro256PlusPlus;

const GAMES: u64 = 300;

/// A beginner: he hits, makes points, avoids blots and bears off when he can.
struct Beginner;

fn appeal(result: &Position) -> i32 {
    let (ours, theirs) = (result.opponent(), result.mover());
    let outside = (ours.occupied() & !Points::HOME)
        .map(|point| i32::from(ours.count(point)) * (i32::from(point) / 6))
        .sum::<i32>();
    let race = theirs.pips() as i32 - ours.pips() as i32 + 4 * i32::from(ours.off()) - outside;
    let points = 2 * ours.made().len() + 4 * (ours.made() & Points::span(4, 8)).len();
    let exposed = (ours.blots() & Points::span(1, 18)).len();
    race + if result.has_contact() { points as i32 - 5 * exposed as i32 } else { 0 }
}

impl Player for Beginner {
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        _: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        let mut generator = Generator::default();
        let results = generator.results(situation.position(), dice);
        Ok(results.iter().copied().max_by_key(appeal).ok_or("a roll has a result")?)
    }
}

/// Cubeless points a game against the beginner, always with the same dice, over the games that
/// `monitor` leaves time for.
pub(super) fn strength(weights: &Weights, monitor: &dyn Monitor) -> Option<f64> {
    let engine = Engine::new(Network::new(weights));
    let player = barpoint_engine::Search { cubeless: true, ..engine.search(0) };
    let duel = Duel { cubeless: true, monitor, ..Duel::new([&player, &Beginner], GAMES) };
    duel.run(drop).ok().filter(|result| result.contests > 0).map(|result| result.raw.mean)
}
