//! Match files: `.mat` text in any dialect, GNU Backgammon's SGF, and XG's binary files.
//!
//! Each reader only recognises what its format says. The rules are applied once, in `replay`.

mod error;
mod mat;
mod record;
mod replay;
mod sgf;
mod write;
mod xg;

use std::path::Path;

use barpoint_files::{decode_text, read_limited};

pub use error::{MatchError, Place};
pub use record::{Deed, Ending, Game, Match, Played, Step};
pub use write::MatWriter;

/// The size limit for a match file. A long analysed match takes about 2 MB.
pub const LARGEST_FILE_MB: u64 = 64;

impl Match {
    /// Reads a match file.
    pub fn load(path: &Path) -> Result<Self, MatchError> {
        Self::read(&read_limited(path, LARGEST_FILE_MB).map_err(MatchError::whole)?)
    }

    /// Reads the contents of a match file, whose format is told from them.
    pub fn read(bytes: &[u8]) -> Result<Self, MatchError> {
        if bytes.len() as u64 > LARGEST_FILE_MB << 20 {
            return Err(MatchError::whole(format!("it is larger than the limit of {LARGEST_FILE_MB} MB")));
        }
        if bytes.starts_with(xg::MAGIC) {
            return xg::read(bytes);
        }
        let text = decode_text(bytes);
        match sgf::start(&text) {
            Some(start) => sgf::read(&text, start),
            None => mat::read(&text),
        }
    }
}
