//! The `barpoint` command.

mod commands;
mod failure;
mod gnubg;
mod options;
mod position;
mod progress;
mod sheet;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;
use options::Options;

/// A backgammon engine that learns by self-play
#[derive(Parser)]
#[command(name = "barpoint", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

fn run(Cli { command, options }: Cli) -> anyhow::Result<()> {
    let threads = options.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    command.run(&options)
}

fn main() -> ExitCode {
    run(Cli::parse()).map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS)
}
