//! Self-play: weights and a seed in, plain samples out. It knows nothing of how they are learned.

mod actor;
mod baseline;
mod sample;
mod scoring;
mod settings;
mod starts;
mod structures;
mod targets;

pub use actor::{Actor, Episode};
pub use baseline::points_against_beginner;
pub use sample::{Prices, RANKED_PLAYS, Ranking, Sample, Target};
pub use settings::{Games, Targets};
pub use starts::{Start, Starts};
pub use structures::rare_position;
