use barpoint_analysis::matches::{Deed, Match, Place, Played};
use barpoint_engine::Reply;
use barpoint_rules::{PlayError, Seat};

use crate::SHORT_MATCH;

fn read(text: &str) -> Match {
    Match::read(text.as_bytes()).unwrap()
}

#[test]
fn a_match_is_read_with_its_pass_and_its_resignation() {
    let record = read(SHORT_MATCH);
    assert_eq!(
        (&record.names, record.length, record.final_score()),
        (&["Ann Lee".into(), "Bo".into()], 3, [1, 1])
    );
    assert!(!record.is_finished() && record.notes.is_empty());
    assert_eq!(record.games[0].steps[3].deed, Deed::Double(Some(Reply::Pass)));
    let (last, ending) = (record.games[1].steps.last().unwrap(), record.games[1].ending.unwrap());
    assert!(matches!(last.deed, Deed::Roll { played: Played::Unplayed, .. }));
    assert_eq!((last.seat, ending.winner, ending.resigned), (Seat::Bottom, Seat::Top, true));
}

#[test]
fn other_dialects_say_the_same() {
    let games = |text: &str| {
        read(text).games.iter().map(|game| (game.steps.clone(), game.ending)).collect::<Vec<_>>()
    };
    for (old, new) in [
        ("Ann Lee : 0 ", "Ann Lee,1612: 0"),
        ("31: 6/2     ", "13: 6/5 5/2 "),
        ("21: ????", "21:"),
        (" Drops                       Wins 1 point", " Drops                       3)  Wins 1 points"),
        ("?\n      Wins 1 point\n", "?\n  3)  Wins 1 point        Losses 1 point\n  4)\n"),
        ("Doubles => 2", "DOUBLES"),
    ] {
        assert!(SHORT_MATCH.contains(old));
        assert_eq!(games(&SHORT_MATCH.replace(old, new)), games(SHORT_MATCH), "{new}");
    }
}

#[test]
fn the_game_goes_on_from_an_illegal_play() {
    let steps = &read(&SHORT_MATCH.replace("31: 6/2", "31: 6/8")).games[0].steps;
    assert!(matches!(&steps[0].deed, Deed::Roll { played: Played::Illegal(PlayError::Backwards(6, 8)), .. }));
    assert_eq!((steps[0].place, steps[2].situation.position().mover().count(8)), (Place::Line(7), 4));
}

#[test]
fn a_beaver_leaves_the_cube_on_four_with_the_beaverer() {
    let record = read(
        "0 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5  Doubles => 2\n2) Beavers => 4  42: 8/4 6/4\n",
    );
    let situation = record.games[0].steps[2].situation;
    assert!(situation.cube().value() == 4 && !situation.may_double() && situation.format().beavers());
}

#[test]
fn damage_is_reported_with_its_line_and_cause() {
    for (old, new, line, cause) in [
        ("65: 24/13", "75: 24/13", 8, "not 7"),
        ("65: 24/13", "65: 23/12", 8, "not enough checkers on 23"),
        ("65: 24/13", "65: 24/1x3", 8, "cannot read"),
        ("  2) 65: 24/13 ", "  4) 65: 24/13 ", 8, "move 4"),
        ("  2) 65: 24/13 ", "  2)           ", 8, "turn is missing"),
        ("  2) 65", "oops\n  2) 65", 8, "cannot read \"oops\""),
        ("=> 2", "=> 4", 8, "cannot be doubled to 4"),
        ("  3)  Drops                       Wins 1 point\n", "", 11, "no result"),
        (" Game 2", " Gam 2", 13, "move 1"),
        ("Bo : 1", "Bo : 3", 12, "already over"),
        (" 3 point match", "", 5, "7 point match"),
    ] {
        let error = Match::read(SHORT_MATCH.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.place == Some(Place::Line(line)) && error.cause.contains(cause), "{new}: {error}");
    }
    assert!(Match::read(&vec![b' '; 65 << 20]).unwrap_err().cause.contains("limit of 64 MB"));
}

#[test]
fn a_file_cut_off_inside_a_play_is_damaged() {
    let cut = &SHORT_MATCH[..SHORT_MATCH.find(" 6/3").unwrap()];
    assert!(Match::read(cut.as_bytes()).unwrap_err().cause.contains("cut off"));
}

#[test]
fn odd_names_are_only_names() {
    for name in ["John 3:16", "12: 3", "#1fan", "Wins 2", "1) Game 1", ""] {
        let record = read(&SHORT_MATCH.replace("Ann Lee", name));
        assert_eq!((record.names[0].as_str(), record.final_score()), (name, [1, 1]));
    }
}

#[test]
fn contradictions_get_a_note() {
    for (old, new, note) in [
        ("?\n      Wins 1 point", "?\n      Wins 0 points", "do not fit"),
        ("Drops                       Wins 1", "Drops\n Wins 1", "loser's column"),
        ("Bo : 1", "Cy : 1", "names differ"),
        ("Bo : 1", "Bo : 2", "a game may be missing"),
    ] {
        assert!(read(&SHORT_MATCH.replace(old, new)).notes.concat().contains(note), "{note}");
    }
}
