//! How a command fails, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::process::ExitCode;

use barpoint_files::printable;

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

/// Writes a line to stderr. It may quote users' text, and stderr may be closed.
pub fn tell(message: impl Display) {
    use io::Write;
    let lines: Vec<String> = message.to_string().lines().map(printable).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    tell(format!("error: {error:#}"));
    ExitCode::from(if error.is::<BadInput>() { 2 } else { 1 })
}
