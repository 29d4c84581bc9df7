//! Finding the ID in what a user pasted.

use std::str::FromStr;

use super::{IdError, Snapshot};
use crate::Position;

/// Spaces, quotes, brackets and invisible marks, none of which occur inside an ID.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || "\"'`“”‘’«»<>()[],;\u{feff}\u{200b}".contains(c)
}

/// The word after `label` and its `:` or `=`, whatever the label's case.
fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut windows = text.as_bytes().windows(label.len());
    let start = windows.position(|window| window.eq_ignore_ascii_case(label.as_bytes()))?;
    let rest = text[start + label.len()..].trim_start().strip_prefix([':', '='])?;
    Some(words(rest).next().unwrap_or_default())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(is_wrapping).filter(|word| !word.is_empty());
    words.map(|word| word.trim_end_matches('.'))
}

fn gnubg(position_id: &str, match_id: Option<&str>) -> Result<Snapshot, IdError> {
    match match_id {
        Some(match_id) => Snapshot::from_gnubg_id(position_id, match_id),
        None => Snapshot::bare(Position::from_id(position_id)?),
    }
}

fn typed_board(counts: &[i8]) -> Result<Snapshot, IdError> {
    IdError::check_length("a typed board", "numbers", 26, counts.len())?;
    let board = std::array::from_fn(|point| counts[point]);
    Snapshot::bare(Position::from_board(&board)?)
}

impl FromStr for Snapshot {
    type Err = IdError;

    /// Reads an XGID, a GNU Backgammon ID, a bare Position ID, the 26 counts of
    /// [`Position::from_board`] or `start`. Labels, quotes and a diagram around it are ignored.
    fn from_str(text: &str) -> Result<Self, IdError> {
        if let Some(xgid) = labelled(text, "XGID") {
            return Self::from_xgid(xgid.strip_prefix("XGID=").unwrap_or(xgid));
        }
        if let Some(position_id) = labelled(text, "Position ID") {
            return gnubg(position_id, labelled(text, "Match ID"));
        }
        let labelled_id = ["GNUbg ID", "GNUBGID", "GNU ID"].iter().find_map(|label| labelled(text, label));
        let joined = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let mut rest = words(&joined);
        let word = labelled_id.or_else(|| rest.next()).unwrap_or_default();
        let is_base64 = |text: &str| text.bytes().all(|c| c.is_ascii_alphanumeric() || b"+/".contains(&c));
        let counts = || words(text).map(str::parse).collect::<Result<Vec<i8>, _>>();
        match word.split_once(':') {
            _ if word.eq_ignore_ascii_case("start") => Self::bare(Position::START),
            Some((board, fields)) if fields.contains(':') || board.contains('-') => Self::from_xgid(word),
            Some((position_id, match_id)) if is_base64(position_id) => gnubg(position_id, Some(match_id)),
            None if word.len() >= 8 && is_base64(word) => {
                // Every Match ID has a run of zeros, which tells even a cut-off one from a word.
                gnubg(
                    word,
                    rest.next().filter(|next| is_base64(next) && (next.len() == 12 || next.contains("AA"))),
                )
            }
            None if word.len() >= 8 && word.contains("--") => Self::from_xgid(word),
            _ => match counts() {
                Ok(counts) if counts.len() > 1 => typed_board(&counts),
                _ => Err(IdError::Unknown(text.trim().chars().take(40).collect())),
            },
        }
    }
}
