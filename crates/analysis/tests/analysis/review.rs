use barpoint_analysis::matches::{self, Overrides};
use barpoint_analysis::page::page;
use barpoint_analysis::review::{review, totals};

use crate::sgf::SAME_MATCH;
use crate::{SHORT_MATCH, engine, read, report};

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
    let reports = [report(SHORT_MATCH), report(SHORT_MATCH.replace("31: 6/2    ", "31: 8/5 6/5"))];
    let (files, ann) = totals(&reports).into_iter().find(|(_, player)| player.name == "Ann Lee").unwrap();
    let [first, second] = reports.map(|report| report.players[0].clone());
    let pooled = (first.pr * f64::from(first.decisions) + second.pr * f64::from(second.decisions))
        / f64::from(ann.decisions);
    assert_eq!((files, ann.decisions), (2, first.decisions + second.decisions));
    assert!((ann.pr - pooled).abs() < 1e-9);
}

#[test]
fn names_stay_text_on_the_page() {
    let html = page(&[("<i>.mat".into(), Ok(report(SHORT_MATCH.replace("Bo", "<script>\x1b"))))]);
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
        ["", "; [Beaver \"On\"]\n"].map(|tag| report(format!("{tag}{money}")).errors[0].loss);
    assert!(plain > 1.0 && (plain - beavers).abs() < 0.01);
}

#[test]
fn one_match_in_two_formats_counts_once() {
    let reports = [report(SHORT_MATCH), report(SAME_MATCH)];
    assert_eq!(totals(&reports), totals(&reports[..1]));

    let whole = include_str!("../../../../data/faults/jacoby-untagged.mat");
    let reports = [report(whole.replace("8/5*", "8/five")), report(whole)];
    assert_eq!(totals(&reports), totals(&reports[1..]));
}

const MONEY: &str = "0 point match\nGame 1\nA : 0  B : 0\n";

#[test]
fn a_missed_beaver_costs_what_the_beaver_would_have_won() {
    let game = format!("{MONEY}1) 31: 8/5 6/5  Doubles => 2\n2) Takes  42: 8/4 6/4\n");
    let lost = |file: &str| report(file).players[0].cube.equity_lost;
    let allowed = format!("; [Beaver \"On\"]\n{game}");
    let take =
        engine().search(2).judge(&read(&allowed).games[0].steps[1].situation).cube.unwrap().double_take;
    assert!(take < -0.3 && (lost(&allowed) + f64::from(take)).abs() < 1e-6);
    assert_eq!(report(&allowed).players[0].missed_beavers, 1);
    assert_eq!((lost(&game), lost(&allowed.replace("Takes", "Beavers => 4"))), (0.0, 0.0));
}

#[test]
fn an_undoubled_gammon_shows_the_jacoby_rule_and_the_user_overrules_it() {
    let gammon = format!("{MONEY}; Set Pos=-A-----------o------------/0\n1) 21: 1/off\n  Wins 1 point\n");
    let jacoby = |file: &str, jacoby| {
        let record =
            matches::read(file.as_bytes(), Overrides { jacoby, ..Overrides::default() }).unwrap().remove(0);
        (!record.jacoby_is_unknown).then(|| record.games[0].steps[0].situation.format().jacoby())
    };
    assert_eq!(
        [jacoby(&gammon, None), jacoby(&gammon.replace("Wins 1", "Wins 2"), None)],
        [Some(true), Some(false)]
    );
    assert_eq!(
        [jacoby(&gammon.replace("-o-", "-n-"), None), jacoby(&gammon, Some(false))],
        [None, Some(false)]
    );
    assert_eq!(jacoby(&format!("{MONEY}1) 31: 8/5 6/5\n  Wins 2 points\n"), None), None);
    assert!(!read(&gammon).notes.concat().contains("do not fit"));
}

#[test]
fn what_a_resignation_gives_away_is_nobodys_skill() {
    let played = "3 point match\nGame 1\nA : 0  B : 0\n1) 31: 8/5 6/5                 42: 8/4 6/4\n";
    let resigned = review(&engine().search(0), &read(format!("{played}{:40}Wins 3 points\n", ""))).unwrap();
    let [loser, winner] = &resigned.players;
    assert!(winner.result == 1.0 && (loser.luck_adjusted_result - 0.5).abs() < 0.01, "{loser:?}");
}
