//! Reading whole files, up to a limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

fn too_large(megabytes: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {megabytes} MB"))
}

/// Reads a file of at most `megabytes`.
pub fn read_limited(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > megabytes << 20 {
        return Err(too_large(megabytes));
    }
    read_to_limit(file, megabytes)
}

/// Reads a stream of at most `megabytes` to its end.
pub fn read_to_limit(stream: impl Read, megabytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > megabytes << 20 { Err(too_large(megabytes)) } else { Ok(bytes) }
}
