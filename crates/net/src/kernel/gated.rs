//! A vector of values, with the test of which of them count.

use crate::Activation;
use crate::activation::smooth_curve;
use crate::matrix::{Floats, LANES};

/// A lane counts where its gate is above its floor. The other lanes' values may be anything.
pub(crate) struct Gated {
    pub values: Floats,
    pub gates: Floats,
    pub floors: Floats,
}

impl Gated {
    #[inline(always)]
    pub fn not_zero(values: Floats) -> Self {
        let mut gates = values;
        for gate in &mut gates.0 {
            *gate = gate.abs();
        }
        Self { values, gates, floors: Floats::default() }
    }

    #[inline(always)]
    pub fn relu(sums: Floats) -> Self {
        Self { values: sums, gates: sums, floors: Floats::default() }
    }

    /// For sums that were multiplied by their `knees`.
    #[inline(always)]
    pub fn smooth_relu(sums: Floats, knees: &Floats) -> Self {
        let mut units = Self::relu(sums);
        for lane in 0..LANES {
            units.values.0[lane] = smooth_curve(sums.0[lane], knees.0[lane]);
            units.floors.0[lane] = Activation::SmoothRelu.cutoff() * knees.0[lane];
        }
        units
    }
}
