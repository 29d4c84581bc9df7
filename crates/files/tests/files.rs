//! Encodings, limits and atomic writes.

use std::fs;

use barpoint_files::{LineTooLong, Lines, decode_text, printable, read_limited, write_atomically};

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| "\u{feff}Zoë\r\nb".encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let plain = ["Zoë\nb".into(), "\u{feff}Zoë\r\nb".into(), b"Zo\xeb\rb".to_vec()];
    for bytes in plain.into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(decode_text(&bytes), "Zoë\nb");
    }
}

#[test]
fn control_characters_cannot_reach_a_terminal() {
    assert_eq!(printable("a\x1b[2J\u{202e}é"), "a\u{fffd}[2J\u{fffd}é");
}

#[test]
fn lines_end_in_any_way_and_go_on_after_a_long_one() {
    let text = format!("a\r\n\0b\r{}\nc", "x".repeat(100_000));
    let mut lines = Lines::new(text.as_bytes());
    let read: Vec<_> = std::iter::from_fn(|| lines.read().unwrap()).collect();
    assert_eq!(read, [Ok("a".into()), Ok("b".into()), Err(LineTooLong), Ok("c".into())]);
}

#[test]
fn a_write_replaces_the_file_whole_and_a_read_keeps_to_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    write_atomically(&path, &vec![0; (1 << 20) + 1]).unwrap();
    assert!(read_limited(&path, 1).unwrap_err().to_string().contains("limit of 1 MB"));
    write_atomically(&path, b"new").unwrap();
    assert_eq!(read_limited(&path, 1).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
