//! What can stop a run.

use std::io;
use std::path::PathBuf;

use barpoint_net::ModelError;

/// Why training could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A recipe that cannot be followed.
    #[error("bad recipe: {0}")]
    Recipe(String),
    /// A model to start or resume from that cannot be read.
    #[error("cannot use the model {}: {cause}", path.display())]
    Model {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: ModelError,
    },
    /// The output folder holds other work.
    #[error("{} holds a different run ({difference}); choose another --out, with --from to build on it", path.display())]
    DifferentRun {
        /// The folder.
        path: PathBuf,
        /// The first difference.
        difference: &'static str,
    },
    /// Another process is training there.
    #[error("another run is using {}", .0.display())]
    Busy(PathBuf),
    /// The numbers blew up.
    #[error(
        "training diverged: the loss or a weight is no longer finite; the last good checkpoint is kept, and a lower rate should help"
    )]
    Diverged,
    /// A file could not be written.
    #[error("cannot write {}: {cause}; the last checkpoint is whole", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
}

impl TrainError {
    /// Whether the fault lies in what the user asked for.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Recipe(_) | Self::Model { .. } | Self::DifferentRun { .. })
    }
}
