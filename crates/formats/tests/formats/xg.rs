use std::io::Write;

use barpoint_rules::{Played, Position, Seat, Snapshot, TurnKind};
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use crate::sgf::assert_is_short_match;
use crate::{SHORT_MATCH, read, try_read};

fn record(kind: u8, numbers: &[(usize, i32)]) -> Vec<u8> {
    let mut bytes = vec![0; 2560];
    bytes[8] = kind;
    for &(offset, number) in numbers {
        bytes[offset..][..4].copy_from_slice(&number.to_le_bytes());
    }
    bytes
}

/// The records that XG would write for the `.mat` fixture.
pub fn records() -> Vec<u8> {
    let player = |seat: Seat| seat.first([1, -1])[0];
    let mut bytes = record(0, &[(92, 3), (100, 1)]);
    bytes[9..17].copy_from_slice(b"\x07Ann Lee");
    bytes[1138..1142].copy_from_slice(b"B\0o\0");
    for game in read(SHORT_MATCH).games {
        bytes.extend(record(1, &[(12, game.score.0[0] as i32), (16, game.score.0[1] as i32)]));
        for turn in game.turns {
            let TurnKind::Roll { dice, played, .. } = turn.kind else {
                bytes.extend(record(2, &[(12, player(turn.seat)), (16, 1)]));
                continue;
            };
            let mut numbers =
                vec![(64, player(turn.seat)), (100, dice.high().into()), (104, dice.low().into())];
            let moves = if let Played::Legal(play) = played { play.moves().to_vec() } else { Vec::new() };
            let points = moves.iter().flat_map(|step| [step.from, step.to]).map(|point| i32::from(point) - 1);
            numbers.extend((68..100).step_by(4).zip(points.chain([-1])));
            let (mut play, position) = (record(3, &numbers), *turn.situation.position());
            play[9..35].copy_from_slice(
                &turn.seat.first([position, position.flipped()])[0].board().map(i8::cast_unsigned),
            );
            bytes.extend(play);
        }
        let ending = game.ending.unwrap();
        bytes.extend(record(4, &[(24, player(ending.winner)), (28, ending.points as i32)]));
    }
    bytes
}

pub fn packed(records: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(records).unwrap();
    let body = [&encoder.finish().unwrap()[..], b"\x07temp.xg", &[0; 524]].concat();
    let mut checksum = Crc::new();
    checksum.update(&body);
    let trailer = [checksum.sum(), 1, 0, 532, 0, 0, 0, 0, 0].map(u32::to_le_bytes);
    [b"RGMH", &[0; 8228][..], &body, trailer.as_flattened()].concat()
}

#[test]
fn an_xg_file_gives_what_the_text_does() {
    assert_is_short_match(&read(packed(&records())));
}

#[test]
fn a_cut_off_or_swollen_xg_file_is_refused() {
    let file = packed(&records());
    assert!(try_read(&file[..file.len() - 100]).unwrap_err().cause.contains("cut off"));
    assert!(try_read(packed(&vec![0; 129 << 20])).unwrap_err().cause.contains("limit of 128 MB"));
}

const LATE: &str = "XGID=--BCCBB-B--A----b-cbbcb-a-";

/// A file of one game on the board [`LATE`]: its header, its game record, and one cube record.
fn set_up(header: &[(usize, i32)], game: &[(usize, i32)], cube: &[(usize, i32)]) -> Vec<u8> {
    let board =
        format!("{LATE}:0:0:1:00:0:0:0:0:10").parse::<Snapshot>().unwrap().situation.position().board();
    let mut records = [record(0, header), record(1, game), record(2, cube)];
    records[2][36..62].copy_from_slice(&board.map(i8::cast_unsigned));
    records.concat()
}

#[test]
fn a_saved_position_keeps_its_board_cube_score_and_limit() {
    let xgid = |records: Vec<u8>| read(packed(&records)).only_position().unwrap().xgid();
    let in_match = |crawford, cube| {
        set_up(&[(92, 5), (100, 1)], &[(12, 1), (16, 4), (20, crawford)], &[(12, 1), (32, cube)])
    };
    assert_eq!(xgid(in_match(0, 0)), format!("{LATE}:0:0:1:00:1:4:0:5:10"));
    assert_eq!(xgid(in_match(1, 0)), format!("{LATE}:0:0:1:00:1:4:1:5:10"));
    assert_eq!(xgid(in_match(0, -1)), format!("{LATE}:1:-1:1:00:1:4:0:5:10"));
    let money = set_up(&[(92, 99_999), (552, 30), (612, 3)], &[(64, 1)], &[(12, 1)]);
    let roll = record(3, &[(64, 1), (68, -1), (100, 6), (104, 2)]);
    assert_eq!(xgid([money, roll].concat()), format!("{LATE}:1:0:1:62:0:0:0:0:3"));
}

#[test]
fn a_double_is_made_on_its_own_board() {
    let record = read(packed(&set_up(&[(92, 99_999)], &[], &[(12, 1), (16, 1), (20, 0)])));
    assert!(record.games[0].turns[0].snapshot().xgid().starts_with(LATE));
}

#[test]
fn a_raccoon_leaves_the_cube_on_eight() {
    let records = set_up(&[(92, 99_999)], &[], &[(12, 1), (16, 1), (20, 2), (24, 2), (28, 1)]);
    let record = read(packed(&[records, record(4, &[(24, 1), (28, 24)])].concat()));
    assert!(record.final_score().0 == [24, 0] && record.notes.is_empty(), "{:?}", record.notes);
}

#[test]
fn nackgammon_is_read_and_another_variation_is_refused_by_name() {
    let opening = record(3, &[(64, 1), (68, -1), (100, 6), (104, 2)]);
    let nackgammon = read(packed(&[record(0, &[(92, 5), (96, 1)]), record(1, &[]), opening].concat()));
    assert_eq!(*nackgammon.games[0].turns[0].situation.position(), Position::NACKGAMMON);
    let error = try_read(packed(&set_up(&[(92, 5), (96, 2)], &[], &[(12, 1)]))).unwrap_err();
    assert!(error.cause.contains("Hypergammon"));
}

#[test]
fn the_date_counts_days_from_the_end_of_1899() {
    let mut records = records();
    records[128..136].copy_from_slice(&43_861.75_f64.to_le_bytes());
    assert_eq!(read(packed(&records)).date.as_deref(), Some("2020-01-31"));
}
