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

    /// A unit's value.
    #[inline]
    pub fn of(self, sum: f32) -> f32 {
        match self {
            Self::Relu => larger(0.0, sum),
            Self::SmoothRelu => smooth_relu(sum, 1.0),
        }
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

// Unlike `f32::max` and `f32::min`, these are one instruction on x86 and in WebAssembly.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if b < a { a } else { b }
}

#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The square of a positive `sum` up to `knee`, and then the tangent.
#[inline(always)]
pub(crate) fn smooth_relu(sum: f32, knee: f32) -> f32 {
    let curved = smaller(knee, larger(0.0, sum));
    curved * (sum + sum - curved)
}
