//! `barpoint ubgi`.

use std::io;

use crate::options::{LevelArgs, Options};

#[derive(clap::Args)]
#[command(after_help = "The level holds until the runner sets engine.ply.")]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    Ok(barpoint_protocols::ubgi::serve(&options.engine()?, args.level.get(), io::stdin(), io::stdout())?)
}
