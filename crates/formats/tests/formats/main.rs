//! The readers and the writer.

mod generated;
mod mat;
mod sgf;
mod write;
mod xg;

use barpoint_formats::{MatWriter, MatchError, Overrides};
use barpoint_rules::MatchRecord;

/// Ann makes a poor opening play and passes a double that she should take; then Bo resigns.
const SHORT_MATCH: &str = include_str!("../../../../data/short-match.mat");
const SAME_MATCH: &str = include_str!("../../../../data/short-match.sgf");

fn try_read(file: impl AsRef<[u8]>) -> Result<Vec<MatchRecord>, MatchError> {
    barpoint_formats::read(file.as_ref(), Overrides::default())
}

/// The one match in a file.
fn read(file: impl AsRef<[u8]>) -> MatchRecord {
    let [record] = try_read(file).unwrap().try_into().unwrap();
    record
}

fn written(record: &MatchRecord) -> String {
    let mut file = MatWriter::default();
    file.add(record);
    file.text().into()
}

fn fault(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../data/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
