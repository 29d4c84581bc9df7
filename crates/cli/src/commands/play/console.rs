//! Talking with the user: with line editing and history on a terminal, and plainly on a pipe.

use std::io::{self, IsTerminal, Stdin, Write};

use barpoint::files::{Lines, printable};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

pub enum Console {
    Terminal(Box<DefaultEditor>),
    Pipe(Lines<Stdin>),
}

pub fn say(text: impl AsRef<str>) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.as_ref().trim_end())
}

pub fn apology(error: &anyhow::Error) -> String {
    printable(&format!("Sorry: {error:#}."))
}

impl Console {
    pub fn new() -> anyhow::Result<Self> {
        Ok(match io::stdin().is_terminal() {
            true => Self::Terminal(
                DefaultEditor::with_config(Config::builder().auto_add_history(true).build())?.into(),
            ),
            false => Self::Pipe(Lines::new(io::stdin())),
        })
    }

    /// `None` at the end of the input, and on Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> anyhow::Result<Option<String>> {
        let line = match self {
            Self::Terminal(editor) => match editor.readline(&format!("{prompt} ")) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => None,
                line => Some(line?),
            },
            Self::Pipe(lines) => {
                write!(io::stdout(), "{prompt} ")?;
                io::stdout().flush()?;
                lines.read()?.map(|line| line.unwrap_or("(an over-long line)".into()))
            }
        };
        Ok(line.map(|line| line.trim().into()))
    }

    /// The answer to a question of yes or no. The end of the input is a no.
    pub fn confirm(&mut self, question: &str, usual: bool) -> anyhow::Result<bool> {
        let answer = self.ask(&format!("{question} {}", if usual { "[Y/n]" } else { "[y/N]" }))?;
        Ok(answer.is_some_and(|answer| {
            answer.starts_with(['y', 'Y']) || usual && !answer.starts_with(['n', 'N', 'q', 'Q'])
        }))
    }
}
