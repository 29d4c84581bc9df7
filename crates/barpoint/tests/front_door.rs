//! The promised interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use barpoint::{Action, Cancel, Engine, Error, Level, Match, Move, Options, Owner, Position, render};

#[test]
fn one_engine_serves_many_threads() {
    let (engine, position) = (Arc::new(Engine::new()), Position::start().with_dice(6, 1).unwrap());
    let spawn = |engine: Arc<Engine>| {
        std::thread::spawn(move || engine.best_plays(&position, &Options::new()).unwrap())
    };
    for thread in [spawn(engine.clone()), spawn(engine)] {
        assert_eq!(thread.join().unwrap()[0].play, "13/7 8/7");
    }
}

#[test]
fn a_position_is_built_played_and_written() {
    let position = Position::start()
        .with_match(7, [3, 1], false)
        .unwrap()
        .with_cube(2, Owner::Mover)
        .unwrap()
        .with_dice(1, 3)
        .unwrap();
    assert_eq!(position.xgid(), "XGID=-b----E-C---eE---c-e----B-:1:1:1:31:3:1:0:7:10");
    assert_eq!(position.legal_plays().unwrap().len(), 16);
    let after = position.after("8/5 6/5").unwrap();
    assert_eq!(after.xgid(), "XGID=-b---BD-B---eE---c-e----B-:1:1:-1:00:3:1:0:7:10");
    assert_eq!((after.pips(), after.cube(), after.dice()), ([167, 163], (2, Owner::Opponent), None));
    assert_eq!(after.gnubg_id().parse::<Position>().unwrap(), after);
}

#[test]
fn errors_have_types() {
    let (engine, start, options) = (Engine::new(), Position::start(), Options::new());
    let over = "XGID=-A-----------o------------:0:0:1:21:0:0:0:0:10"
        .parse::<Position>()
        .unwrap()
        .after("1/off")
        .unwrap();
    assert_eq!(over.points_lost(), Some(2));
    assert_eq!(Position::from_xgid(&over.xgid()).unwrap(), over);
    let doubled_without_the_cube = "XGID=-b----E-C---eE---c-e----B-:1:-1:1:D:0:0:0:0:10";
    assert!(matches!(Position::from_xgid(doubled_without_the_cube), Err(Error::Position(_))));
    assert!(matches!(engine.evaluate(&over, &options), Err(Error::Position(_))));
    assert!(matches!(start.with_dice(7, 1), Err(Error::Position(_))));
    assert!(matches!(engine.best_plays(&start, &options), Err(Error::Position(_))));
    assert!(matches!(start.with_dice(3, 1).unwrap().after("8/2"), Err(Error::Play(_))));
    assert!(matches!(engine.evaluate(&start, &Options::new().ply(5)), Err(Error::Options(_))));
    assert!(matches!(Engine::from_model_bytes(b"nonsense"), Err(Error::Model(_))));
    assert!(matches!(Engine::from_model("no such file"), Err(Error::Io(_))));
    let damaged = b"1 point match\nGame 1\nA : 0  B : 0\n1) 71: 8/1";
    assert!(matches!(engine.analyze_bytes(damaged, &options), Err(Error::MatchFile { line: Some(4), .. })));
}

#[test]
fn long_work_reports_progress_and_can_be_cancelled() {
    let (engine, cancel, seen) = (Engine::new(), Cancel::new(), Arc::new(AtomicU64::new(0)));
    let (switch, count) = (cancel.clone(), seen.clone());
    let options = Options::new().trials(1_000_000).cancel_with(&cancel).on_progress(move |done, total| {
        assert_eq!(total, 1_000_000);
        if count.fetch_max(done, Ordering::Relaxed) >= 10 {
            switch.cancel();
        }
    });
    assert!(matches!(engine.rollout(&Position::start(), &options), Err(Error::Cancelled)));
    assert!((10..1000).contains(&seen.load(Ordering::Relaxed)));
}

#[test]
fn a_batch_gives_what_single_calls_do() {
    let (engine, start) = (Engine::new(), Position::start());
    let positions = [start, start.with_dice(6, 5).unwrap().after("24/13").unwrap()];
    let singly = positions.map(|position| engine.evaluate(&position, &Options::new().ply(0)).unwrap());
    assert_eq!(engine.evaluate_batch(&positions, &Options::new()).unwrap(), singly);
}

#[test]
fn a_rollout_that_is_stopped_gives_its_trials_so_far() {
    let (cancel, engine) = (Cancel::new(), Engine::new());
    let switch = cancel.clone();
    let options = Options::new().truncate(3).on_progress(move |done, _| {
        if done == 300 {
            switch.stop()
        }
    });
    let stopped = engine.rollout(&Position::start(), &options.cancel_with(&cancel)).unwrap();
    assert!((216..400).contains(&stopped.trials));
    assert_eq!(
        stopped,
        engine.rollout(&Position::start(), &Options::new().truncate(3).trials(stopped.trials)).unwrap()
    );
}

#[test]
fn a_play_gives_its_steps_and_a_position_its_score() {
    let position = Position::start().with_match(7, [6, 2], true).unwrap().with_dice(6, 5).unwrap();
    let steps = [(24, 18), (18, 13)].map(|(from, to)| Move { from, to, hits: false });
    assert_eq!(position.play("24/13").unwrap().moves(), steps);
    assert_eq!(Engine::new().best_plays(&position, &Options::new()).unwrap()[0].steps, steps);
    let score = position.after("24/13").unwrap().score().unwrap();
    assert_eq!(
        (score.length, score.points, score.crawford, Position::start().score()),
        (7, [2, 6], true, None)
    );
}

