//! Encodings, limits and the rule for outputs.

use std::fs;
use std::path::Path;

use barpoint_files::{LineTooLong, Lines, OutputKind, OutputRule, decode_text, printable, read_limited};

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let plain = ["Zoë\nb".into(), "\u{feff}Zoë\r\nb".into(), b"Zo\xeb\rb".to_vec()];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16("Zoë\r\nb", order));
    for bytes in plain.into_iter().chain(wide) {
        assert_eq!(decode_text(&bytes), "Zoë\nb");
    }
}

#[test]
fn names_in_windows_code_pages_keep_their_letters() {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};
    for (encoding, names) in [
        (WINDOWS_1252, ["Šimon O’Neil", "Žižek Lœw"]),
        (WINDOWS_1252, ["José Muñoz", "Søren Møller"]),
        (WINDOWS_1252, ["Jürgen Weiß", "François"]),
        (WINDOWS_1252, ["André", "Åsa"]),
        (WINDOWS_1251, ["Сергей Иванов", "Наталья"]),
    ] {
        let text = format!(" 1 point match\n\n Game 1\n {} : 0      {} : 0\n", names[0], names[1]);
        assert_eq!(decode_text(&encoding.encode(&text).0), text);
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
fn lines_in_utf16_read_like_plain_ones() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = utf16("Zoë\r\nb\r\n", order);
        let mut lines = Lines::new(&bytes[..]);
        let read: Vec<_> = std::iter::from_fn(|| lines.read().unwrap()).collect();
        assert_eq!(read, [Ok("Zoë".into()), Ok("b".into())]);
    }
}

const PICTURE: OutputKind = OutputKind { extensions: &["svg"], mark: Some("ours") };

fn write(rule: &OutputRule, path: &Path, contents: &str) -> Result<(), String> {
    let written = rule.destination(path, PICTURE).and_then(|mut file| file.write(contents.as_bytes()));
    written.map_err(|error| error.to_string())
}

#[test]
fn a_write_replaces_an_earlier_output_whole_and_a_read_keeps_to_its_limit() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rule) = (folder.path().join("file"), OutputRule::default());
    write(&rule, &path, &"ours".repeat(300_000)).unwrap();
    assert!(read_limited(&path, 1).unwrap_err().to_string().contains("limit of 1 MB"));
    write(&rule, &path, "new").unwrap();
    assert_eq!(read_limited(&path, 1).unwrap(), b"new");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_force_replaces_a_strangers_file_and_nothing_replaces_an_input_or_a_read_only_one() {
    let folder = tempfile::tempdir().unwrap();
    let [theirs, input, link, locked] =
        ["theirs", "input", "link", "locked"].map(|name| folder.path().join(name));
    fs::write(&theirs, "precious").and(fs::write(&input, "ours")).and(fs::write(&locked, "ours")).unwrap();
    fs::hard_link(&input, &link).unwrap();
    let mut read_only = fs::metadata(&locked).unwrap().permissions();
    read_only.set_readonly(true);
    fs::set_permissions(&locked, read_only).unwrap();

    let [careful, forced] = [false, true].map(|force| OutputRule { inputs: vec![input.clone()], force });
    assert!(write(&careful, &theirs, "new").unwrap_err().contains("--force"));
    assert_eq!(fs::read(&theirs).unwrap(), b"precious");
    write(&forced, &theirs, "new").unwrap();
    for (path, cause) in [(&input, "an input"), (&link, "an input"), (&locked, "read-only")] {
        assert!(write(&forced, path, "new").unwrap_err().contains(cause));
        assert_eq!(fs::read(path).unwrap(), b"ours");
    }
}

#[test]
fn a_name_is_checked_before_the_work_and_again_after_it() {
    let (folder, rule) = (tempfile::tempdir().unwrap(), OutputRule::default());
    for (name, cause) in [
        ("p.PNG", "ends in .svg"),
        ("no/p.svg", "does not exist"),
        ("no/", "does not exist"),
        (".", "a folder"),
    ] {
        let error = rule.destination(&folder.path().join(name), PICTURE).unwrap_err();
        assert!(error.is_refusal() && error.to_string().contains(cause), "{error}");
    }
    let mut destination = rule.destination(&folder.path().join("p.svg"), PICTURE).unwrap();
    fs::write(destination.path(), "precious").unwrap();
    assert!(destination.write(b"ours").unwrap_err().is_refusal());
}
