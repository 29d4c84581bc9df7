//! `barpoint rollout`.

use anyhow::Context;
use barpoint_analysis::answer;
use barpoint_engine::{Monitor, Rollout, Search};

use crate::failure::tell;
use crate::options::{Options, plies};
use crate::position::{PositionArgs, named_plays};
use crate::progress::{Progress, catch_interrupt};
use crate::sheet::{Findings, Sheet};

#[derive(clap::Args)]
pub struct Args {
    /// The games to play out for each alternative
    #[arg(long, default_value_t = Rollout::USUAL_TRIALS, value_name = "N", value_parser = clap::value_parser!(u64).range(2..))]
    trials: u64,
    /// Rolls that both sides look ahead in those games
    #[arg(long, default_value_t = 0, value_parser = plies(), value_name = "N")]
    ply: u8,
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
    let snapshot = args.position.snapshot()?;
    let (engine, situation) = (options.engine()?, snapshot.to_judge());
    let search = Search { cubeless: args.cubeless, ..engine.search(args.ply) };
    let named = named_plays(&snapshot, &args.plays)?;
    let contenders =
        snapshot.dice().map(|dice| answer::contenders(&search, &situation, dice, args.top, named));
    catch_interrupt()?;
    let found = Progress::counting(args.trials, "trials").during(|monitor| {
        let rollout = Rollout {
            search: Search { monitor, ..search },
            trials: args.trials,
            seed: options.seed.unwrap_or_default(),
            truncate: args.truncate,
            reduce_variance: !args.no_variance_reduction,
            stop_when_known: !args.to_the_end,
            stop_when_settled: args.until_settled,
        };
        let found = match snapshot.dice().zip(contenders) {
            Some((dice, results)) => rollout.plays(&situation, &results).map(|done| {
                let plays = answer::rolled_plays(situation.position(), dice, &done);
                (done.trials, done.is_settled(), Findings::Plays { plays })
            }),
            None => rollout.cube(&situation).map(|done| {
                (done.trials, done.is_settled(), Findings::BeforeRoll(answer::rolled_evaluation(&done)))
            }),
        };
        found.map(|found| (found, monitor.is_cancelled()))
    });
    let ((trials, settled, findings), interrupted) =
        found.context("interrupted before the first trial was done")?;
    if interrupted {
        tell(format!("Interrupted after {trials} trials."));
    }
    let mut sheet = Sheet::new(snapshot, args.ply, Some(trials), findings);
    sheet.settled = args.until_settled.then_some(settled);
    options.print(&sheet, || sheet.to_string())
}
