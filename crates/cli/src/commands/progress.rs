//! `barpoint progress`.

use barpoint::{Response, render};

use crate::match_files::MatchFiles;
use crate::options::Options;

#[derive(clap::Args)]
pub struct Args {
    /// The player's name in the files; give it again for each other name of his
    #[arg(long = "player", required = true, value_name = "NAME")]
    names: Vec<String>,
    #[command(flatten)]
    matches: MatchFiles,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    args.matches.with_reports(&options.engine()?, &args.matches.paths()?, |reports| {
        let progress = barpoint::progress(reports, &args.names)?;
        options.print(&Response::Progress(progress.clone()), || render::progress(&progress))
    })
}
