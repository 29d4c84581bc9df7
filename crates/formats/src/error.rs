//! What is wrong with a match file, and where.

use std::fmt;

use barpoint_rules::Place;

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
    pub(crate) fn no_match() -> Self {
        Self::whole(NO_MATCH)
    }

    /// Whether the file is something else altogether, and not a damaged match.
    pub fn is_no_match(&self) -> bool {
        self.cause == NO_MATCH
    }

    pub(crate) fn at(place: Place, cause: impl fmt::Display) -> Self {
        Self { place: Some(place), cause: cause.to_string() }
    }

    pub(crate) fn whole(cause: impl fmt::Display) -> Self {
        Self { place: None, cause: cause.to_string() }
    }
}

/// Why one entry of a file cannot stand. The reader adds the place.
pub(crate) type Fault = Box<dyn std::error::Error>;

/// The start of some text from the file, fit to quote in a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(40).collect::<String>())
}
