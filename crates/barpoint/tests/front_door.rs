//! The promised interface.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use barpoint::{Cancel, Engine, Error, Options, Owner, Position};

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
