use crate::run;

#[test]
fn a_duel_reports_both_intervals_and_saves_games_that_can_be_analysed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.mat");
    let result = run("duel default:0 random --games 20 --cubeless --json --save", &[&file]).json();
    assert!(result["games"] == 20 && result["ci95"][0].as_f64().unwrap() > 1.0);
    let [left, right] = [0, 1]
        .map(|seat| run("analyze --ply 0 --json", &[&file]).json()["final_score"][seat].as_f64().unwrap());
    assert!((result["raw"]["points_per_game"].as_f64().unwrap() - (left - right) / 20.0).abs() < 1e-9);
    assert_eq!(run("analyze --ply 0 --json", &[&file]).json()["players"][0]["cube"]["decisions"], 0);
}

#[test]
fn a_missing_or_dying_opponent_is_an_error() {
    run("duel default:0 gnubg:0 --gnubg no-such-program", &[]).assert_fails(1, "cannot start GNU Backgammon");
    run("duel default:0 gnubg:0 --gnubg", &[env!("CARGO_BIN_EXE_barpoint").as_ref()])
        .assert_fails(1, "ended as it started");
    run("duel default random", &[]).assert_fails(2, "default:PLY");
}

#[test]
fn the_players_take_turns_to_lead_in_a_duel_from_a_score() {
    let folder = tempfile::tempdir().unwrap();
    run(
        "duel random random --match 5 --score 4-1 --crawford --games 2 --raw --json --save",
        &[&folder.path().join("m.mat")],
    )
    .json();
    for (name, score) in [("m-1.mat", [4, 1]), ("m-2.mat", [1, 4])] {
        let first = &run("analyze --ply 0 --json", &[&folder.path().join(name)]).json()["games"][0];
        assert!(first["score"] == serde_json::json!(score) && first["crawford"] == true);
    }
}
