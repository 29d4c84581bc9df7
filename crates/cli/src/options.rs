//! The options that every command takes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use barpoint_engine::{DEEPEST_PLY, Engine, MatchTable};
use barpoint_files::{OutputRule, read_limited};
use barpoint_net::{Kernel, Network, Weights};
use clap::builder::RangedI64ValueParser;
use serde::Serialize;

use crate::failure::{bad_input, for_terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "General options")]
pub struct Options {
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Use this model instead of the built-in one
    #[arg(long, global = true, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Use this match equity table, in GNU Backgammon's XML [default: Kazaross-XG2]
    #[arg(long, global = true, value_name = "FILE")]
    met: Option<PathBuf>,
    /// Threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Seed for the dice; the same seed gives the same result [default: 0, but random in `play`]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Let an output replace a file that is not an earlier output of the same command
    #[arg(long, global = true)]
    force: bool,
    /// Use this kernel: avx512, avx2 or portable [default: the fastest that runs here]
    #[arg(long, global = true, value_name = "NAME", value_parser = kernel)]
    kernel: Option<Kernel>,
}

fn kernel(name: &str) -> Result<Kernel, String> {
    let names = || Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", ");
    Kernel::available()
        .find(|kernel| kernel.name() == name)
        .ok_or_else(|| format!("this processor runs {}", names()))
}

/// Reads a number of plies.
pub fn plies() -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=i64::from(DEEPEST_PLY))
}

impl Options {
    /// The engine that the options ask for.
    pub fn engine(&self) -> anyhow::Result<Engine> {
        self.engine_with(self.model.as_deref())
    }

    /// The same engine with another model; `None` is the built-in one.
    pub fn engine_with(&self, model: Option<&Path>) -> anyhow::Result<Engine> {
        let weights = match model {
            Some(path) => Weights::load(path)
                .map_err(|error| bad_input(format!("cannot use the model {}: {error}", path.display())))?,
            None => Weights::from_bytes(barpoint_models::DEFAULT)?,
        };
        let engine = Engine::new(Network::with_kernel(&weights, self.kernel.unwrap_or_else(Kernel::fastest)));
        let Some(path) = &self.met else { return Ok(engine) };
        let table = read_limited(path, MatchTable::LARGEST_FILE_MB)
            .map_err(anyhow::Error::from)
            .and_then(|bytes| Ok(MatchTable::from_xml(&bytes)?));
        let table = table.map_err(|error| {
            bad_input(format!("cannot use the match equity table {}: {error}", path.display()))
        })?;
        Ok(engine.with_table(table))
    }

    /// A result as one line of JSON or as text, as the options ask.
    pub fn render(&self, json: &impl Serialize, text: impl FnOnce() -> String) -> anyhow::Result<String> {
        Ok(if self.json { serde_json::to_string(json)? } else { for_terminal(&text()) })
    }

    /// Prints a result.
    pub fn print(&self, json: &impl Serialize, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.render(json, text)?.trim_end())?)
    }

    /// The rule for the outputs of a command that reads these files, besides the model and the table.
    pub fn outputs<'a>(&'a self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> OutputRule {
        let inputs = inputs.into_iter().chain(&self.model).chain(&self.met);
        OutputRule { inputs: inputs.cloned().collect(), force: self.force }
    }
}

/// What a pair of flags such as `--jacoby` and `--no-jacoby` says.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

/// The optional rules of money play.
#[derive(clap::Args)]
pub struct MoneyRules {
    /// Gammons count only once the cube is turned
    #[arg(long, overrides_with = "no_jacoby")]
    jacoby: bool,
    /// Gammons always count
    #[arg(long)]
    no_jacoby: bool,
    /// Beavers are allowed
    #[arg(long, overrides_with = "no_beavers")]
    beavers: bool,
    /// Beavers are not allowed
    #[arg(long)]
    no_beavers: bool,
}

impl MoneyRules {
    pub fn jacoby(&self) -> Option<bool> {
        switch(self.jacoby, self.no_jacoby)
    }

    pub fn beavers(&self) -> Option<bool> {
        switch(self.beavers, self.no_beavers)
    }
}
