//! `barpoint analyze`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use barpoint_analysis::matches::{self, Match, Overrides};
use barpoint_analysis::page::{PAGE, page};
use barpoint_analysis::picture::text_board;
use barpoint_analysis::review::summary::{counts, headline, remarks, rows, shown_name, slips, whereabouts};
use barpoint_analysis::review::{MatchReport, review, steps, totals};
use barpoint_engine::{Engine, Search};
use barpoint_files::{printable, read_limited};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;
use walkdir::WalkDir;

use crate::failure::{OrBadInput, bad_input, is_closed_pipe, tell};
use crate::options::{MoneyRules, Options, plies};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// Match files: .mat or .txt, GNU Backgammon's .sgf, XG's .xg or .xgp; or folders of them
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
    /// The games were played without the cube
    #[arg(long, help_heading = "Rules (they override the file)")]
    cubeless: bool,
    #[command(flatten, next_help_heading = "Rules (they override the file)")]
    money: MoneyRules,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    file: &'a str,
    #[serde(flatten)]
    report: Option<&'a MatchReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a String>,
}

/// The files with a match file's extension in a folder and below it, hidden ones apart.
fn files_in(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible);
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<Vec<_>, _>>();
    let is_match = |path: &PathBuf| {
        let extension = path.extension().unwrap_or_default();
        path.is_file() && matches::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    Ok(paths.or_bad_input()?.into_iter().filter(is_match).collect())
}

impl Args {
    /// The matches in a file. Text in a folder that is no match at all, such as a note, holds none.
    fn read(&self, path: &Path) -> Result<Vec<Match>, String> {
        let (jacoby, beavers, cubeless) = (self.money.jacoby(), self.money.beavers(), self.cubeless);
        let bytes = read_limited(path, matches::LARGEST_FILE_MB).map_err(|error| error.to_string())?;
        let may_be_a_note = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
        match matches::read(&bytes, Overrides { jacoby, beavers, cubeless }) {
            Err(error)
                if error.is_no_match() && may_be_a_note && !self.files.iter().any(|named| named == path) =>
            {
                tell(format!("Skipped {}: {error}", printable(&path.to_string_lossy())));
                Ok(Vec::new())
            }
            read => read.map_err(|error| error.to_string()),
        }
    }
}

pub fn run(args: &Args, options: &Options) -> anyhow::Result<()> {
    let expand = |path: &PathBuf| if path.is_dir() { files_in(path) } else { Ok(vec![path.clone()]) };
    let files = args.files.iter().map(expand).collect::<anyhow::Result<Vec<_>>>()?.concat();
    let outputs = options.outputs(&files);
    let html = args.html.as_ref().map(|path| outputs.destination(path, PAGE)).transpose()?;
    // The page is still wanted once nobody reads the text.
    let unless_page = |error| if html.is_some() && is_closed_pipe(&error) { Ok(()) } else { Err(error) };

    let (engine, mut done) = (options.engine()?, Vec::new());
    for path in &files {
        let file = path.display().to_string();
        let records =
            args.read(path).map_or_else(|cause| vec![Err(cause)], |all| all.into_iter().map(Ok).collect());
        for record in records {
            let report = match record {
                Ok(record) => Ok(analyze(&engine, args.ply, &record)?),
                Err(cause) => Err(cause),
            };
            if let Err(cause) = &report {
                tell(format!("error: {}: {cause}", printable(&file)));
            }
            if options.json || report.is_ok() {
                let line =
                    JsonLine { file: &file, report: report.as_ref().ok(), error: report.as_ref().err() };
                let gap = if done.is_empty() { "" } else { "\n" };
                let text = || {
                    report.iter().map(|report| format!("{gap}{}", text(&file, report, args.top))).collect()
                };
                options.print(&line, text).or_else(unless_page)?;
            }
            done.push((file.clone(), report));
        }
    }
    let reports: Vec<&MatchReport> = done.iter().filter_map(|(_, report)| report.as_ref().ok()).collect();
    if reports.len() > 1 && !options.json {
        options.print(&(), || totals_text(&reports)).or_else(unless_page)?;
    }
    if let Some(mut html) = html.filter(|_| !reports.is_empty()) {
        html.write(page(&done).as_bytes())?;
    }
    match done.len() - reports.len() {
        _ if done.is_empty() => {
            Err(bad_input(format!("there is no match file in {}", args.files[0].display())))
        }
        0 => Ok(()),
        failed => Err(bad_input(format!("{failed} of {} files could not be analysed", files.len()))),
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
        text += &format!("\nNote: {}\n", printable(&remark));
    }
    for (caption, board) in slips(report) {
        text += &format!("\n{caption}, with X on roll:\n{}\n", text_board(&board.situation));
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
    let mut rows = vec![["Totals", "Matches"].into_iter().chain(labels).map(String::from).collect()];
    for (matches, player) in &players {
        let figures = counts(player).into_iter().map(|(_, figure)| figure);
        rows.push([printable(&player.name), matches.to_string()].into_iter().chain(figures).collect());
    }
    format!("\n{}", table(&rows))
}
