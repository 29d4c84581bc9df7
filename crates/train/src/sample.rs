//! What the actors hand to the learner.

use barpoint_net::{CUBE_OUTPUTS, Probabilities};
use barpoint_rules::Position;

/// What the main net should say about a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub position: Position,
    pub probabilities: Probabilities,
    pub cube_corrections: [f32; CUBE_OUTPUTS],
}

/// The plays in a [`Lesson`], at most.
pub(crate) const LESSON_PLAYS: usize = 8;

/// Some plays of one roll with the main net's equities, for the shortlist net to put in order.
#[derive(Clone, Debug)]
pub(crate) struct Lesson(pub Vec<(Position, f32)>);
