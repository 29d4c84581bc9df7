//! Properties of the readers, on generated matches and on mangled ones.

use barpoint_analysis::matches::{Deed, MatWriter, Played};
use barpoint_analysis::page::page;
use barpoint_analysis::review::review;
use barpoint_engine::{Duel, Engine, RandomPlayer};
use barpoint_rules::{Action, Format, GameRecord, Score};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, TestRng, TestRunner};

use crate::{SHORT_MATCH, engine, read, sgf, try_read, xg};

fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let config = Config { cases, ..Config::default() };
    let random = TestRng::deterministic_rng(config.rng_algorithm);
    let run = |value| {
        test(value);
        Ok(())
    };
    TestRunner::new_with_rng(config, random).run(&strategy, run).unwrap();
}

/// A match against a random player, or for length 0 three money games.
fn generated(engine: &Engine, length: u32, seed: u64) -> (String, Vec<GameRecord>) {
    let format = Score::new(length, [0, 0], false).map_or(Format::MONEY, Format::Match);
    let (mut file, mut games, strong) =
        (MatWriter::new("", &["Zoë".into(), "2222".into()], format, false), Vec::new(), engine.search(0));
    let duel = Duel::new(
        if seed.is_multiple_of(2) { [&strong, &RandomPlayer] } else { [&RandomPlayer, &strong] },
        if length == 0 { 3 } else { 1 },
    );
    Duel { format, seed, keep_games: true, ..duel }.run(|contest| games.extend(contest.games)).unwrap();
    games.iter().for_each(|game| file.add(game));
    (file.text().into(), games)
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
fn a_generated_match_reads_back_however_it_is_saved() {
    let engine = engine();
    check(16, (0..8_u32, any::<u64>()), |(length, seed)| {
        let (text, games) = generated(&engine, length, seed);
        for bytes in resaved(&text) {
            let record = read(bytes);
            assert!(record.is_finished() && record.notes.is_empty());
            assert_eq!(
                (record.length, record.games.len(), record.names[0].to_lowercase()),
                (length, games.len(), "zoë".into())
            );
            for (read, game) in record.games.iter().zip(&games) {
                let plays = read.steps.iter().filter_map(|step| match &step.deed {
                    Deed::Roll { played: Played::Legal(play), .. } => {
                        Some((step.seat, Action::Roll(play.clone())))
                    }
                    _ => None,
                });
                assert!(plays.eq(
                    game.actions.iter().filter(|(_, action)| matches!(action, Action::Roll(_))).cloned()
                ));
                assert_eq!(
                    read.ending.map(|ending| (ending.winner, ending.points)),
                    Some((game.winner, game.points))
                );
            }
        }
    });
}

#[test]
fn a_missing_line_of_plays_never_goes_unnoticed() {
    let text = generated(&engine(), 5, 1).0;
    let lines: Vec<&str> = text.lines().collect();
    for gap in (0..lines.len() - 1).filter(|&at| lines[at].contains(')') && lines[at + 1].contains(')')) {
        let games = read([&lines[..gap], &lines[gap + 1..]].concat().join("\n")).games;
        assert_eq!(games.iter().filter(|game| game.slip.is_some()).count(), 1, "line {gap}");
    }
}

#[test]
fn a_mangled_file_is_refused_or_reviewed_but_never_panics() {
    let engine = engine();
    let originals =
        [SHORT_MATCH.into(), sgf::SAME_MATCH.into(), generated(&engine, 1, 2).0.into_bytes(), xg::records()];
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
            let report = review(&engine.search(0), &record).unwrap();
            assert!(
                report.players.iter().all(|player| (player.pr + player.luck_adjusted_result).is_finite())
            );
            assert!(page(&[(String::new(), Ok(report))]).ends_with("</html>"));
        }
    });
}
