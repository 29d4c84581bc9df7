//! Parts of the first layer's sums that many evaluations share.
//!
//! The score is the same through a whole search. And all plays from a position leave the other side
//! as it was, unless they hit, so its rows, a third of all, are added up once for all of them. A
//! sum that is found here is the very one that would be computed, so no evaluation depends on those
//! before it.

use crate::inputs::MOVERS_TERMS;
use crate::matrix::Floats;

const SLOT_BITS: u32 = 3;

/// All that the context's part of the sums depends on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ContextKey {
    pub network: u64,
    pub context: u64,
}

/// The same for that part and the mover's together.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct MoverKey {
    pub context: ContextKey,
    pub side: u128,
    pub terms: [f32; MOVERS_TERMS.len()],
}

pub(crate) struct SharedSums<Key>([(Option<Key>, Vec<Floats>); 1 << SLOT_BITS]);

impl<Key> Default for SharedSums<Key> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| (None, Vec::new())))
    }
}

impl<Key: Copy + PartialEq> SharedSums<Key> {
    /// The place for `key`'s sums, and whether they are there. If not, the caller must fill it.
    #[inline(always)]
    pub(super) fn slot(&mut self, key: Key, hash: u64, vectors: usize) -> (&mut [Floats], bool) {
        let slot = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SLOT_BITS);
        let (owner, sums) = &mut self.0[slot as usize];
        sums.resize(vectors, Floats::default());
        (sums, owner.replace(key) == Some(key))
    }
}
