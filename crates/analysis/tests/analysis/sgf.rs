use barpoint_analysis::matches::{Deed, Match, Played, Step};

use crate::{SHORT_MATCH, read, try_read};

pub const SAME_MATCH: &str = "\
(;FF[4]GM[6]MI[length:3][game:0][ws:0][bs:0]PW[Ann Lee]PB[Bo]RU[Crawford]RE[B+1]C[a \\] and a ;]
;W[31fb];B[42qusu];W[65xrrm];B[double]DA[-inf];W[drop])
(;FF[4]GM[6]MI[length:3][game:1][ws:0][bs:1]PW[Ann Lee]PB[Bo]RU[Crawford]RE[W+1R]
;B[61lrqr];W[53hcfc];PL[B]DI[21])";

/// Asserts that `record` holds what the `.mat` fixture does.
pub fn assert_is_short_match(record: &Match) {
    let essence = |record: &Match| {
        let steps = record
            .games
            .iter()
            .flat_map(|game| &game.steps)
            .map(|step| (step.seat, step.situation, step.deed.clone()));
        (
            record.names.clone(),
            record.games.iter().map(|game| game.ending).collect::<Vec<_>>(),
            steps.collect::<Vec<_>>(),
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
        assert!(games[1 - game].slip.is_none() && games[1 - game].steps.len() >= 3);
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
    assert!(matches!(game.steps[..], [Step { deed: Deed::Roll { played: Played::Unplayed, .. }, .. }]));
}
