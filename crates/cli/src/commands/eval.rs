//! `barpoint eval`.

use std::io::{self, Write};
use std::path::PathBuf;

use barpoint_analysis::answer;
use barpoint_analysis::picture::svg_board;
use barpoint_engine::{Engine, Search};
use barpoint_files::OutputKind;
use barpoint_rules::{Play, Snapshot};
use rayon::prelude::*;
use serde_json::json;

use crate::failure::bad_input;
use crate::options::{Options, plies};
use crate::position::PositionArgs;
use crate::position_lines::{Line, PositionLines};
use crate::sheet::{Findings, Sheet};

const MARK: &str = "<!-- barpoint eval -->";
const PICTURE: OutputKind = OutputKind { extensions: &["svg"], mark: Some(MARK) };

#[derive(clap::Args)]
#[command(after_help = "With `-` as the position, it answers one position for each line of stdin.")]
pub struct Args {
    /// Rolls to look ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    /// The plays to list; 0 lists all
    #[arg(long, default_value_t = 5, value_name = "N")]
    top: usize,
    /// Judge as if there were no cube
    #[arg(long)]
    cubeless: bool,
    /// Also draw the position, with the best play, into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArgs,
}

impl Args {
    fn answer(&self, engine: &Engine, snapshot: Snapshot) -> Sheet {
        let search = Search { cubeless: self.cubeless, ..engine.search(self.ply) };
        let situation = snapshot.to_judge();
        let findings = match snapshot.dice() {
            Some(dice) => Findings::Plays { plays: answer::top_plays(&search, &situation, dice, self.top) },
            None => Findings::BeforeRoll(answer::evaluation(&search.judge(&situation))),
        };
        Sheet::new(snapshot, self.ply, None, findings)
    }
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    if args.position.position == "-" {
        return converse(args, options);
    }
    let snapshot = args.position.snapshot()?;
    let outputs = options.outputs(&args.position.file());
    let picture = args.svg.as_ref().map(|path| outputs.destination(path, PICTURE)).transpose()?;
    let sheet = args.answer(&options.engine()?, snapshot);
    if let Some(mut picture) = picture {
        let situation = snapshot.to_judge();
        let best = match (&sheet.findings, snapshot.dice()) {
            (Findings::Plays { plays }, Some(dice)) => {
                plays.first().and_then(|best| Play::parse(situation.position(), dice, &best.play).ok())
            }
            _ => None,
        };
        let svg = svg_board(&situation, snapshot.dice(), best.as_ref().map_or(&[], Play::moves));
        picture.write(svg.replacen('>', &format!(">{MARK}"), 1).as_bytes())?;
    }
    options.print(&sheet, || sheet.to_string())
}

/// Answers stdin line by line. Lines that have already arrived are shared among the threads.
fn converse(args: &Args, options: &Options) -> anyhow::Result<()> {
    if args.svg.is_some() {
        return Err(bad_input("--svg draws one position, so it cannot be used with `-`"));
    }
    let engine = options.engine()?;
    let respond = |(number, line): &Line| {
        let snapshot = line
            .as_ref()
            .map_err(ToString::to_string)
            .and_then(|line| args.position.read(line).map_err(|error| error.to_string()));
        match snapshot.map(|snapshot| args.answer(&engine, snapshot)) {
            Ok(sheet) => (options.render(&sheet, || sheet.to_string()), false),
            Err(error) => (
                options
                    .render(&json!({"line": number, "error": error}), || format!("line {number}: {error}\n")),
                true,
            ),
        }
    };
    let most = rayon::current_num_threads() * [256, 64, 8, 1, 1][usize::from(args.ply)];
    let (mut lines, mut out) = (PositionLines::from_stdin(), io::BufWriter::new(io::stdout()));
    let mut bad_lines = 0;
    while let waiting @ [_, ..] = &lines.read(most)?[..] {
        for (text, is_bad) in waiting.par_iter().map(respond).collect::<Vec<_>>() {
            writeln!(out, "{}", text?)?;
            bad_lines += usize::from(is_bad);
        }
        out.flush()?;
    }
    if bad_lines > 0 { Err(bad_input(format!("{bad_lines} of the lines could not be read"))) } else { Ok(()) }
}
