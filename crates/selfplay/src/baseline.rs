//! A fixed opponent, so that the learning curve shows strength and not only loss.

use barpoint_engine::{Engine, Search, Throws};
use barpoint_rules::{Action, Format, Game, Generator, Points, Position, Rules, Seat, Situation};
use barpoint_trials::Monitor;
use rayon::prelude::*;

const GAMES: u64 = 300;
/// A game between two players who make no progress is left out after this many throws.
const LONGEST_GAME: u32 = 2000;

/// How a beginner likes a play: he hits, makes points, avoids blots and bears off when he can.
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

/// The engine's points in one game. In each pair of games the players get each other's dice.
fn play(search: &Search, number: u64) -> Option<f64> {
    let (mut throws, engine) = (Throws::new(0, number / 2), Seat::BOTH.0[number as usize % 2]);
    let (mut game, mut generator) =
        (Game::new(Rules::MONEY, Situation::start(Format::MONEY)), Generator::default());
    while game.throws() < LONGEST_GAME && !search.monitor.is_cancelled() {
        game.act(&Action::Roll(throws.throw())).ok()?;
        let (Some(dice), situation) = (game.dice(), *game.situation()) else { continue };
        game.play_unchecked(&match game.on_roll() == engine {
            true => search.best(&situation, dice).result,
            false => generator.results(situation.position(), dice).iter().copied().max_by_key(appeal)?,
        });
        if let Some(ending) = game.ending() {
            return Some(f64::from(ending.points) * if ending.winner == engine { 1.0 } else { -1.0 });
        }
    }
    None
}

/// Cubeless points a game against a beginner, always with the same dice, over the games that
/// `monitor` leaves time for.
pub fn points_against_beginner(engine: &Engine, monitor: &dyn Monitor) -> Option<f64> {
    let search = Search { cubeless: true, monitor, ..engine.search(0) };
    let points: Vec<f64> = (0..GAMES).into_par_iter().filter_map(|number| play(&search, number)).collect();
    (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
}
