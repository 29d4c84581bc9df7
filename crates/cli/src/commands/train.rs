//! `barpoint train`.

use std::io::{self, Write};
use std::path::PathBuf;

use barpoint::files::printable;
use barpoint_train::{
    Budget, Device, Ending, Plan, Recipe, Run, RunRecord, TrainError, load_model, load_recipe,
};
use serde_json::json;

use crate::failure::{bad_input, tell};
use crate::options::{Options, at_least};
use crate::progress::{catch_interrupt, with_bar};

const BAR_STEPS: u64 = 10_000;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the model, the metrics and the learning curve
    #[arg(long, value_name = "DIR", required_unless_present = "print_recipe")]
    out: Option<PathBuf>,
    /// The whole run's length by the clock
    #[arg(long, value_name = "M", default_value_t = 10.0, value_parser = minutes)]
    minutes: f64,
    /// The whole run's length in games, instead
    #[arg(long, value_name = "N", conflicts_with = "minutes", value_parser = at_least(1_u64))]
    games: Option<u64>,
    /// A TOML file with the settings that differ from the default recipe
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Continue or widen this model instead of starting from random weights
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// Where the learner runs: cpu, or in a build with the feature `cuda` or `wgpu`, gpu
    #[arg(long, value_name = "DEVICE", default_value = "cpu")]
    device: Device,
    /// Evaluate the positions of self-play on the GPU too
    #[arg(long)]
    gpu_self_play: bool,
    /// Save self-play's samples as Parquet files in DIR/samples
    #[arg(long)]
    save_samples: bool,
    /// Print the whole recipe, as --recipe and --from make it, and stop
    #[arg(long)]
    print_recipe: bool,
}

fn minutes(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|minutes: &f64| minutes.is_finite() && *minutes > 0.0)
        .ok_or("it must be a number above 0")
}

fn blame(error: TrainError) -> anyhow::Error {
    if error.is_bad_input() { bad_input(error) } else { error.into() }
}

fn status(record: &RunRecord) -> String {
    let latest = record.curve.last().map(|report| {
        format!(", loss {:.4}, {:+.2} a game against a beginner", report.loss, report.points_per_game)
    });
    let pr = record.curve.iter().rev().find_map(|report| report.pr).map(|pr| format!(", PR {pr:.2}"));
    format!("{} games{}{}", record.games, latest.unwrap_or_default(), pr.unwrap_or_default())
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    if options.model.is_some() {
        return Err(bad_input("training takes the model to start from as --from, not --model"));
    }
    let from = args.from.as_deref().map(load_model).transpose().map_err(blame)?;
    let text = args.recipe.as_deref().map(|path| load_recipe(path, from.as_ref()));
    let text = text.transpose().map_err(blame)?.unwrap_or_default();
    let Some(out) = args.out.clone().filter(|_| !args.print_recipe) else {
        let recipe = Recipe::for_model(&text, from.as_ref()).map_err(blame)?;
        return Ok(io::stdout().write_all(recipe.to_toml().as_bytes())?);
    };
    let plan = Plan {
        out,
        recipe: text,
        budget: args.games.map_or(Budget::Minutes(args.minutes), Budget::Games),
        seed: options.seed.unwrap_or_default(),
        from,
        outputs: options.outputs(args.recipe.iter().chain(&args.from)),
        device: args.device,
        gpu_self_play: args.gpu_self_play,
        save_samples: args.save_samples,
    };
    let interrupt = catch_interrupt()?;
    let mut run = Run::open(plan).map_err(blame)?;
    match run.record().progress() {
        1.0.. => tell("This run is already finished."),
        done if done > 0.0 => tell(format!("Resuming at {:.0}%.", 100.0 * done)),
        _ => {}
    }
    let mut reports = run.record().curve.len();
    let ending = with_bar(BAR_STEPS, "{bar:20} {percent}% {wide_msg}", |bar| {
        run.train(None, &interrupt, |record| {
            bar.set_position((record.progress() * BAR_STEPS as f64) as u64);
            bar.set_message(status(record));
            if std::mem::replace(&mut reports, record.curve.len()) < reports && bar.is_hidden() {
                tell(format!("{:3.0}% {}", 100.0 * record.progress(), status(record)));
            }
        })
    });
    let (finished, record, lineage, model) =
        (ending.map_err(blame)? == Ending::Finished, run.record(), run.lineage(), run.model_path());
    let summary = json!({
        "model": model.to_string_lossy(),
        "finished": finished,
        "games": record.games,
        "samples": record.samples,
        "minutes": record.seconds / 60.0,
        "lineage": {"games": lineage.games(), "core_hours": lineage.core_hours()},
    });
    options.print(&summary, || {
        let hint = if finished { "" } else { "\nThe same command resumes the run." };
        format!(
            "Saved {} after {:.1} minutes: {}.{hint}",
            printable(&model.to_string_lossy()),
            record.seconds / 60.0,
            status(record)
        )
    })
}
