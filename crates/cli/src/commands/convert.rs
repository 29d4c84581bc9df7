//! `barpoint convert`.

use std::path::PathBuf;

use anyhow::Context;
use barpoint::files::OutputKind;
use barpoint::{Converted, MatchRecord, Response};

use crate::failure::tell;
use crate::options::{MoneyRules, Options};

/// Nothing tells a converted match from one that exists nowhere else, so none is replaced.
const MATCH: OutputKind = OutputKind { extensions: &["mat", "txt"], mark: None };

#[derive(clap::Args)]
pub struct Args {
    /// A match file: .mat or .txt, GNU Backgammon's .sgf, XG's .xg or .xgp
    file: PathBuf,
    /// Write this new .mat file instead of printing it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Rules (they override the file)")]
    money: MoneyRules,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let out =
        args.out.as_ref().map(|path| options.outputs([&args.file]).destination(path, MATCH)).transpose()?;
    let records = MatchRecord::read(&args.file, &args.money.applied_to(barpoint::Options::new()));
    let converted = Converted::of(&records.with_context(|| args.file.display().to_string())?);
    converted.slips.iter().for_each(|slip| tell(format!("warning: {slip}")));
    let text = converted.matches.join("\n");
    match out {
        Some(mut out) => Ok(out.write(text.as_bytes())?),
        None => options.print(&Response::Convert(converted), || text),
    }
}
