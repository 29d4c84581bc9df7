//! A value that is not zero, together with its place.

use crate::MOST_UNITS;
use crate::matrix::LANES;

/// The index of each lane of a vector.
pub(crate) type Indexes = [u32; LANES];

/// Every index in order. Loading a vector of them is cheaper than counting.
pub(super) static INDEXES: [u32; MOST_UNITS] = {
    let (mut table, mut index) = ([0; _], 0);
    while index < MOST_UNITS {
        table[index] = index as u32;
        index += 1;
    }
    table
};

/// A float whose lowest 11 bits hold an index. That changes it by less than one part in 4,000,
/// and lets one instruction move both.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Entry(pub f32);

impl Entry {
    /// The bits of the index.
    pub const INDEX: u32 = MOST_UNITS as u32 - 1;

    #[inline(always)]
    pub fn new(index: usize, value: f32) -> Self {
        Self(f32::from_bits(value.to_bits() & !Self::INDEX | index as u32))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0.to_bits() & Self::INDEX) as usize
    }
}
