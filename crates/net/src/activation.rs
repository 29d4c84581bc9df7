//! What a hidden unit makes of its sum.

/// The activation function of a net's hidden layers. Each is 0 for a negative sum, so the kernels
/// can skip most units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// The sum itself.
    #[default]
    Relu,
    /// Its square up to 1, and from there on the tangent. Squares let a layer multiply two inputs,
    /// as chances do, and the straight part keeps an odd position from giving wild values.
    SmoothRelu,
}

impl Activation {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Relu, Self::SmoothRelu];

    /// Its name in model files and recipes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Relu => "relu",
            Self::SmoothRelu => "smooth-relu",
        }
    }

    /// The largest sum at which a unit does not fire. A fifth of a smooth ReLU's positive sums are
    /// below it, and skipping them moves an equity by 0.001. At 0.15 the jump begins to cost strength.
    pub const fn cutoff(self) -> f32 {
        match self {
            Self::Relu => 0.0,
            Self::SmoothRelu => 0.1,
        }
    }

    /// A unit's value.
    #[inline]
    pub fn of(self, sum: f32) -> f32 {
        let value = match self {
            Self::Relu => sum,
            Self::SmoothRelu => smooth_curve(sum, 1.0),
        };
        if sum > self.cutoff() { value } else { 0.0 }
    }

    /// The derivative, where the unit has this positive `value`.
    #[inline]
    pub fn slope(self, value: f32) -> f32 {
        match self {
            Self::Relu => 1.0,
            Self::SmoothRelu => 2.0 * smaller(1.0, value).sqrt(),
        }
    }
}

/// Unlike `f32::min`, this is one instruction on x86 and in WebAssembly.
#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A smooth ReLU above its cutoff, for sums that were multiplied by `knee`. Its values are by `knee` squared.
#[inline(always)]
pub(crate) fn smooth_curve(sum: f32, knee: f32) -> f32 {
    let curved = smaller(knee, sum);
    curved * (sum + sum - curved)
}
