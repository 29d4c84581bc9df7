//! What the net is told about the score and the cube.
//!
//! It never sees a score, only the prices that a match equity table gives at that score. So it
//! serves any table and any length of match. Every input is 0 for money.

use serde::{Deserialize, Serialize};

use crate::{MATCH_OUTPUTS, MONEY_OUTPUTS, OUTCOMES, Probabilities};

/// The values of the cube that the net is told about: the present one and the next two.
pub const CUBE_LEVELS: usize = 3;
/// Two gammon prices, two take points and two dead cubes for each level, and two backgammon prices
/// for all but the last.
pub const CONTEXT_INPUTS: usize = 8 * CUBE_LEVELS - 2;
/// Where the present level says that the mover, and that his opponent, may not double.
const DEAD_CUBES: [usize; 2] = [4, 5];

/// What one value of the cube means to the player on roll.
#[derive(Clone, Copy, Debug)]
pub struct CubeLevel {
    /// What each outcome is worth to him, on a scale that all levels share.
    pub payoffs: [f32; OUTCOMES],
    /// Whether he, and whether his opponent, may double from it.
    pub may_double: [bool; 2],
}

impl CubeLevel {
    /// Half the gap between a single win and a single loss.
    #[inline]
    pub fn stake(&self) -> f32 {
        ((self.payoffs[0] - self.payoffs[3]) / 2.0).max(f32::EPSILON)
    }

    /// What a win and a loss gain from growing by one `size`, beyond what they gain for money.
    fn prices(&self, size: usize) -> [f32; 2] {
        let gains =
            [self.payoffs[size] - self.payoffs[size - 1], self.payoffs[2 + size] - self.payoffs[3 + size]];
        gains.map(|gain| (gain / self.stake() - 1.0).clamp(-1.0, 3.0))
    }

    /// The chances that the opponent and the mover need to take a double to `above`, without
    /// gammons or redoubles, in quarters beyond the one quarter that they need for money.
    fn take_points(&self, above: &Self) -> [f32; 2] {
        let risks = [above.payoffs[0] - self.payoffs[0], self.payoffs[3] - above.payoffs[3]];
        [0, 1].map(
            |doubler| if self.may_double[doubler] { 2.0 * risks[doubler] / above.stake() - 1.0 } else { 0.0 },
        )
    }
}

/// The score and the cube as the player on roll sees them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Context {
    inputs: [f32; CONTEXT_INPUTS],
    key: u64,
}

impl Context {
    /// Money play, with any cube.
    pub const MONEY: Self = Self { inputs: [0.0; CONTEXT_INPUTS], key: 0 };

    /// A match, from the cube's present level upwards. The list ends where the cube is dead.
    pub fn in_match(levels: &[CubeLevel]) -> Self {
        let level = |doubles: usize| &levels[doubles.min(levels.len() - 1)];
        let mut pairs = [[0.0; 2]; CONTEXT_INPUTS / 2];
        for (doubles, pairs) in pairs.chunks_mut(4).enumerate() {
            let here = level(doubles);
            let dead = here.may_double.map(|may| f32::from(!may));
            pairs.copy_from_slice(
                &[here.prices(1), here.take_points(level(doubles + 1)), dead, here.prices(2)][..pairs.len()],
            );
        }
        let inputs: [f32; CONTEXT_INPUTS] =
            pairs.as_flattened().try_into().expect("the inputs come in pairs");
        let mix = |hash: u64, input: &f32| {
            (hash.rotate_left(23) ^ u64::from(input.to_bits())).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        Self { inputs, key: inputs.iter().fold(1, mix) | 1 }
    }

    /// The main net's inputs.
    pub fn inputs(&self) -> &[f32; CONTEXT_INPUTS] {
        &self.inputs
    }

    /// Which of the main net's outputs are the [corrections](crate::Estimate::cube_corrections) here.
    #[inline]
    pub fn correction_outputs(&self) -> [usize; MATCH_OUTPUTS] {
        let first = OUTCOMES + if self.is_money() { 0 } else { MONEY_OUTPUTS };
        let mut outputs = std::array::from_fn(|state| first + state);
        let may_double = DEAD_CUBES.map(|dead| self.inputs[dead] == 0.0);
        if may_double[0] != may_double[1] {
            outputs[0] = first + MATCH_OUTPUTS + usize::from(may_double[1]);
        }
        outputs
    }

    /// The equity that the shortlist net orders plays by: for money, but with a gammon at the mean of
    /// its prices at this cube and the next.
    pub fn shortlist_equity(&self, probabilities: &Probabilities) -> f32 {
        let [won, lost] = [0, 1].map(|side| ((self.inputs[side] + self.inputs[8 + side]) / 2.0).min(1.0));
        let [_, gammon, backgammon, _, gammoned, backgammoned] = probabilities.0;
        probabilities.equity() + won * (gammon + backgammon) - lost * (gammoned + backgammoned)
    }

    /// Whether this is [`Context::MONEY`].
    #[inline]
    pub fn is_money(&self) -> bool {
        self.key == 0
    }

    /// 64 well-mixed bits that stand in for it in a cache.
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }
}