#[test]
fn the_engine_answers_beavers_and_resignations() {
    let engine = Engine::new();
    let decide = |id: &str, actions: &[&str]| {
        let mut game = Match::from_position(&id.parse().unwrap()).unwrap();
        actions.iter().for_each(|action| game.act(&game.parse(action).unwrap()).unwrap());
        engine.decide(&game, &Options::new().level(Level::Ply(1))).unwrap().unwrap()
    };
    // The doubler wins 1 game in 6, or 23 in 36.
    let (hopeless, ahead) = ("-D----------------------a-", "--A-A-------------------a-");
    assert_eq!(decide(&format!("{hopeless}:0:0:1:D:0:0:2:0:10"), &[]), Action::Beaver);
    assert_eq!(decide(&format!("{hopeless}:0:0:1:B:0:0:2:0:10"), &[]), Action::Pass);
    assert_eq!(decide(&format!("{ahead}:0:0:1:B:0:0:2:0:10"), &[]), Action::Take);
    assert_eq!(decide("start", &["resign"]), Action::Accept);
    assert_eq!(decide(&format!("{hopeless}:0:0:1:00:0:0:0:0:10"), &["resign"]), Action::Accept);
    // Only some sixes get a checker off in time.
    let last_roll = "-N----------A-----------a-:0:0:1:00:0:0:0:0:10";
    assert_eq!(decide(last_roll, &["resign"]), Action::Reject);
    assert_eq!(decide(last_roll, &["roll 21", "resign"]), Action::Reject);
    assert_eq!(decide(last_roll, &["roll 61", "resign"]), Action::Accept);
}

#[test]
fn passing_a_beaver_loses_what_taking_would_have_kept() {
    // The doubler wins 23 games in 36, and nobody gets to use the cube again.
    let position = "--A-A-------------------a-:0:0:1:B:0:0:2:0:10".parse().unwrap();
    let game = Match::from_position(&position).unwrap();
    let loss = |reply| Engine::new().loss(&game, &reply, &Options::new()).unwrap();
    assert!(loss(Action::Take) == 0.0 && (loss(Action::Pass) - (1.0 + 2.0 * 10.0 / 36.0)).abs() < 0.001);
}

#[test]
fn resignations_and_dead_cubes_lose_what_counting_gives() {
    let loss = |id: &str, actions: &[&str]| {
        let mut game = Match::from_position(&id.parse().unwrap()).unwrap();
        let (judged, before) = actions.split_last().unwrap();
        before.iter().for_each(|action| game.act(&game.parse(action).unwrap()).unwrap());
        Engine::new().loss(&game, &game.parse(judged).unwrap(), &Options::new()).unwrap()
    };
    // The player on roll wins 23 games in 36. At 1-away, 2-away a loss leaves him even.
    let (money, leading) =
        ("--A-A-------------------a-:1:-1:1:00:0:0:0:0:10", "--A-A-------------------a-:0:0:1:00:2:1:0:3:10");
    for (id, actions, expected) in [
        (money, &["resign"][..], 46.0),
        (money, &["resign gammon", "reject"], 82.0),
        (money, &["resign", "accept"], 0.0),
        (leading, &["double"], 26.0),
        (leading, &["double", "take"], 0.0),
        (leading, &["double", "pass"], 52.0),
    ] {
        assert!((loss(id, actions) - expected / 36.0).abs() < 0.001, "{actions:?}: {}", loss(id, actions));
    }
}

#[test]
fn a_match_that_starts_with_its_dice_rolled_misses_no_double() {
    let (engine, options) = (Engine::new(), Options::new().ply(0));
    for (id, missed) in [("00", 1), ("21", 0)] {
        let position = format!("-F----------------------f-:0:0:1:{id}:0:0:0:0:10").parse().unwrap();
        let mut game = Match::from_position(&position).unwrap();
        if position.dice().is_none() {
            game.act(&Action::Roll([2, 1])).unwrap();
        }
        game.act(&game.parse("1/off(2)").unwrap()).unwrap();
        let saved = engine.analyze_bytes(game.record().to_mat().as_bytes(), &options);
        for report in [engine.analyze_record(&game.record(), &options), saved] {
            let decisions = &report.unwrap().games[0].decisions;
            assert_eq!(decisions.iter().filter(|decision| decision.loss > 0.0).count(), missed);
        }
    }
}

#[test]
fn after_a_pass_no_double_is_pending_and_the_next_roll_loses_nothing() {
    let mut game = Match::new(barpoint::Rules::default()).unwrap();
    for words in ["roll 31", "8/5 6/5", "double", "pass"] {
        game.act(&game.parse(words).unwrap()).unwrap();
    }
    assert!(!game.position().is_doubled());
    assert_eq!(Engine::new().loss(&game, &game.roll(1), &Options::new()).unwrap(), 0.0);
    assert!("-D----------------------a-:0:0:1:D:0:0:0:0:0".parse::<Position>().is_err());
}

#[test]
fn names_stay_text_on_the_page_and_a_slip_shows_its_board() {
    let file = include_str!("../../../data/faults/impossible-play-a.mat").replace("Ann", "<script>\x1b");
    let file = format!("; [Event \"<b>\x1b\"]\n{file}");
    let report = Engine::new().analyze_bytes(file.as_bytes(), &Options::new().ply(0)).unwrap();
    assert!(!render::report("", &report, 0).contains('\x1b'));
    let html = render::page(&[("<i>.mat".into(), Ok(report))]);
    assert!(html.contains("&lt;script&gt;") && html.contains("before the slip in line 7</figcaption><svg"));
    assert!(["<script", "<i>", "<b>", "\x1b"].iter().all(|raw| !html.contains(raw)));
}
