//! Match files.

mod write;

pub use write::MatWriter;
