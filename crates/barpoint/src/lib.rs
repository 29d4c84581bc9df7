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
//! Work is spread over the current rayon thread pool, and no result depends on the number of threads.
//!
//! Everything can also be asked as a [`Request`], whose [`Response`] is the JSON of every front end.
//!
//! This crate is the part of Barpoint that later releases keep working. The `barpoint-*` crates
//! behind it are internals.

#[cfg(feature = "anki")]
mod anki;
#[cfg(not(target_family = "wasm"))]
mod benchmark;
mod coach;
mod engine;
mod error;
mod matches;
mod options;
mod player;
mod position;
mod record;
mod request;
mod rollout;
mod threads;

#[cfg(feature = "anki")]
pub use anki::{ANKI_DECK, anki_deck};
pub use barpoint_analysis::answer::{Answer, CubeAction, Evaluation, Probabilities, RankedPlay};
pub use barpoint_analysis::coach::{
    Card, Cost, DecisionType, Habit, HabitTally, MonthRating, Progress, Rating, Showing, Tendency,
    TypeRating, TypeTally,
};
pub use barpoint_analysis::explain::{Explanation, Reason};
pub use barpoint_analysis::flip::Flip;
pub use barpoint_analysis::review::{
    BLUNDER, Decision, DecisionKind, ERROR, GameReport, IllegalPlay, LUCKY, MatchReport, Mistake, PR_SCALE,
    PlayerReport, Slip, Tally, XgVerdict, totals,
};
pub use barpoint_analysis::rollout::{Rollout, RolloutRecord};
pub use barpoint_analysis::tables::{CubeCell, Roll, RollTable, ScoreCell, ScoreTable};
pub use barpoint_bearoff::{WrongTables, supply as supply_bear_off_tables, tables as bear_off_tables};
pub use barpoint_engine::{Level, Throws};
pub use barpoint_net::Kernel;
pub use barpoint_rules::{
    Action, Amendments, BySeat, CubeOwner as Owner, Dice, Ending, IdHalf, Move, Phase, Play, Rules, Seat, Win,
};
#[cfg(not(target_family = "wasm"))]
pub use benchmark::Benchmark;
pub use coach::progress;
pub use engine::Engine;
pub use error::Error;
pub use matches::Match;
pub use options::{Cancel, Options};
pub use position::{Position, Score};
pub use record::{MatWriter, MatchRecord};
pub use request::*;
pub use rollout::read_rollout;
pub use threads::process_pool;

/// Results as text and as a web page.
pub mod render {
    pub use barpoint_render::{
        PAGE, answer, cube, deck_sql, explanation, page, plays, progress, reasons, report, rollout, rolls,
        scores, table, totals,
    };
}

/// Reading and writing users' files and streams as Barpoint's own commands do.
pub mod files {
    pub use barpoint_files::{
        Destination, LineTooLong, Lines, OutputError, OutputKind, OutputRule, decode_text, printable,
        read_limited, read_to_limit,
    };
}

/// Runs the examples in the README and the manual, and those that the first release showed.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/rust.md")]
#[doc = include_str!("../../../data/released/examples.md")]
struct Manual;
