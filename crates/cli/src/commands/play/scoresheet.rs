//! The games so far as a `.mat` file, and getting it onto the disk.

use std::path::Path;

use barpoint_analysis::matches::MatWriter;
use barpoint_files::{Destination, OutputError, OutputKind, OutputRule};

use super::game::Game;

/// Games cannot be played again, so an earlier file of them is not replaced either.
const GAMES: OutputKind = OutputKind { extensions: &["mat"], mark: None };

pub struct Scoresheet {
    /// The games before the present one.
    earlier: MatWriter,
    /// Those and the present one.
    all: MatWriter,
    outputs: OutputRule,
    /// Where it goes after every turn.
    destination: Option<Destination>,
    is_saved: bool,
}

impl Scoresheet {
    pub fn new(empty: MatWriter, outputs: OutputRule, path: Option<&Path>) -> Result<Self, OutputError> {
        let destination = path.map(|path| outputs.destination(path, GAMES)).transpose()?;
        Ok(Self { earlier: empty.clone(), all: empty, outputs, destination, is_saved: false })
    }

    /// Writes down the present game as it now stands, and keeps any file up to date.
    pub fn update(&mut self, game: &Game) -> Result<(), OutputError> {
        self.all = self.earlier.clone();
        match game.record() {
            Some(record) => {
                self.all.add(&record);
                self.earlier = self.all.clone();
            }
            None if game.actions.is_empty() => {}
            None => self.all.add_unfinished(&game.actions),
        }
        self.is_saved = false;
        if let Some(destination) = &mut self.destination {
            destination.write(self.all.text().as_bytes())?;
            self.is_saved = true;
        }
        Ok(())
    }

    /// Saves it under a name that the user typed. With `replace` he has agreed to lose what is there.
    pub fn save_as(&mut self, path: &Path, replace: bool) -> Result<(), OutputError> {
        let force = self.outputs.force || replace || Some(path) == self.path();
        OutputRule { force, ..self.outputs.clone() }
            .destination(path, GAMES)?
            .write(self.text().as_bytes())?;
        self.is_saved = true;
        Ok(())
    }

    pub fn path(&self) -> Option<&Path> {
        self.destination.as_ref().map(Destination::path)
    }

    /// Whether some file holds all of it.
    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    pub fn text(&self) -> &str {
        self.all.text()
    }
}
