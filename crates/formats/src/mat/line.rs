//! What one line of a `.mat` file says. Lines and cells are known by their words, not their columns.

use std::sync::LazyLock;

use barpoint_rules::{BySeat, Dice, Position};
use regex_lite::{Captures, Regex};

use crate::error::{Fault, quoted};
use crate::replay::Entry;
use crate::written::Written;

/// A longer line is not part of a match, though it may be text above one.
const LONGEST_LINE: usize = 2000;
const TAB_STOP: usize = 8;

pub(super) enum Line<'a> {
    /// A blank line, a comment, or a tag of no consequence.
    Nothing,
    /// A tag's name in lower case, and its value.
    Tag(String, &'a str),
    /// `; Set Pos=…`: an XGID's board and the cube.
    SetUp(&'a str, &'a str),
    /// `7 point match`.
    Header(u32),
    /// `Game 1`.
    Game(u32),
    /// A move number, or a result without one. The cells start at this byte.
    Cells(Option<u32>, usize),
    /// Anything else, the score line included.
    Text,
}

macro_rules! pattern {
    ($source:literal) => {{
        static PATTERN: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($source).expect("the pattern is valid"));
        &*PATTERN
    }};
}

fn group<'a>(found: &Captures<'a>, number: usize) -> &'a str {
    found.get(number).map_or("", |group| group.as_str().trim())
}

pub(super) fn classify(line: &str) -> Line<'_> {
    let text = line.trim();
    let number = |found: &Captures| group(found, 1).parse().unwrap_or(u32::MAX);
    if text.is_empty() {
        Line::Nothing
    } else if text.starts_with(';') || text.starts_with('#') && scores(text).is_none() {
        comment(text)
    } else if line.len() > LONGEST_LINE {
        Line::Text
    } else if let Some(found) = pattern!(r"^\s*(\d+)\s*\)").captures(line) {
        Line::Cells(Some(number(&found)), found[0].len())
    } else if pattern!(r"(?i)^((wins|losses|loses)\s+\d+|resigns\b[^:]*$)").is_match(text) {
        Line::Cells(None, 0)
    } else if let Some(found) = pattern!(r"(?i)^game\s*(\d+)[.:]?$").captures(text) {
        Line::Game(number(&found))
    } else if let Some(found) = pattern!(r"(?i)^(\d+)[\s-]*(?:points?|pts?)\s+match\b").captures(text) {
        Line::Header(number(&found))
    } else if pattern!(r"(?i)^(unlimited|money)\s+(match|session|game)$").is_match(text) {
        Line::Header(0)
    } else {
        Line::Text
    }
}

fn comment(text: &str) -> Line<'_> {
    if text.len() > LONGEST_LINE {
        Line::Nothing
    } else if let Some(found) = pattern!(r#"^;\s*\[\s*(\w+)\s+"?([^"\]]*)"#).captures(text) {
        Line::Tag(group(&found, 1).to_lowercase(), group(&found, 2))
    } else if let Some(found) = pattern!(r"(?i)^;\s*set\s+pos\s*=\s*([^/\s]*)/?(\S*)").captures(text) {
        Line::SetUp(group(&found, 1), group(&found, 2))
    } else {
        Line::Nothing
    }
}

/// The names and points of a score line. A rating after a name is dropped.
pub(super) fn scores(line: &str) -> Option<(BySeat<String>, BySeat<u32>)> {
    let short = Some(line).filter(|line| line.len() <= LONGEST_LINE)?;
    // A colon between spaces comes first, because a name may hold one too.
    let spaced = pattern!(r"^(.*?)\s:\s+(\d+)\s(.*):\s*(\d+)\s*$").captures(short);
    let found = spaced.or_else(|| pattern!(r"^(.*?):\s*(\d+)\s(.*):\s*(\d+)\s*$").captures(short))?;
    let name = |number| pattern!(r",\d{3,4}(\.\d+)?$").replace(group(&found, number), "").into_owned();
    Some((
        BySeat([name(1), name(3)]),
        BySeat([group(&found, 2).parse().ok()?, group(&found, 4).parse().ok()?]),
    ))
}

