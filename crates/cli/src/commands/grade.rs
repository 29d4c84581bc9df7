//! `barpoint grade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use barpoint_analysis::grade::ReferenceSet;
use barpoint_engine::Search;
use barpoint_files::printable;

use crate::failure::bad_input;
use crate::options::{Options, plies};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// A reference set, such as data/plays-cubeless.jsonl.gz
    file: PathBuf,
    /// Rolls to look ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    /// Use only every Nth row
    #[arg(long, default_value = "1", value_name = "N")]
    every: NonZeroUsize,
    /// Search every play and every reply in full (very slow)
    #[arg(long)]
    exhaustive: bool,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let engine = options.engine()?;
    let bad_set = |error| bad_input(format!("cannot grade on {}: {error}", args.file.display()));
    let set = ReferenceSet::load(&args.file).map_err(bad_set)?.every(args.every.get());
    let search = Search { exhaustive: args.exhaustive, ..engine.search(args.ply) };
    let progress = Progress::counting(set.rows() as u64, "rows");
    let grade = progress.during(|monitor| set.grade(Search { monitor, ..search })).map_err(bad_set)?;
    options.print(&grade, || {
        let phases = grade.by_phase.iter().map(|(phase, pr)| format!("\n  {:<10} {pr:.2}", printable(phase)));
        format!(
            "PR {:.2} ± {:.2} at {}-ply over {} decisions, {} of them blunders{}",
            grade.pr,
            grade.standard_error,
            args.ply,
            grade.decisions,
            grade.blunders,
            phases.collect::<String>()
        )
    })
}
