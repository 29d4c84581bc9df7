use std::io::Write;

use serde_json::json;

use crate::{Finished, data, read_line, run, start};

#[test]
fn plays_come_with_the_fixed_fields() {
    let answer = run("eval start --dice 31 --top 0 --json", &[]).json();
    assert_eq!((&answer["gnubg_id"], &answer["ply"]), (&json!("4HPwATDgc/ABMA:cIkFAAAAAAAE"), &json!(2)));
    let (best, plays) = (&answer["plays"][0], answer["plays"].as_array().unwrap());
    assert_eq!(
        (&best["play"], &best["position_id"], plays.len()),
        (&json!("8/5 6/5"), &json!("sGfwATDgc/ABMA"), 16)
    );
    assert!((0.54..0.57).contains(&best["probabilities"]["win"].as_f64().unwrap()));
}

#[test]
fn an_xgid_without_its_prefix_is_a_position_and_flags_amend_it() {
    let answer = run("eval -F----------------------f-:0:0:1:00:0:0:3:0:10 --json", &[]).json();
    assert_eq!((&answer["cube"]["action"], &answer["cube"]["take"]), (&json!("double, pass"), &json!(false)));
    let answer = run("eval start --match 7 --score 2-6 --crawford --json", &[]).json();
    assert!(answer["cube"].is_null() && answer["xgid"].as_str().unwrap().ends_with(":2:6:1:7:10"));
}

#[test]
fn a_dance_has_no_plays() {
    let dance = "eval XGID=-------------N-----bbbbbbA:0:0:1:31:0:0:0:0:10";
    assert_eq!(run(&format!("{dance} --json"), &[]).json()["plays"], json!([]));
    assert!(run(dance, &[]).out.contains("No checker can move"));
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    run("eval start --dice 71", &[]).assert_fails(2, "not 7");
    run("eval start --ply 5", &[]).assert_fails(2, "--ply");
    run("eval start --match 5 --score 5-0", &[]).assert_fails(2, "impossible score");
    run("eval start --model Cargo.toml", &[]).assert_fails(2, "not in safetensors format");
    run("eval start --met Cargo.toml", &[]).assert_fails(2, "not well-formed XML");
    run("explain start --dice 31 13/12_8/5", &[]).assert_fails(2, "point 12 is blocked");
    run("grade Cargo.toml", &[]).assert_fails(2, "line 1");
}

#[test]
fn stdin_is_a_conversation_in_which_a_bad_line_keeps_its_place() {
    let mut child = start("eval - --json --ply 0", &[]);
    child.stdin.as_mut().unwrap().write_all(b"start\r\n").unwrap();
    assert!(read_line(child.stdout.as_mut().unwrap()).contains("cubeless_equity"));
    let rest = Finished::of(child, "nonsense\n\nstart\n\n");
    let lines = rest.lines();
    assert_eq!((rest.status, lines.len(), &lines[0]["line"]), (Some(2), 2, &json!(2)));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = start("eval - --ply 0", &[]);
    drop(child.stdout.take());
    let finished = Finished::of(child, "start\n");
    assert_eq!((finished.status, finished.err.as_str()), (Some(0), ""));
}

#[test]
fn a_rollout_repeats_with_its_seed() {
    let rollout =
        |more: &str| run(&format!("rollout start --trials 36 --truncate 4 --json {more}"), &[]).json();
    let first = rollout("--seed 1 --threads 1");
    assert!(first["trials"] == 36 && first["cube"]["standard_error"].as_f64().unwrap() > 0.0);
    assert_eq!(first, rollout("--seed 1 --threads 3"));
    assert_ne!(first, rollout("--seed 2"));
}

#[test]
fn the_bench_signature_repeats() {
    let [first, second] =
        ["1", "2"].map(|threads| run(&format!("bench --repeats 1 --json --threads {threads}"), &[]).json());
    assert_eq!((&first["signature"], &first["kernel"]), (&second["signature"], &second["kernel"]));
    assert!(first["evaluations_per_s"].is_f64() && first["decisions_per_s"]["2"].is_f64());
}

#[test]
fn gnu_backgammons_two_lines_on_stdin_are_one_position() {
    let mut child = start("eval - --json --ply 0", &[]);
    let mut ask = |lines: &[&str]| {
        for line in lines {
            child.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        read_line(child.stdout.as_mut().unwrap())
    };
    let (position, in_match) = (" GNU Backgammon  Position ID: 4HPwATDgc/ABMA", ":1:31:0:0:0:7:10");
    assert!(ask(&[position, "", "      Match ID   : cInlAAAAAAAE"]).contains(in_match));
    assert!(ask(&["4HPwATDgc/ABMA\ncInlAAAAAAAE"]).contains(in_match));
    assert!(ask(&[position]).contains(":1:00:0:0:0:0:10"));
    assert!(ask(&["Match ID: cInlAAAAAAAE"]).contains("needs its Position ID"));
    assert_eq!(Finished::of(child, "").status, Some(2));
}

#[test]
fn cubeless_holds_before_the_roll_too() {
    let answer = run("eval start --cubeless --json", &[]).json();
    let [equity, cubeless] = ["equity", "cubeless_equity"].map(|name| answer[name].as_f64().unwrap());
    assert!(answer["cube"].is_null() && (equity - cubeless).abs() < 1e-5);
    assert_eq!(run("explain start --cubeless --json", &[]).json()["reasons"][0]["term"], "no_cube");
}

#[test]
fn a_position_may_come_from_a_file() {
    let xgid = |name| run("eval --json --ply 0", &[&data(name)]).json()["xgid"].clone();
    assert_eq!(xgid("faults/ogid-a.txt"), "XGID=-b---BD-B---eE---b-db---B-:0:0:1:42:0:0:0:5:10");
    assert_eq!(xgid("faults/cube-hint.sgf"), "XGID=-a-B--E-B-a-dDB--b-bcb----:0:0:1:00:1:2:0:7:10");
    run("eval", &[&data("released/match.mat")]).assert_fails(2, "more than one position");
    run("eval no-such.xgp", &[]).assert_fails(2, "no-such.xgp: ");
}

#[test]
fn a_rollout_says_whether_it_settled() {
    let words = |dice, trials| {
        format!("rollout start --dice {dice} --top 2 --truncate 3 --until-settled --trials {trials}")
    };
    assert!(run(&words(43, 4), &[]).out.contains("Not settled"));
    let settled = |words: String| run(&(words + " --json"), &[]).json()["settled"].clone();
    assert_eq!([settled(words(43, 4)), settled(words(31, 1296))], [false, true]);
}
