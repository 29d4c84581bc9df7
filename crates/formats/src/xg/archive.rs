//! The container of an `.xg` file: a header, a thumbnail, and an archive of zlib streams.

use barpoint_files::read_to_limit;
use flate2::Crc;
use flate2::read::ZlibDecoder;

use crate::error::Fault;

const HEADER: usize = 8232;
const TRAILER: usize = 36;
const DIRECTORY_ENTRY: usize = 532;
/// The size limit for anything unpacked. A 25-point match takes about 5 MB.
const LARGEST_MEMBER_MB: u64 = 128;
const DAMAGED: &str = "the .xg file is cut off or damaged";

fn number(bytes: &[u8], offset: usize) -> Result<usize, Fault> {
    let field = bytes.get(offset..).and_then(<[u8]>::first_chunk).ok_or(DAMAGED)?;
    Ok(u32::from_le_bytes(*field) as usize)
}

fn inflate(packed: &[u8]) -> Result<Vec<u8>, Fault> {
    read_to_limit(ZlibDecoder::new(packed), LARGEST_MEMBER_MB)
        .map_err(|error| format!("cannot unpack the match: {error}").into())
}

/// The member that holds the match.
pub(super) fn match_records(file: &[u8]) -> Result<Vec<u8>, Fault> {
    let archive = file.get(HEADER.saturating_add(number(file, 20)?)..).ok_or(DAMAGED)?;
    let (body, trailer) = archive.split_last_chunk::<TRAILER>().ok_or(DAMAGED)?;
    let mut checksum = Crc::new();
    checksum.update(body);
    if checksum.sum() as usize != number(trailer, 0)? {
        return Err(format!("{DAMAGED}: its checksum is wrong").into());
    }
    let directory = &body[body.len().checked_sub(number(trailer, 12)?).ok_or(DAMAGED)?..];
    let directory = if number(trailer, 20)? == 0 { directory.to_vec() } else { inflate(directory)? };
    let mut entries = directory.chunks_exact(DIRECTORY_ENTRY);
    let entry =
        entries.find(|entry| entry.starts_with(b"\x07temp.xg")).ok_or("the .xg file holds no match")?;
    inflate(body.get(number(entry, 520)?..).ok_or(DAMAGED)?)
}
