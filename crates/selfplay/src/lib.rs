//! Self-play: weights and a seed in, plain samples out. It knows nothing of how they are learned.

mod actor;
mod baseline;
mod order;
mod packed;
mod sample;
mod scoring;
mod settings;
mod starts;
mod structures;
mod targets;

pub use baseline::points_against_beginner;
pub use order::Order;
pub use sample::{Episode, Prices, RANKED_PLAYS, Ranking, Sample, Target};
pub use settings::{Games, Targets};
pub use starts::{Start, Starts};