/// What a cell holds.
pub(super) enum Content {
    Entry(Entry),
    /// With the points, and whether they are said to win the match.
    Wins(u32, bool),
    /// `Losses` or `Resigns`: this player lost.
    Loses,
    Unreadable(Fault),
}

pub(super) struct Cell {
    /// Where it starts, with tabs expanded.
    pub column: usize,
    pub content: Content,
}

/// The cells of a line from byte `start` on.
pub(super) fn cells(line: &str, start: usize) -> Vec<Cell> {
    let opener = pattern!(
        r"(?i)\b(\d\d\s*:|(?:re)?doubles?\b|takes?\b|accepts?\b|drops?\b|pass(?:es)\b|rejects?\b|beavers?\b|raccoons?\b|wins\b|losses\b|loses\b|resigns?\b)"
    );
    // The names inside a Snowie board must not be taken for cells.
    let board = pattern!(r"\([^)]*;.*\)").find(line).map(|board| board.range()).unwrap_or_default();
    let starts =
        opener.find_iter(&line[start..]).map(|word| start + word.start()).filter(|at| !board.contains(at));
    let bounds: Vec<usize> = starts.chain([line.len()]).collect();
    let before = &line[start..bounds[0]];
    let stray = (!before.trim().is_empty()).then(|| Cell {
        column: 0,
        content: Content::Unreadable(format!("cannot read {}", quoted(before)).into()),
    });
    let cell = |bounds: &[usize]| {
        let advance =
            |column: usize, c| if c == '\t' { (column + 1).next_multiple_of(TAB_STOP) } else { column + 1 };
        // Galaxy repeats the move number inside a line.
        let text = pattern!(r"\s\d+\)\s*$").replace(&line[bounds[0]..bounds[1]], "");
        let content = content(text.trim()).unwrap_or_else(Content::Unreadable);
        Cell { column: line[..bounds[0]].chars().fold(0, advance), content }
    };
    stray.into_iter().chain(bounds.windows(2).map(cell)).collect()
}

fn content(text: &str) -> Result<Content, Fault> {
    if let Some((dice, play)) =
        text.split_once(':').filter(|_| text.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Ok(Content::Entry(Entry::Roll(dice.parse::<Dice>()?, written(play.trim())?)));
    }
    let lower = text.to_lowercase();
    let unreadable = || format!("cannot read {}", quoted(text));
    let found =
        pattern!(r"^([a-z]+)(?:\s*(?:=>|=|->|to)?\s*(\d{1,9}))?(\s[a-z\s().,!]*)?[.!]?$").captures(&lower);
    let found = found.ok_or_else(unreadable)?;
    let number = group(&found, 2).parse().ok();
    Ok(match group(&found, 1).trim_end_matches('s') {
        "double" | "redouble" => Content::Entry(Entry::Double(number)),
        "take" | "accept" => Content::Entry(Entry::Take),
        "drop" | "passe" | "reject" => Content::Entry(Entry::Pass),
        "beaver" | "raccoon" => Content::Entry(Entry::Beaver),
        "win" => Content::Wins(number.ok_or_else(unreadable)?, group(&found, 3).contains("match")),
        _ => Content::Loses,
    })
}

fn written(play: &str) -> Result<Written, Fault> {
    if play.starts_with('?') && play.chars().all(|c| c == '?') {
        Ok(Written::Unplayed)
    } else if let Some(found) = pattern!(r"(?i)^illegal\s+play\s*\((.*)\)$").captures(play) {
        snowie_board(group(&found, 1)).map(Written::Board)
    } else {
        Ok(Written::Steps(play.parse()?))
    }
}

/// Snowie's list ends with the 26 counts of the player who rolls next, and then his dice.
fn snowie_board(fields: &str) -> Result<Position, Fault> {
    let counts =
        fields.trim_end_matches(';').rsplit(';').skip(2).take(26).map(|count| count.trim().parse().ok());
    let counts: Option<Vec<i8>> = counts.collect();
    let mut board: [i8; 26] =
        counts.and_then(|counts| counts.try_into().ok()).ok_or("cannot read the board of an illegal play")?;
    board.reverse();
    let position = Position::from_board(&board)?;
    if position.mover().occupied().is_empty() {
        Err("an illegal play bears off for the opponent".into())
    } else {
        Ok(position)
    }
}
