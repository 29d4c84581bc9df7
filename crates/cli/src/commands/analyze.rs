//! `barpoint analyze`.

use std::path::{Path, PathBuf};

use barpoint::files::printable;
use barpoint::{Error, MatchRecord, MatchReport, render};
use serde::Serialize;
use walkdir::WalkDir;

use crate::failure::{OrBadInput, bad_input, is_closed_pipe, tell};
use crate::options::{LevelArgs, MoneyRules, Options};
use crate::progress::watching;

#[derive(clap::Args)]
pub struct Args {
    /// Match files: .mat or .txt, GNU Backgammon's .sgf, XG's .xg or .xgp; or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    level: LevelArgs,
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
        path.is_file() && MatchRecord::EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    };
    Ok(paths.or_bad_input()?.into_iter().filter(is_match).collect())
}

impl Args {
    /// The matches in a file. Text in a folder that is no match at all, such as a note, holds none.
    fn read(&self, path: &Path) -> Result<Vec<MatchRecord>, String> {
        let may_be_a_note = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
            && !self.files.iter().any(|named| named == path);
        match MatchRecord::read(
            path,
            &self.money.applied_to(barpoint::Options::new().cubeless(self.cubeless)),
        ) {
            Err(error @ Error::MatchFile { is_no_match: true, .. }) if may_be_a_note => {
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
    let html = args.html.as_ref().map(|path| outputs.destination(path, render::PAGE)).transpose()?;
    // The page is still wanted once nobody reads the text.
    let unless_page = |error| if html.is_some() && is_closed_pipe(&error) { Ok(()) } else { Err(error) };

    let (engine, mut done) = (options.engine()?, Vec::new());
    for path in &files {
        let file = path.display().to_string();
        let records =
            args.read(path).map_or_else(|cause| vec![Err(cause)], |all| all.into_iter().map(Ok).collect());
        for record in records {
            let report = match record {
                Ok(record) => Ok(watching(args.level.settings(), "turns", |settings| {
                    engine.analyze_record(&record, settings)
                })?),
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
                    report
                        .iter()
                        .map(|report| format!("{gap}{}", render::report(&file, report, args.top)))
                        .collect()
                };
                options.print(&line, text).or_else(unless_page)?;
            }
            done.push((file.clone(), report));
        }
    }
    let reports: Vec<&MatchReport> = done.iter().filter_map(|(_, report)| report.as_ref().ok()).collect();
    if reports.len() > 1 && !options.json {
        options.print(&(), || format!("\n{}", render::totals(&reports))).or_else(unless_page)?;
    }
    if let Some(mut html) = html.filter(|_| !reports.is_empty()) {
        html.write(render::page(&done).as_bytes())?;
    }
    match done.len() - reports.len() {
        _ if done.is_empty() => {
            Err(bad_input(format!("there is no match file in {}", args.files[0].display())))
        }
        0 => Ok(()),
        failed => Err(bad_input(format!("{failed} of {} files could not be analysed", files.len()))),
    }
}
