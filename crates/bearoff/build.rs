//! Solves the bear-off tables, and leaves them and their checksum for the library.

#[path = "src/layout.rs"]
mod layout;
#[path = "src/solve/mod.rs"]
mod solve;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let (tables, out) = (solve::tables(), PathBuf::from(env::var("OUT_DIR")?));
    fs::write(out.join("checksum"), crc32fast::hash(&tables).to_le_bytes())?;
    Ok(fs::write(out.join("tables"), tables)?)
}
