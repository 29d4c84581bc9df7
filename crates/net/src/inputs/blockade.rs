//! How well points in front of a checker hold it back.

use barpoint_rules::Points;

/// What a checker can do against one pattern of blocks, in throws out of 36.
#[derive(Clone, Copy)]
pub(super) struct Freedom {
    /// Throws of which it can play both dice.
    pub moves: u8,
    /// Throws that take it past the last block.
    pub escapes: u8,
}

const REACH: u8 = 12;

/// Indexed by the blocks on the 12 points ahead; bit `12 - n` is the point `n` pips away.
static FREEDOM: [Freedom; 1 << REACH] = {
    let mut table = [Freedom { moves: 0, escapes: 0 }; 1 << REACH];
    let mut blocks = 0;
    while blocks < table.len() {
        table[blocks] = count_throws(blocks);
        blocks += 1;
    }
    table
};

const fn count_throws(blocks: usize) -> Freedom {
    let mut freedom = Freedom { moves: 0, escapes: 0 };
    let mut throw = 0;
    while throw < 36 {
        let (a, b) = (throw / 6 + 1, throw % 6 + 1);
        let (first, second, both) = (1 << (REACH - a), 1 << (REACH - b), 1 << (REACH - a - b));
        if blocks & both == 0 && (blocks & first == 0 || blocks & second == 0) {
            freedom.moves += 1;
            freedom.escapes += (blocks & (both - 1) == 0) as u8;
        }
        throw += 1;
    }
    freedom
}

/// The freedom of a checker on `point`, where `blocked` is in the same numbering.
#[inline(always)]
pub(super) fn freedom(point: u8, blocked: Points) -> Freedom {
    let ahead = (u64::from(blocked.0) << REACH >> point) as usize;
    FREEDOM[ahead % FREEDOM.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sixes_leap_a_five_prime_from_its_edge() {
        let at_edge = freedom(22, Points::span(17, 21));
        assert_eq!((at_edge.moves, at_edge.escapes), (11, 11));
        assert_eq!(freedom(22, Points::span(16, 21)).moves, 0);
        assert_eq!(freedom(3, Points::NONE).escapes, 36);
    }
}
