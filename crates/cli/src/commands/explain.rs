//! `barpoint explain`.

use barpoint::{Response, render};

use crate::options::{LevelArgs, Options};
use crate::position::PositionArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// Judge as if there were no cube
    #[arg(long)]
    cubeless: bool,
    /// Do not look for the changes that would flip the decision
    #[arg(long)]
    no_flips: bool,
    #[command(flatten)]
    position: PositionArgs,
    /// Plays to compare with the best, each in quotes [default: the second best]
    #[arg(value_name = "PLAY", help_heading = "Arguments")]
    plays: Vec<String>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (position, joined) = (args.position.get()?, args.plays.join(" "));
    // A play that was typed without quotes arrives in pieces.
    let is_in_pieces =
        args.plays.iter().any(|play| position.play(play).is_err()) && position.play(&joined).is_ok();
    let plays: Vec<&str> =
        if is_in_pieces { vec![&joined] } else { args.plays.iter().map(String::as_str).collect() };
    let explanation = options.engine()?.explain(
        &position,
        &plays,
        &args.level.settings().cubeless(args.cubeless).no_flips(args.no_flips),
    )?;
    options.print(&Response::Explain(explanation.clone()), || render::explanation(&explanation))
}
