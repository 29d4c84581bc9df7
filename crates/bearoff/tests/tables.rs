//! The tables against figures that can be worked out by hand, and against themselves.

use barpoint_bearoff::{look_up, mean_rolls};
use barpoint_rules::{Dice, Generator, Position, Side};

fn side(stacks: &[(u8, u8)]) -> Side {
    Side::new(stacks.iter().copied()).unwrap()
}

fn position(mover: &[(u8, u8)], opponent: &[(u8, u8)]) -> Position {
    Position::new(side(mover), side(opponent)).unwrap()
}

#[test]
fn the_two_roll_position_is_lost_only_to_a_double_after_none() {
    let found = look_up(&position(&[(1, 4)], &[(1, 4)])).unwrap();
    assert!((found.win - 31.0 / 36.0).abs() < 1e-4);
    assert!((found.cubeful.unwrap().theirs - 26.0 / 36.0).abs() < 1e-4);
}

#[test]
fn a_checker_on_the_six_point_needs_a_roll_and_a_quarter() {
    assert!((mean_rolls(&side(&[(6, 1)])).unwrap() - 1.25).abs() < 1e-4);
    assert_eq!(mean_rolls(&side(&[(7, 1)])), None);
}

#[test]
fn certain_outcomes_are_exact() {
    let gammon = look_up(&position(&[(1, 2)], &[(6, 15)])).unwrap();
    assert_eq!((gammon.win, gammon.win_gammon, gammon.lose_gammon), (1.0, 1.0, 0.0));
    let saved = look_up(&position(&[(1, 15)], &[(1, 2)])).unwrap();
    assert_eq!((saved.win, saved.lose_gammon), (0.0, 0.0));
}

#[test]
fn seventeen_throws_bear_a_checker_off_the_six_point_in_time_to_save_the_gammon() {
    let found = look_up(&position(&[(6, 15)], &[(1, 2)])).unwrap();
    assert!((found.lose_gammon - 19.0 / 36.0).abs() < 1e-4);
}

#[test]
fn each_entry_is_the_average_of_the_best_entries_a_roll_later() {
    let boards: [&[(u8, u8)]; 5] = [
        &[(6, 5), (5, 5), (4, 5)],
        &[(6, 2), (3, 6), (1, 6)],
        &[(5, 3), (2, 4)],
        &[(6, 3), (4, 2)],
        &[(3, 5), (2, 1)],
    ];
    for here in boards.iter().flat_map(|mover| boards.map(|opponent| position(mover, opponent))) {
        let best = |dice| {
            Generator::default()
                .results(&here, dice)
                .iter()
                .map(|result| 1.0 - look_up(result).unwrap().win)
                .fold(0.0, f32::max)
        };
        let ahead: f32 = Dice::ALL.into_iter().map(|dice| best(dice) * f32::from(dice.ways()) / 36.0).sum();
        let found = look_up(&here).unwrap();
        assert!((found.win - ahead).abs() < if found.cubeful.is_some() { 1e-4 } else { 5e-3 }, "{here:?}");
    }
}
