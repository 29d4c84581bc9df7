//! The `barpoint` command.

mod address;
mod commands;
mod failure;
mod match_files;
mod options;
mod position;
mod position_lines;
mod progress;
mod pupil;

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
    match Cli::try_parse() {
        Ok(cli) => run(cli).map_or_else(|error| failure::report(&error), |()| ExitCode::SUCCESS),
        // The message quotes the arguments.
        Err(error) if error.use_stderr() => {
            failure::tell(error);
            ExitCode::from(2)
        }
        Err(help) => help.exit(),
    }
}
