//! Reading and writing users' files with care: size limits, text encodings and atomic writes.

mod disk;
mod lines;
mod text;

pub use disk::{PARTIAL_PREFIX, read_limited, read_to_limit, write_atomically};
pub use lines::{LineTooLong, Lines};
pub use text::{decode_text, printable};
