//! The options that every command takes.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use barpoint_engine::{DEEPEST_PLY, Engine, MatchTable};
use barpoint_files::{read_limited, write_atomically};
use barpoint_net::{Kernel, Network, Weights};
use clap::builder::RangedI64ValueParser;
use serde::Serialize;

use crate::failure::bad_input;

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
        Ok(if self.json { serde_json::to_string(json)? } else { text() })
    }

    /// Prints a result.
    pub fn print(&self, json: &impl Serialize, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        Ok(writeln!(io::stdout(), "{}", self.render(json, text)?.trim_end())?)
    }
}

/// Writes a file that the user asked for.
pub fn save(path: &Path, contents: &str) -> anyhow::Result<()> {
    write_atomically(path, contents.as_bytes()).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses, before any long work, a file that could not be written at the end of it.
pub fn check_destination(path: &Path) -> anyhow::Result<()> {
    let has_folder = path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir());
    match (has_folder, path.is_dir()) {
        (_, true) => Err(bad_input(format!("cannot write {}: it is a folder", path.display()))),
        (false, _) => Err(bad_input(format!("cannot write {}: its folder does not exist", path.display()))),
        _ => Ok(()),
    }
}
