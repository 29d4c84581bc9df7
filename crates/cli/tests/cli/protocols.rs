use std::io::Write;
use std::net::TcpStream;

use crate::{Finished, read_line, start};

fn ubgi(commands: &str) -> Vec<String> {
    Finished::of(start("ubgi", &[]), commands).out.lines().map(String::from).collect()
}

#[test]
fn the_documented_ubgi_session_is_what_happens() {
    let page = include_str!("../../../../docs/protocols.md");
    let side = |mark| page.lines().filter_map(|line| line.strip_prefix(mark)).collect::<Vec<&str>>();
    let said = Finished::of(start("ubgi --threads 2", &[]), &side("> ").join("\n")).out;
    assert!(side("< ").len() > 5);
    assert_eq!(said.lines().collect::<Vec<_>>(), side("< "));
}

#[test]
fn ubgi_gives_one_item_for_each_die() {
    let best = |id: &str, dice: &str| ubgi(&format!("position gnubgid {id}\ndice {dice}\ngo\n")).concat();
    assert_eq!(best("4HPwATDgc/ABMA", "6 5"), "bestmove 24/18 18/13");
    assert!(best("Np7BQSCYZ/AAWA", "5 3").starts_with("bestmove bar/"));
    assert!(best("/z0AADDeaxsAAA", "5 5").contains("/off"));
    assert_eq!(best("t02oASACAAAAAA", "5 1").matches('/').count(), 2);
    assert_eq!(
        ubgi("position xgid XGID=-------------N-----bbbbbbA:0:0:1:31:0:0:0:0:10\ngo\n"),
        ["bestmove pass"]
    );
}

#[test]
fn ubgi_carries_on_after_errors() {
    let said = ubgi(&format!(
        "go\ndance\ndice 7 1\nset engine.ply 0\nset engine.ply\nset engine.style wild\n{}\nisready\nquit\nisready\n",
        "x".repeat(5000)
    ));
    let codes: Vec<&str> = said.iter().map(|line| line.split(' ').nth(1).unwrap_or(line)).collect();
    assert_eq!(
        codes,
        [
            "bad_state",
            "bad_command",
            "bad_value",
            "bad_value",
            "bad_command",
            "unsupported",
            "bad_command",
            "readyok"
        ]
    );
}

#[test]
fn ubgi_01_knows_the_score_and_the_crawford_game() {
    let ask = |score: &str| {
        format!("newgame\nsetscore {score}\nsetturn p1\nposition gnubgid 4HPwATDgc/ABMA\ngo role cube\n")
    };
    let said = ubgi(&format!(
        "setoption name Threads value 1\nnewsession type match length 7\n{}{}dance\n",
        ask("6 2"),
        ask("6 3")
    ));
    assert_eq!(said, ["bestcube nodouble", "bestcube double", "error unknown_command \"dance\""]);
}

#[test]
fn the_external_player_outlives_stalled_vanished_and_garbled_clients() {
    let mut server = start("external 0 --ply 0", &[]);
    let greeting = read_line(server.stderr.as_mut().unwrap());
    let connect = || TcpStream::connect(greeting.strip_prefix("Listening on ").unwrap()).unwrap();
    let mut stalled = connect();
    stalled.write_all(b"board:").unwrap();
    connect().write_all(b"board:Zero").unwrap();

    let opening = "board:A:B:0:0:0:0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0:-1:6:1:6:1:1:1:1:0:1:-1:0:25:0:0:0:0:0:0:0:1";
    let mut client = connect();
    let replies = [
        "nonsense",
        &"9".repeat(100_000),
        &opening.replace(":6:1", ":7:1"),
        opening,
        &opening.replace(":6:1", ":0:0"),
    ]
    .map(|line| {
        client.write_all(format!("{line}\n\0").as_bytes()).unwrap();
        read_line(&client)
    });
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(greeting.contains("127.0.0.1") && replies[..3].iter().all(|reply| reply.starts_with("Error: ")));
    assert_eq!(replies[3..], ["13/7 8/7", "roll"]);
}

#[test]
fn ubgi_counts_plies_from_one_and_its_keys_keep_their_defaults() {
    let best = |ply: u8, xgid: &str| {
        let answer = crate::run(&format!("eval {xgid} --top 1 --json --ply {ply}"), &[]).json();
        answer["plays"][0]["position_id"].clone()
    };
    let ids =
        include_str!("../../../../data/position-ids.tsv").lines().filter(|row| row.contains("\tplay\t"));
    let mut ids = ids.map(|row| row.split('\t').next().unwrap());
    let xgid = ids.find(|xgid| best(0, xgid) != best(1, xgid)).unwrap();
    let go = format!("position xgid {xgid}\ngo\n");
    let by_flag = Finished::of(start("ubgi --ply 0", &[]), &go).out;
    let said = ubgi(&format!("set engine.ply 1\n{go}set engine.ply 2\n{go}keys\n"));
    assert!(
        said[0] == by_flag.trim() && said[1] != said[0] && said[2].starts_with("key engine.ply int 1..5 3 ")
    );
}

#[test]
fn the_external_player_assumes_gnu_backgammons_money_rules() {
    // A double of the opening position is a beaver, and a closed board against three is too good but for Jacoby.
    let boards = [
        ("0:-2:0:0:0:0:5:0:3:0:0:0:-5:5:0:0:0:-3:0:-5:0:0:0:0:2:0", 1),
        ("-3:2:2:2:2:2:2:3:0:0:0:0:0:0:0:0:0:-4:0:-8:0:0:0:0:0:0", 0),
    ];
    for (flags, expected) in [("", ["beaver", "double"]), (" --no-jacoby --no-beavers", ["take", "roll"])] {
        let mut server = start(&format!("external 0{flags}"), &[]);
        let mut client =
            TcpStream::connect(&read_line(server.stderr.as_mut().unwrap())["Listening on ".len()..]).unwrap();
        let replies = boards.map(|(board, doubled)| {
            writeln!(client, "board:A:B:0:0:0:{board}:1:0:0:0:0:1:1:1:{doubled}:1:-1:0:25:0:0:0:0:0:0:0:1")
                .unwrap();
            read_line(&client)
        });
        server.kill().and_then(|()| server.wait()).unwrap();
        assert_eq!(replies, expected);
    }
}
