//! Solving the tables. The build script shares these files.

mod classes;
mod one_sided;
mod two_sided;

use barpoint_rules::{CHECKERS, Dice, Generator, Position, Side};

use crate::layout;

/// Every home board, in the order of its index.
fn boards() -> Vec<Side> {
    let mut stacks = vec![Vec::new()];
    for point in 1..=6 {
        let extend = |board: &Vec<(u8, u8)>| {
            let room = CHECKERS - board.iter().map(|(_, count)| count).sum::<u8>();
            (0..=room).map(|count| [&board[..], &[(point, count)]].concat()).collect::<Vec<_>>()
        };
        stacks = stacks.iter().flat_map(extend).collect();
    }
    let mut boards = Vec::from_iter(stacks.into_iter().flat_map(Side::new));
    boards.sort_by_key(layout::index);
    assert!(boards.iter().map(layout::index).eq(0..layout::BOARDS));
    boards
}

/// For each roll: its chance, and the indexes of the boards that it can leave.
type Choices = [(f64, Vec<usize>); 21];

fn choices(board: &Side, generator: &mut Generator) -> Choices {
    let bystander = Side::new([(1, 1)]).expect("one checker is a side");
    let position = Position::new(*board, bystander).expect("home boards never meet");
    Dice::ALL.map(|dice| {
        let results = generator.results(&position, dice).iter();
        let indexes = results.map(|result| layout::index(result.opponent()));
        (f64::from(dice.ways()) / 36.0, indexes.collect())
    })
}

/// Rounds fractions to 16 bits. What is short of certain stays so.
fn encode(fractions: impl Iterator<Item = f64>) -> Vec<u8> {
    const ROUNDING: f64 = 1e-14;
    let full = f64::from(layout::FULL);
    let entry = |fraction: f64| match fraction > ROUNDING && fraction < 1.0 - ROUNDING {
        true => (fraction * full).round().clamp(1.0, full - 1.0) as u16,
        false => (fraction * full).round() as u16,
    };
    fractions.map(entry).flat_map(u16::to_le_bytes).collect()
}

/// The one-sided table, the two-sided one, the classes' transitions, and a byte with each board's class.
pub fn tables() -> Vec<u8> {
    let boards = boards();
    let equities = two_sided::solve(&boards[..layout::SMALL_BOARDS]);
    let [finish, first_off] = one_sided::solve(&boards);
    let (classes, transitions) = classes::solve(&boards, &finish);
    let fractions = one_sided::entries(&finish, &first_off)
        .chain(equities.map(|equity| (equity + 1.0) / 2.0))
        .chain(transitions);
    [encode(fractions), classes].concat()
}
