//! What the actors hand to the learner.

use std::sync::Arc;

use barpoint_net::{Context, MATCH_OUTPUTS, OUTCOMES, Probabilities};
use barpoint_rules::Position;
use serde::{Deserialize, Serialize};

/// What the player on roll plays for. All his turns of a game share it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prices {
    /// What the net is told.
    pub context: Context,
    /// What each outcome is worth with the cube as it stands.
    pub payoffs: [f32; OUTCOMES],
}

/// What the main net should say about a position.
#[derive(Clone, Debug)]
pub struct Target {
    /// The position.
    pub position: Position,
    /// What its mover plays for.
    pub prices: Arc<Prices>,
    /// His chances.
    pub probabilities: Probabilities,
    /// For money or for a match, as the context is. NaN for a state that the cube cannot reach.
    pub cube_corrections: [f32; MATCH_OUTPUTS],
}

/// One turn of self-play.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Where the last play led.
    pub played: Target,
    /// Where the next best play of that roll would have led.
    pub rival: Option<Target>,
}

/// The plays in a [`Ranking`], at most.
pub const RANKED_PLAYS: usize = 8;

/// Some plays of one roll with the main net's equities, for the shortlist net to put in order.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// Those of the player who rolls after the play.
    pub prices: Arc<Prices>,
    /// The board on which nothing has moved, as he sees it.
    pub unmoved: Position,
    /// The position after each play, and its equity.
    pub plays: Vec<(Position, f32)>,
}

/// What one game yields.
#[derive(Clone, Debug, Default)]
pub struct Episode {
    /// For the main net, the last turn first.
    pub samples: Vec<Sample>,
    /// For the shortlist net.
    pub rankings: Vec<Ranking>,
    /// The position in which the rest of the game disagreed most with the net.
    pub surprise: Option<Position>,
}
