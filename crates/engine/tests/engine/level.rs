use barpoint_engine::{Level, sample_turns};

use crate::engine;

#[test]
fn every_level_reads_back_from_its_name() {
    assert!(Level::all().all(|level| level.to_string().to_uppercase().parse() == Ok(level)));
    assert_eq!("3".parse(), Ok(Level::Ply(3)));
    assert!("5-ply".parse::<Level>().unwrap_err().contains("beginner, intermediate"));
}

#[test]
fn weaker_levels_lose_more_with_the_checkers_and_with_the_cube() {
    let engine = engine();
    let (turns, judge) = (sample_turns(&engine, 4000), engine.search(0));
    let losses = [Level::Ply(0), Level::Advanced, Level::Intermediate, Level::Beginner].map(|level| {
        let (player, mut lost) = (engine.search(level), [0.0; 2]);
        for (situation, dice) in &turns {
            let (ranked, played) =
                (judge.rank(situation, *dice, 1, &[]), player.best(situation, *dice).result);
            lost[0] += ranked[0].equity - ranked.iter().find(|play| play.result == played).unwrap().equity;
            let [right, seen] = [judge, player].map(|search| search.judge(situation).cube.unwrap());
            lost[1] += right.loss(seen.should_double()) + right.reply_loss(seen.reply());
        }
        lost
    });
    assert!(
        losses.is_sorted_by(|better, worse| (0..2).all(|kind| 1.5 * better[kind] < worse[kind])),
        "{losses:?}"
    );
}
