//! Inference: what the network sees, how its weights are stored, and the kernels that run it.
//!
//! A model holds two nets. The *main* net estimates how a game will end. The small *shortlist*
//! net only orders the plays of one roll, so that the main net can skip the hopeless ones.

mod file;
pub mod inputs;
mod kernel;
mod network;
mod packed;
mod possible;
mod probabilities;
mod weights;

pub use file::{FORMAT_VERSION, ModelError};
pub use kernel::Kernel;
pub use network::{Estimate, Network, Scratch};
pub use possible::possible_outcomes;
pub use probabilities::{OUTCOMES, Probabilities};
pub use weights::{CUBE_OUTPUTS, Layer, Layers, MOST_LAYERS, MOST_UNITS, OUTPUTS, Weights};
