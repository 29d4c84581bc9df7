//! What can stop a run.

use std::io;
use std::path::PathBuf;

use barpoint_files::OutputError;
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
        difference: String,
    },
    /// Another process is training there.
    #[error("another run is using {}", .0.display())]
    Busy(PathBuf),
    /// The numbers blew up, or the net died.
    #[error("training diverged: {0}; the last good checkpoint is kept, and a lower learner.rate should help")]
    Diverged(String),
    /// The folder could not be made or locked.
    #[error("cannot use the folder {}: {cause}", path.display())]
    Folder {
        /// The folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file may not or could not be written. Any checkpoint is whole.
    #[error(transparent)]
    Output(#[from] OutputError),
}

impl TrainError {
    /// Whether the fault lies in what the user asked for.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Recipe(_) | Self::Model { .. } | Self::DifferentRun { .. } => true,
            Self::Output(error) => error.is_refusal(),
            Self::Busy(_) | Self::Diverged(_) | Self::Folder { .. } => false,
        }
    }
}
