//! A model that is ready to evaluate.

use std::sync::atomic::{AtomicU64, Ordering};

use barpoint_rules::Position;

use crate::kernel::{Active, ContextKey, Estimating, MoverKey, Scoring, SharedSums, estimate};
use crate::matrix::{Floats, LANES, Matrix};
use crate::slab::Slab;
use crate::{Context, Kernel, MATCH_OUTPUTS, MOST_UNITS, Probabilities, Weights};

/// What the main net says about a position, before the mover rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// In a match the [`MATCH_OUTPUTS`]. For money the first are the
    /// [`MONEY_OUTPUTS`](crate::MONEY_OUTPUTS), and the last means nothing.
    pub cube_corrections: [f32; MATCH_OUTPUTS],
}

impl Estimate {
    /// Reads the main net's outputs where something other than a kernel computed them.
    pub fn from_outputs(outputs: &[f32], position: &Position, context: &Context) -> Self {
        let mut padded = Floats::default();
        padded.0[..outputs.len()].copy_from_slice(outputs);
        estimate(&padded, position, context)
    }
}

/// Working memory for one thread's evaluations. It serves any network, and changes no result.
pub struct Scratch {
    pub(crate) active: Active,
    pub(crate) sums: Vec<Floats>,
    pub(crate) contexts: SharedSums<ContextKey>,
    pub(crate) movers: SharedSums<MoverKey>,
}

impl Default for Scratch {
    fn default() -> Self {
        let sums = vec![Floats::default(); MOST_UNITS / LANES];
        Self {
            active: Active::default(),
            sums,
            contexts: SharedSums::default(),
            movers: SharedSums::default(),
        }
    }
}

/// A model's two nets, packed for a kernel.
pub struct Network {
    /// No other network in the process has the same.
    serial: u64,
    kernel: Kernel,
    knows_score: bool,
    main: Vec<Matrix>,
    shortlist: Vec<Slab>,
}

impl Network {
    /// Packs `weights` for the fastest kernel that this processor runs.
    pub fn new(weights: &Weights) -> Self {
        Self::with_kernel(weights, Kernel::fastest())
    }

    /// Packs `weights` for `kernel`.
    pub fn with_kernel(weights: &Weights, kernel: Kernel) -> Self {
        static NETWORKS: AtomicU64 = AtomicU64::new(0);
        let shortlist = &weights.shortlist.layers;
        Self {
            serial: NETWORKS.fetch_add(1, Ordering::Relaxed),
            kernel,
            knows_score: weights.knows_score(),
            main: Matrix::all(&weights.main),
            shortlist: Slab::all(&shortlist[0], &shortlist[1]),
        }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Whether it has inputs for the score. If not, every context is money play to it.
    pub fn knows_score(&self) -> bool {
        self.knows_score
    }

    /// Runs the main net on an unfinished game.
    pub fn estimate(&self, position: &Position, context: &Context, scratch: &mut Scratch) -> Estimate {
        let context = if self.knows_score { context } else { &Context::MONEY };
        self.kernel.run(Estimating { network: self.serial, layers: &self.main, position, context, scratch })
    }

    /// Fills `scores` with the shortlist net's opinion of each of the `results` of a roll from
    /// `position`, where `next` is the context of the player who rolls after it. Higher is better
    /// for the mover; differences are roughly in points.
    pub fn score_plays(
        &self,
        position: &Position,
        results: &[Position],
        next: &Context,
        scores: &mut Vec<f32>,
    ) {
        scores.clear();
        scores.resize(results.len(), 0.0);
        let (shares, unmoved) = (next.shortlist_shares(), position.flipped());
        self.kernel.run(Scoring { slabs: &self.shortlist, shares, unmoved, results, scores });
    }
}
