//! `barpoint rollout`.

use barpoint::{Response, render};

use crate::failure::tell;
use crate::options::{LevelArgs, Options};
use crate::position::PositionArgs;
use crate::progress::{catch_interrupt, watching};

#[derive(clap::Args)]
pub struct Args {
    /// The games to play out for each alternative
    #[arg(long, default_value_t = 1296, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    trials: u64,
    #[command(flatten)]
    level: LevelArgs,
    /// Roll out this many of the best plays at 2-ply; 0 takes all
    #[arg(long, default_value_t = 5, value_name = "N")]
    top: usize,
    /// Roll out this play instead; give it once for each
    #[arg(long = "play", value_name = "PLAY")]
    plays: Vec<String>,
    /// Stop each game after this many rolls, and evaluate
    #[arg(long, value_name = "ROLLS", value_parser = clap::value_parser!(u32).range(1..))]
    truncate: Option<u32>,
    /// Stop before --trials once the ranking is 99.9% sure, and say whether it is
    #[arg(long)]
    until_settled: bool,
    /// Play without the cube
    #[arg(long)]
    cubeless: bool,
    /// Leave the luck in the results
    #[arg(long)]
    no_variance_reduction: bool,
    /// Play on where the bear-off tables know the exact value
    #[arg(long)]
    to_the_end: bool,
    #[command(flatten)]
    position: PositionArgs,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (position, engine, interrupt) = (args.position.get()?, options.engine()?, catch_interrupt()?);
    let settings = barpoint::Options::new()
        .level(args.level.or(0))
        .top(args.top)
        .plays(&args.plays)
        .cubeless(args.cubeless)
        .trials(args.trials)
        .seed(options.seed.unwrap_or_default())
        .until_settled(args.until_settled)
        .keep_luck(args.no_variance_reduction)
        .to_the_end(args.to_the_end)
        .cancel_with(&interrupt);
    let settings = args.truncate.into_iter().fold(settings, barpoint::Options::truncate);
    let rollout = watching(settings, "trials", |settings| engine.rollout(&position, settings))?;
    if interrupt.is_cancelled() {
        tell(format!("Interrupted after {} trials.", rollout.trials));
    }
    options.print(&Response::Rollout(rollout.clone()), || render::rollout(&rollout))
}
