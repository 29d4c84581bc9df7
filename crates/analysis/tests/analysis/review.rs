use barpoint_analysis::matches::Match;
use barpoint_analysis::page::page;
use barpoint_analysis::review::{MatchReport, review, totals};

use crate::{SHORT_MATCH, engine};

fn report(text: &str) -> MatchReport {
    review(&engine().search(2), &Match::read(text.as_bytes()).unwrap()).unwrap()
}

#[test]
fn errors_are_found_charged_and_explained() {
    let report = report(SHORT_MATCH);
    let found: Vec<_> = report
        .errors
        .iter()
        .map(|error| (error.player, error.kind, error.line, error.best.as_str()))
        .collect();
    assert_eq!(found[0], (0, "wrong pass", 8, "take"));
    assert!(
        found.contains(&(0, "play", 7, "8/5 6/5"))
            && found.contains(&(1, "wrong double", 8, "no double, take")),
        "{found:?}"
    );
    assert_eq!(report.errors[0].reasons[0].term, "take_point");

    let [ann, bo] = &report.players;
    assert_eq!((ann.checker_plays, bo.checker_plays, ann.doubles, bo.doubles), (3, 2, 0, 1));
    assert_eq!((ann.wrong_passes, bo.wrong_doubles, ann.checker.decisions, bo.checker.pr), (1, 1, 3, 0.0));
    let lost: f64 = report.errors.iter().filter(|error| error.player == 0).map(|error| error.loss).sum();
    assert!((ann.pr - 500.0 * lost / f64::from(ann.decisions)).abs() < 3.0);
    assert!(
        (ann.result - 0.5).abs() < 1e-9
            && (ann.luck_adjusted_result + bo.luck_adjusted_result - 1.0).abs() < 1e-9
    );
}

#[test]
fn totals_pool_errors_and_decisions() {
    let reports = [report(SHORT_MATCH), report(&SHORT_MATCH.replace("31: 6/2    ", "31: 8/5 6/5"))];
    let (files, ann) = totals(&reports).into_iter().find(|(_, player)| player.name == "Ann Lee").unwrap();
    let [first, second] = reports.map(|report| report.players[0].clone());
    let pooled = (first.pr * f64::from(first.decisions) + second.pr * f64::from(second.decisions))
        / f64::from(ann.decisions);
    assert_eq!((files, ann.decisions), (2, first.decisions + second.decisions));
    assert!((ann.pr - pooled).abs() < 1e-9);
}

#[test]
fn names_stay_text_on_the_page() {
    let html = page(&[("<i>.mat".into(), Ok(report(&SHORT_MATCH.replace("Bo", "<script>\x1b"))))]);
    assert!(
        html.contains("&lt;script&gt;")
            && !html.contains("<script")
            && !html.contains("<i>")
            && !html.contains('\x1b')
    );
}

#[test]
fn allowing_beavers_does_not_double_cube_errors() {
    let money = SHORT_MATCH.replace("3 point", "0 point").replace("42: 8/4 6/4", "42: 6/2 6/4");
    let [plain, beavers] =
        ["", "; [Beaver \"On\"]\n"].map(|tag| report(&format!("{tag}{money}")).errors[0].loss);
    assert!(plain > 1.0 && (plain - beavers).abs() < 0.01);
}
