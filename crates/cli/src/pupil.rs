//! The player who is being coached, and his matches.

use std::path::PathBuf;

use barpoint::{Engine, MatchReport};

use crate::failure::tell;
use crate::match_files::MatchFiles;

#[derive(clap::Args)]
pub struct Pupil {
    /// The player's name in the files; give it again for each other name of his
    #[arg(long = "player", required = true, value_name = "NAME")]
    pub names: Vec<String>,
    #[command(flatten)]
    pub matches: MatchFiles,
}

impl Pupil {
    /// Does `work` with the reports on all that can be read, and then fails if something could not.
    pub fn with_reports(
        &self,
        engine: &Engine,
        paths: &[PathBuf],
        work: impl FnOnce(&[MatchReport]) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut reports = Vec::new();
        let verdict = self.matches.analyze(engine, paths, |_, outcome| {
            reports.extend(outcome);
            Ok(())
        })?;
        if !reports.is_empty() {
            work(&reports)?;
            let absence = |name| barpoint::progress(&reports, std::slice::from_ref(name)).err();
            self.names.iter().filter_map(absence).for_each(|cause| tell(format!("warning: {cause}")));
        }
        verdict
    }
}
