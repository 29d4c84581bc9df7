//! Flips, tables, weaknesses and cards.

use barpoint::{DecisionKind, DecisionType, Engine, Habit, Level, MatchReport, Options, Position, progress};

const SAMPLE: &[u8] = include_bytes!("../../../web/src/match/sample.mat");
const CUBE: &str = "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:1:2:0:7:10";

fn sample(engine: &Engine) -> MatchReport {
    engine.analyze_bytes(SAMPLE, &Options::new().ply(1)).unwrap()
}

/// What a fresh look at a decision finds right.
fn right_choice(engine: &Engine, xgid: &str, options: &Options) -> String {
    let position: Position = xgid.parse().unwrap();
    let answer = engine.answer(&position, options).unwrap();
    match (answer.plays, answer.evaluation.and_then(|evaluation| evaluation.cube)) {
        (Some(plays), _) => plays[0].play.clone(),
        (_, Some(cube)) if position.is_doubled() => cube.action.split(", ").last().unwrap().into(),
        (_, cube) => if cube.unwrap().double { "double" } else { "no double" }.into(),
    }
}

#[test]
fn in_a_flip_the_players_choice_is_right_and_one_thing_has_changed() {
    let (engine, options, mut flipped) = (Engine::new(), Options::new().ply(1), 0);
    let errors = sample(&engine).errors;
    for error in &errors {
        let position: Position = error.xgid.parse().unwrap();
        let named = Vec::from_iter(position.dice().map(|_| &*error.played));
        let flips = engine.explain(&position, &named, &options).unwrap().flips;
        flipped += usize::from(!flips.is_empty());
        for flip in flips {
            assert_eq!(
                [&flip.best, &right_choice(&engine, &flip.xgid, &options)],
                [&error.played; 2],
                "{flip:?}"
            );
            let twin: Position = flip.xgid.parse().unwrap();
            let moved: i8 = position.board().iter().zip(twin.board()).map(|(a, b)| (a - b).abs()).sum();
            let changes = [moved > 0, position.cube() != twin.cube(), position.score() != twin.score()];
            assert!(
                moved <= 2 && changes.iter().filter(|&&changed| changed).count() == 1 && flip.margin >= 0.02,
                "{flip:?}"
            );
        }
    }
    assert!(errors.len() > 10 && 2 * flipped > errors.len());
}

#[test]
fn a_table_has_every_score_once_and_agrees_with_eval() {
    let (engine, options, position) =
        (Engine::new(), Options::new().ply(0), CUBE.parse::<Position>().unwrap());
    let table = engine.scores(&position, Some(4), &options).unwrap();
    assert_eq!(table.cells.len(), 4 * 4 + 2 * 3);
    for cell in table.cells {
        let there = position.with_match(4, cell.away.map(|away| 4 - away), cell.crawford).unwrap();
        assert_eq!(cell.answer, engine.answer(&there, &options).unwrap());
    }
    let equities = Vec::from_iter(
        table.cubes.iter().map(|cell| cell.answer.evaluation.as_ref().unwrap().cube.is_some()),
    );
    assert_eq!(equities, [true, true, false]);
    assert!(engine.scores(&position, Some(26), &options).is_err());
}

#[test]
fn the_rolls_average_to_the_equity_one_ply_deeper() {
    let (engine, position) = (Engine::new(), CUBE.parse::<Position>().unwrap());
    let table = engine.rolls(&position, None, &Options::new().ply(0)).unwrap();
    let no_double = engine.cube_action(&position, &Options::new().ply(1)).unwrap().unwrap().no_double;
    // The table looks at every play, and the search only at its shortlist.
    assert!(table.rolls.len() == 21 && (-1e-5..0.02).contains(&(table.average - no_double)));

    let opening = Position::start().with_dice(6, 2).unwrap();
    let replies = engine.rolls(&opening, Some("13/7 13/11"), &Options::new().ply(0)).unwrap();
    assert_eq!(replies.after.as_deref(), Some("13/11 13/7"));
    assert!(
        replies
            .rolls
            .iter()
            .filter(|roll| roll.dice.starts_with('6') && roll.dice != "61")
            .all(|roll| roll.play.contains('*'))
    );
}

#[test]
fn a_named_play_is_listed_at_full_depth() {
    let plays = Engine::new()
        .best_plays(&"start 31".parse().unwrap(), &Options::new().top(1).plays(["6/2"]))
        .unwrap();
    assert!(plays.iter().map(|play| (&*play.play, play.ply)).eq([("8/5 6/5", 2), ("6/2", 2)]));
}

