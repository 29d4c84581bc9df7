//! Where the tables come from: built in, supplied at run time, or else solved on first need.

use std::sync::OnceLock;

#[cfg(feature = "embedded")]
static EMBEDDED: Option<&[u8]> = Some(include_bytes!(concat!(env!("OUT_DIR"), "/tables")));
#[cfg(not(feature = "embedded"))]
static EMBEDDED: Option<&[u8]> = None;

const CHECKSUM: u32 = u32::from_le_bytes(*include_bytes!(concat!(env!("OUT_DIR"), "/checksum")));

static LATE: OnceLock<Vec<u8>> = OnceLock::new();

/// Bytes that [`tables`] of this version did not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these are not this version's bear-off tables, or they are damaged")]
pub struct WrongTables;

/// All the tables, about 10 MB. If they are neither built in nor supplied, this solves them.
#[inline]
pub fn tables() -> &'static [u8] {
    EMBEDDED.unwrap_or_else(|| LATE.get_or_init(crate::solve::tables))
}

/// Hands over what [`tables`] gave elsewhere, which spares solving them here.
pub fn supply(tables: Vec<u8>) -> Result<(), WrongTables> {
    if crc32fast::hash(&tables) != CHECKSUM {
        return Err(WrongTables);
    }
    LATE.get_or_init(|| tables);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_that_are_solved_at_run_time_are_accepted_and_damaged_ones_are_not() {
        let mut solved = crate::solve::tables();
        assert_eq!(supply(solved.clone()), Ok(()));
        solved[1000] ^= 1;
        assert_eq!(supply(solved), Err(WrongTables));
    }
}
