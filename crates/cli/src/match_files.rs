//! The match files that a command is given, and their analysis.

use std::path::{Path, PathBuf};

use barpoint::files::printable;
use barpoint::{Engine, Error, MatchRecord, MatchReport};
use walkdir::WalkDir;

use crate::failure::{OrBadInput, bad_input, tell};
use crate::options::{LevelArgs, MoneyRules};
use crate::progress::watching;

#[derive(clap::Args)]
pub struct MatchFiles {
    /// Match files: .mat or .txt, GNU Backgammon's .sgf, XG's .xg or .xgp; or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    level: LevelArgs,
    /// The games were played without the cube
    #[arg(long, help_heading = "Rules (they override the file)")]
    cubeless: bool,
    #[command(flatten, next_help_heading = "Rules (they override the file)")]
    money: MoneyRules,
}

/// The report on a match, or why its file has none.
pub type Outcome = Result<MatchReport, String>;

/// The files with a match file's extension in a folder and below it, hidden ones apart.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>();
    let is_match = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        path.is_file() && MatchRecord::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    Ok(paths.or_bad_input()?.into_iter().filter(is_match).collect())
}

impl MatchFiles {
    /// The matches in a file. Text in a folder that is no match at all, such as a note, holds none.
    fn read(&self, path: &Path) -> Result<Vec<MatchRecord>, String> {
        let may_be_a_note = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && !self.files.iter().any(|named| named == path);
        match MatchRecord::read(
            path,
            &self.money.applied_to(barpoint::Options::new().cubeless(self.cubeless)),
        ) {
            Err(error @ Error::MatchFile { is_no_match: true, .. }) if may_be_a_note => {
                tell(format!("Skipped {}: {error}", printable(&path.to_string_lossy())));
                Ok(Vec::new())
            }
            read => read.map_err(|error| error.to_string()),
        }
    }

    /// The files, with each folder's in its place.
    pub fn paths(&self) -> anyhow::Result<Vec<PathBuf>> {
        let expand = |path: &PathBuf| if path.is_dir() { files_in(path) } else { Ok(vec![path.clone()]) };
        Ok(self.files.iter().map(expand).collect::<anyhow::Result<Vec<_>>>()?.concat())
    }

    /// Analyses every match, and hands over each outcome as it comes. A bad file is told on stderr and
    /// stops nothing: the inner result says that there was one.
    pub fn analyze(
        &self,
        engine: &Engine,
        paths: &[PathBuf],
        mut take: impl FnMut(&Path, Outcome) -> anyhow::Result<()>,
    ) -> anyhow::Result<anyhow::Result<()>> {
        let (mut analysed, mut failed) = (0, 0);
        for path in paths {
            match self.read(path) {
                Ok(records) => {
                    for record in records {
                        let analyze = |settings: &_| engine.analyze_record(&record, settings);
                        take(path, Ok(watching(self.level.settings(), "turns", analyze)?))?;
                        analysed += 1;
                    }
                }
                Err(cause) => {
                    tell(format!("error: {}: {cause}", printable(&path.to_string_lossy())));
                    take(path, Err(cause))?;
                    failed += 1;
                }
            }
        }
        Ok(match (analysed, failed) {
            (0, 0) => Err(bad_input(format!("there is no match file in {}", self.files[0].display()))),
            (_, 0) => Ok(()),
            _ => Err(bad_input(format!("{failed} of {} files could not be analysed", paths.len()))),
        })
    }
}
