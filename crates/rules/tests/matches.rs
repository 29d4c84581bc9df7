//! Games and matches, played through their actions.

use barpoint_rules::{Action, BySeat, CubeOwner, Ending, Match, Phase, Position, Rules, Seat, Snapshot};

const OPENING: &str = "roll 31, 8/5 6/5";

fn act(game: &mut Match, actions: &str) -> Result<(), String> {
    actions.split(", ").try_for_each(|text| {
        let action = game.game().parse(text).map_err(|error| error.to_string())?;
        assert_eq!(game.game().parse(&action.to_string()), Ok(action.clone()));
        game.act(&action).map_err(|error| error.to_string())
    })
}

fn after(rules: Rules, score: [u32; 2], actions: &str) -> Match {
    let mut game = Match::new(rules, BySeat(score), false).unwrap();
    act(&mut game, actions).unwrap();
    game
}

fn assert_refuses(game: &mut Match, action: &str, cause: &str) {
    let before = (*game.game(), game.record().clone());
    let error = act(game, action).unwrap_err();
    assert!(error.contains(cause), "{action}: {error}");
    assert_eq!((*game.game(), game.record().clone()), before);
}

fn cube(game: &Match) -> (u32, CubeOwner) {
    let cube = game.game().seen_by(Seat::Top).cube();
    (cube.value(), cube.owner())
}

#[test]
fn the_higher_die_opens_and_ties_double_only_as_often_as_agreed() {
    assert_eq!(after(Rules::MONEY, [0, 0], "roll 22, roll 13").game().turn(), Seat::Bottom);
    for (automatic_doubles, value) in [(0, 1), (2, 4)] {
        let game =
            after(Rules { automatic_doubles, ..Rules::MONEY }, [0, 0], "roll 11, roll 55, roll 66, roll 31");
        assert_eq!((game.game().turn(), cube(&game)), (Seat::Top, (value, CubeOwner::Centre)));
    }
}

#[test]
fn beavers_and_raccoons_leave_the_cube_with_the_first_taker() {
    let rules = Rules { beavers: true, raccoons: true, ..Rules::MONEY };
    let doubled = |replies: &str| after(rules, [0, 0], &format!("{OPENING}, double, {replies}"));
    for (replies, value) in [("take", 2), ("beaver, take", 4), ("beaver, raccoon, take", 8)] {
        let game = doubled(replies);
        assert_eq!((cube(&game), game.game().turn()), ((value, CubeOwner::Mover), Seat::Bottom));
    }
    for (replies, score) in [("pass", [0, 1]), ("beaver, pass", [2, 0]), ("beaver, raccoon, pass", [0, 4])] {
        assert_eq!(doubled(replies).score().0, score);
    }
}

#[test]
fn what_the_rules_forbid_is_refused_and_changes_nothing() {
    let beavers = Rules { beavers: true, ..Rules::MONEY };
    for (rules, before, action, cause) in [
        (Rules::MONEY, "", "8/5 6/5", "must roll"),
        (Rules::MONEY, "", "roll 71", "not 7"),
        (Rules::MONEY, ", roll 42", "double", "must be played"),
        (Rules::MONEY, ", double", "roll 42", "needs a reply"),
        (Rules::MONEY, ", double", "beaver", "no beaver"),
        (Rules::MONEY, ", double, take", "double", "opponent owns"),
        (beavers, ", double, beaver", "raccoon", "no raccoon"),
        (Rules { cube_limit: Some(2), ..beavers }, ", double", "beaver", "no beaver"),
        (Rules { cube_limit: Some(1), ..beavers }, "", "double", "limit"),
        (Rules::match_to(1), ", resign, accept", "roll 31", "match is over"),
    ] {
        assert_refuses(&mut after(rules, [0, 0], &format!("{OPENING}{before}")), action, cause);
    }
    let foreign = after(Rules::MONEY, [0, 0], "roll 42").game().parse("8/4 6/4").unwrap();
    assert!(after(Rules::MONEY, [0, 0], &format!("{OPENING}, roll 42")).act(&foreign).is_err());
    assert!(Match::new(Rules { length: 5, ..beavers }, BySeat::default(), false).is_err());
}

#[test]
fn the_crawford_game_comes_once_and_the_holland_rule_delays_the_next_double() {
    let rules = Rules { holland: true, ..Rules::match_to(5) };
    let mut game = after(rules, [3, 0], &format!("{OPENING}, resign, accept, {OPENING}"));
    assert_refuses(&mut game, "double", "Crawford");
    act(&mut game, &format!("roll 42, 8/4 6/4, resign, accept, {OPENING}")).unwrap();
    assert_refuses(&mut game, "double", "Holland");
    act(&mut game, "roll 42, 8/4 6/4, roll 65, 24/13").unwrap();
    assert!(!game.game().may_double());
    act(&mut game, "roll 65, 24/13, roll 21, 13/10, double, take, resign gammon, accept").unwrap();
    assert_eq!((game.winner(), game.record().final_score().0), (Some(Seat::Top), [5, 1]));

    let without = Rules { crawford: false, ..Rules::match_to(5) };
    assert!(after(without, [3, 0], &format!("{OPENING}, resign, accept, {OPENING}")).game().may_double());
}

#[test]
fn a_resignation_may_be_rejected_and_heeds_the_jacoby_rule() {
    for (jacoby, points) in [(false, 2), (true, 1)] {
        let mut game = after(Rules { jacoby, ..Rules::MONEY }, [0, 0], "roll 31, resign, reject");
        assert_eq!((game.game().phase(), game.game().turn()), (Phase::ToPlay, Seat::Top));
        act(&mut game, "resign gammon, accept").unwrap();
        assert_eq!(game.game().ending(), Some(Ending { winner: Seat::Bottom, points, resigned: true }));
    }
}

#[test]
fn undo_retraces_every_action_across_games() {
    let mut game = Match::new(Rules::match_to(7), BySeat::default(), false).unwrap();
    let mut states = Vec::new();
    for action in format!("roll 44, {OPENING}, double, pass, {OPENING}, resign, accept").split(", ") {
        states.push((*game.game(), game.record().clone()));
        act(&mut game, action).unwrap();
    }
    assert_eq!(game.clone().undo(), Some(Action::Accept));
    while let Some(state) = states.pop() {
        game.undo().unwrap();
        assert_eq!((*game.game(), game.record().clone()), state);
    }
    assert_eq!(game.undo(), None);
}

#[test]
fn a_match_goes_on_from_any_position() {
    for stage in ["00", "21", "D", "B", "R"] {
        let snapshot: Snapshot =
            format!("-A-----------o------------:1:1:1:{stage}:5:3:2:0:10").parse().unwrap();
        assert_eq!(Match::set_up(&snapshot).unwrap().snapshot(), snapshot);
    }
    let mut game = Match::set_up(&"-A-----------o------------:1:1:1:21:2:1:0:7:10".parse().unwrap()).unwrap();
    act(&mut game, "1/off, roll 31").unwrap();
    assert_eq!(game.snapshot().xgid(), "XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:6:1:1:7:10");

    let nackgammon = after(Rules { nackgammon: true, ..Rules::MONEY }, [0, 0], "roll 31");
    assert_eq!(*nackgammon.game().situation().position(), Position::NACKGAMMON);
    assert_eq!(Position::NACKGAMMON.mover().pips(), 194);
}
