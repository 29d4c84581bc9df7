use barpoint_analysis::answer::top_plays;
use barpoint_analysis::explain::{Reason, explain};
use barpoint_rules::{Play, Snapshot, Stage};

use crate::engine;

fn reasons(board: &str, dice: &str, play: &str) -> Vec<Reason> {
    let snapshot: Snapshot = format!("{board}:0:0:1:{dice}:0:0:0:0:10").parse().unwrap();
    let named =
        snapshot.dice().map(|dice| *Play::parse(snapshot.situation.position(), dice, play).unwrap().result());
    explain(&engine().search(2), &snapshot, named.as_slice()).reasons
}

fn values(reasons: &[Reason], term: &str) -> Vec<f64> {
    reasons
        .iter()
        .find(|reason| reason.term == term)
        .unwrap_or_else(|| panic!("no {term} in {reasons:?}"))
        .values
        .clone()
}

#[test]
fn the_best_opening_makes_a_point() {
    let reasons = reasons("-b----E-C---eE---c-e----B-", "31", "24/23 13/10");
    assert_eq!(
        (reasons[0].text.as_str(), reasons[0].against.as_deref()),
        ("8/5 6/5 makes the 5-point.", Some("24/23 13/10"))
    );
}

#[test]
fn shots_are_counted_exactly() {
    // Blots on the 3- and 4-points against a checker on the bar: any 3 or 4, 1-1, 2-1 and 2-2.
    let reasons = reasons("a---BA-------------bbbccb-", "51", "5/off 4/3");
    assert_eq!((reasons[0].term, values(&reasons, "shots")), ("shots", vec![0.0, 24.0]));
}

#[test]
fn a_bear_off_turns_on_checkers_and_wastage() {
    let reasons = reasons("-BBBBBB------------bbbbbb-", "21", "6/5 6/4");
    assert_eq!(values(&reasons, "borne_off"), [5.0, 3.0]);
    assert!(values(&reasons, "wastage").is_sorted());
}

#[test]
fn equal_and_forced_plays_are_called_so() {
    assert_eq!(reasons("-----BB-----------------a-", "21", "6/3")[0].term, "equal");
    assert_eq!(reasons("----b-M-A-------b-cdd---A-", "62", "24/22 8/2")[0].term, "forced");
}

#[test]
fn the_two_roll_position_loses_its_market_unless_the_opponent_alone_rolls_doubles() {
    let reasons = reasons("-D----------------------d-", "00", "");
    assert_eq!(values(&reasons, "take_point"), [0.1389, 0.25, 0.25]);
    assert_eq!(values(&reasons, "market_losers"), [f64::from(1296 - 30 * 6)]);
}

#[test]
fn an_explanation_compares_the_plays_that_any_listing_puts_first() {
    let engine = engine();
    let known: Snapshot = "XGID=---BCCCbB----B---bbcbbaa--:1:-1:1:64:0:0:0:0:10".parse().unwrap();
    let turns = barpoint_engine::sample_turns(&engine, 100)
        .into_iter()
        .chain([(known.situation, known.dice().unwrap())]);
    for (situation, dice) in turns {
        let search = engine.search(2);
        let explained = explain(&search, &Snapshot::new(situation, Stage::Rolled(dice)), &[]).plays;
        for top in [2, 5] {
            assert_eq!(top_plays(&search, &situation, dice, top)[..explained.len()], explained);
        }
    }
}
