//! Reading and writing IDs, and the score.

use barpoint_rules::{Format, Position, Score, Snapshot};

const XGID: &str = "XGID=-b----E-C---eE---c-e----B-:0:0:1:52:0:0:3:0:10";

#[test]
fn pasted_ids_read_like_clean_ones() {
    let clean: Snapshot = XGID.parse().unwrap();
    let diagram =
        format!("{XGID}\r\n\r\nX:Player 1   O:Player 2\r\n +13-14-15-16-17-18------19-20-21-22-23-24-+\r\n");
    for pasted in [
        format!("  {XGID} "),
        format!("\"{XGID}\""),
        format!("\u{feff}{XGID}\r\n"),
        XGID[5..].into(),
        diagram,
    ] {
        assert_eq!(pasted.parse(), Ok(clean), "{pasted:?}");
    }
    let gnubg: Snapshot = "4HPwATDgc/ABMA:cIkFAAAAAAAE".parse().unwrap();
    assert_eq!("Position ID: 4HPwATDgc/ABMA\n Match ID   : cIkFAAAAAAAE".parse(), Ok(gnubg));
    for gap in [" : ", " :", ": ", " "] {
        assert_eq!(format!("4HPwATDgc/ABMA{gap}cIkFAAAAAAAE").parse(), Ok(gnubg));
    }
}

#[test]
fn a_bare_position_is_money_play_without_optional_rules() {
    for text in ["start", "4HPwATDgc/ABMA", "0,-2,0,0,0,0,5,0,3,0,0,0,-5,5,0,0,0,-3,0,-5,0,0,0,0,2,0"] {
        let situation = text.parse::<Snapshot>().unwrap().situation;
        assert_eq!((*situation.position(), situation.format()), (Position::START, Format::MONEY));
    }
}

#[test]
fn a_bad_id_names_its_fault() {
    for (text, cause) in [
        (XGID.replace("E-C", "F-C"), "16 checkers"),
        (XGID.replace(":52:", ":72:"), "not 7"),
        (XGID[..40].into(), "cut off"),
        ("4HPwATDgc/AB".into(), "cut off"),
        ("XGID=------------------------b-:0:0:1:00:0:0:0:0:10".into(), "already over"),
        (XGID.replace(":0:0:3:0:", ":7:0:0:7:"), "impossible score"),
        (XGID.replace(":0:0:3:0:", ":2:0:1:7:"), "Crawford"),
        (XGID.replace(":0:0:1:52:", ":1:-1:1:D:"), "double"),
        ("4HPwATDgc/ABMA cIkFAAAAAA".into(), "cut off"),
        ("hello".into(), "not an XGID"),
    ] {
        let error = text.parse::<Snapshot>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn no_cut_or_changed_id_panics_and_what_is_read_is_written_back() {
    for id in [XGID, "4HPwATDgc/ABMA:cIkFAAAAAAAE"] {
        for (at, change) in
            (0..id.len()).flat_map(|at| ["", "é", "/", ":", "9", "z", "-", "A"].map(|change| (at, change)))
        {
            for text in [format!("{}{change}", &id[..at]), format!("{}{change}{}", &id[..at], &id[at + 1..])]
            {
                if let Ok(snapshot) = text.parse::<Snapshot>() {
                    assert_eq!(snapshot.xgid().parse(), Ok(snapshot), "{text}");
                }
            }
        }
    }
}

#[test]
fn the_crawford_game_comes_once() {
    let crawford = Score::new(7, [4, 2], false).unwrap().after_win(2).unwrap();
    assert!(crawford.is_crawford());
    let after = crawford.flipped().after_win(1).unwrap();
    assert!(after.is_post_crawford());
    assert!(after.after_win(3).unwrap().is_post_crawford());
    assert_eq!(crawford.after_win(1), None);
}

#[test]
fn a_roll_after_an_id_is_played() {
    for id in [
        "start",
        "4HPwATDgc/ABMA",
        "4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "4HPwATDgc/ABMA cAkAAAAAAAAE",
        &XGID.replace(":52:", ":00:"),
    ] {
        for roll in [
            " 31",
            " 1-3",
            ", 3 1",
            "\t3,1",
            " with 31",
            " (31 to play)",
            " dice: 31",
            " 31 8/5 6/5",
            " White to play 3-1?",
        ] {
            let dice = format!("{id}{roll}").parse::<Snapshot>().unwrap().dice();
            assert_eq!(dice, "31".parse().ok(), "{id}{roll}");
        }
        assert_eq!(format!("{id} from game 12\n31").parse::<Snapshot>().unwrap().dice(), None);
        assert!(format!("{id} 71").parse::<Snapshot>().unwrap_err().to_string().contains("not 7"));
    }
    assert!(["start 311", "start 31 42"].iter().all(|text| text.parse::<Snapshot>().is_err()));
    for text in [
        "0,-2,0,0,0,0,5,0,3,0,0,0,-5,5,0,0,0,-3,0,-5,0,0,0,0,2,0 31",
        "**GNUBGID 4HPwATDgc/ABMA:cIkFAAAAAAAE**",
    ] {
        assert_eq!(text.parse::<Snapshot>(), "start 31".parse());
    }
    assert!(format!("{XGID} 31").parse::<Snapshot>().unwrap_err().to_string().contains("other dice"));
}

#[test]
fn an_ogid_is_seen_by_the_player_who_did_not_act_last() {
    const BOARD: &str = "0cccccghhhjjjjj:11223366dddddoo";
    for (ogid, xgid) in [
        (
            String::from("11ccccchhjjjjkk:55666688dddddoo:N0N:42:B:R:0:0:5:2"),
            "-b---BD-B---eE---b-db---B-:0:0:1:42:0:0:0:5:10",
        ),
        ("OGID=11ccccchhhjjjjj:66666888dddddoo:N0N".into(), "-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"),
        (format!("{BOARD}:W1N:16:B:R:1:2:7:4"), "-b----E-CA--eE-----b--bbbA:1:1:1:61:1:2:0:7:10"),
        (format!("{BOARD}:W1N:16:W:C:1:2:7:4"), "aBBB--B-----eE--ac-e----B-:1:-1:1:00:2:1:0:7:10"),
        (format!("{BOARD}:N0O::B:D:1:2:7:4"), "aBBB--B-----eE--ac-e----B-:0:0:1:D:2:1:0:7:10"),
        (format!("{BOARD}:N0N::W:C:6:2:7C:4"), "aBBB--B-----eE--ac-e----B-:0:0:1:00:2:6:1:7:10"),
    ] {
        assert_eq!(str::parse::<Snapshot>(&ogid).unwrap().xgid(), format!("XGID={xgid}"));
    }
    for (rest, cause) in
        [("N0P", "over"), ("N0N::W:G", "over"), ("X0N", "cube"), ("N0N::W:C:0:0:0:0:3", "15 checkers")]
    {
        assert!(
            format!("{BOARD}:{rest}").parse::<Snapshot>().unwrap_err().to_string().contains(cause),
            "{rest}"
        );
    }
}

#[test]
fn nobody_doubles_past_an_xgids_cube_limit() {
    let may_double =
        |rest: &str| format!("{}:{rest}", &XGID[..31]).parse::<Snapshot>().unwrap().situation.may_double();
    assert!(
        may_double("2:1:1:00:0:0:0:0:3")
            && !may_double("3:1:1:00:0:0:0:0:3")
            && !may_double("0:0:1:00:0:0:0:0:0")
    );
}
