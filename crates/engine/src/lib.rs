//! Judging positions: the net and the bear-off tables, the cube in money and match play, search,
//! rollouts and duels.
//!
//! Equities are the mover's, per unit of the cube; in a match, double/pass is +1. No result
//! depends on earlier work or on the number of threads.

mod cache;
mod cube;
mod duel;
mod engine;
mod evaluation;
mod evaluator;
mod janowski;
mod ladder;
mod luck;
mod met;
mod monitor;
mod rollout;
mod sample;
mod search;
mod stakes;
mod statistics;
mod take_point;
mod throws;

pub use barpoint_net::Probabilities;
pub use cube::{CubeDecision, Reply};
pub use duel::{Contest, Duel, DuelError, DuelResult, Player, PlayerError, RandomPlayer, Score as DuelScore};
pub use engine::Engine;
pub use evaluation::Evaluation;
pub use evaluator::{Evaluator, Outcome, Shortlist, Spread};
pub use janowski::MoneyEquities;
pub use luck::RollValues;
pub use met::{MatchTable, TableError};
pub use monitor::Monitor;
pub use rollout::{CubeRollout, PlayRollout, RolledPlay, Rollout};
pub use sample::sample_turns;
pub use search::{Candidate, DEEPEST_PLY, Search, Verdict};
pub use stakes::{Stakes, Turn, Value};
pub use take_point::TakePoint;
pub use throws::{Throws, seeded};
