//! The rules of backgammon: positions, dice, legal plays, the cube and the score, games and
//! matches, IDs and move notation. No floating point and no I/O.
//!
//! Everything is seen by the *mover*, the player on roll. A play hands the dice over, so its
//! result is seen by the other player; `flipped` is the only other change of view.
//!
//! ```
//! use barpoint_rules::{Play, Position};
//!
//! let play = Play::parse(&Position::START, "31".parse()?, "8/5 6/5")?;
//! assert_eq!(play.result().opponent().count(5), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod cube;
mod dice;
mod game;
mod generator;
mod id;
mod matches;
mod moves;
mod moving;
mod notation;
mod play;
mod points;
mod position;
mod record;
mod rules;
mod score;
mod seat;
mod side;
mod situation;

pub use action::{Action, Reply};
pub use cube::{Cube, CubeError, CubeOwner};
pub use dice::{Dice, DiceError};
pub use game::{Ending, Game, Phase};
pub use generator::Generator;
pub use id::{Amendments, IdError, IdHalf, Snapshot, Stage};
pub use matches::Match;
pub use moves::Move;
pub use moving::Moving;
pub use notation::{PlayError, Steps};
pub use play::Play;
pub use points::{BAR, OFF, Points};
pub use position::{Position, PositionError, Win};
pub use record::{GameRecord, MatchRecord, Opinion, Opinions, Place, Played, Slip, Turn, TurnKind};
pub use rules::{RuleError, Rules};
pub use score::{Format, Score, ScoreError};
pub use seat::{BySeat, Seat};
pub use side::{CHECKERS, Side};
pub use situation::Situation;
