//! A model that is ready to evaluate.

use std::sync::atomic::{AtomicU64, Ordering};

use barpoint_rules::Position;

use crate::kernel::{Active, ContextKey, Estimating, MoverKey, Query, Scoring, SharedSums, estimate};
use crate::matrix::{Floats, LANES, Matrix};
use crate::slab::Slab;
use crate::{Context, Kernel, MATCH_OUTPUTS, MOST_UNITS, Mlp, Probabilities, Weights};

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
        let mut padded = [Floats::default(); 2];
        for (vector, lanes) in padded.iter_mut().zip(outputs.chunks(LANES)) {
            vector.0[..lanes.len()].copy_from_slice(lanes);
        }
        estimate(&padded, position, context)
    }
}

/// Working memory for one thread's evaluations. It serves any network, and changes no result.
pub struct Scratch {
    pub(crate) active: Active,
    pub(crate) sums: Vec<Floats>,
    pub(crate) contexts: SharedSums<ContextKey>,
    pub(crate) movers: SharedSums<MoverKey>,
    query: Query,
}

impl Default for Scratch {
    fn default() -> Self {
        let sums = vec![Floats::default(); MOST_UNITS / LANES];
        Self {
            active: Active::default(),
            sums,
            contexts: SharedSums::default(),
            movers: SharedSums::default(),
            query: Query::default(),
        }
    }
}

/// A net that takes the main net's inputs, packed.
struct Packed {
    /// No other in the process has the same.
    serial: u64,
    layers: Vec<Matrix>,
}

impl Packed {
    fn new(net: &Mlp) -> Self {
        static NETS: AtomicU64 = AtomicU64::new(0);
        Self { serial: NETS.fetch_add(1, Ordering::Relaxed), layers: Matrix::all(net) }
    }
}

/// A model's two nets, packed for a kernel.
pub struct Network {
    kernel: Kernel,
    knows_score: bool,
    main: Packed,
    query: Packed,
    key: Vec<Slab>,
}

impl Network {
    /// Packs `weights` for the fastest kernel that this processor runs.
    pub fn new(weights: &Weights) -> Self {
        Self::with_kernel(weights, Kernel::fastest())
    }

    /// Packs `weights` for `kernel`.
    pub fn with_kernel(weights: &Weights, kernel: Kernel) -> Self {
        Self {
            kernel,
            knows_score: weights.knows_score(),
            main: Packed::new(&weights.main),
            query: Packed::new(&weights.shortlist.query),
            key: Slab::all(&weights.shortlist.key),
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
        self.forward(&self.main, position, context, scratch)
    }

    /// Leaves the net's outputs in the scratch's sums.
    #[inline]
    fn forward(
        &self,
        net: &Packed,
        position: &Position,
        context: &Context,
        scratch: &mut Scratch,
    ) -> Estimate {
        let context = if self.knows_score { context } else { &Context::MONEY };
        self.kernel.run(Estimating { network: net.serial, layers: &net.layers, position, context, scratch })
    }

    /// Fills `scores` with the shortlist net's opinion of each of the `results` of a roll from
    /// `position`, where `next` is the context of the player who rolls after it. Higher is better
    /// for the mover; differences are roughly in points.
    pub fn score_plays(
        &self,
        position: &Position,
        results: &[Position],
        next: &Context,
        scratch: &mut Scratch,
        scores: &mut Vec<f32>,
    ) {
        scores.clear();
        scores.resize(results.len(), 0.0);
        let unmoved = position.flipped();
        let source = (unmoved, ContextKey { network: self.query.serial, context: next.key() });
        let is_new = scratch.query.source.replace(source) != Some(source);
        if is_new {
            self.forward(&self.query, &unmoved, next, scratch);
        }
        let (query, outputs) = (&mut scratch.query, is_new.then_some(&scratch.sums[..]));
        self.kernel.run(Scoring { slabs: &self.key, query, outputs, unmoved, results, scores });
    }
}
