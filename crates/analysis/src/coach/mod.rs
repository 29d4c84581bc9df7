//! Finding a player's weaknesses, and making questions of them.

mod cards;
mod habit;
mod kind;
mod progress;

pub use cards::{Card, cards};
pub use habit::Habit;
pub use kind::DecisionType;
pub use progress::{
    Cost, HabitTally, MonthRating, Progress, Rating, Showing, Tendency, TypeRating, TypeTally, progress,
};
