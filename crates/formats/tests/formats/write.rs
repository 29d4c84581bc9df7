use barpoint_rules::{MatchRecord, Played, Reply, TurnKind};

use crate::{SAME_MATCH, SHORT_MATCH, fault, read, try_read, written};

/// Asserts that two records tell of the same players, boards, actions and results.
pub fn assert_same(found: &MatchRecord, expected: &MatchRecord) {
    let essence = |record: &MatchRecord| {
        let games = record.games.iter().map(|game| {
            let turns = game.turns.iter().map(|turn| {
                let mut kind = turn.kind.clone();
                match &mut kind {
                    TurnKind::Roll { played: Played::Illegal(broken, _), .. } => {
                        *broken = barpoint_rules::PlayError::NotHome
                    }
                    TurnKind::Double(replies) => replies.retain(|&reply| reply != Reply::Take),
                    TurnKind::Roll { .. } => {}
                }
                (turn.seat, turn.situation, kind)
            });
            (
                game.score,
                game.crawford,
                Vec::from_iter(turns),
                game.ending.map(|end| (end.winner, end.points)),
            )
        });
        let rules = (record.rules.length, record.rules.holland, record.jacoby_is_unknown);
        (
            record.names.clone(),
            record.date.clone(),
            record.event.clone(),
            rules,
            record.only_position(),
            Vec::from_iter(games),
        )
    };
    assert!(essence(found) == essence(expected), "{}\nwas read as\n{}", written(expected), written(found));
}

#[test]
fn whatever_was_read_can_be_saved() {
    let faults = [
        "cube-hint.sgf",
        "no-cube.sgf",
        "two-sessions.sgf",
        "snowie-bar-a.mat",
        "impossible-play-a.mat",
        "jacoby-untagged.mat",
    ];
    let illegal = SHORT_MATCH.replace("31: 6/2", "31: 6/8");
    let set_up = SHORT_MATCH
        .replace("  2) 65", "; Set Pos=-b---BD-B---eE---c-e----B-/-1\n  2) 65")
        .replace("=> 2", "=> 4");
    for file in faults.map(fault).into_iter().chain([SAME_MATCH.into(), illegal.into(), set_up.into()]) {
        for record in try_read(file).unwrap() {
            assert_same(&read(written(&record)), &record);
        }
    }
}

#[test]
fn names_and_tags_stay_in_their_fields() {
    let mut record = read(SHORT_MATCH);
    record.names.0 = [";A : 9\n Game 7".into(), "B\x1b[2J".into()];
    record.event = Some("\"]\n 9 point match".into());
    let (text, again) = (written(&record), read(written(&record)));
    assert!(!text.contains('\x1b') && again.notes.is_empty(), "{text}");
    assert_eq!((again.rules.length, again.final_score().0), (3, [1, 1]));
}

#[test]
fn a_lone_drop_is_padded_to_the_right_column() {
    let text = written(&read(SHORT_MATCH));
    let [doubles, drops] =
        ["Doubles", "Drops"].map(|word| text.lines().find(|line| line.contains(word)).unwrap());
    assert_eq!((drops.trim(), Some(drops.len())), ("3)  Drops", doubles.find(" Doubles")));
}