#[test]
fn plays_get_their_types() {
    let engine = Engine::new();
    for (board, expected) in [
        ("-b----E-C---eE---c-e----B-", DecisionType::Opening),
        ("---BBBBB-B-A--B---cbcbbba-", DecisionType::Race),
        ("bB-B--C-B-A-eC---c-e----B-", DecisionType::Blitz),
        ("-b-BBBBBC--------bbbbbcB--", DecisionType::PrimeAgainstPrime),
        ("----BbD-D---cE---c-dba----", DecisionType::HoldingGame),
        ("----BBC-B-A----A-cbdBcBc--", DecisionType::BackGame),
        ("-bCCCCC------------cccbb--", DecisionType::BearingOff),
        ("aBBBBB-AA--A--B-------bcc-", DecisionType::Containment),
    ] {
        let mut game =
            barpoint::Match::from_position(&format!("{board}:0:0:1:21:0:0:0:0:10").parse().unwrap()).unwrap();
        game.act(&engine.decide(&game, &Options::new().ply(0)).unwrap().unwrap()).unwrap();
        let report = engine.analyze_record(&game.record(), &Options::new().ply(0)).unwrap();
        assert_eq!(report.games[0].decisions.last().unwrap().r#type, expected, "{board}");
    }
}

#[test]
fn progress_adds_up_to_the_report_and_counts_a_match_once() {
    let engine = Engine::new();
    let (report, names) = (sample(&engine), ["INTERMEDIATE".to_owned()]);
    let (player, found) = (&report.players[1], progress(&[report.clone(), report.clone()], &names).unwrap());
    assert_eq!((found.matches, found.rating.decisions), (1, player.decisions));
    assert!((found.rating.pr - player.pr).abs() < 1e-9);
    assert_eq!(found.types.iter().map(|own| own.rating.decisions).sum::<u32>(), player.decisions);
    let [low, high] = found.rating.ci95.unwrap();
    assert!(low < 0.8 * player.pr && high > 1.2 * player.pr && high < 2.0 * player.pr);
    assert!(found.types.iter().all(|own| own.rating.ci95.is_none()));
    assert!(found.costliest.iter().map(|cost| cost.r#type).eq(found.types[..3].iter().map(|own| own.r#type)));
    let mut renamed = report.clone();
    renamed.players[1].name = "Inty".into();
    assert_eq!(
        progress(&[report.clone(), renamed], &["inty".into(), "Intermediate".into()]).unwrap().matches,
        1
    );
    assert!(progress(&[report], &["Nobody".into()]).unwrap_err().to_string().contains("\"Advanced\""));
}

#[test]
fn a_player_who_never_hits_or_doubles_is_told_so() {
    let (engine, options) = (Engine::new(), Options::new().ply(0));
    let mut game = barpoint::Match::new(barpoint::Rules::MONEY)
        .unwrap()
        .with_names(barpoint::BySeat(["Meek".into(), "Bot".into()]), "");
    while game.actions().len() < 1500 {
        let mut action = engine.decide(&game, &options).unwrap();
        if game.turn() == barpoint::Seat::Top {
            action = action.filter(|action| *action != barpoint::Action::Double);
            let plays = engine.best_plays(&game.position(), &options.clone().top(0)).unwrap_or_default();
            action = plays
                .iter()
                .find(|play| !play.play.contains('*'))
                .map(|play| game.parse(&play.play).unwrap())
                .or(action);
        }
        game.act(&action.unwrap_or(game.roll(1))).unwrap();
    }
    let found =
        progress(&[engine.analyze_record(&game.record(), &options).unwrap()], &["Meek".into()]).unwrap();
    let mut clear = Vec::from_iter(found.habits.iter().filter(|one| one.is_clear).map(|one| one.usual.habit));
    clear.sort();
    assert_eq!(clear, [Habit::Timid, Habit::HitsLittle]);
}

#[test]
fn cards_are_errors_that_survive_a_deeper_look_and_their_twins() {
    let (engine, deeper) = (Engine::new(), Options::new().ply(2));
    let reports = [engine.analyze_bytes(SAMPLE, &Options::new().level(Level::Beginner)).unwrap()];
    // A beginner finds many errors in good play.
    let alleged = reports[0].errors.iter().filter(|error| error.player == 0).count();
    assert!(
        3 * engine.cards(&reports, &["Advanced".into()], &deeper.clone().top(0)).unwrap().len() < 2 * alleged
    );

    let cards = engine.cards(&[sample(&engine)], &["Intermediate".into()], &deeper.clone().top(0)).unwrap();
    assert!(cards.iter().any(|card| card.kind == DecisionKind::Reply && card.best == "pass"));
    for (index, card) in cards.iter().enumerate() {
        assert!(card.loss >= 0.02 && card.best == right_choice(&engine, &card.xgid, &deeper), "{card:?}");
        if card.change.is_some() {
            assert_eq!([&card.best, &card.wrong], [&cards[index - 1].wrong, &cards[index - 1].best]);
        }
    }
    assert!(cards.iter().filter(|card| card.change.is_some()).count() >= 4);
}
