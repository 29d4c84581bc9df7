//! The rules of backgammon: positions, dice, legal plays, the cube and the score, IDs and
//! move notation. No floating point and no I/O.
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

mod cube;
mod dice;
mod generator;
mod id;
mod moves;
mod notation;
mod play;
mod points;
mod position;
mod record;
mod score;
mod side;
mod situation;

pub use cube::{Cube, CubeError, CubeOwner};
pub use dice::{Dice, DiceError};
pub use generator::Generator;
pub use id::{Amendments, IdError, IdHalf, Snapshot, Stage};
pub use moves::Move;
pub use notation::{PlayError, Steps};
pub use play::Play;
pub use points::{BAR, OFF, Points};
pub use position::{Position, PositionError, Win};
pub use record::{Action, GameRecord, Seat};
pub use score::{Format, Score, ScoreError};
pub use side::{CHECKERS, Side};
pub use situation::Situation;
