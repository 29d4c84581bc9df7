//! A cache of the net's evaluations, of fixed size.

use barpoint_net::Context;
use barpoint_rules::Position;

use crate::Evaluation;

/// Each position has one slot, which it takes from whatever was there. It holds only what the net
/// would say again, so it changes no result.
pub(crate) struct Cache(Vec<(u64, Evaluation)>);

impl Cache {
    /// `slots` must be a power of two.
    pub fn new(slots: usize) -> Self {
        Self(vec![Default::default(); slots])
    }

    /// Reads the slots of `positions` in one go, so that the waits for memory overlap.
    #[inline]
    pub fn warm<'a>(&self, positions: impl IntoIterator<Item = &'a Position>, context: &Context) {
        let keys = positions.into_iter().map(|position| self.0[self.slot(hash(position, context))].0);
        std::hint::black_box(keys.fold(0, u64::wrapping_add));
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn get_or(
        &mut self,
        position: &Position,
        context: &Context,
        evaluate: impl FnOnce() -> Evaluation,
    ) -> Evaluation {
        let key = hash(position, context);
        let index = self.slot(key);
        let slot = &mut self.0[index];
        if slot.0 != key {
            *slot = (key, evaluate());
        }
        slot.1
    }
}

/// 64 well-mixed bits, which stand in for the position and its context.
#[inline]
pub(crate) fn hash(position: &Position, context: &Context) -> u64 {
    const ODD: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd1b5_4a32_d192_ed03];
    let mix = |state: u64, word: u64| {
        let product = u128::from(state ^ word) * u128::from(ODD[0]);
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(ODD[1])
    };
    let (mover, opponent) = (position.mover().key(), position.opponent().key());
    let words = [mover as u64, (mover >> 64) as u64, opponent as u64, (opponent >> 64) as u64, context.key()];
    words.into_iter().fold(ODD[1], mix).rotate_left(32)
}
