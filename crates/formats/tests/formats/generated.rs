//! Properties of the readers, on generated matches and on mangled ones.

use barpoint_rules::{Action, BySeat, Generator, Match, MatchRecord, Phase, Play, Rules, Win};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, TestRng, TestRunner};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::write::assert_same;
use crate::{SAME_MATCH, SHORT_MATCH, read, try_read, written, xg};

fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases, ..Config::default() };
    let random = TestRng::deterministic_rng(config.rng_algorithm);
    let run = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new_with_rng(config, random).run(&strategy, run).unwrap();
}

/// A match between random players under random rules, or for length 0 three money games.
fn generated(length: u32, seed: u64) -> MatchRecord {
    let (random, mut generator) = (&mut Xoshiro256PlusPlus::seed_from_u64(seed), Generator::default());
    let (is_money, [crawford, holland, jacoby, nackgammon]) = (length == 0, random.random());
    let rules = match is_money {
        true => {
            Rules { jacoby, nackgammon, beavers: true, raccoons: true, automatic_doubles: 2, ..Rules::MONEY }
        }
        false => Rules { crawford, holland, nackgammon, ..Rules::match_to(length) },
    };
    let mut played = Match::new(rules, BySeat::default(), false).unwrap();
    played.describe(BySeat(["Zoë".into(), "2222".into()]), String::new());
    while !played.record().is_finished() || is_money && played.record().games.len() < 3 {
        let (game, position) = (played.game(), played.game().situation().position());
        let action = match (game.phase(), game.dice()) {
            (Phase::Resigned, _) => Action::Accept,
            (Phase::ToRoll | Phase::ToPlay, _) if random.random_bool(0.004) => Action::Resign(Win::Gammon),
            (_, Some(dice)) => {
                let result = generator.results(position, dice).choose(random).unwrap();
                Action::Play(Play::leading_to(position, dice, result).unwrap())
            }
            (Phase::Doubled | Phase::Beavered, _) => {
                [Action::Take, Action::Pass, Action::Beaver, Action::Raccoon].choose(random).unwrap().clone()
            }
            _ if random.random_bool(0.03) => Action::Double,
            _ => Action::Roll([(); 2].map(|()| random.random_range(1..=6))),
        };
        // What the rules refuse is drawn again.
        let _ = played.act(&action);
    }
    played.record().clone()
}

fn resaved(text: &str) -> Vec<Vec<u8>> {
    let gaps_as = |gap: &str| {
        text.lines()
            .map(|line| line.split("  ").filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(gap) + "\n")
            .collect::<String>()
    };
    vec![
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|c| c as u8).collect(),
        text.to_uppercase().into(),
        (text.replace(' ', "\u{a0}") + "\x1a").into(),
        text.replace('\n', "\n\n").into(),
        text.replace("    ", "\t").into(),
        gaps_as("\t").into(),
        gaps_as(" ").into(),
        format!("Game 3 was the best\n1) see below\n9 point match was planned\n{text}\nSent from my phone")
            .into(),
    ]
}

#[test]
fn a_generated_match_reads_back_whole() {
    check(200, (prop::sample::select(vec![0, 0, 1, 3, 7]), any::<u64>()), |(length, seed)| {
        let record = generated(length, seed);
        assert_same(&read(written(&record)), &record);
    });
}

#[test]
fn a_generated_match_reads_back_however_it_is_saved() {
    check(16, (1..8_u32, any::<u64>()), |(length, seed)| {
        // Without its columns, nothing in a file tells who resigned its last game.
        let ends_on_the_board = |record: &MatchRecord| !record.games.last().unwrap().ending.unwrap().resigned;
        let record = (0..).map(|next| generated(length, seed ^ next)).find(ends_on_the_board).unwrap();
        for bytes in resaved(&written(&record)) {
            let mut found = read(bytes);
            assert!(found.notes.is_empty() && found.names.0[0].to_lowercase() == "zoë", "{:?}", found.notes);
            found.names = record.names.clone();
            assert_same(&found, &record);
        }
    });
}

#[test]
fn a_missing_line_of_plays_never_goes_unnoticed() {
    let text = written(&generated(5, 1));
    let lines: Vec<&str> = text.lines().collect();
    for gap in (0..lines.len() - 1).filter(|&at| lines[at].contains(')') && lines[at + 1].contains(')')) {
        let games = read([&lines[..gap], &lines[gap + 1..]].concat().join("\n")).games;
        assert_eq!(games.iter().filter(|game| game.slip.is_some()).count(), 1, "line {gap}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_read_and_saved_but_never_panics() {
    let originals =
        [SHORT_MATCH.into(), SAME_MATCH.into(), written(&generated(0, 2)).into_bytes(), xg::records()];
    let bytes = prop::sample::select(b"\x00\x01\x03\xff\xc3 \n\t0123456789/():;[]*?azBW".to_vec());
    let edits = prop::collection::vec((any::<Index>(), 0..130_usize, prop::option::of(bytes)), 1..4);
    check(1500, (0..originals.len(), edits), |(which, edits)| {
        let (mut file, is_xg) = (originals[which].clone(), which == 3);
        for (index, offset, byte) in edits {
            let at =
                if is_xg { index.index(file.len() / 2560) * 2560 + offset } else { index.index(file.len()) };
            file.splice(at..=at, if is_xg { byte.or(Some(25)) } else { byte });
        }
        for record in try_read(if is_xg { xg::packed(&file) } else { file }).unwrap_or_default() {
            let turns =
                |record: &MatchRecord| record.games.iter().map(|game| game.turns.len()).sum::<usize>();
            let saved = try_read(written(&record)).unwrap_or_default();
            assert_eq!(saved.iter().map(turns).sum::<usize>(), turns(&record), "{}", written(&record));
        }
    });
}
