//! A model that is ready to evaluate.

use barpoint_rules::Position;

use crate::kernel::{Active, Estimating, Scoring};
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

/// Working memory for one thread's evaluations. Nothing in it outlives a call.
pub struct Scratch {
    pub(crate) active: Active,
    pub(crate) sums: Vec<Floats>,
}

impl Default for Scratch {
    fn default() -> Self {
        Self { active: Active::default(), sums: vec![Floats::default(); MOST_UNITS / LANES] }
    }
}

/// A model's two nets, packed for a kernel.
pub struct Network {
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
        let (main, shortlist) = (&weights.main.0, &weights.shortlist.0);
        let later = main[1..].iter().map(Matrix::hidden);
        Self {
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
        self.kernel.run(Estimating { layers: &self.main, position, scratch })
    }

    /// Fills `scores` with the shortlist net's opinion of each of the `results` of a roll from
    /// `position`. Higher is better for the mover; differences are roughly in points.
    pub fn score_plays(&self, position: &Position, results: &[Position], scores: &mut Vec<f32>) {
        scores.clear();
        scores.resize(results.len(), 0.0);
        self.kernel.run(Scoring { slabs: &self.shortlist, unmoved: position.flipped(), results, scores });
    }
}
