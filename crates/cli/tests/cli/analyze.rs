use std::fs;

use crate::{data, run};

const MATCH: &str = "1 point match\nGame 1\nA\x1b[2J : 0    B : 0\n1) 31: 6/2    42: 8/4 6/4\n";

#[test]
fn a_damaged_file_is_named_and_the_others_are_still_analysed() {
    let folder = tempfile::tempdir().unwrap();
    let [bad, good, page] = ["bad.mat", "good.mat", "page.html"].map(|name| folder.path().join(name));
    fs::write(&bad, MATCH.replace("6/2", "7/3")).unwrap();
    fs::write(&good, MATCH).unwrap();

    let finished = run("analyze --json --html", &[&page, &bad, &good]);
    finished.assert_fails(2, "bad.mat: line 4: ");
    let lines = finished.lines();
    assert!(
        lines[0]["error"].is_string()
            && lines[1]["finished"] == false
            && lines[1]["errors"][0]["best"] == "8/5 6/5"
    );
    assert!(fs::read_to_string(&page).unwrap().contains("bad.mat was not analysed"));

    let text = run("analyze", &[&good, &good]).out;
    assert!(text.contains("unfinished") && text.contains("Totals") && !text.contains('\x1b'));
    run("analyze --html", &[&good, &good]).assert_fails(2, "would overwrite");
    assert_eq!(fs::read_to_string(&good).unwrap(), MATCH);
}

#[test]
fn a_folder_gives_the_matches_in_it_and_a_slip_shows_its_board() {
    let folder = tempfile::tempdir().unwrap();
    run("analyze", &[folder.path()]).assert_fails(2, "no match file");
    fs::create_dir(folder.path().join("club")).unwrap();
    fs::copy(data("faults/two-sessions.sgf"), folder.path().join("club/a.SGF")).unwrap();
    fs::copy(data("faults/impossible-play-a.mat"), folder.path().join("b.mat")).unwrap();
    for other in ["notes.txt", "._b.mat", "photo.jpg"] {
        fs::write(folder.path().join(other), "no match").unwrap();
    }
    let finished = run("analyze --ply 0 --json", &[folder.path()]);
    let names: Vec<_> = finished.lines().iter().map(|line| line["players"][0]["name"].clone()).collect();
    assert_eq!((finished.status, names), (Some(0), ["Ann", "Player1", "Carol"].map(Into::into).to_vec()));
    assert!(run("analyze --ply 0", &[folder.path()]).out.contains("slip in line 6, with X on roll:\n 13 14"));
}

#[test]
fn flags_set_the_rules() {
    let analyze =
        |flags: &str| run(&format!("analyze --json {flags}"), &[&data("faults/jacoby-untagged.mat")]).json();
    let [with, without] =
        ["--jacoby", "--no-jacoby"].map(|flag| analyze(flag)["players"][0]["cube"]["pr"].as_f64().unwrap());
    assert!(with < without);
    assert!(analyze("--cubeless")["notes"][0].as_str().unwrap().contains("beyond the cube's limit"));
}

#[test]
fn a_converted_match_gets_the_same_analysis_and_replaces_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let (source, out) = (data("short-match.sgf"), folder.path().join("match.mat"));
    assert_eq!(run("convert --out", &[&out, &source]).status, Some(0));
    let [before, after] = [&source, &out].map(|file| run("analyze --ply 0 --json", &[file]).json());
    assert_eq!((&before["games"], &before["players"]), (&after["games"], &after["players"]));
    run("convert --out", &[&out, &source]).assert_fails(2, "would be lost");
    assert!(
        run("convert", &[&data("faults/impossible-play-a.mat")]).err.contains("rest of game 1 is left out")
    );
}

#[test]
fn errors_get_a_second_look_unless_a_level_is_named() {
    let file = crate::data("short-match.mat");
    let [usual, named] =
        ["", " --ply 2"].map(|level| run(&format!("analyze --json{level}"), &[&file]).json());
    assert!(usual["second_look"] == "deep" && named.get("second_look").is_none());
    let decisions = |report: &serde_json::Value| report["games"][0]["decisions"].as_array().unwrap().clone();
    let mut looks = 0;
    for (usual, named) in decisions(&usual).into_iter().zip(decisions(&named)) {
        if named["loss"].as_f64().unwrap() >= 0.02 {
            assert!(usual["level"] == "deep" && usual["loss"] != named["loss"]);
            looks += 1;
        } else {
            assert_eq!(usual, named);
        }
    }
    assert!(looks > 0);
}

#[test]
fn a_players_name_that_no_match_has_is_pointed_out() {
    let finished = run("progress --ply 0 --player Ann_Lee --player Anne", &[&data("short-match.mat")]);
    assert!(finished.status == Some(0) && finished.err.contains(r#"no match has the player "Anne""#));
    assert_eq!(finished.err.matches("warning").count(), 1);
}
