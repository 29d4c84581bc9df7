//! `barpoint scores`.

use barpoint::{Response, render};

use crate::options::{LevelArgs, Options};
use crate::position::PositionArgs;

#[derive(clap::Args)]
#[command(mut_arg("match_length", |length| {
    length.help("The length of the match to tabulate, up to 25 [default: the position's if at most 7, else 5]")
}))]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The plays to give for each score in JSON; 0 gives all
    #[arg(long, default_value_t = 3, value_name = "N")]
    top: usize,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (position, length) = args.position.get_apart_from_length()?;
    let table = options.engine()?.scores(&position, length, &args.level.settings().top(args.top))?;
    options.print(&Response::Scores(table.clone()), || render::scores(&table))
}
