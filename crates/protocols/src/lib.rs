//! The protocols that other programs seat an engine with, over any reader and writer.

pub mod external;
pub mod ubgi;

use barpoint::Move;

/// One item for each die: `24/18* 18/13`.
fn die_by_die(steps: &[Move]) -> String {
    steps.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
