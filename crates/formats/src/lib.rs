//! Match files: `.mat` text in any dialect, GNU Backgammon's SGF, XG's binary files, and transcripts.
//!
//! Each reader only recognises what its format says. `replay` applies the rules to each game, and
//! `series` joins the games into matches.

mod error;
mod mat;
mod replay;
mod series;
mod sgf;
mod transcript;
mod written;
mod xg;

use barpoint_files::decode_text;
use barpoint_rules::MatchRecord;

pub use error::MatchError;
pub use mat::MatWriter;
pub use series::Overrides;
pub use transcript::{Entered, Transcript};

use series::Series;

/// The size limit for a match file. A long analysed match takes about 2 MB.
pub const LARGEST_FILE_MB: u64 = 64;

/// The extensions that match files have.
pub const EXTENSIONS: [&str; 5] = ["mat", "txt", "sgf", "xg", "xgp"];

/// The matches in a file, whose format is told from its contents. There is at least one.
pub fn read(bytes: &[u8], overrides: Overrides) -> Result<Vec<MatchRecord>, MatchError> {
    if bytes.len() as u64 > LARGEST_FILE_MB << 20 {
        return Err(MatchError::whole(format!("it is larger than the limit of {LARGEST_FILE_MB} MB")));
    }
    let mut series = Series::new(overrides);
    if bytes.starts_with(xg::MAGIC) {
        xg::read(bytes, &mut series)?;
    } else {
        let text = decode_text(bytes);
        match sgf::start(&text) {
            Some(start) => sgf::read(&text, start, &mut series)?,
            None => mat::read(&text, &mut series)?,
        }
    }
    series.finish()
}
