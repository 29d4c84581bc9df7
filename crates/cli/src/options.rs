//! The options that every command takes.

use std::fmt::Display;
use std::io::{self, Write};
use std::num::ParseIntError;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::Context;
use barpoint::files::OutputRule;
use barpoint::{Engine, Kernel, Level};
use serde::Serialize;

use crate::failure::for_terminal;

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
    /// Use this kernel: avx512, avx2, neon-rdm, neon or portable [default: the fastest that runs here]
    #[arg(long, global = true, value_name = "NAME", value_parser = kernel)]
    kernel: Option<Kernel>,
}

fn kernel(name: &str) -> Result<Kernel, String> {
    let names = || Kernel::available().map(Kernel::name).collect::<Vec<_>>().join(", ");
    Kernel::available()
        .find(|kernel| kernel.name() == name)
        .ok_or_else(|| format!("this processor runs {}", names()))
}

/// A parser of counts that have no upper limit worth naming.
pub fn at_least<T>(least: T) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr<Err = ParseIntError> + PartialOrd + Display + Copy,
{
    move |text| match text.parse() {
        Ok(count) if count >= least => Ok(count),
        Ok(_) => Err(format!("it must be at least {least}")),
        Err(error) => Err(error.to_string()),
    }
}

/// How hard to think, said in either way.
#[derive(clap::Args)]
pub struct LevelArgs {
    /// Rolls to look ahead, from 0 to 4 [default: 2, but 0 in `rollout`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=i64::from(Level::DEEPEST_PLY)))]
    ply: Option<u8>,
    /// Or a level: beginner, intermediate, advanced, 0-ply to 4-ply, deep or best
    #[arg(long, value_name = "NAME")]
    level: Option<Level>,
}

impl LevelArgs {
    pub fn or(&self, usual_ply: u8) -> Level {
        self.level.unwrap_or(Level::Ply(self.ply.unwrap_or(usual_ply)))
    }

    pub fn get(&self) -> Level {
        self.or(2)
    }

    pub fn settings(&self) -> barpoint::Options {
        let named = self.level.or(self.ply.map(Level::Ply));
        named.into_iter().fold(barpoint::Options::new(), barpoint::Options::level)
    }
}

impl Options {
    /// The engine that the options ask for.
    pub fn engine(&self) -> anyhow::Result<Engine> {
        self.engine_with(self.model.as_deref())
    }

    /// The same engine with another model; `None` is the built-in one.
    pub fn engine_with(&self, model: Option<&Path>) -> anyhow::Result<Engine> {
        let engine = Engine::load(model, self.kernel.unwrap_or_else(Kernel::fastest)).with_context(|| {
            format!("cannot use the model {}", model.unwrap_or("that is built in".as_ref()).display())
        })?;
        let Some(path) = &self.met else { return Ok(engine) };
        engine
            .with_match_table(path)
            .with_context(|| format!("cannot use the match equity table {}", path.display()))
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
#[derive(Clone, clap::Args)]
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

    /// The settings with the rules that override a match file's.
    pub fn applied_to(&self, settings: barpoint::Options) -> barpoint::Options {
        let settings = self.jacoby().into_iter().fold(settings, barpoint::Options::jacoby);
        self.beavers().into_iter().fold(settings, barpoint::Options::beavers)
    }
}
