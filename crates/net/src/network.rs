//! A model that is ready to evaluate.

use std::sync::atomic::{AtomicU64, Ordering};

use barpoint_rules::Position;

use crate::kernel::{Active, Estimating, Movers, Scoring};
use crate::packed::{Floats, LANES, Matrix, Slab};
use crate::{CUBE_OUTPUTS, Kernel, MOST_UNITS, Probabilities, Weights};

/// What the main net says about a position, before the mover rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// How the game would end without the cube.
    pub probabilities: Probabilities,
    /// See [`CUBE_OUTPUTS`].
    pub cube_corrections: [f32; CUBE_OUTPUTS],
}

/// Working memory for one thread's evaluations. It serves any network, and changes no result.
pub struct Scratch {
    pub(crate) active: Active,
    pub(crate) sums: Vec<Floats>,
    pub(crate) movers: Movers,
}

impl Default for Scratch {
    fn default() -> Self {
        let sums = vec![Floats::default(); MOST_UNITS / LANES];
        Self { active: Active::default(), sums, movers: Movers::default() }
    }
}

/// A model's two nets, packed for a kernel.
pub struct Network {
    /// No other network in the process has the same.
    serial: u64,
    kernel: Kernel,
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
        let (main, shortlist) = (&weights.main.0, &weights.shortlist.0);
        let later = main[1..].iter().map(Matrix::hidden);
        Self {
            serial: NETWORKS.fetch_add(1, Ordering::Relaxed),
            kernel,
            main: [Matrix::first(&main[0])].into_iter().chain(later).collect(),
            shortlist: Slab::all(&shortlist[0], &shortlist[1]),
        }
    }

    /// The kernel in use.
    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Runs the main net on an unfinished game.
    pub fn estimate(&self, position: &Position, scratch: &mut Scratch) -> Estimate {
        self.kernel.run(Estimating { network: self.serial, layers: &self.main, position, scratch })
    }

    /// Fills `scores` with the shortlist net's opinion of each of the `results` of a roll from
    /// `position`. Higher is better for the mover; differences are roughly in points.
    pub fn score_plays(&self, position: &Position, results: &[Position], scores: &mut Vec<f32>) {
        scores.clear();
        scores.resize(results.len(), 0.0);
        self.kernel.run(Scoring { slabs: &self.shortlist, unmoved: position.flipped(), results, scores });
    }
}
