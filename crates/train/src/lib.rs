//! Training a model by temporal-difference self-play.
//!
//! Actors turn weights and a seed into samples, on Barpoint's own kernels. The learner turns
//! samples into weights, with burn. Between the two there is only plain data.

mod error;
mod learner;
mod lineage;
mod recipe;
mod replay;
mod run;
mod shape;

pub use barpoint_net::Weights;
pub use error::TrainError;
pub use lineage::{Budget, Lineage, Report, RunRecord};
pub use recipe::Recipe;
pub use run::{Ending, Plan, Run, load_model};
