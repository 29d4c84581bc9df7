use barpoint_analysis::matches::Match;

use crate::SHORT_MATCH;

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
    assert_eq!(essence(record), essence(&Match::read(SHORT_MATCH.as_bytes()).unwrap()));
}

#[test]
fn sgf_gives_what_the_text_does() {
    assert_is_short_match(&Match::read(SAME_MATCH.as_bytes()).unwrap());
    assert_is_short_match(
        &Match::read(format!("From a friend (sent today)\n\n{SAME_MATCH}\nBye").as_bytes()).unwrap(),
    );
}

#[test]
fn damaged_sgf_is_refused() {
    for (text, cause) in [
        (SAME_MATCH[..SAME_MATCH.len() - 12].into(), "line 4: the file is cut off"),
        (SAME_MATCH.replace("GM[6]", "GM[1]"), "not of backgammon"),
        (SAME_MATCH.replace("42qusu", "42qus"), "line 2: cannot read"),
        (SAME_MATCH.replace(";W[drop]", ""), "plays stop before the end"),
    ] {
        let error = Match::read(String::as_bytes(&text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
