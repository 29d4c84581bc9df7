//! What the actors hand to the learner.

use barpoint_net::{CUBE_OUTPUTS, Probabilities};
use barpoint_rules::Position;

/// What the main net should say about a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub position: Position,
    pub probabilities: Probabilities,
    pub cube_corrections: [f32; CUBE_OUTPUTS],
}

/// One turn of self-play.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    /// Where the last play led.
    pub played: Target,
    /// Where the next best play of that roll would have led.
    pub rival: Option<Target>,
}

/// The plays in a [`Lesson`], at most.
pub(crate) const LESSON_PLAYS: usize = 8;

/// Some plays of one roll with the main net's equities, for the shortlist net to put in order.
#[derive(Clone, Debug)]
pub(crate) struct Lesson(pub Vec<(Position, f32)>);
