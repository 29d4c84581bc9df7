use barpoint_analysis::matches::{Deed, Place, Played};
use barpoint_engine::Reply;
use barpoint_rules::{PlayError, Seat};

use crate::{SHORT_MATCH, read, try_read};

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
    let steps = &read(SHORT_MATCH.replace("31: 6/2", "31: 6/8")).games[0].steps;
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
fn a_slip_costs_the_rest_of_its_game_and_no_other() {
    let whole = read(SHORT_MATCH);
    for (old, new, line, steps, cause) in [
        ("65: 24/13", "75: 24/13", 8, 2, "not 7"),
        ("65: 24/13", "65: 23/12", 8, 2, "not enough checkers on 23"),
        ("65: 24/13", "65: 24/1x3", 8, 2, "cannot read"),
        ("65: 24/13", "65: ????", 8, 3, "play of 65 is missing"),
        ("65: 24/13", "65:      ", 8, 3, "play of 65 is missing"),
        ("42: 8/4 6/4", "42: 8/4 6/four", 7, 1, "cannot read"),
        ("  2) 65: 24/13 ", "  4) 65: 24/13 ", 8, 2, "move 4"),
        ("  2) 65: 24/13 ", "  2)           ", 8, 2, "turn is missing"),
        ("  2) 65", "oops\n  2) 65", 8, 2, "cannot read \"oops\""),
        ("=> 2", "=> 4", 8, 3, "cannot be doubled to 4"),
        (" Drops                       Wins 1 point", " Dorps", 9, 4, "cannot read"),
    ] {
        let record = read(SHORT_MATCH.replace(old, new));
        let (first, slip) = (&record.games[0], record.games[0].slip.as_ref().unwrap());
        assert!(slip.place == Place::Line(line) && slip.cause.contains(cause), "{new}: {slip:?}");
        assert_eq!((first.steps.len(), first.ending), (steps, whole.games[0].ending), "{new}");
        assert_eq!((record.games[1].steps.len(), record.games[1].ending), (3, whole.games[1].ending));
    }
}

#[test]
fn a_damaged_heading_or_a_lost_result_costs_no_play() {
    for (old, new) in [
        (" Game 2", " Gam 2"),
        (" Game 1\n", ""),
        (" Ann Lee : 0                     Bo : 0\n", ""),
        ("24/13 ", "24/13?! "),
        (" Ann Lee : 0                     Bo : 1\n", ""),
        ("Ann Lee : 0                     Bo : 1", "Ann Lee 0 Bo 1"),
        ("  3)  Drops                       Wins 1 point\n", ""),
    ] {
        let record = read(SHORT_MATCH.replace(old, new));
        let steps: Vec<usize> = record.games.iter().map(|game| game.steps.len()).collect();
        assert_eq!((steps, record.final_score()), (vec![4, 3], [1, 1]), "{old}");
    }
    assert!(
        read(SHORT_MATCH.replace("Bo : 1", "Bo : 3")).games[1]
            .slip
            .as_ref()
            .unwrap()
            .cause
            .contains("already over")
    );
}

#[test]
fn a_file_without_a_readable_play_is_refused() {
    for (file, cause) in [
        (SHORT_MATCH.replace(" 3 point match", ""), "line 5: no line such as"),
        (SHORT_MATCH.replace(" 3 point", " 99 point"), "1 to 64 points"),
        ("1 point match\nGame 1\nA : 0  B : 0\n1) 71: 8/1".into(), "line 4: a die"),
        ("Dear Ann,\nsee you on Friday.".into(), "not a match file"),
        (" ".repeat(65 << 20), "limit of 64 MB"),
    ] {
        let error = try_read(file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_cut_off_inside_a_play_says_so() {
    let cut = &SHORT_MATCH[..SHORT_MATCH.find(" 6/3").unwrap()];
    assert!(read(cut).games[1].slip.as_ref().unwrap().cause.contains("cut off"));
}

#[test]
fn each_match_in_a_file_keeps_its_own_players_and_rules() {
    let other = SHORT_MATCH.replace("Bo", "Cy");
    for (second, length) in
        [(other.replace("3 point", "5 point"), 5), (other.replace(" 3 point match", ""), 3)]
    {
        let records = try_read(format!("{SHORT_MATCH}\n{second}")).unwrap();
        let found: Vec<_> =
            records.iter().map(|one| (one.names[1].as_str(), one.length, one.games.len())).collect();
        assert_eq!(found, [("Bo", 3, 2), ("Cy", length, 2)]);
        assert_eq!(records[1].notes.concat().contains("without a header"), length == 3);
    }
}

#[test]
fn odd_names_are_only_names() {
    for name in ["John 3:16", "12: 3", "#1fan", "Wins 2", "1) Game 1", ""] {
        let record = read(SHORT_MATCH.replace("Ann Lee", name));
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
        assert!(read(SHORT_MATCH.replace(old, new)).notes.concat().contains(note), "{note}");
    }
}

#[test]
fn a_mistyped_play_is_the_slip_once_a_later_play_shows_it() {
    let plays = "1) 61: 13/7 8/7  61: 13/7 8/7\n2) 43: 13/9 13/11  31: 8/5 6/5\n3) 21: 10/8 9/8";
    let game = format!("1 point match\nGame 1\nA : 0  B : 0\n{plays}\n");
    let game = read(game).games.remove(0);
    assert_eq!((game.steps.len(), game.slip.unwrap().place), (2, Place::Line(5)));
}

#[test]
fn files_that_were_joined_without_a_line_ending_come_apart() {
    let records = try_read(format!("{}{SHORT_MATCH}", SHORT_MATCH.trim_end())).unwrap();
    assert!(
        records.len() == 2
            && records.iter().all(|record| record.final_score() == [1, 1] && record.notes.is_empty())
    );
}
