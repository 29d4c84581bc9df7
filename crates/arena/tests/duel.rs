//! Duels, and their statistics.

use barpoint::{Action, Engine, Level, Match, Phase, Rules};
use barpoint_arena::{Duel, DuelError, EnginePlayer, Player, PlayerError, RandomPlayer};
use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

const CUBELESS: Rules = Rules { cube_limit: Some(1), ..Rules::MONEY };

/// Plays at random now and then, so that two of him are equal but their games differ.
struct Careless<'a>(&'a Engine);

impl Player for Careless<'_> {
    fn decide(&self, game: &Match, random: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError> {
        let player: &dyn Player =
            if random.random_bool(0.1) { &RandomPlayer } else { &EnginePlayer(self.0, Level::Ply(0)) };
        player.decide(game, random)
    }
}

#[test]
fn both_intervals_cover_the_true_result_of_equal_players() {
    let engine = Engine::new();
    let player = Careless(&engine);
    let duel = Duel { rules: CUBELESS, judge: Some(&engine), ..Duel::new([&player, &player], 30) };
    let results: Vec<_> = (0..60).map(|seed| Duel { seed, ..duel.clone() }.run(drop).unwrap()).collect();
    let covers = |[low, high]: [f64; 2]| low < 0.0 && 0.0 < high;
    assert!(results.iter().filter(|result| covers(result.raw.interval)).count() >= 52);
    assert!(results.iter().filter(|result| covers(result.adjusted.interval)).count() >= 52);
}

#[test]
fn the_luck_adjustment_narrows_the_interval_and_keeps_the_mean() {
    let engine = Engine::new();
    let (careful, careless) = (EnginePlayer(&engine, Level::Ply(0)), Careless(&engine));
    let duel = Duel { rules: CUBELESS, ..Duel::new([&careful, &careless], 12_000) };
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
fn matches_are_played_to_their_end_and_repeat_on_any_number_of_threads() {
    let engine = Engine::new();
    let strong = EnginePlayer(&engine, Level::Ply(0));
    let [(raw, adjusted), again] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let duel = Duel {
            rules: Rules::match_to(5),
            keep_games: true,
            judge: Some(&engine),
            ..Duel::new([&strong, &RandomPlayer], 20)
        };
        let result = pool.install(|| duel.run(|contest| assert!(contest.winner().is_some()))).unwrap();
        (result.raw, result.adjusted)
    });
    assert_eq!((raw, adjusted), again);
    assert!(raw.mean > 0.9 && raw.interval[0] < 0.9 && adjusted.interval[1] <= 1.0);
}

/// Rolls again where he should play.
struct Cheat;

impl Player for Cheat {
    fn decide(&self, game: &Match, _: &mut Xoshiro256PlusPlus) -> Result<Option<Action>, PlayerError> {
        Ok((game.phase() == Phase::ToPlay).then_some(Action::Roll([6, 6])))
    }
}

#[test]
fn an_illegal_action_is_an_error_and_no_forfeit() {
    let error = Duel::new([&RandomPlayer, &Cheat], 10).run(drop).unwrap_err();
    assert!(
        matches!(error, DuelError::Player { .. })
            && error.to_string().contains("second player failed: it broke the rules")
    );
}
