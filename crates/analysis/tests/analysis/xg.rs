use std::io::Write;

use barpoint_analysis::matches::{Deed, Match, Played};
use barpoint_rules::Seat;
use flate2::write::ZlibEncoder;
use flate2::{Compression, Crc};

use crate::SHORT_MATCH;
use crate::sgf::assert_is_short_match;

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
    for game in Match::read(SHORT_MATCH.as_bytes()).unwrap().games {
        bytes.extend(record(1, &[(12, game.score[0] as i32), (16, game.score[1] as i32)]));
        for step in game.steps {
            let Deed::Roll { dice, played, .. } = step.deed else {
                bytes.extend(record(2, &[(12, player(step.seat)), (16, 1)]));
                continue;
            };
            let mut numbers =
                vec![(64, player(step.seat)), (100, dice.high().into()), (104, dice.low().into())];
            let moves = if let Played::Legal(play) = played { play.moves().to_vec() } else { Vec::new() };
            let points = moves.iter().flat_map(|step| [step.from, step.to]).map(|point| i32::from(point) - 1);
            numbers.extend((68..100).step_by(4).zip(points.chain([-1])));
            let (mut play, position) = (record(3, &numbers), *step.situation.position());
            play[9..35].copy_from_slice(
                &step.seat.first([position, position.flipped()])[0].board().map(i8::cast_unsigned),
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
    assert_is_short_match(&Match::read(&packed(&records())).unwrap());
}

#[test]
fn a_cut_off_or_swollen_xg_file_is_refused() {
    let file = packed(&records());
    assert!(Match::read(&file[..file.len() - 100]).unwrap_err().cause.contains("cut off"));
    assert!(Match::read(&packed(&vec![0; 129 << 20])).unwrap_err().cause.contains("limit of 128 MB"));
}
