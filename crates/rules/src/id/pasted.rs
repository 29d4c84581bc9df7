//! Finding the ID in what a user pasted.

use std::str::FromStr;

use super::ogid::is_ogid;
use super::{Amendments, IdError, Snapshot};
use crate::{Dice, Position};

/// Spaces, quotes, brackets and invisible marks, none of which occur inside an ID.
fn is_wrapping(c: char) -> bool {
    // Most characters are an ID's own, and are spared the search.
    let is_plain = c.is_ascii_alphanumeric() || matches!(c, '-' | ':');
    !is_plain && (c.is_whitespace() || "\"'`“”‘’«»<>()[]*,;\u{feff}\u{200b}\u{fffd}".contains(c))
}

/// The word after `label` and any `:` or `=`, whatever the label's case.
fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let mut windows = text.as_bytes().windows(label.len());
    let start = windows.position(|window| window.eq_ignore_ascii_case(label.as_bytes()))?;
    let rest = &text[start + label.len()..];
    match rest.trim_start().strip_prefix([':', '=']) {
        Some(rest) => Some(words(rest).next().unwrap_or_default()),
        None => words(rest).next().filter(|word| rest.starts_with(' ') && word.len() >= 12),
    }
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

fn is_base64(text: &str) -> bool {
    text.bytes().all(|c| c.is_ascii_alphanumeric() || b"+/".contains(&c))
}

/// Every Match ID has a run of zeros, which tells even a cut-off one from a word.
fn is_match_id(word: &str) -> bool {
    is_base64(word) && (word.len() == 12 || word.contains("AA"))
}

/// GNU Backgammon prints the two halves of its ID on two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdHalf {
    /// A Position ID under its label, which the Match ID all but surely follows.
    LabelledPosition,
    /// A Position ID by itself.
    BarePosition,
    /// A Match ID, with or without its label.
    Match,
}

impl IdHalf {
    /// The half that `line` holds, if it holds only one.
    pub fn of(line: &str) -> Option<Self> {
        let bare = |length: usize| line.trim().len() == length && is_base64(line.trim());
        if !line.contains(' ') && line.len() > 14 {
            return None;
        }
        match (labelled(line, "Position ID"), labelled(line, "Match ID")) {
            (Some(id), None) if !id.contains(':') => Some(Self::LabelledPosition),
            (None, Some(_)) => Some(Self::Match),
            _ if bare(14) => Some(Self::BarePosition),
            _ if bare(12) && line.contains("AA") => Some(Self::Match),
            _ => None,
        }
    }
}

/// The ID in `text`, and its last word there.
fn find_id(text: &str) -> Result<(Snapshot, &str), IdError> {
    if let Some(xgid) = labelled(text, "XGID") {
        return Ok((Snapshot::from_xgid(xgid)?, xgid));
    }
    if let Some(ogid) = labelled(text, "OGID") {
        return Ok((Snapshot::from_ogid(ogid)?, ogid));
    }
    let labelled_id = labelled(text, "Position ID");
    if let Some(match_id) = labelled(text, "Match ID") {
        let position_id = labelled_id.or_else(|| words(text).next().filter(|word| word.len() == 14));
        let position_id =
            position_id.ok_or(IdError::Mismatch("a Match ID needs its Position ID before it"))?;
        return Ok((gnubg(position_id, Some(match_id))?, match_id));
    }
    let labelled_id = labelled_id.or_else(|| {
        ["GNUbg ID", "GNUBGID", "GNU ID", "GNUID"].iter().find_map(|label| labelled(text, label))
    });
    let word = labelled_id.or_else(|| words(text).next()).unwrap_or_default();
    let counts = || words(text).map(str::parse).collect::<Result<Vec<i8>, _>>();
    let snapshot = match word.split_once(':') {
        _ if word.eq_ignore_ascii_case("start") => Snapshot::bare(Position::START),
        Some(("board", _)) => Err(IdError::Mismatch("a FIBS board line is no ID; `external` answers those")),
        _ if is_ogid(word) => Snapshot::from_ogid(word),
        Some((board, fields)) if fields.contains(':') || board.contains('-') => Snapshot::from_xgid(word),
        Some((position_id, match_id)) if is_base64(position_id) => gnubg(position_id, Some(match_id)),
        None if labelled_id.is_some() || word.len() >= 8 && is_base64(word) => {
            let match_id = words(after(text, word)).next().filter(|next| is_match_id(next));
            return Ok((gnubg(word, match_id)?, match_id.unwrap_or(word)));
        }
        None if word.len() >= 8 && word.contains("--") => Snapshot::from_xgid(word),
        _ => match counts() {
            Ok(counts) if counts.len() == 27 && counts[26] > 10 => {
                let roll = text.trim_end_matches(is_wrapping).rfind(is_wrapping).unwrap_or_default();
                return Ok((typed_board(&counts[..26])?, &text[..roll]));
            }
            Ok(counts) if counts.len() > 1 => return Ok((typed_board(&counts)?, text)),
            _ => Err(IdError::Unknown(text.trim().chars().take(40).collect())),
        },
    };
    Ok((snapshot?, word))
}

fn after<'a>(text: &'a str, word: &str) -> &'a str {
    text.split_once(word).map_or("", |(_, rest)| rest)
}

/// The roll in the words after an ID: `31`, `3-1`, `3 1`, `with 31`, `White to play 31`.
fn trailing_dice(rest: &str) -> Result<Option<Dice>, IdError> {
    const CUES: [&str; 6] = ["with", "dice", "roll", "rolls", "rolled", "play"];
    let line = rest.lines().next().unwrap_or_default().to_lowercase();
    let words =
        words(&line).flat_map(|word| word.split([':', '=', '?'])).filter(|word| !matches!(*word, "" | "-"));
    let words: Vec<&str> = words.collect();
    let is_digits = |word: &str| word.len() <= 3 && word.bytes().all(|c| c.is_ascii_digit() || c == b'-');
    let is_cued = |&at: &usize| is_digits(words[at]) && (at == 0 || CUES.contains(&words[at - 1]));
    let Some(first) = (0..words.len()).find(is_cued) else { return Ok(None) };
    let roll =
        words[first..].iter().copied().take_while(|word| is_digits(word)).collect::<Vec<_>>().join(" ");
    Ok(Some(roll.parse()?))
}

impl FromStr for Snapshot {
    type Err = IdError;

    /// Reads an XGID, a GNU Backgammon ID, a bare Position ID, an OGID, the 26 counts of
    /// [`Position::from_board`] or `start`. A roll may follow an ID. Labels, quotes and a diagram
    /// around it are ignored.
    fn from_str(text: &str) -> Result<Self, IdError> {
        let text = text.split(':').map(str::trim).collect::<Vec<_>>().join(":");
        let (snapshot, id) = find_id(&text)?;
        match (snapshot.dice(), trailing_dice(after(&text, id))?) {
            (Some(own), Some(dice)) if own != dice => {
                Err(IdError::Mismatch("the ID has other dice than those written after it"))
            }
            (_, None) => snapshot.checked(),
            (_, dice) => snapshot.checked()?.amended(&Amendments { dice, ..Amendments::default() }),
        }
    }
}
