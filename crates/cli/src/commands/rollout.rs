//! `barpoint rollout`, and `extend` and `merge` for saved rollouts.

use std::path::PathBuf;

use anyhow::Context;
use barpoint::files::{Destination, OutputKind, OutputRule};
use barpoint::{Engine, Error, Response, Rollout, RolloutRecord, read_rollout, render};

use crate::failure::tell;
use crate::options::{LevelArgs, Options, at_least};
use crate::position::PositionArgs;
use crate::progress::{catch_interrupt, watching};

/// A rollout can take hours, so not even an earlier one is replaced.
const SAVED: OutputKind = OutputKind { extensions: &["json"], mark: None };

#[derive(clap::Args)]
pub struct Args {
    /// The games to play out for each alternative
    #[arg(long, default_value_t = 1296, value_name = "N", value_parser = at_least(2_u64))]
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
    #[arg(long, value_name = "ROLLS", value_parser = at_least(1_u32))]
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
    /// Also save the rollout in this file, for `extend` and `merge`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(clap::Args)]
pub struct ExtendArgs {
    /// A saved rollout, which the longer one replaces
    file: PathBuf,
    /// The further games to play out for each alternative
    #[arg(long, default_value_t = 1296, value_name = "N", value_parser = at_least(1_u64))]
    trials: u64,
    /// Stop before --trials once the ranking is 99.9% sure, and say whether it is
    #[arg(long)]
    until_settled: bool,
    /// Save the longer rollout here instead
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct MergeArgs {
    /// Saved rollouts of one decision, with different seeds
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Also save the merged rollout in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// Reads saved rollouts, and names the first that is damaged or does not go with the others.
fn read(engine: &Engine, paths: &[PathBuf]) -> anyhow::Result<Vec<RolloutRecord>> {
    let mut records: Vec<RolloutRecord> = Vec::new();
    for path in paths {
        let checked = read_rollout(path).and_then(|record| {
            let pair = Vec::from_iter(records.first().cloned().into_iter().chain([record.clone()]));
            engine.extend(&pair, &barpoint::Options::new().trials(0)).map(|_| record)
        });
        records.push(checked.with_context(|| format!("cannot use {}", path.display()))?);
    }
    Ok(records)
}

/// Does the `work` until Ctrl-C, and saves and prints its result.
fn finish(
    options: &Options,
    settings: barpoint::Options,
    file: Option<Destination>,
    work: impl FnOnce(&barpoint::Options) -> Result<Rollout, Error>,
) -> anyhow::Result<()> {
    let interrupt = catch_interrupt()?;
    let rollout = watching(settings.cancel_with(&interrupt), "trials", work)?;
    if interrupt.is_cancelled() {
        tell(format!("Interrupted after {} trials.", rollout.trials));
    }
    let response = Response::Rollout(rollout.clone());
    let json = serde_json::to_string(&response)? + "\n";
    let saved = file.map(|mut file| file.write(json.as_bytes())).transpose();
    let printed = options.print(&response, || render::rollout(&rollout));
    saved?;
    printed
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let (position, engine, outputs) =
        (args.position.get()?, options.engine()?, options.outputs(&args.position.file()));
    let file = args.save.as_ref().map(|path| outputs.destination(path, SAVED)).transpose()?;
    let settings = barpoint::Options::new()
        .level(args.level.or(0))
        .top(args.top)
        .plays(&args.plays)
        .cubeless(args.cubeless)
        .trials(args.trials)
        .seed(options.seed.unwrap_or_default())
        .until_settled(args.until_settled)
        .keep_luck(args.no_variance_reduction)
        .to_the_end(args.to_the_end);
    let settings = args.truncate.into_iter().fold(settings, barpoint::Options::truncate);
    finish(options, settings, file, |settings| engine.rollout(&position, settings))
}

pub fn extend(args: &ExtendArgs, options: &Options) -> anyhow::Result<()> {
    let engine = options.engine()?;
    let records = read(&engine, std::slice::from_ref(&args.file))?;
    let file = match &args.save {
        Some(path) => options.outputs([&args.file]).destination(path, SAVED)?,
        None => OutputRule { force: true, ..options.outputs([]) }.destination(&args.file, SAVED)?,
    };
    let settings = barpoint::Options::new().trials(args.trials).until_settled(args.until_settled);
    let settings = options.seed.into_iter().fold(settings, barpoint::Options::seed);
    finish(options, settings, Some(file), |settings| {
        let longer = engine.extend(&records, settings)?;
        // Another process may have extended the same file meanwhile.
        match read_rollout(&args.file).ok().filter(|now| args.save.is_none() && *now != records[0]) {
            Some(now) => engine.extend(&[longer.record, now], &settings.clone().trials(0)),
            None => Ok(longer),
        }
    })
}

pub fn merge(args: &MergeArgs, options: &Options) -> anyhow::Result<()> {
    let engine = options.engine()?;
    let records = read(&engine, &args.files)?;
    let file =
        args.save.as_ref().map(|path| options.outputs(&args.files).destination(path, SAVED)).transpose()?;
    finish(options, barpoint::Options::new().trials(0), file, |settings| {
        let merged = engine.extend(&records, settings)?;
        if merged.trials < records.iter().map(RolloutRecord::trials).sum() {
            tell("Some of the rollouts have the same --seed, and so the same games. Each game counts once.");
        }
        Ok(merged)
    })
}
