use barpoint_engine::{Rollout, Search, Verdict};
use barpoint_rules::{Dice, Reply};

use crate::{engine, on_threads, situation};

/// Five checkers a side, which the two-sided table knows exactly.
const BEAR_OFF: &str = "XGID=--A-BAA------------baa--a-:0:0:1:00:0:0:0:0:10";

#[test]
fn a_bear_off_played_to_its_end_is_unbiased_and_its_errors_are_honest() {
    let (engine, situation) = (engine(), situation(BEAR_OFF));
    let exact = f64::from(engine.search(0).judge(&situation).cube.unwrap().no_double);
    let plain = Rollout {
        trials: 200,
        stop_when_known: false,
        reduce_variance: false,
        ..Rollout::new(engine.search(0))
    };
    let runs: Vec<_> = (0..200).map(|seed| Rollout { seed, ..plain }.cube(&situation).unwrap()).collect();
    let misses: Vec<f64> =
        runs.iter().map(|run| f64::from(run.verdict.cube.unwrap().no_double) - exact).collect();
    let stated = runs.iter().map(|run| run.standard_error).sum::<f64>() / 200.0;
    let observed = (misses.iter().map(|miss| miss * miss).sum::<f64>() / 200.0).sqrt();
    assert!((misses.iter().sum::<f64>() / 200.0).abs() < 3.0 * observed / 200.0_f64.sqrt());
    // Stratified first rolls make the true error somewhat smaller than the stated one.
    assert!((0.4..1.1).contains(&(observed / stated)), "{observed} against {stated}");

    let reduced = Rollout { reduce_variance: true, ..plain }.cube(&situation).unwrap();
    assert!(
        (f64::from(reduced.verdict.cube.unwrap().no_double) - exact).abs() < 0.001
            && reduced.standard_error < 0.001
    );
}

#[test]
fn variance_reduction_keeps_the_mean_and_states_its_error_honestly() {
    let (engine, race) = (engine(), situation("XGID=---BBCCBB-A----a-bbccbb---:0:0:1:00:0:0:0:0:10"));
    let rollout = Rollout { trials: 72, ..Rollout::new(engine.search(0)) };
    let plain = Rollout { trials: 60_000, reduce_variance: false, ..rollout }.cube(&race).unwrap();
    let runs: Vec<_> = (0..60).map(|seed| Rollout { seed, ..rollout }.cube(&race).unwrap()).collect();
    let equities: Vec<f64> = runs.iter().map(|run| run.verdict.cube.unwrap().no_double.into()).collect();
    let mean = equities.iter().sum::<f64>() / 60.0;
    let observed = (equities.iter().map(|equity| (equity - mean).powi(2)).sum::<f64>() / 59.0).sqrt();
    let stated = runs.iter().map(|run| run.standard_error).sum::<f64>() / 60.0;
    assert!((mean - f64::from(plain.verdict.cube.unwrap().no_double)).abs() < 3.5 * plain.standard_error);
    assert!((0.6..1.3).contains(&(observed / stated)), "{observed} against {stated}");
    assert!(stated < plain.standard_error * (60_000.0_f64 / 72.0).sqrt() / 5.0);
}

#[test]
fn a_clear_ranking_settles_early_and_the_same_on_any_number_of_threads() {
    let (engine, start, dice) = (engine(), situation("start"), Dice::new(3, 1).unwrap());
    let results: Vec<_> =
        engine.search(0).rank(&start, dice, 1, &[]).iter().take(2).map(|play| play.result).collect();
    let rollout = Rollout {
        truncate: Some(6),
        stop_when_settled: true,
        ..Rollout::new(Search { cubeless: true, ..engine.search(0) })
    };
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || rollout.plays(&start, &results).unwrap()));
    assert_eq!(one, three);
    assert!(one.sums[0].trials() < rollout.trials && one.plays[0].confidence > 0.999);
    assert_eq!(one.plays[0].candidate.result, results[0]);
}

/// Two rolls a side, where the cube is turned inside the trials. A search to the end is exact.
#[test]
fn rollouts_in_matches_and_with_beavers_agree_with_a_search_to_the_end() {
    let (engine, mut takes) = (engine(), Vec::new());
    for stakes in ["0:0:0:0", "0:0:2:0", "3:1:0:5", "1:3:0:5", "2:4:0:5", "2:4:1:5"] {
        let situation = situation(&format!("XGID=--B-A------------------ba-:0:0:1:00:{stakes}:10"));
        let exact = engine.search(4).judge(&situation);
        let plain = Rollout {
            trials: 20_000,
            stop_when_known: false,
            reduce_variance: false,
            ..Rollout::new(engine.search(2))
        };
        let rolled = plain.cube(&situation).unwrap();
        let error = rolled.standard_error.max(rolled.take_standard_error.unwrap_or_default());
        let equities = |verdict: Verdict| {
            verdict.cube.map_or([verdict.equity; 2], |cube| [cube.no_double, cube.double_take])
        };
        for (found, exact) in equities(rolled.verdict).into_iter().zip(equities(exact)) {
            assert!(
                f64::from(found - exact).abs() < 3.0 * error && error < 0.03,
                "{stakes}: {found}, not {exact}"
            );
        }
        takes.push(equities(exact)[1]);
    }
    assert!((takes[2] - takes[3]).abs() > 0.1, "the score must matter: {takes:?}");
}

#[test]
fn a_rollout_beavers_an_opening_double_where_the_rules_allow_it() {
    let engine = engine();
    let rollout = Rollout { trials: 72, ..Rollout::new(engine.search(0)) };
    let [plain, beavers] = [0, 2].map(|rules| {
        let situation = situation(&format!("XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:{rules}:0:10"));
        rollout.cube(&situation).unwrap().verdict.cube.unwrap()
    });
    assert_eq!([plain.reply(), beavers.reply()], [Reply::Take, Reply::Beaver]);
    assert!(
        (-0.3..-0.05).contains(&plain.double_take) && beavers.doubled() < plain.doubled() - 0.05,
        "{beavers:?}"
    );
}

#[test]
fn a_certain_tie_is_settled() {
    let (engine, won) = (engine(), situation("XGID=-BBB---------------ccccb--:0:0:1:00:0:0:0:0:10"));
    let rollout = Rollout { trials: 36, ..Rollout::new(engine.search(0)) }.cube(&won).unwrap();
    assert_eq!(rollout.verdict.cube.unwrap().no_double, 1.0);
    assert!(rollout.is_settled(), "{}", rollout.confidence);
}
