//! Standard move notation, such as `bar/22 13/7*(2)`.

mod read;
mod write;

pub use read::{PlayError, Steps};
