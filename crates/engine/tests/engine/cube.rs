use barpoint_engine::{CubeDecision, sample_turns};
use barpoint_rules::{Dice, Reply, Situation};

use crate::{engine, situation};

const START: &str = "-b----E-C---eE---c-e----B-";
/// A closed board against three on the bar: nearly every game is a gammon.
const CRUSHING: &str = "cBBBBBBC---------d-h------";

fn cube(board: &str, rest: &str, ply: u8) -> Option<CubeDecision> {
    engine().search(ply).judge(&situation(&format!("{board}:{rest}:10"))).cube
}

#[test]
fn the_jacoby_rule_turns_too_good_into_a_cash() {
    for ply in 0..=2 {
        assert_eq!(cube(CRUSHING, "0:0:1:00:0:0:0:0", ply).unwrap().to_string(), "too good, pass");
        assert_eq!(cube(CRUSHING, "0:0:1:00:0:0:1:0", ply).unwrap().to_string(), "double, pass");
    }
}

#[test]
fn nobody_doubles_without_a_live_cube() {
    let (theirs, crawford, dead, leading) =
        ("1:-1:1:00:0:0:0:0", "0:0:1:00:2:6:1:7", "1:1:1:00:5:0:0:7", "0:0:1:00:6:2:0:7");
    for rest in [theirs, crawford, dead, leading] {
        assert_eq!(cube(START, rest, 1), None, "{rest}");
    }
}

#[test]
fn after_crawford_the_trailer_doubles_at_once() {
    for (ply, points) in (0..=2).flat_map(|ply| (0..=5).map(move |points| (ply, points))) {
        assert!(
            cube(START, &format!("0:0:1:00:{points}:6:0:7"), ply).unwrap().should_double(),
            "{points} at {ply}-ply"
        );
    }
    assert_eq!(cube(START, "0:0:1:00:4:6:0:7", 2).unwrap().reply(), Reply::Take);
}

#[test]
fn a_long_match_is_nearly_money_play() {
    let (money, long) =
        (cube(START, "0:0:1:00:0:0:0:0", 1).unwrap(), cube(START, "0:0:1:00:0:0:0:64", 1).unwrap());
    assert!(
        (money.no_double - long.no_double).abs() < 0.03
            && (money.double_take - long.double_take).abs() < 0.06
    );
}

/// The table is what a game from the start is worth, but the net was only told what its results pay.
#[test]
fn the_start_is_worth_what_the_table_says_at_uneven_scores() {
    let engine = engine();
    let start = |[ours, theirs]: [u32; 2]| {
        situation(&format!("{START}:0:0:1:00:{}:{}:0:11:10", 11 - ours, 11 - theirs))
    };
    let opening = |away| {
        let rolls = Dice::ALL.into_iter().filter(|dice| dice.ways() == 2);
        rolls.map(|dice| engine.search(0).best(&start(away), dice).equity).sum::<f32>() / 15.0
    };
    for away @ [trailer, leader] in [[3, 2], [4, 2], [5, 2], [7, 2], [4, 3], [5, 3], [7, 4], [11, 7]] {
        let (unit, zero) = engine.scale(&start(away));
        let table = (2.0 * engine.table().chance(start(away).format().score().unwrap()) - 1.0 - zero) / unit;
        let net = (opening(away) - opening([leader, trailer])) / 2.0;
        assert!((f64::from(net) - table).abs() < 0.04, "{net} against {table} at {away:?}");
    }
}

#[test]
fn every_score_and_cube_gives_a_chance_of_winning_the_match() {
    let engine = engine();
    for (ours, theirs, level) in
        (0..64).step_by(3).flat_map(|a| (0..64).step_by(7).flat_map(move |b| (0..8).map(move |c| (a, b, c))))
    {
        let situation = situation(&format!("{START}:{level}:{}:1:00:{ours}:{theirs}:0:64:10", level.min(1)));
        let (verdict, (unit, zero)) = (engine.search(0).judge(&situation), engine.scale(&situation));
        assert!((zero + unit * f64::from(verdict.equity)).abs() < 1.0001, "{verdict:?} in {situation:?}");
    }
}

