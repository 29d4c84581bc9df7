//! The board in characters. The player on roll is `X`.

use barpoint_rules::{BAR, CubeOwner, Side, Situation};

use super::stakes_in_words;

const HEIGHT: u8 = 5;
const EDGE: &str = "+------------------+---+------------------+";

/// One cell of a stack. The last cell of a tall stack holds its count.
fn cell(count: u8, mark: char, row: u8) -> String {
    match count {
        _ if count > HEIGHT && row + 1 == HEIGHT => format!("{count:^3}"),
        _ if count > row => format!(" {mark} "),
        _ => "   ".into(),
    }
}

fn summary(mark: char, side: &Side) -> String {
    let off = if side.off() > 0 { format!(", {} off", side.off()) } else { String::new() };
    format!("{mark}: {} pips{off}", side.pips())
}

/// The board with the pips, the cube and the score.
pub fn text_board(situation: &Situation) -> String {
    let (position, cube) = (situation.position(), situation.cube());
    let board = position.board();
    let (top, bottom): (Vec<usize>, Vec<usize>) = ((13..=24).collect(), (1..=12).rev().collect());
    let numbers = |points: &[usize]| {
        let half = |points: &[usize]| points.iter().map(|point| format!("{point:>2} ")).collect::<String>();
        format!(" {}     {}", half(&points[..6]), half(&points[6..]).trim_end())
    };
    let row = |points: &[usize], bar: (u8, char), row: u8| {
        let stack =
            |&point: &usize| cell(board[point].unsigned_abs(), if board[point] > 0 { 'X' } else { 'O' }, row);
        let half = |points: &[usize]| points.iter().map(stack).collect::<String>();
        format!("|{}|{}|{}|", half(&points[..6]), cell(bar.0, bar.1, row), half(&points[6..]))
    };
    let owner = match cube.owner() {
        CubeOwner::Centre => "in the centre",
        CubeOwner::Mover => "owned by X",
        CubeOwner::Opponent => "owned by O",
    };
    let mut lines = vec![numbers(&top), format!("{EDGE}  {}", summary('O', position.opponent()))];
    lines.extend((0..HEIGHT).map(|height| row(&top, (position.mover().count(BAR), 'X'), height)));
    lines.push(format!("|{0:18}|BAR|{0:18}|  Cube: {1} {owner}", "", cube.value()));
    lines.extend((0..HEIGHT).rev().map(|height| row(&bottom, (position.opponent().count(BAR), 'O'), height)));
    lines.extend([
        format!("{EDGE}  {}", summary('X', position.mover())),
        format!("{}   {}", numbers(&bottom), stakes_in_words(situation)),
    ]);
    lines.join("\n")
}
