//! The first layer's sums for the sides that were lately on roll.
//!
//! All plays from a position leave the other side as it was, unless they hit. So its part of the
//! first layer, a third of the rows, is added up once for all of them. A sum that is found here is
//! the very one that would be computed, so no evaluation depends on those before it.

use crate::inputs::MOVERS_TERMS;
use crate::packed::Floats;

const SLOT_BITS: u32 = 3;

/// All that the mover's part of the sums depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mover {
    pub network: u64,
    pub side: u128,
    pub terms: [f32; MOVERS_TERMS.len()],
}

#[derive(Default)]
pub(crate) struct Movers([(Option<Mover>, Vec<Floats>); 1 << SLOT_BITS]);

impl Movers {
    /// The place for `mover`'s sums, and whether they are there. If not, the caller must fill it.
    #[inline(always)]
    pub(super) fn slot(&mut self, mover: Mover, vectors: usize) -> (&mut [Floats], bool) {
        let hash = (mover.side as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (owner, sums) = &mut self.0[(hash >> (u64::BITS - SLOT_BITS)) as usize];
        sums.resize(vectors, Floats::default());
        (sums, owner.replace(mover) == Some(mover))
    }
}