#[test]
fn the_take_point_is_a_quarter_for_money_and_agrees_with_the_verdict() {
    let engine = engine();
    for (board, takes) in [(START, true), (CRUSHING, false)] {
        let situation = situation(&format!("{board}:0:0:1:00:0:0:0:0:10"));
        let verdict = engine.search(1).judge(&situation);
        let needs = engine.take_point(&situation, &verdict.probabilities, &verdict.cube.unwrap());
        assert_eq!((needs.plain, 1.0 - verdict.probabilities.win() > needs.with_cube), (0.25, takes));
    }
}

#[test]
fn at_2_away_4_away_the_automatic_redouble_fixes_the_take_point() {
    let (engine, situation) = (engine(), situation(&format!("{START}:0:0:1:00:3:1:0:5:10")));
    let verdict = engine.search(2).judge(&situation);
    let needs = engine.take_point(&situation, &verdict.probabilities, &verdict.cube.unwrap());
    assert!([needs.plain, needs.with_gammons].iter().all(|needs| (needs - 0.1856).abs() < 1e-4), "{needs:?}");
    // This one rests on the net's equity with the cube on 4.
    assert!((needs.with_cube - 0.1856).abs() < 0.015, "{needs:?}");
}

#[test]
fn at_2_away_2_away_the_favourite_loses_nothing_by_doubling() {
    for ply in 1..=2 {
        let cube = cube(START, "0:0:1:00:3:3:0:5", ply).unwrap();
        assert!(cube.loss(true) < 1e-4, "{cube:?} at {ply}-ply");
    }
}

#[test]
fn without_gammons_no_equity_is_beyond_one_point() {
    for (ply, turn) in (0..=2).flat_map(|ply| [(ply, "1"), (ply, "-1")]) {
        let board = if turn == "1" { "aBBBCCC-------------------" } else { "aBBBBCC-------------------" };
        let verdict = engine().search(ply).judge(&situation(&format!("{board}:0:0:{turn}:00:0:0:0:0:10")));
        let [_, gammon, _, gammoned, _] = verdict.probabilities.cumulative();
        // A search may keep the closed board for a turn, and so risk a gammon that could be ruled out.
        let risk = if ply > 0 && turn == "1" { 1e-4 } else { 0.0 };
        assert!(
            gammon + gammoned <= risk && verdict.cube.unwrap().no_double.abs() <= 1.0 + 1e-6 + risk,
            "{verdict:?}"
        );
    }
}

#[test]
fn the_free_drop_keeps_its_worth_beyond_the_table() {
    let take = |away: u32| cube(START, &format!("0:0:1:00:{}:63:0:64", 64 - away), 1).unwrap().double_take;
    assert!([26, 40, 62].iter().all(|&away| (take(away) - take(24)).abs() < 0.03), "{}", take(62));
}

#[test]
fn a_cube_at_its_limit_is_dead() {
    let judge = |cube: &str, limit: u8| {
        engine().search(1).judge(&situation(&format!("{START}:{cube}:1:00:0:0:3:0:{limit}")))
    };
    for dead in [judge("0:0", 0), judge("2:1", 2), judge("2:-1", 2)] {
        assert!(dead.cube.is_none() && (dead.equity - dead.cubeless_equity).abs() < 1e-5);
    }
    let (last, free) = (judge("1:1", 2), judge("1:1", 10));
    let cube = last.cube.unwrap();
    assert!((cube.double_take - 2.0 * last.cubeless_equity).abs() < 1e-3 && cube.reply() == Reply::Take);
    assert!(cube.double_take > free.cube.unwrap().double_take + 0.2);
}

#[test]
fn waiting_is_never_better_than_a_free_double_that_is_taken() {
    let engine = engine();
    let scores = ["0:0:1:00:4:6:0:7", "0:0:1:00:1:6:0:7", "1:1:1:00:3:5:0:7", "2:1:1:00:0:3:0:7"];
    for (turn, _) in sample_turns(&engine, 100) {
        for (rest, ply) in scores.iter().flat_map(|rest| [(rest, 0), (rest, 1)]) {
            let there = situation(&format!("{START}:{rest}:10"));
            let there = Situation::new(*turn.position(), there.cube(), there.format()).unwrap();
            let cube = engine.search(ply).judge(&there).cube.unwrap();
            assert!(cube.is_free && cube.no_double <= cube.double_take + 1e-5, "{cube:?} in {there:?}");
        }
    }
}
