//! Reports as one self-contained web page. It has no script and loads nothing.

mod chart;

use barpoint_analysis::review::{BLUNDER, MatchReport, Mistake, totals};
use barpoint_files::{OutputKind, printable};
use barpoint_rules::{Play, Snapshot};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::summary::{counts, headline, remarks, rows, shown_name, slips, whereabouts};
use crate::svg_board;

const GENERATOR: &str = "barpoint analyze";

/// How a page is known again.
pub const PAGE: OutputKind = OutputKind {
    extensions: &["html", "htm"],
    mark: Some(r#"<meta name="generator" content="barpoint analyze">"#),
};

/// The page for some files, each with its name and its report or the reason why it has none.
pub fn page(files: &[(String, Result<MatchReport, String>)]) -> String {
    let reports: Vec<&MatchReport> = files.iter().filter_map(|(_, report)| report.as_ref().ok()).collect();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content=(GENERATOR);
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { @if let [report] = reports[..] { (name(report, 0)) " against " (name(report, 1)) } @else { "Match analysis" } }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                @if reports.len() > 1 { (totals_table(&reports)) }
                @for (file, report) in files {
                    @match report {
                        Ok(report) => (section(file, report)),
                        Err(cause) => p.blunder { (printable(file)) " was not analysed: " (printable(cause)) },
                    }
                }
            }
        }
    };
    page.into_string()
}

fn name(report: &MatchReport, index: usize) -> String {
    printable(shown_name(report, index))
}

fn totals_table(reports: &[&MatchReport]) -> Markup {
    html! {
        h1 { "Totals" }
        .overview {
            @for (matches, player) in totals(reports.iter().copied()) {
                table {
                    tr { th { "Matches: " (matches) } th { (printable(&player.name)) } }
                    @for (label, figure) in counts(&player) { tr { th { (label) } td { (figure) } } }
                }
            }
        }
    }
}

fn section(file: &str, report: &MatchReport) -> Markup {
    let is_match = report.match_length > 0;
    let caption = format!(
        "{}'s chance of winning {}, by game",
        name(report, 0),
        if is_match { "the match" } else { "each game" }
    );
    html! {
        h1 { (name(report, 0)) " against " (name(report, 1)) }
        p.soft { (printable(&headline(report))) " · " (report.level) " · " (printable(file)) }
        .overview {
            table.summary {
                tr { th {} th { (name(report, 0)) } th { (name(report, 1)) } }
                @for (label, [left, right]) in rows(report) { tr { th { (label) } td { (left) } td { (right) } } }
            }
            figure { figcaption.soft { (caption) } (chart::chances(&report.games, is_match, &caption)) }
        }
        @for remark in remarks(report) { p.blunder { (printable(&remark)) } }
        @for (caption, board) in slips(report) {
            figure { figcaption { (caption) } (PreEscaped(svg_board(&board.situation, board.dice(), &[]))) }
        }
        h2 { @if report.errors.is_empty() { "No errors" } @else { "Errors, worst first" } }
        @for mistake in &report.errors { (card(report, mistake)) }
    }
}

fn card(report: &MatchReport, mistake: &Mistake) -> Markup {
    let is_blunder = mistake.loss >= BLUNDER;
    html! {
        article {
            h3 {
                (name(report, mistake.player)) ": "
                span.blunder[is_blunder] { (if is_blunder { "blunder" } else { "error" }) " of " (format!("{:.3}", mistake.loss)) }
            }
            p.soft { (whereabouts(mistake)) }
            @if let Ok(snapshot) = mistake.xgid.parse() { .boards { (boards(mistake, &snapshot)) } }
            ul { @for reason in &mistake.reasons { li { (reason.text) } } }
            code { (mistake.xgid) }
        }
    }
}

fn boards(mistake: &Mistake, snapshot: &Snapshot) -> Markup {
    let (situation, dice) = (&snapshot.situation, snapshot.dice());
    let board = |text: &str| {
        let play = dice.and_then(|dice| Play::parse(situation.position(), dice, text).ok());
        PreEscaped(svg_board(situation, dice, play.as_ref().map_or(&[], Play::moves)))
    };
    let (played, best) =
        (html! { "Played " b.played { (mistake.played) } }, html! { "Best " b.best { (mistake.best) } });
    html! {
        @if dice.is_some() {
            figure { figcaption { (played) } (board(&mistake.played)) }
            figure { figcaption { (best) } (board(&mistake.best)) }
        } @else {
            figure { figcaption { (played) ". " (best) ". The doubler is light." } (board("")) }
        }
    }
}
