//! `barpoint explain`.

use barpoint_analysis::explain::{Explanation, explain_cube, explain_play};
use barpoint_analysis::picture::text_board;
use barpoint_engine::Search;
use serde::Serialize;

use crate::options::{Options, plies};
use crate::position::{PositionArgs, named_plays};
use crate::sheet::{Findings, cube_table};

#[derive(clap::Args)]
pub struct Args {
    /// Rolls to look ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    /// Judge as if there were no cube
    #[arg(long)]
    cubeless: bool,
    #[command(flatten)]
    position: PositionArgs,
    /// Plays to compare with the best, each in quotes [default: the second best]
    #[arg(value_name = "PLAY", help_heading = "Arguments")]
    plays: Vec<String>,
}

#[derive(Serialize)]
struct Answer<'a> {
    xgid: String,
    ply: u8,
    #[serde(flatten)]
    explanation: &'a Explanation,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let snapshot = args.position.snapshot()?;
    // A play that was typed without quotes arrives in pieces.
    let whole = || named_plays(&snapshot, &[args.plays.join(" ")]);
    let named = named_plays(&snapshot, &args.plays).or_else(|error| whole().map_err(|_| error))?;
    let (engine, situation) = (options.engine()?, snapshot.to_judge());
    let search = Search { cubeless: args.cubeless, ..engine.search(args.ply) };
    let explanation = match snapshot.dice() {
        Some(dice) => explain_play(&search, &situation, dice, &named),
        None => explain_cube(&search, &situation),
    };
    options.print(&Answer { xgid: snapshot.xgid(), ply: args.ply, explanation: &explanation }, || {
        format!("{}\n\n{}\n\n{}", snapshot.xgid(), text_board(&situation), in_words(&explanation))
    })
}

/// The verdict, and the reasons under a heading for each comparison.
pub fn in_words(explanation: &Explanation) -> String {
    let Explanation { plays, cube, reasons, .. } = explanation;
    let mut text = match cube {
        Some(cube) => cube_table(cube),
        None if plays.is_empty() => String::new(),
        None => Findings::Plays { plays: plays.clone() }.to_string(),
    };
    for comparison in reasons.chunk_by(|a, b| a.against == b.against) {
        text += "\n";
        text.extend(
            comparison[0].against.iter().map(|other| format!("{} against {other}:\n", plays[0].play)),
        );
        text.extend(comparison.iter().map(|reason| format!("- {}\n", reason.text)));
    }
    text
}
