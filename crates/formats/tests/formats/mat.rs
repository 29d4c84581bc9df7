use barpoint_rules::{Place, PlayError, Played, Reply, Seat, TurnKind};

use crate::{SHORT_MATCH, fault, read, try_read};

#[test]
fn a_match_is_read_with_its_pass_and_its_resignation() {
    let record = read(SHORT_MATCH);
    assert_eq!(
        (&record.names.0, record.rules.length, record.final_score().0),
        (&["Ann Lee".into(), "Bo".into()], 3, [1, 1])
    );
    assert!(!record.is_finished() && record.notes.is_empty());
    assert_eq!(record.games[0].turns[3].kind, TurnKind::Double(vec![Reply::Pass]));
    let (last, ending) = (record.games[1].turns.last().unwrap(), record.games[1].ending.unwrap());
    assert!(matches!(last.kind, TurnKind::Roll { played: Played::Unplayed, .. }));
    assert_eq!((last.seat, ending.winner, ending.resigned), (Seat::Bottom, Seat::Top, true));
}

#[test]
fn other_dialects_say_the_same() {
    let games = |text: &str| {
        read(text).games.iter().map(|game| (game.turns.clone(), game.ending)).collect::<Vec<_>>()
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
    let turns = &read(SHORT_MATCH.replace("31: 6/2", "31: 6/8")).games[0].turns;
    assert!(matches!(
        &turns[0].kind,
        TurnKind::Roll { played: Played::Illegal(PlayError::Backwards(6, 8), _), .. }
    ));
    assert_eq!((turns[0].place, turns[2].situation.position().mover().count(8)), (Some(Place::Line(7)), 4));
}

#[test]
fn a_beaver_leaves_the_cube_on_four_with_the_beaverer() {
    let record = read(
        "0 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5  Doubles => 2\n2) Beavers => 4  42: 8/4 6/4\n",
    );
    let situation = record.games[0].turns[2].situation;
    assert!(situation.cube().value() == 4 && !situation.may_double() && situation.format().beavers());
}

#[test]
fn a_slip_costs_the_rest_of_its_game_and_no_other() {
    let whole = read(SHORT_MATCH);
    for (old, new, line, turns, cause) in [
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
        assert_eq!((first.turns.len(), first.ending), (turns, whole.games[0].ending), "{new}");
        assert_eq!((record.games[1].turns.len(), record.games[1].ending), (3, whole.games[1].ending));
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
        let turns: Vec<usize> = record.games.iter().map(|game| game.turns.len()).collect();
        assert_eq!((turns, record.final_score().0), (vec![4, 3], [1, 1]), "{old}");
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
            records.iter().map(|one| (one.names.0[1].as_str(), one.rules.length, one.games.len())).collect();
        assert_eq!(found, [("Bo", 3, 2), ("Cy", length, 2)]);
        assert_eq!(records[1].notes.concat().contains("without a header"), length == 3);
    }
}

#[test]
fn odd_names_are_only_names() {
    for name in ["John 3:16", "12: 3", "#1fan", "Wins 2", "1) Game 1", ""] {
        let record = read(SHORT_MATCH.replace("Ann Lee", name));
        assert_eq!((record.names.0[0].as_str(), record.final_score().0), (name, [1, 1]));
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
    assert_eq!((game.turns.len(), game.slip.unwrap().place), (2, Place::Line(5)));
}

#[test]
fn files_that_were_joined_without_a_line_ending_come_apart() {
    let records = try_read(format!("{}{SHORT_MATCH}", SHORT_MATCH.trim_end())).unwrap();
    assert!(
        records.len() == 2
            && records.iter().all(|record| record.final_score().0 == [1, 1] && record.notes.is_empty())
    );
}

#[test]
fn names_in_windows_1252_are_spelt_right() {
    assert_eq!(read(fault("windows-1252.mat")).names.0, ["Šimon O’Neil", "Žižek Lœw"]);
}

#[test]
fn two_sessions_in_one_file_stay_apart() {
    let records = try_read(fault("two-sessions.sgf")).unwrap();
    let found: Vec<_> =
        records.iter().map(|record| (record.names.0[0].as_str(), record.final_score().0)).collect();
    assert_eq!(found, [("Player1", [4, 3]), ("Carol", [4, 3])]);
}

#[test]
fn the_date_and_the_event_are_kept() {
    let tags = "; [Event \"Club final\"]\n; [EventDate \"2020.01.31\"]\n";
    let in_sgf = crate::SAME_MATCH.replacen("PW[", "DT[2020-01-31]EV[Club final]PW[", 1);
    for record in [read(format!("{tags}{SHORT_MATCH}")), read(in_sgf)] {
        assert_eq!(
            (record.date.as_deref(), record.event.as_deref()),
            (Some("2020-01-31"), Some("Club final"))
        );
    }
}

#[test]
fn long_tags_are_cut_and_endless_games_refused() {
    let event = format!("; [Event \"{}\"]\n", "x".repeat(1500));
    assert_eq!(read(format!("{event}{SHORT_MATCH}")).event.unwrap().len(), 200);
    let endless = format!("{event}1 point match\n{}", "Game 1\na:0 b:0\n".repeat(100_001));
    assert!(try_read(endless).unwrap_err().cause.contains("limit of 100000 games"));
}
