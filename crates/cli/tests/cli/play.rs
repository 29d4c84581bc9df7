use std::io::{Read, Write};
use std::process::Child;

use crate::{Finished, run, start};

/// What the program says up to its next prompt, or its end.
fn listen(child: &mut Child) -> String {
    let (mut said, mut byte) = (String::new(), [0]);
    let is_prompt = |line: &str| {
        line.starts_with("Your play") && line.ends_with(": ")
            || line.ends_with("double? ")
            || line.ends_with("pass? ")
    };
    while !is_prompt(said.lines().last().unwrap_or_default())
        && child.stdout.as_mut().unwrap().read(&mut byte).unwrap() == 1
    {
        said.push(byte[0].into());
    }
    said
}

fn tell(child: &mut Child, line: &str) -> String {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    listen(child)
}

/// The rows of the hint's plays, best first.
fn hints(child: &mut Child) -> Vec<String> {
    tell(child, "hint").lines().filter(|row| row.get(3..5) == Some(". ")).map(Into::into).collect()
}

fn play_of(hint: &str) -> String {
    hint[5..].split("  ").next().unwrap().into()
}

#[test]
fn a_match_played_by_the_hints_is_saved_whole_and_has_no_checker_errors() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.mat");
    let mut child = start("play --match 3 --seed 4 --level beginner --save", &[&file]);
    let mut said = listen(&mut child);
    while !said.contains("the match.") {
        let line = match said.lines().last().unwrap() {
            "Roll or double? " => String::new(),
            "Take or pass? " => "take".into(),
            _ => play_of(&hints(&mut child)[0]),
        };
        said = tell(&mut child, &line);
    }
    assert!(child.wait().unwrap().success());
    let report = run("analyze --json", &[&file]).json();
    let [barpoint, user] = [0, 1].map(|seat| report["players"][seat]["checker"]["pr"].as_f64().unwrap());
    assert!(report["finished"] == true && user < 0.3 && barpoint > 5.0, "{user} and {barpoint}");
    run("play --save", &[&file]).assert_fails(2, "exists");
}

/// A seed with which the user opens with 3-1.
fn opening_31() -> String {
    let opens = |words: &String| {
        run(words, &[]).out.lines().all(|line| !line.starts_with("Barpoint"))
            && run(words, &[]).out.contains("play of 31")
    };
    (0..).map(|seed| format!("play --warn --ply 0 --seed {seed}")).find(opens).unwrap()
}

#[test]
fn illegal_plays_blunders_undo_and_resigning_are_handled() {
    let typed = "13/12 8/5\nundo\n6/2\nn\n8-5, 6-5\nundo\nresign gammon\nn\n";
    let said = Finished::of(start(&opening_31(), &[]), typed).out;
    let mut rest = said.as_str();
    for expected in [
        "point 12 is blocked",
        "nothing to undo",
        "a blunder",
        "Barpoint rolls",
        "play of 31",
        "Barpoint wins 2",
    ] {
        rest = rest.split_once(expected).unwrap_or_else(|| panic!("no {expected:?} in {said}")).1;
    }
}

#[test]
fn resigning_a_single_game_is_refused_while_a_gammon_is_likely() {
    let mut child = start("play --match 63 --seed 4 --ply 0", &[]);
    let mut said = listen(&mut child);
    // The user takes every double and makes the last of the hints, until a gammon looms.
    loop {
        let line = match said.lines().last().unwrap() {
            "Roll or double? " => String::new(),
            "Take or pass? " => "take".into(),
            _ => {
                let rows = hints(&mut child);
                let lose_gammon: f32 = rows[0].split_whitespace().nth_back(1).unwrap().parse().unwrap();
                if lose_gammon > 0.6 {
                    break;
                }
                play_of(rows.last().unwrap())
            }
        };
        said = tell(&mut child, &line);
    }
    let refusal = tell(&mut child, "resign");
    assert!(
        refusal.contains("plays on for the larger win") && !refusal.contains("Barpoint wins"),
        "{refusal}"
    );
    assert!(tell(&mut child, "resign backgammon").contains("Barpoint wins"));
    assert_eq!(Finished::of(child, "quit\n").status, Some(0));
}

#[test]
fn a_failed_write_neither_ends_the_match_nor_loses_it() {
    let folder = tempfile::tempdir().unwrap();
    let (gone, other) = (folder.path().join("gone"), folder.path().join("other.mat"));
    for last_words in [other.to_str().unwrap(), ""] {
        std::fs::create_dir(&gone).unwrap();
        let mut child = start(&format!("{} --save", opening_31()), &[&gone.join("match.mat")]);
        listen(&mut child);
        std::fs::remove_dir_all(&gone).unwrap();
        assert!(tell(&mut child, "8/5 6/5").contains("The game goes on"));
        let finished = Finished::of(child, &format!("quit\n{last_words}\n"));
        let kept =
            if last_words.is_empty() { finished.out } else { std::fs::read_to_string(&other).unwrap() };
        assert!(kept.contains("31: 8/5 6/5") && finished.status == Some(last_words.is_empty().into()));
    }
}

#[test]
fn a_wrong_double_is_beavered_where_the_rules_allow_it() {
    let said =
        |flags: &str| Finished::of(start(&opening_31().replace("--warn", flags), &[]), "6/2\ndouble\n").out;
    assert!(said("--jacoby").contains("Barpoint takes."));
    assert!(
        said("--raccoons").contains("Barpoint beavers.")
            && said("--raccoons").contains("Take, raccoon or pass?")
    );
    run("play --match 5 --beavers", &[]).assert_fails(2, "belong to money play");
}

#[test]
fn a_play_is_saved_before_barpoint_replies() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("match.mat");
    let mut child = start(&format!("{} --save", opening_31()), &[&file]);
    listen(&mut child);
    // With nobody listening, the program ends at the first thing that it says.
    drop(child.stdout.take());
    writeln!(child.stdin.take().unwrap(), "8/5 6/5").unwrap();
    child.wait().unwrap();
    assert!(std::fs::read_to_string(&file).unwrap().contains("31: 8/5 6/5"));
}
