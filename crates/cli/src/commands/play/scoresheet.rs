//! The games so far as a `.mat` file, and getting it onto the disk.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use barpoint::Match;
use barpoint::files::{Destination, OutputError, OutputKind, OutputRule};

use super::console::{Console, apology, say};

/// Games cannot be played again, so an earlier file of them is not replaced either.
const GAMES: OutputKind = OutputKind { extensions: &["mat"], mark: None };

pub struct Scoresheet {
    text: String,
    outputs: OutputRule,
    /// Where it goes after every turn.
    destination: Option<Destination>,
    /// Whether some file holds all of it.
    is_saved: bool,
    /// Whether the last write failed, which the user has then been told.
    is_failing: bool,
}

impl Scoresheet {
    pub fn new(outputs: OutputRule, path: Option<&Path>) -> Result<Self, OutputError> {
        let destination = path.map(|path| outputs.destination(path, GAMES)).transpose()?;
        Ok(Self { text: String::new(), outputs, destination, is_saved: false, is_failing: false })
    }

    fn path(&self) -> Option<&Path> {
        self.destination.as_ref().map(Destination::path)
    }

    /// Writes down the match as it now stands. A file that cannot be written is no reason to stop
    /// playing: the next turn tries again.
    pub fn update(&mut self, game: &Match) -> anyhow::Result<()> {
        let text = game.record().to_mat();
        if text == self.text {
            return Ok(());
        }
        self.text = text;
        let written = self.destination.as_mut().map(|destination| destination.write(self.text.as_bytes()));
        self.is_saved = matches!(written, Some(Ok(())));
        let error = written.and_then(Result::err);
        let was_failing = std::mem::replace(&mut self.is_failing, error.is_some());
        match error.filter(|_| !was_failing) {
            Some(error) => {
                Ok(say(apology(&error.into()) + " The game goes on; type save FILE to keep it elsewhere.")?)
            }
            None => Ok(()),
        }
    }

    /// Saves under a name that the user typed, asking before it replaces another file.
    pub fn save_as(&mut self, name: &str, console: &mut Console) -> anyhow::Result<bool> {
        let at_home = name.strip_prefix("~/").zip(std::env::home_dir()).map(|(rest, home)| home.join(rest));
        let named = at_home.or((!name.is_empty()).then(|| PathBuf::from(name)));
        let path = named.or(self.path().map(Into::into)).context("name the file, as in: save match.mat")?;
        let is_own = Some(&*path) == self.path();
        if path.is_file() && !is_own && !console.confirm("That file exists. Replace it?", false)? {
            return Ok(false);
        }
        let outputs =
            OutputRule { force: self.outputs.force || is_own || path.is_file(), ..self.outputs.clone() };
        outputs.destination(&path, GAMES)?.write(self.text.as_bytes())?;
        self.is_saved = true;
        Ok(true)
    }

    /// Gives a last chance to keep the games. If a file was asked for and none could be written,
    /// they are printed.
    pub fn offer_to_save(&mut self, console: &mut Console) -> anyhow::Result<()> {
        let is_wanted = self.destination.is_some();
        while !self.is_saved && (is_wanted || matches!(console, Console::Terminal(_))) {
            let name = console.ask("Save the games as (Enter for no file):")?.unwrap_or_default();
            if name.is_empty() {
                break;
            }
            if let Err(error) = self.save_as(&name, console) {
                say(apology(&error))?;
            }
        }
        if is_wanted && !self.is_saved {
            say(format!("\n{}", self.text))?;
            bail!("the games could not be saved, so they are printed above");
        }
        Ok(())
    }
}
