//! The commands, one to a file.

mod bench;
mod duel;
mod eval;
mod grade;
mod rollout;
#[cfg(feature = "train")]
mod train;

use crate::options::Options;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rank the plays of a roll, or give the cube action
    Eval(eval::Args),
    /// Judge a decision by playing it out many times
    Rollout(rollout::Args),
    /// Train a model by self-play
    #[cfg(feature = "train")]
    Train(train::Args),
    /// Score a model on a reference set
    Grade(grade::Args),
    /// Compare two players over many games
    Duel(duel::Args),
    /// Measure the engine's speed
    Bench(bench::Args),
}

impl Command {
    pub fn run(&self, options: &Options) -> anyhow::Result<()> {
        match self {
            #[cfg(feature = "train")]
            Self::Train(args) => train::run(args, options),
            Self::Eval(args) => eval::run(args, options),
            Self::Rollout(args) => rollout::run(args, options),
            Self::Grade(args) => grade::run(args, options),
            Self::Duel(args) => duel::run(args, options),
            Self::Bench(args) => bench::run(args, options),
        }
    }
}
