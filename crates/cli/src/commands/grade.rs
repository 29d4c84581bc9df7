//! `barpoint grade`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use barpoint::files::printable;
use barpoint_arena::ReferenceSet;

use crate::failure::bad_input;
use crate::options::{LevelArgs, Options};
use crate::progress::counting;

#[derive(clap::Args)]
pub struct Args {
    /// A reference set, such as data/plays-cubeless.jsonl.gz
    file: PathBuf,
    #[command(flatten)]
    level: LevelArgs,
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
    let settings = args.level.settings().exhaustive(args.exhaustive);
    let grade = counting(set.rows() as u64, "rows", |bar| set.grade(&engine, &settings, || bar.inc(1)))
        .map_err(bad_set)?;
    options.print(&grade, || {
        let phases = grade
            .by_phase
            .iter()
            .map(|(phase, pr)| vec![format!("  {}", printable(phase)), format!("{pr:.2}")]);
        format!(
            "PR {:.2} ± {:.2} at {} over {} decisions, {} of them blunders\n{}",
            grade.pr,
            grade.standard_error,
            args.level.get(),
            grade.decisions,
            grade.blunders,
            barpoint::render::table(phases)
        )
    })
}
