use barpoint_rules::{MatchRecord, Played, Turn, TurnKind};

use crate::{SAME_MATCH, SHORT_MATCH, read, try_read};

/// Asserts that `record` holds what the `.mat` fixture does.
pub fn assert_is_short_match(record: &MatchRecord) {
    let essence = |record: &MatchRecord| {
        let turns = record
            .games
            .iter()
            .flat_map(|game| &game.turns)
            .map(|turn| (turn.seat, turn.situation, turn.kind.clone()));
        (
            record.names.0.clone(),
            record.games.iter().map(|game| game.ending).collect::<Vec<_>>(),
            turns.collect::<Vec<_>>(),
        )
    };
    assert_eq!(essence(record), essence(&read(SHORT_MATCH)));
}

#[test]
fn sgf_gives_what_the_text_does() {
    assert_is_short_match(&read(SAME_MATCH));
    assert_is_short_match(&read(format!("From a friend (sent today)\n\n{SAME_MATCH}\nBye")));
    assert_is_short_match(&read(SAME_MATCH.replace("W[drop])", "W[drop]")));
    assert_is_short_match(&read(SAME_MATCH.replace("\n(;", "\n;")));
}

#[test]
fn damage_costs_the_rest_of_one_game() {
    for (text, game, cause) in [
        (SAME_MATCH[..SAME_MATCH.len() - 12].to_owned(), 1, "line 4: the file is cut off"),
        (SAME_MATCH.replace("42qusu", "42qus"), 0, "line 2: cannot read"),
        (SAME_MATCH.replace(";B[42", "?B[42"), 0, "line 2: cannot read"),
        (SAME_MATCH.replace(";W[drop]", ""), 0, "line 2: the game has a result, but"),
    ] {
        let games = read(&text).games;
        let slip = games[game].slip.as_ref().unwrap();
        assert!(format!("{}: {}", slip.place, slip.cause).contains(cause), "{slip:?}");
        assert!(games[1 - game].slip.is_none() && games[1 - game].turns.len() >= 3);
    }
    assert!(try_read(SAME_MATCH.replace("GM[6]", "GM[1]")).unwrap_err().cause.contains("not of backgammon"));
}

/// Work in proportion to the square of this would take an hour.
#[test]
fn a_million_nodes_without_a_move_are_read() {
    assert_is_short_match(&read(
        SAME_MATCH.replace(";W[31fb]", &format!("{};W[31fb]", ";C[]".repeat(1_000_000))),
    ));
}

#[test]
fn a_hinted_play_was_not_made() {
    let game = read("(;FF[4]GM[6];PL[W]AE[a:y]AW[f][f][e]AB[x][x];W[21fdfe]A[0][fdfe E])").games.remove(0);
    assert!(matches!(game.turns[..], [Turn { kind: TurnKind::Roll { played: Played::Unplayed, .. }, .. }]));
}
