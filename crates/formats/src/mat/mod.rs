//! Reading `.mat` and `.txt` matches. There is no standard, so this reads by meaning: the order of
//! play says whose a cell is, and its column is asked only where nothing else tells.

mod game;
mod line;
mod write;

use barpoint_rules::{Cube, Place};

use crate::MatchError;
use crate::error::quoted;
use crate::series::{Header, Heading, Series, unless_blank};
use game::GameReader;
use line::{Content, Line, cells, classify, scores};

pub use write::MatWriter;

/// Barpoint's own tag, with an XGID, for what XG's `Set Pos` cannot say.
const POSITION_TAG: &str = "Position";

/// A line that says something.
struct Row<'a> {
    place: Place,
    text: &'a str,
    line: Line<'a>,
    /// Whether the file stops in it, without a line ending.
    is_cut: bool,
}

impl Row<'_> {
    /// Whether its first cell is something that a player did.
    fn acts(&self) -> bool {
        let Line::Cells(_, start) = self.line else { return false };
        cells(self.text, start).first().is_some_and(|cell| matches!(cell.content, Content::Entry(_)))
    }
}

pub(super) fn read(text: &str, series: &mut Series) -> Result<(), MatchError> {
    // Web pages leave no-break spaces, and old programs end with Ctrl-Z.
    let text = text.replace(|c: char| !c.is_ascii() && c.is_whitespace() || c == '\x1a', " ");
    let rows = (1..).zip(text.split_inclusive('\n')).flat_map(|(number, whole)| {
        let line = whole.trim_end_matches('\n');
        // Where files were joined, the next one's first tag may follow a result on its line.
        let tag = line
            .find("; [")
            .filter(|&at| line[..at].to_lowercase().contains("wins") && !line.starts_with(';'));
        let (own, joined) = line.split_at(tag.unwrap_or(line.len()));
        [own, joined].map(|text| Row {
            place: Place::Line(number),
            text,
            line: classify(text),
            is_cut: text == whole,
        })
    });
    let rows: Vec<Row> = rows.filter(|row| !matches!(row.line, Line::Nothing)).collect();
    let starts = game_starts(&rows);
    let first = *starts.first().ok_or_else(MatchError::no_match)?;
    let is_spaced = |row: &Row| {
        !matches!(row.line, Line::Tag(..)) && (row.text.contains("\t\t") || row.text.contains("        "))
    };
    let has_columns = rows[first..].iter().any(is_spaced);

    let missing =
        MatchError::at(rows[first].place, "no line such as \"7 point match\" comes before the first game");
    let (mut stated_header, mut has_header) = (header_in(&rows[..first])?.ok_or(missing)?, true);
    let ends = starts[1..].iter().copied().chain([rows.len()]);
    for (start, end) in starts.iter().copied().zip(ends) {
        let (stated, body) = heading(&rows[start..end]);
        let header = body.iter().position(|row| matches!(row.line, Line::Header(_)));
        let next_header = match header {
            Some(header) => {
                let last_cells = body[..header].iter().rposition(|row| matches!(row.line, Line::Cells(..)));
                header_in(&body[last_cells.map_or(0, |last| last + 1)..])?
            }
            None => None,
        };
        let this = Heading {
            header: stated_header.clone(),
            is_first: has_header || stated.is_first,
            rules_are_assumed: !has_header,
            ..stated
        };
        let place = rows[(end - body.len()).saturating_sub(1).max(start)].place;
        let next_score = heading(&rows[end..]).0.score.filter(|_| header.is_none());
        let reader = GameReader::new(
            series.begin_game(place, &this),
            stated_header.rules.length,
            next_score,
            has_columns,
        );
        series.end_game(reader.read(&body[..header.unwrap_or(body.len())]))?;
        has_header = next_header.is_some();
        stated_header = next_header.unwrap_or(stated_header);
    }
    Ok(())
}

/// A game starts at a line such as `Game 1`, or where that is missing, at a score above a move 1.
fn game_starts(rows: &[Row]) -> Vec<usize> {
    let is_game = |index: usize| matches!(rows[index].line, Line::Game(_));
    let is_score = |index: usize| rows.get(index).is_some_and(|row| scores(row.text).is_some());
    let is_lone_score = |index: usize| {
        matches!(rows[index..], [Row { line: Line::Text, .. }, Row { line: Line::Cells(Some(1), _), .. }, ..])
            && (index == 0 || !is_game(index - 1))
            && is_score(index)
    };
    let starts: Vec<usize> =
        (0..rows.len()).filter(|&index| is_game(index) || is_lone_score(index)).collect();
    // Text above a match may mention a game too.
    let is_played = |&start: &usize| {
        !is_game(start) || is_score(start + 1) || rows[start + 1..].iter().take(2).any(Row::acts)
    };
    starts[starts.iter().position(is_played).unwrap_or(0)..].to_vec()
}

/// What a game's first rows say, and the rows after them.
fn heading<'a, 'text>(mut rows: &'a [Row<'text>]) -> (Heading, &'a [Row<'text>]) {
    let mut heading = Heading::default();
    if let [Row { line: Line::Game(number), .. }, rest @ ..] = rows {
        (heading.is_first, rows) = (*number == 1, rest);
    }
    if let [row, rest @ ..] = rows {
        (heading.names, heading.score) = scores(row.text).filter(|_| !row.acts()).unzip();
        if heading.score.is_some() || matches!(row.line, Line::Text) {
            rows = rest;
        }
    }
    (heading, rows)
}

/// What the rows above a match's first game say, if they have a line such as `7 point match`.
fn header_in(rows: &[Row]) -> Result<Option<Header>, MatchError> {
    let (mut header, mut has_length) = (Header::default(), false);
    for row in rows {
        match &row.line {
            Line::Header(length) => (header.rules.length, has_length) = (*length, true),
            Line::Cells(..) if has_length && row.acts() => {
                return Err(MatchError::at(row.place, "a play comes before any line such as \"Game 1\""));
            }
            Line::Tag(name, value) => {
                read_tag(&mut header, name, value).map_err(|cause| MatchError::at(row.place, cause))?
            }
            _ => {}
        }
    }
    Ok(has_length.then_some(header))
}

fn read_tag(header: &mut Header, name: &str, value: &str) -> Result<(), String> {
    let (rules, lower) = (&mut header.rules, value.to_lowercase());
    let (is_on, is_off) =
        (matches!(&*lower, "on" | "yes" | "true"), matches!(&*lower, "off" | "no" | "false"));
    match (name, &*lower) {
        ("jacoby", _) => (rules.jacoby, header.states_jacoby) = (is_on, is_on || is_off),
        ("beaver" | "beavers", _) => rules.beavers = is_on,
        ("crawford", _) => rules.crawford = !is_off,
        ("holland", _) => rules.holland = is_on,
        ("cubelimit", limit) => {
            let level = limit.parse().ok().and_then(u64::checked_ilog2);
            rules.cube_limit = level.map(|level| 1 << level.min(Cube::TOP_LEVEL.into()));
        }
        ("eventdate", _) => header.date = unless_blank(&value.replace('.', "-")),
        ("event", _) => header.event = unless_blank(value),
        ("site", _) => header.site = unless_blank(value),
        ("variation", "backgammon" | "standard" | "") => {}
        ("variation", "nackgammon") => rules.nackgammon = true,
        ("variation", _) => return Err(format!("the variation {} is not supported", quoted(value))),
        _ => {}
    }
    Ok(())
}
