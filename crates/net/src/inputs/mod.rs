//! What the network sees: the board, and the terms that players judge a position by.
//!
//! For the mover and then for the opponent come four inputs for each point and the bar (one
//! checker, two, three, and half of each further one) and a unary count of checkers borne off.
//! These are the *board inputs*. The [`TERMS`] follow, and then any [`Context`].
//! Stored models depend on all of this, so a change of meaning needs a new
//! [`Interface`](crate::Interface) beside the present ones.

mod blockade;
mod rolls;
mod terms;

use barpoint_rules::{BAR, CHECKERS, OFF, Position};

use crate::Context;

pub use terms::TERMS;
pub(crate) use terms::{MOVERS_TERMS, terms};

const POINT_INPUTS: usize = 4 * BAR as usize;
const SIDE_INPUTS: usize = POINT_INPUTS + CHECKERS as usize - 1;
/// The inputs that only describe where the checkers stand.
pub const BOARD_INPUTS: usize = 2 * SIDE_INPUTS;
/// The inputs that describe a position.
pub const INPUTS: usize = BOARD_INPUTS + TERMS;

/// The inputs, with their values, that `count` checkers on a place switch on.
/// Side 0 is the mover.
pub(crate) fn stack_inputs(side: usize, place: u8, count: u8) -> impl Iterator<Item = (usize, f32)> {
    let (first, units) = match place {
        OFF => (POINT_INPUTS, count.min(CHECKERS - 1)),
        _ => (4 * usize::from(place - 1), count.min(4)),
    };
    (0..usize::from(units)).map(move |unit| {
        let value = if place != OFF && unit == 3 { f32::from(count - 3) / 2.0 } else { 1.0 };
        (side * SIDE_INPUTS + first + unit, value)
    })
}

/// Writes the board inputs into `row`, which must hold zeros.
pub fn encode_board(position: &Position, row: &mut [f32]) {
    for (index, side) in [position.mover(), position.opponent()].into_iter().enumerate() {
        for (place, count) in side.stacks().chain([(OFF, side.off())]) {
            stack_inputs(index, place, count).for_each(|(input, value)| row[input] = value);
        }
    }
}

/// Writes the [`INPUTS`] into `row`, which must hold zeros, and then the context if it has room.
pub fn encode(position: &Position, context: &Context, row: &mut [f32]) {
    encode_board(position, row);
    row[BOARD_INPUTS..INPUTS].copy_from_slice(&terms(position));
    row[INPUTS..].iter_mut().zip(context.inputs()).for_each(|(input, &value)| *input = value);
}
