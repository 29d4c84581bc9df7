//! A backgammon engine with cube and match play, and its model built in.
//!
//! ```
//! use barpoint::{Engine, Options, Position};
//!
//! let engine = Engine::new();
//! let position = "4HPwATDgc/ABMA".parse::<Position>()?.with_dice(3, 1)?;
//! let plays = engine.best_plays(&position, &Options::new())?;
//! assert_eq!(plays[0].play, "8/5 6/5");
//! # Ok::<(), barpoint::Error>(())
//! ```
//!
//! Equities are for the player on roll, per unit of the cube; in a match, double/pass is +1.
//! Results serialise with serde to the JSON of the command line. Work is spread over the current
//! rayon thread pool, and no result depends on the number of threads.
//!
//! This crate is the part of Barpoint that later releases keep working. The `barpoint-*` crates
//! behind it are internals.

mod engine;
mod error;
mod options;
mod position;

pub use barpoint_analysis::answer::{CubeAction, Evaluation, Probabilities, RankedPlay};
pub use barpoint_analysis::explain::{Explanation, Reason};
pub use barpoint_analysis::review::{
    GameReport, IllegalPlay, MatchReport, Mistake, PlayerReport, Slip, Tally,
};
pub use engine::{Engine, Rollout};
pub use error::Error;
pub use options::{Cancel, Options};
pub use position::{Owner, Position};

/// Runs the examples in the README and the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
struct Manual;
