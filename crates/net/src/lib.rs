//! Inference: what the network sees, how its weights are stored, and the kernels that run it.
//!
//! A model holds two nets. The *main* net estimates how a game will end. The small *shortlist*
//! net only orders the plays of one roll, so that the main net can skip the hopeless ones.

mod activation;
mod bias_correction;
mod context;
mod file;
pub mod inputs;
mod kernel;
mod matrix;
mod network;
mod possible;
mod probabilities;
mod shortlist;
mod slab;
mod stacks;
mod weights;

pub use activation::Activation;
pub use context::{CONTEXT_INPUTS, CUBE_LEVELS, Context, CubeLevel};
pub use file::{FORMAT_VERSION, ModelError};
pub use kernel::{Kernel, SparseMatrix};
pub use network::{Estimate, Network, Scratch};
pub use possible::possible_outcomes;
pub use probabilities::{OUTCOMES, Probabilities};
pub use shortlist::{POINTS_A_PRODUCT, ShortlistNet};
pub use weights::{Interface, Layer, MATCH_OUTPUTS, MONEY_OUTPUTS, MOST_LAYERS, MOST_UNITS, Mlp, Weights};
