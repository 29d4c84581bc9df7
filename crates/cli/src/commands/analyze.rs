//! `barpoint analyze`.

use std::path::PathBuf;

use anyhow::Context;
use barpoint_analysis::matches::Match;
use barpoint_analysis::page::page;
use barpoint_analysis::review::summary::{counts, headline, remarks, rows, shown_name, whereabouts};
use barpoint_analysis::review::{MatchReport, review, steps, totals};
use barpoint_engine::{Engine, Search};
use barpoint_files::printable;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::failure::{bad_input, tell};
use crate::options::{Options, check_destination, plies, save};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// Match files: .mat or .txt, GNU Backgammon's .sgf, or XG's .xg
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Rolls to look ahead
    #[arg(long, default_value_t = 2, value_parser = plies(), value_name = "N")]
    ply: u8,
    /// The worst errors to list in the text; 0 lists all
    #[arg(long, default_value_t = 5, value_name = "N")]
    top: usize,
    /// Also write a web page with every error
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: Option<&'a MatchReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    if let Some(path) = &args.html {
        check_destination(path)?;
        if path.canonicalize().is_ok_and(|page| {
            args.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == page))
        }) {
            return Err(bad_input(format!("--html would overwrite the match file {}", path.display())));
        }
    }
    let (engine, mut done) = (options.engine()?, Vec::new());
    for path in &args.files {
        let file = path.display().to_string();
        let report = match Match::load(path) {
            Ok(record) => Ok(analyze(&engine, args.ply, &record)?),
            Err(error) => Err(error.to_string()),
        };
        if let Err(cause) = &report {
            tell(format!("error: {file}: {cause}"));
        }
        if options.json || report.is_ok() {
            let line = JsonLine { file: &file, report: report.as_ref().ok(), error: report.as_ref().err() };
            let gap = if done.is_empty() { "" } else { "\n" };
            options.print(&line, || {
                report.iter().map(|report| format!("{gap}{}", text(&file, report, args.top))).collect()
            })?;
        }
        done.push((file, report));
    }
    let reports: Vec<&MatchReport> = done.iter().filter_map(|(_, report)| report.as_ref().ok()).collect();
    if reports.len() > 1 && !options.json {
        options.print(&(), || totals_text(&reports))?;
    }
    if let Some(path) = args.html.as_ref().filter(|_| !reports.is_empty()) {
        save(path, &page(&done))?;
    }
    match done.len() - reports.len() {
        0 => Ok(()),
        failed => Err(bad_input(format!("{failed} of {} files could not be analysed", done.len()))),
    }
}

fn analyze(engine: &Engine, ply: u8, record: &Match) -> anyhow::Result<MatchReport> {
    let progress = Progress::counting(steps(record), "turns");
    progress
        .during(|monitor| review(&Search { monitor, ..engine.search(ply) }, record))
        .context("interrupted")
}

/// Lines up columns: the first to the left, the others to the right.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or_default();
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<String>() + "\n").collect()
}

fn text(file: &str, report: &MatchReport, top: usize) -> String {
    let name = |index| printable(shown_name(report, index));
    let figures = rows(report).into_iter().map(|(label, [left, right])| vec![label.into(), left, right]);
    let figures: Vec<_> = [vec![String::new(), name(0), name(1)]].into_iter().chain(figures).collect();
    let mut text = format!(
        "{}\n{}; analysed at {}-ply\n\n{}",
        printable(file),
        headline(report),
        report.ply,
        table(&figures)
    );
    for remark in remarks(report) {
        text += &format!("\nNote, {}\n", printable(&remark));
    }
    for (rank, error) in (1..).zip(&report.errors).take(if top == 0 { usize::MAX } else { top }) {
        text += &format!(
            "\n{rank}. {}, {}: {} loses {:.3}\n",
            whereabouts(error),
            name(error.player),
            error.played,
            error.loss
        );
        text += &format!("   {}\n   Best: {}\n", error.xgid, error.best);
        text.extend(error.reasons.iter().map(|reason| format!("   - {}\n", reason.text)));
    }
    text
}

fn totals_text(reports: &[&MatchReport]) -> String {
    let players = totals(reports.iter().copied());
    let labels = counts(&players[0].1).into_iter().map(|(label, _)| label);
    let mut rows = vec![["Totals", "Files"].into_iter().chain(labels).map(String::from).collect()];
    for (files, player) in &players {
        let figures = counts(player).into_iter().map(|(_, figure)| figure);
        rows.push([printable(&player.name), files.to_string()].into_iter().chain(figures).collect());
    }
    format!("\n{}", table(&rows))
}
