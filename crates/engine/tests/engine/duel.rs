use barpoint_engine::{Duel, DuelError, Player, PlayerError, RandomPlayer, Search};
use barpoint_rules::{Dice, Format, Position, Score, Situation};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{engine, on_threads};

/// Plays at random now and then, so that two of him are equal but their games differ.
struct Careless<'a>(Search<'a>, f64);

impl Player for Careless<'_> {
    fn play(
        &self,
        situation: &Situation,
        dice: Dice,
        random: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        let player: &dyn Player = if random.random_bool(self.1) { &RandomPlayer } else { &self.0 };
        player.play(situation, dice, random)
    }
}

#[test]
fn both_intervals_cover_the_true_result_of_equal_players() {
    let engine = engine();
    let player = Careless(engine.search(0), 0.1);
    let duel = Duel { cubeless: true, judge: Some(&engine), ..Duel::new([&player, &player], 30) };
    let results: Vec<_> = (0..60).map(|seed| Duel { seed, ..duel }.run(drop).unwrap()).collect();
    let covers = |[low, high]: [f64; 2]| low < 0.0 && 0.0 < high;
    assert!(results.iter().filter(|result| covers(result.raw.interval)).count() >= 52);
    assert!(results.iter().filter(|result| covers(result.adjusted.interval)).count() >= 52);
}

#[test]
fn the_luck_adjustment_narrows_the_interval_and_keeps_the_mean() {
    let engine = engine();
    let (careful, careless) = (engine.search(0), Careless(engine.search(0), 0.1));
    let duel = Duel { cubeless: true, ..Duel::new([&careful, &careless], 12_000) };
    let plain = duel.run(drop).unwrap().raw;
    let judged = Duel { contests: 800, seed: 1, judge: Some(&engine), ..duel }.run(drop).unwrap();
    let width = |[low, high]: [f64; 2]| high - low;
    assert!(
        plain.mean > 0.1 && width(judged.adjusted.interval) < 0.7 * width(judged.raw.interval),
        "{plain:?} {judged:?}"
    );
    assert!(
        (judged.adjusted.mean - plain.mean).abs()
            < 0.75 * width(plain.interval).hypot(width(judged.adjusted.interval))
    );
}

#[test]
fn matches_end_at_their_length_and_repeat_on_any_number_of_threads() {
    let engine = engine();
    let (strong, format) = (engine.search(0), Format::Match(Score::new(5, [0, 0], false).unwrap()));
    let run = || {
        let duel = Duel {
            format,
            keep_games: true,
            judge: Some(&engine),
            ..Duel::new([&strong, &RandomPlayer], 20)
        };
        let result = duel.run(|contest| {
            let winner = contest.games.last().unwrap().winner;
            let points: Vec<u32> =
                contest.games.iter().filter(|game| game.winner == winner).map(|game| game.points).collect();
            assert!(points.iter().sum::<u32>() >= 5 && points.iter().rev().skip(1).sum::<u32>() < 5);
        });
        result.map(|result| (result.raw, result.adjusted)).unwrap()
    };
    let (raw, adjusted) = on_threads(1, run);
    assert_eq!((raw, adjusted), on_threads(3, run));
    assert!(raw.mean > 0.9 && raw.interval[0] < 0.9 && adjusted.interval[1] <= 1.0);
}

struct Cheat;

impl Player for Cheat {
    fn play(
        &self,
        situation: &Situation,
        _: Dice,
        _: &mut Xoshiro256PlusPlus,
    ) -> Result<Position, PlayerError> {
        Ok(situation.position().flipped())
    }
}

#[test]
fn an_illegal_play_is_an_error_and_no_forfeit() {
    let error = Duel::new([&RandomPlayer, &Cheat], 10).run(drop).unwrap_err();
    assert!(
        matches!(error, DuelError::Player { .. })
            && error.to_string().contains("second player failed: it made an illegal play")
    );
}
