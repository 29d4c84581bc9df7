//! Whole files in and out.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

/// The start of the name of a file that is still being written. A killed process can leave one.
pub const PARTIAL_PREFIX: &str = ".barpoint-partial-";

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

/// Writes a file so that, whatever happens, it holds either all of its old contents or all of the new.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, contents);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut builder = tempfile::Builder::new();
    let folder = path.parent().unwrap_or(&path);
    let mut partial = builder.prefix(PARTIAL_PREFIX).make_in(folder, |path| File::create_new(path))?;
    partial.as_file_mut().write_all(contents)?;
    if let Some(metadata) = existing {
        partial.as_file().set_permissions(metadata.permissions())?;
    }
    partial.as_file().sync_all()?;
    partial.persist(&path)?;
    Ok(())
}
