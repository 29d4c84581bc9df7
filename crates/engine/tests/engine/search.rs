use barpoint_engine::{Search, sample_turns};
use barpoint_rules::{Dice, Generator, Position, Side, Situation, Snapshot, Win};

use crate::{engine, on_threads, situation};

#[test]
fn deeper_plays_lead_and_the_leading_ones_get_the_full_depth() {
    let engine = engine();
    for (situation, dice) in sample_turns(&engine, 60) {
        let plays = engine.search(2).rank(&situation, dice, 3, &[]);
        assert_eq!(plays.len(), Generator::default().results(situation.position(), dice).len());
        assert!(plays.iter().take(3).all(|play| play.ply == 2));
        assert!(plays.is_sorted_by(|a, b| (a.ply, a.equity) >= (b.ply, b.equity)));
        let worst = plays[plays.len() - 1].result;
        let compared = engine.search(2).compare(&situation, dice, &worst);
        assert_eq!(compared.iter().find(|play| play.result == worst).unwrap().ply, compared[0].ply);
    }
}

#[test]
fn one_ply_is_the_average_of_the_best_plays_at_none() {
    let engine = engine();
    let search = |ply| Search { cubeless: true, exhaustive: true, ..engine.search(ply) };
    for (situation, _) in sample_turns(&engine, 30) {
        let roll = |dice: Dice| search(0).best(&situation, dice).equity * f32::from(dice.ways()) / 36.0;
        assert!((search(1).judge(&situation).equity - Dice::ALL.map(roll).iter().sum::<f32>()).abs() < 1e-4);
    }
}

#[test]
fn results_depend_neither_on_threads_nor_on_earlier_work() {
    let turns = sample_turns(&engine(), 20);
    let used = engine();
    let in_turn = on_threads(3, || {
        turns.iter().map(|(situation, dice)| used.search(2).best(situation, *dice)).collect::<Vec<_>>()
    });
    for ((situation, dice), expected) in turns.iter().zip(in_turn) {
        assert_eq!(on_threads(1, || engine().search(2).best(situation, *dice)), expected);
    }
}

#[test]
fn stopping_early_spares_most_decisions_2_ply_and_loses_next_to_nothing() {
    let engine = engine();
    let (search, turns) = (engine.search(2), sample_turns(&engine, 400));
    let (mut lost, mut lost_by_1_ply, mut deep, mut deep_without_preview) = (0.0, 0.0, 0, 0);
    for (situation, dice) in &turns {
        let (ranked, best) = (search.rank(situation, *dice, 5, &[]), search.best(situation, *dice));
        let loss =
            |result| ranked[0].equity - ranked.iter().find(|play| play.result == result).unwrap().equity;
        lost += loss(best.result);
        lost_by_1_ply += loss(engine.search(1).best(situation, *dice).result);
        deep += usize::from(best.ply == 2);
        deep_without_preview += usize::from(search.compare(situation, *dice, &best.result)[0].ply == 2);
    }
    assert!(4.0 * lost < lost_by_1_ply, "{lost} against {lost_by_1_ply}");
    assert!(5 * deep < 4 * deep_without_preview, "{deep} against {deep_without_preview}");
}

#[test]
fn no_play_walks_into_a_loss_larger_than_it_must_be() {
    let (engine, finishing) = (engine(), Side::new([(1, 2)]).unwrap());
    let mut avoidable = 0;
    for (first, second) in (7..=23).flat_map(|first| (4..=first).map(move |second| (first, second))) {
        let ours = Side::new([(first, 1), (second, 1), (6, 5), (5, 4), (3, 2), (1, 2)]).unwrap();
        let position = Position::new(ours, finishing).unwrap();
        let situation: Situation = Snapshot::bare(position).unwrap().situation;
        for dice in Dice::ALL {
            let sizes: Vec<Win> = Generator::default()
                .results(&position, dice)
                .iter()
                .map(|result| Win::against(result.opponent()))
                .collect();
            let least = *sizes.iter().min().unwrap();
            avoidable += usize::from(sizes.iter().any(|&size| size > least));
            for ply in [0, 2] {
                assert_eq!(Win::against(engine.search(ply).best(&situation, dice).result.opponent()), least);
            }
        }
    }
    assert!(avoidable > 100);
}

#[test]
fn the_shortlist_does_not_hide_running_to_safety_from_a_gammonish_hit() {
    let situation = situation("XGID=-B-BBBB-C---b-abAbbdb---A-:2:1:1:00:0:0:0:5:10");
    for ply in 0..=2 {
        let best = engine().search(ply).best(&situation, Dice::new(6, 2).unwrap());
        assert_eq!(best.result.opponent().rearmost(), 16, "24/16 is right at {ply}-ply");
    }
}

#[test]
fn a_decided_race_is_exact_at_every_depth() {
    let situation = situation("XGID=-B-----------o------------:1:-1:1:00:0:0:0:0:10");
    for ply in 0..=4 {
        let verdict = engine().search(ply).judge(&situation);
        assert_eq!((verdict.probabilities.cumulative(), verdict.equity), ([1.0, 1.0, 0.0, 0.0, 0.0], 2.0));
    }
}
