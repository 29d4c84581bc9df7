//! How a command fails, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use barpoint::files::{OutputError, printable};

/// An error that is the user's to mend: exit status 2. Any other gives 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(String);

pub fn bad_input(cause: impl Display) -> anyhow::Error {
    BadInput(cause.to_string()).into()
}

pub trait OrBadInput<T> {
    /// Blames the error on the input.
    fn or_bad_input(self) -> anyhow::Result<T>;
}

impl<T, E: Display> OrBadInput<T> for Result<T, E> {
    fn or_bad_input(self) -> anyhow::Result<T> {
        self.map_err(bad_input)
    }
}

/// Lines that may quote users' text, made harmless.
pub fn for_terminal(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Writes a line to stderr, which may be closed.
pub fn tell(message: impl Display) {
    use io::Write;
    let _ = writeln!(io::stderr(), "{}", for_terminal(message.to_string().trim_end()));
}

/// Whether the reader of stdout has left, which is no failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if is_closed_pipe(error) {
        return ExitCode::SUCCESS;
    }
    tell(format!("error: {error:#}"));
    let is_refusal = error.downcast_ref().is_some_and(OutputError::is_refusal);
    let is_refused_by_engine =
        error.downcast_ref().is_some_and(|error| !matches!(error, barpoint::Error::Cancelled));
    ExitCode::from(if is_refusal || is_refused_by_engine || error.is::<BadInput>() { 2 } else { 1 })
}
