//! What is wrong with a match file, and where.

use std::fmt;

/// A place in a match file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A line of a text file, from 1.
    Line(usize),
    /// A record of a binary file, from 1.
    Record(usize),
}

impl Place {
    /// The number of the line or the record.
    pub fn number(self) -> usize {
        let (Self::Line(number) | Self::Record(number)) = self;
        number
    }

    pub(super) fn error(self, cause: impl fmt::Display) -> MatchError {
        MatchError { place: Some(self), cause: cause.to_string() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Record(number) => write!(f, "record {number}"),
        }
    }
}

/// Why a file cannot be read as a match.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.map(|place| format!("{place}: ")).unwrap_or_default())]
pub struct MatchError {
    /// Where, unless it is the file as a whole.
    pub place: Option<Place>,
    /// What.
    pub cause: String,
}

const NO_MATCH: &str = "it is not a match file: .mat text, SGF, .xg or .xgp";

impl MatchError {
    pub(super) fn no_match() -> Self {
        Self::whole(NO_MATCH)
    }

    /// Whether the file is something else altogether, and not a damaged match.
    pub fn is_no_match(&self) -> bool {
        self.cause == NO_MATCH
    }

    pub(super) fn whole(cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }
}

/// Why one entry of a file cannot stand. The reader adds the place.
pub(super) type Fault = Box<dyn std::error::Error>;

/// The start of some text from the file, fit to quote in a message.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(40).collect::<String>())
}
