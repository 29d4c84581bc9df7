//! The fast generator against a slow, obvious one, and notation against both.

use std::collections::BTreeSet;

use barpoint_rules::{Dice, Generator, Moving, Play, PlayError, Position, Side};
use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};

/// Counts by point for the mover and the opponent, each in his own numbering.
type Board = [[u8; 26]; 2];

fn step([mut ours, mut theirs]: Board, from: usize, die: usize) -> Option<Board> {
    let rearmost = (1..26).rev().find(|&point| ours[point] > 0)?;
    if ours[from] == 0 || ours[25] > 0 && from != 25 {
        return None;
    }
    let to = from.saturating_sub(die);
    if to == 0 {
        if rearmost > 6 || from < die && from != rearmost {
            return None;
        }
    } else if theirs[25 - to] > 1 {
        return None;
    } else if theirs[25 - to] == 1 {
        theirs[25 - to] = 0;
        theirs[25] += 1;
    }
    ours[from] -= 1;
    ours[to] += 1;
    Some([ours, theirs])
}

fn slow_results(position: &Position, dice: Dice) -> BTreeSet<Position> {
    let start: Board = [position.mover(), position.opponent()]
        .map(|side| std::array::from_fn(|point| side.count(point as u8)));
    let (high, low) = (usize::from(dice.high()), usize::from(dice.low()));
    let orders = if high == low { vec![vec![high; 4]] } else { vec![vec![high, low], vec![low, high]] };
    // Keyed by the pips of the dice used, which prefers both dice and then the larger.
    let mut reached = BTreeSet::from([(0, start)]);
    for order in orders {
        let mut boards = BTreeSet::from([start]);
        for (index, &die) in order.iter().enumerate() {
            boards = boards
                .iter()
                .flat_map(|&board| (1..26).filter_map(move |from| step(board, from, die)))
                .collect();
            reached.extend(boards.iter().map(|&board| (order[..=index].iter().sum::<usize>(), board)));
        }
    }
    let most = reached.last().unwrap().0;
    let side = |counts: [u8; 26]| Side::new((0..).zip(counts)).unwrap();
    let legal = reached.into_iter().filter(|&(pips, _)| pips == most);
    legal.map(|(_, [ours, theirs])| Position::new(side(theirs), side(ours)).unwrap()).collect()
}

/// Each side is confined to its lowest points by a random amount, so bear-offs come up often.
fn positions() -> impl Strategy<Value = Position> {
    let checkers = || {
        (
            prop::sample::select(vec![3, 6, 7, 9, 25, 25, 25]),
            prop::collection::vec((0..100_u8, 1..4_usize), 1..12),
        )
    };
    (checkers(), checkers()).prop_filter_map("a legal position", |sides| {
        let [ours, theirs] = [sides.0, sides.1].map(|(reach, stacks)| {
            stacks
                .into_iter()
                .flat_map(|(point, count)| vec![point % reach + 1; count])
                .take(15)
                .collect::<Vec<u8>>()
        });
        let theirs = theirs.iter().filter(|&&point| !ours.contains(&(25 - point)));
        let sides =
            (Side::new(ours.iter().map(|&point| (point, 1))), Side::new(theirs.map(|&point| (point, 1))));
        Position::new(sides.0.ok()?, sides.1.ok()?).ok().filter(|position| !position.is_over())
    })
}

fn for_positions(cases: u32, check: impl Fn(&Position, Dice)) {
    let config = Config { cases, ..Config::default() };
    let random = TestRng::deterministic_rng(config.rng_algorithm);
    let every_roll = |position| {
        Dice::ALL.into_iter().for_each(|dice| check(&position, dice));
        Ok(())
    };
    TestRunner::new_with_rng(config, random).run(&positions(), every_roll).unwrap();
}

#[test]
fn every_legal_result_comes_exactly_once() {
    for_positions(2000, |position, dice| {
        let mut fast = Generator::default().results(position, dice).to_vec();
        fast.sort();
        assert_eq!(fast, Vec::from_iter(slow_results(position, dice)), "{} with {dice}", position.id());
    });
}

#[test]
fn moving_checker_by_checker_reaches_the_legal_results_and_no_dead_end() {
    for_positions(60, |position, dice| {
        let (mut open, mut seen, mut reached) =
            (vec![Moving::new(position, dice)], BTreeSet::new(), BTreeSet::new());
        while let Some(moving) = open.pop() {
            assert_eq!(moving.routes().is_empty(), moving.play().is_some(), "{} with {dice}", position.id());
            reached.extend(moving.play().map(|play| *play.result()));
            for route in moving.routes() {
                let mut next = moving.clone();
                route.iter().for_each(|step| next.step(step.from, step.to).unwrap());
                if seen.insert((*next.position(), next.dice_left().to_vec())) {
                    open.push(next);
                }
            }
        }
        assert_eq!(reached, slow_results(position, dice), "{} with {dice}", position.id());
    });
}

#[test]
fn every_play_reads_back_from_its_notation() {
    for_positions(100, |position, dice| {
        for result in Generator::default().results(position, dice).iter().take(40) {
            let play = Play::leading_to(position, dice, result).unwrap();
            let die_by_die: String = play.moves().iter().map(|step| format!("{step} ")).collect();
            for text in [play.to_string(), die_by_die.replace('*', ""), die_by_die] {
                let read = Play::parse(position, dice, &text);
                assert_eq!(read.as_ref().map(Play::result), Ok(result), "{text} in {}", position.id());
            }
        }
    });
}

fn parse(xgid_board: &str, dice: &str, text: &str) -> Result<String, PlayError> {
    let snapshot: barpoint_rules::Snapshot = format!("{xgid_board}:0:0:1:00:0:0:0:0:10").parse().unwrap();
    Play::parse(snapshot.situation.position(), dice.parse().unwrap(), text).map(|play| play.to_string())
}

const START: &str = "-b----E-C---eE---c-e----B-";

#[test]
fn usual_spellings_mean_the_same_play() {
    for text in ["8/5 6/5", "6/5 8/5", "8-5, 6-5", "8 5 6 5", " 8/5\t6/5 "] {
        assert_eq!(parse(START, "31", text).unwrap(), "8/5 6/5");
    }
    assert_eq!(parse(START, "66", "24/18 24/18 13/7 (2)").unwrap(), "24/18(2) 13/7(2)");
    assert_eq!(parse(START, "65", "18/13 24/18").unwrap(), "24/13");
    assert_eq!(parse("a---BA-------------bbbccb-", "51", "5/4 4/0").unwrap(), "5/4 4/off");
}

#[test]
fn an_illegal_play_names_the_rule_that_it_breaks() {
    let dice = "31".parse().unwrap();
    assert_eq!(parse(START, "31", "13/12 8/5"), Err(PlayError::Blocked(12)));
    assert_eq!(parse(START, "31", "7/4 6/5"), Err(PlayError::NoChecker(7)));
    assert_eq!(parse(START, "31", "8/5"), Err(PlayError::Incomplete(dice)));
    assert_eq!(parse(START, "31", "8/4 6/4"), Err(PlayError::WrongDice(dice)));
    assert_eq!(parse(START, "31", "6/8"), Err(PlayError::Backwards(6, 8)));
    assert_eq!(parse(START, "61", "6/off 6/5"), Err(PlayError::NotHome));
    assert_eq!(parse("-b----E-C---eE---c-e----AA", "31", "8/5 6/5"), Err(PlayError::MustEnter));
    assert!(matches!(parse(START, "31", "8/five"), Err(PlayError::Syntax(_))));
}
