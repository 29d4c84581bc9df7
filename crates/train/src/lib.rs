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
mod sample;
mod selfplay;
mod shape;

pub use error::TrainError;
pub use lineage::{Budget, Leg, Lineage, Report};
pub use recipe::Recipe;
pub use run::{Ending, Plan, Run, load_model};
