//! `barpoint rolls`.

use barpoint::{Response, render};

use crate::options::{LevelArgs, Options};
use crate::position::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    position: PositionArgs,
    /// With dice, the play after which the opponent rolls [default: the best]
    #[arg(value_name = "PLAY", help_heading = "Arguments")]
    play: Vec<String>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let play = Some(args.play.join(" ")).filter(|play| !play.is_empty());
    let table = options.engine()?.rolls(&args.position.get()?, play.as_deref(), &args.level.settings())?;
    options.print(&Response::Rolls(table.clone()), || render::rolls(&table))
}
