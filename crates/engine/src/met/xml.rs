//! Reading GNU Backgammon's XML format for match equity tables.

use roxmltree::{Document, Node, ParsingOptions};

use super::{LONGEST, MatchTable};

const SHORTEST: usize = 5;
/// How far from 1 the two players' chances at a score may add up to, in a table of whole percents.
const ROUNDING: f64 = 0.0101;

/// Why a file is not a usable match equity table.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TableError {
    /// Text that is not XML.
    #[error("the file is not well-formed XML: {0}")]
    Xml(String),
    /// A missing part.
    #[error("the file has no {0}")]
    Missing(&'static str),
    /// A table given by a formula.
    #[error("the table is of type {0:?}, a formula; only explicit tables can be read")]
    Formula(String),
    /// An entry that is no chance.
    #[error("line {0}: {1:?} is not a chance between 0 and 1")]
    Entry(u32, String),
    /// Rows that do not make a table.
    #[error("the table must be square, and cover at least {SHORTEST}-away before and after Crawford")]
    Shape,
    /// A table in which points are not worth having.
    #[error("the table gives a player who is {0}-away a better chance than with a point more")]
    Order(usize),
    /// A table for players of unequal skill. A position does not say which of them is on roll.
    #[error(
        "the table is for unequal players, and nothing says which is on roll: it favours one of them at {0}-away, {1}-away"
    )]
    Unequal(usize, usize),
}

fn children<'a, 'text>(node: Node<'a, 'text>, name: &'static str) -> impl Iterator<Item = Node<'a, 'text>> {
    node.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(name))
}

fn entry(node: Node) -> Result<f64, TableError> {
    let text = node.text().unwrap_or_default().trim();
    let chance = text.replace(',', ".").parse().ok().filter(|chance| (0.0..=1.0).contains(chance));
    let line = || node.document().text_pos_at(node.range().start).row;
    // A rounded 0 or 1 is no certainty, and would leave nothing to normalise equities by.
    let chance = chance.map(|chance: f64| chance.clamp(1e-9, 1.0 - 1e-9));
    chance.ok_or_else(|| TableError::Entry(line(), text.chars().take(20).collect()))
}

fn rows(table: Node) -> Result<Vec<Vec<f64>>, TableError> {
    if let Some(kind) = table.attribute("type").filter(|kind| !kind.eq_ignore_ascii_case("explicit")) {
        return Err(TableError::Formula(kind.chars().take(20).collect()));
    }
    let row = |row| children(row, "me").take(LONGEST).map(entry).collect();
    children(table, "row").take(LONGEST).map(row).collect()
}

impl MatchTable {
    /// The size limit for a table's file.
    pub const LARGEST_FILE_MB: u64 = 1;

    /// Reads a table in GNU Backgammon's XML, and extends it to 64-away.
    pub fn from_xml(bytes: &[u8]) -> Result<Self, TableError> {
        let text = barpoint_files::decode_text(bytes);
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        let document = Document::parse_with_options(text.trim_start(), options);
        let document = document.map_err(|error| TableError::Xml(error.to_string()))?;
        let (pre, post) = ("pre-crawford-table", "post-crawford-table");
        let met = document.root_element();
        let before = rows(children(met, pre).next().ok_or(TableError::Missing(pre))?)?;
        // There may be one table for each player.
        let first_row = |table| Ok(rows(table)?.into_iter().next().unwrap_or_default());
        let mut afters = children(met, post).take(2).map(first_row).collect::<Result<Vec<_>, _>>()?;
        let after = afters.pop().ok_or(TableError::Missing(post))?;
        if before.len().min(after.len()) < SHORTEST || before.iter().any(|row| row.len() != before.len()) {
            return Err(TableError::Shape);
        }
        let improves = |away: usize| before[away].iter().zip(&before[away - 1]).any(|(far, near)| far > near);
        let improves_after = |away: usize| after[away] > after[away - 1];
        let disorder = (1..before.len()).find(|&away| improves(away));
        if let Some(away) = disorder.or((1..after.len()).find(|&away| improves_after(away))) {
            return Err(TableError::Order(away + 1));
        }
        let scores = (0..before.len()).flat_map(|ours| (0..=ours).map(move |theirs| (ours, theirs)));
        let gaps = scores.map(|(a, b)| (before[a][b] + before[b][a] - 1.0, a, b));
        let gaps_after =
            afters.iter().flatten().zip(&after).enumerate().map(|(away, (a, b))| (a - b, away, 0));
        match gaps.chain(gaps_after).find(|(gap, ..)| gap.abs() > ROUNDING) {
            Some((_, ours, theirs)) => Err(TableError::Unequal(ours + 1, theirs + 1)),
            None => Ok(Self::extended(&before, after)),
        }
    }
}
