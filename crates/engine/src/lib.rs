//! Judging positions: the net and the bear-off tables, the cube in money and match play, search
//! and rollouts.
//!
//! Equities are the mover's, per unit of the cube; in a match, double/pass is +1. No result
//! depends on earlier work or on the number of threads.

mod bear_off_cube;
mod cache;
mod cube;
mod engine;
mod evaluation;
mod evaluator;
mod janowski;
mod level;
mod luck;
mod match_cube;
mod met;
mod rollout;
mod sample;
mod search;
mod stakes;
mod take_point;
mod throws;
mod value;

pub use barpoint_net::Probabilities;
pub use cube::CubeDecision;
pub use engine::Engine;
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, Outcome, Shortlist};
pub use janowski::MoneyEquities;
pub use level::Level;
pub use luck::RollValues;
pub use met::{MatchTable, TableError};
pub use rollout::{CubeRollout, PlayRollout, RolledPlay, Rollout, RolloutSums, Trial};
pub use sample::sample_turns;
pub use search::{Candidate, Search, Verdict};
pub use stakes::{Stakes, Turn};
pub use take_point::TakePoint;
pub use throws::Throws;
pub use value::Value;
