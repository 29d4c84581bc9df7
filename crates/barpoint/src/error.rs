//! What can go wrong.

use std::io;

/// Why a call failed. Each message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An ID, a board, dice, a cube or a score that is impossible, or a game that is over.
    #[error("{0}")]
    Position(String),
    /// A play that cannot be read or is not legal.
    #[error("{0}")]
    Play(String),
    /// An option outside its range.
    #[error("{0}")]
    Options(String),
    /// A model that is damaged or of an unknown version.
    #[error("{0}")]
    Model(String),
    /// A match equity table that cannot be used.
    #[error("{0}")]
    MatchTable(String),
    /// A match file that is damaged or of an unknown format.
    #[error("{message}")]
    #[non_exhaustive]
    MatchFile {
        /// The line at fault, or the record of an `.xg` file.
        line: Option<usize>,
        /// The place and the cause.
        message: String,
    },
    /// A file that cannot be read, or is past its size limit.
    #[error(transparent)]
    Io(io::Error),
    /// The work was stopped through its [`Cancel`](crate::Cancel).
    #[error("the work was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn position(cause: impl ToString) -> Self {
        Self::Position(cause.to_string())
    }
}
