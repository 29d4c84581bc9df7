use barpoint_analysis::answer::top_plays;
use barpoint_analysis::coach::cards;
use barpoint_analysis::explain::{Reason, explain};
use barpoint_rules::{Play, Snapshot, Stage};

use crate::engine;

fn reasons(board: &str, dice: &str, play: &str) -> Vec<Reason> {
    let snapshot: Snapshot = format!("{board}:0:0:1:{dice}:0:0:0:0:10").parse().unwrap();
    let named =
        snapshot.dice().map(|dice| *Play::parse(snapshot.situation.position(), dice, play).unwrap().result());
    explain(&engine().search(2), &snapshot, named.as_slice()).0.reasons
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
    assert_eq!(values(&reasons, "pay_later"), [0.0, 24.0]);
    // The one roll that then dances goes with the shots in every play, but cannot be worth as much.
    assert!(!terms(&reasons).contains(&"dances"));
}

#[test]
fn aiming_at_blots_is_no_merit_against_hitting_them() {
    let reasons = reasons("-ba--aD-C---cD---d-d---BB-", "61", "8/2 6/5");
    assert!(terms(&reasons).contains(&"points_made") && !terms(&reasons).contains(&"aim"), "{reasons:?}");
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
        let explained = explain(&search, &Snapshot::new(situation, Stage::Rolled(dice)), &[]).0.plays;
        for top in [2, 5] {
            assert_eq!(top_plays(&search, &situation, dice, top, &[])[..explained.len()], explained);
        }
    }
}

fn terms(reasons: &[Reason]) -> Vec<&str> {
    reasons.iter().filter(|reason| !reason.text.starts_with("But")).map(|reason| reason.term).collect()
}

#[test]
fn openings_are_explained_as_a_player_would() {
    const START: &str = "-b----E-C---eE---c-e----B-";
    let running = reasons(START, "65", "24/18 13/8");
    assert!(
        running.iter().any(|reason| reason.text == "24/13 escapes, and leaves 1 checker back, against 2."),
        "{running:?}"
    );
    let splitting = reasons(START, "52", "13/6");
    assert!(
        terms(&splitting).contains(&"split") && !terms(&splitting).contains(&"unexplained"),
        "{splitting:?}"
    );
    // Any 2, or 1-1, makes the 22-point.
    assert!(values(&splitting, "split")[0] >= 12.0);
}

#[test]
fn the_worth_of_a_term_depends_on_the_position() {
    let worth_of_a_shot = |board, dice, play| {
        let snapshot: Snapshot = format!("{board}:0:0:1:{dice}:0:0:0:0:10").parse().unwrap();
        let play = Play::parse(snapshot.situation.position(), snapshot.dice().unwrap(), play).unwrap();
        let differences = explain(&engine().search(1), &snapshot, &[*play.result()]).0.differences;
        let shots =
            differences.iter().find(|one| ["shots", "pay_later", "duplication"].contains(&one.term)).unwrap();
        f64::from(shots.worth.unwrap()) / (shots.values[1] - shots.values[0])
    };
    let against_a_board = worth_of_a_shot("-B-aCBC-Ba--AB-----bbbbcb-", "65", "13/7 12/7");
    assert!(against_a_board > 3.0 * worth_of_a_shot("-b----E-C---eE---c-e----B-", "65", "24/18 13/8"));
}

#[test]
fn effective_pips_count_what_the_roll_that_comes_home_wastes() {
    // A last checker on the 7-point is off in one roll with 23 throws, and else nearly always in two.
    let pips = values(&reasons("-------A-------------b----", "00", ""), "pips");
    assert!((pips[2] - 49.0 / 6.0 * (2.0 - 23.0 / 36.0)).abs() < 0.8, "{pips:?}");
}

#[test]
fn a_card_charges_a_wrong_pass_against_a_plain_take_as_the_report_does() {
    let doubled: Snapshot = "XGID=-aa-a-E-C--AcE---a-b-bb-bA:0:0:1:D:0:0:2:0:10".parse().unwrap();
    let engine = engine();
    let search = engine.search(0);
    let card = &cards(&search, &doubled, &doubled.choice("pass").unwrap())[0];
    let taken = search.judge(&doubled.to_judge()).cube.unwrap().double_take;
    assert_eq!((card.best.as_str(), card.loss), ("beaver", 1.0 - taken));
}

#[test]
fn a_race_gets_its_counts() {
    // The mover has three on the ace point and a gap; the opponent five on the deuce point, two gaps and four more checkers.
    let reasons = reasons("-C-B-AE--------------j-e--", "00", "");
    let (pips, keith) = (values(&reasons, "pips"), values(&reasons, "keith"));
    assert_eq!(pips[..2], [44.0, 50.0]);
    assert!(pips[2] > pips[0] + 5.0 && pips[3] > pips[1] + 5.0);
    assert_eq!(keith, [f64::from(49 + 49 / 7), 50.0 + 4.0 + 2.0]);
    assert_eq!(values(&reasons, "isight")[..2], [44.0 + 2.0 + 1.0, 50.0 + 3.0 + 2.0 + 4.0]);
}

#[test]
fn a_double_that_rests_on_the_jacoby_rule_names_it() {
    let closed_out: Snapshot = "XGID=cBBBBBB-C----------cbbbc--:0:0:1:00:0:0:1:0:10".parse().unwrap();
    let explanation = explain(&engine().search(1), &closed_out, &[]).0;
    assert_eq!(explanation.cube.unwrap().action, "double, pass");
    assert!(
        explanation.reasons[0].term == "jacoby" && explanation.reasons[0].text.ends_with("too good, pass.")
    );
}

#[test]
fn a_play_that_only_the_score_makes_right_says_what_money_play_would_do() {
    let (engine, id) = (engine(), |score| {
        format!("-b----E-C---eE---c-e----B-:0:0:1:64:{score}:10").parse::<Snapshot>().unwrap()
    });
    // At gammon-go the deuce point is made, and for money running is as good.
    let (gammon_go, money) = (id("3:4:1:5"), id("0:0:0:0"));
    let running = *Play::parse(money.situation.position(), money.dice().unwrap(), "24/14").unwrap().result();
    let explanation = explain(&engine.search(1), &gammon_go, &[running]).0;
    let for_money = top_plays(&engine.search(1), &money.situation, money.dice().unwrap(), 5, &[running]);
    let equity = |play: &str| f64::from(for_money.iter().find(|same| same.play == play).unwrap().equity);
    let gap = equity(&explanation.plays[0].play) - equity("24/14");
    assert!((values(&explanation.reasons, "score")[1] - gap).abs() < 1e-3);
}

#[test]
fn the_price_of_a_gammon_is_no_reason_once_both_have_checkers_off() {
    let snapshot: Snapshot = "-D----------------------d-:0:0:1:00:0:2:0:3:10".parse().unwrap();
    let reasons = explain(&engine().search(2), &snapshot, &[]).0.reasons;
    let score = reasons.iter().find(|reason| reason.term == "score").unwrap();
    assert_eq!(score.text, "The score matters: for money it would be double, pass.");
}
