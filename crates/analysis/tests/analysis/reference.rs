//! The rules and the engine against the data in `data/`.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use barpoint_analysis::answer::top_plays;
use barpoint_engine::Rollout;
use barpoint_rules::{CubeOwner, Generator, Position, Seat, Snapshot, Stage};
use flate2::read::GzDecoder;
use serde_json::Value;

use crate::engine;

fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data").join(name)
}

fn table(name: &str) -> Vec<Vec<String>> {
    std::fs::read_to_string(data(name))
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

#[test]
fn the_generator_finds_every_legal_result_in_the_reference_sets() {
    let (mut text, mut generator) = (String::new(), Generator::default());
    for name in ["plays-cubeless.jsonl.gz", "plays-cubeful.jsonl.gz"] {
        GzDecoder::new(std::fs::File::open(data(name)).unwrap()).read_to_string(&mut text).unwrap();
    }
    assert_eq!(text.lines().count(), 15_000);
    for row in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let snapshot: Snapshot = row["xgid"].as_str().unwrap().parse().unwrap();
        let mut found: Vec<String> = generator
            .results(snapshot.situation.position(), snapshot.dice().unwrap())
            .iter()
            .map(Position::id)
            .collect();
        found.sort();
        assert_eq!(
            found,
            Vec::from_iter(BTreeSet::from_iter(row["loss"].as_object().unwrap().keys().cloned())),
            "{}",
            row["xgid"]
        );
    }
}

#[test]
fn both_kinds_of_id_say_what_the_table_does_and_are_written_back() {
    for row in table("position-ids.tsv") {
        let [from_xgid, from_gnubg] = [0, 1].map(|column| row[column].parse::<Snapshot>().unwrap());
        assert_eq!((from_xgid.gnubg_id(), from_gnubg.gnubg_id()), (row[1].clone(), row[1].clone()));
        assert_eq!(from_xgid.xgid().parse(), Ok(from_xgid));
        assert_eq!(from_xgid.situation.format().beavers(), row[13] == "1");
        for Snapshot { situation, stage, seat, money_score, .. } in [from_xgid, from_gnubg] {
            let (cube, score) = (situation.cube(), situation.format().score());
            let points = score.map_or(money_score, |score| score.points());
            let state = match stage {
                Stage::ToRoll => "roll",
                Stage::Rolled(dice) if Ok(dice) == row[5].parse() => "play",
                Stage::Rolled(_) => "other dice",
                Stage::Doubled => "doubled",
                Stage::Beavered => "beavered",
                Stage::Raccooned => "raccooned",
            };
            assert_eq!(situation.position().board().map(|count| count.to_string()).join(","), row[2]);
            assert_eq!((seat == Seat::Bottom, state), (row[3] == "bottom", row[4].as_str()));
            assert_eq!(
                (cube.owner() == CubeOwner::Centre, cube.owner() == CubeOwner::Opponent),
                (row[7] == "centre", row[7] == "opponent")
            );
            let (length, crawford) = score.map_or((0, false), |score| (score.length(), score.is_crawford()));
            let numbers = [
                cube.value(),
                points[0],
                points[1],
                length,
                crawford.into(),
                situation.format().jacoby().into(),
            ];
            assert_eq!(
                numbers,
                [6, 8, 9, 10, 11, 12].map(|column| row[column].parse::<u32>().unwrap()),
                "{}",
                row[0]
            );
        }
    }
}

#[test]
fn the_classics_get_their_verdicts_and_figures() {
    let engine = engine();
    for row in table("classics.tsv") {
        let (snapshot, search) = (row[1].parse::<Snapshot>().unwrap(), engine.search(2));
        if let Some(dice) = snapshot.dice() {
            assert_eq!(
                top_plays(&search, &snapshot.situation, dice, 5, &[])[0].play,
                row[2].split(',').next().unwrap(),
                "{}",
                row[0]
            );
            continue;
        }
        let verdict = search.judge(&snapshot.situation);
        let cube = verdict.cube.unwrap();
        assert_eq!(cube.to_string(), row[2], "{}", row[0]);
        for figure in row[3].split("; ") {
            let expected: f32 = figure.split(' ').find_map(|word| word.parse().ok()).unwrap();
            let rolled = || {
                Rollout::new(search.engine.search(0))
                    .cube(&snapshot.situation)
                    .unwrap()
                    .verdict
                    .probabilities
                    .win()
            };
            let (found, tolerance) = match figure.split(' ').next().unwrap() {
                "win" if figure.ends_with("when played out") => (rolled(), 0.003),
                "win" => (verdict.probabilities.win(), 0.001),
                "no" => (cube.no_double, 0.001),
                _ => (cube.double_take, 0.001),
            };
            assert!((found - expected).abs() < tolerance, "{}: {figure}, not {found}", row[0]);
        }
    }
}
