//! Reading and writing users' files with care: size limits, text encodings, and the one rule for
//! what an output may replace.

mod input;
mod lines;
mod output;
mod text;

pub use input::{read_limited, read_to_limit};
pub use lines::{LineTooLong, Lines};
pub use output::{Destination, OutputError, OutputKind, OutputRule, PARTIAL_PREFIX};
pub use text::{decode_text, printable};
