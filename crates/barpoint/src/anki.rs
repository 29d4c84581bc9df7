//! Cards as an Anki deck: a zip file with an SQLite database.

use std::io::{self, Cursor, Write};

use rusqlite::{Connection, MAIN_DB};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::files::OutputKind;
use crate::{Card, Error, render};

/// How a deck is known again: by the name of its first member, which Anki ignores.
pub const ANKI_DECK: OutputKind = OutputKind { extensions: &["apkg"], mark: Some(MARK) };
const MARK: &str = "barpoint-cards";

/// The contents of an `.apkg` file.
pub fn anki_deck(cards: &[Card]) -> Result<Vec<u8>, Error> {
    let pack = || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
        let mut database = Connection::open_in_memory()?;
        database.execute_batch(&render::deck_sql(cards))?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, contents) in
            [(MARK, &b""[..]), ("collection.anki2", &database.serialize(MAIN_DB)?), ("media", b"{}")]
        {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(|error| Error::Io(io::Error::other(error)))
}
