//! A run's folder. The model file is the whole checkpoint; the other files are views of it.

use std::fmt::Write;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use barpoint_files::{PARTIAL_PREFIX, write_atomically};
use barpoint_net::Weights;

use super::chart::learning_curve;
use crate::{Lineage, TrainError};

const MODEL: &str = "model.safetensors";

pub(super) struct Folder {
    path: PathBuf,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

pub(super) fn load_model(path: &Path) -> Result<Weights, TrainError> {
    Weights::load(path).map_err(|cause| TrainError::Model { path: path.into(), cause })
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, TrainError> {
        let failed = |cause| TrainError::Write { path: path.into(), cause };
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::create(path.join(".lock")).map_err(failed)?;
        // A file system without locks is no reason not to train.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(TrainError::Busy(path.into()));
        }
        for entry in fs::read_dir(path).map_err(failed)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
                fs::remove_file(entry.path()).map_err(failed)?;
            }
        }
        Ok(Self { path: path.into(), _lock: lock })
    }

    pub fn model_path(&self) -> PathBuf {
        self.path.join(MODEL)
    }

    pub fn checkpoint(&self) -> Result<Option<Weights>, TrainError> {
        let path = self.model_path();
        path.exists().then(|| load_model(&path)).transpose()
    }

    pub fn save(&self, weights: &Weights, lineage: &Lineage) -> Result<(), TrainError> {
        let training = serde_json::to_string(lineage).map_err(|_| TrainError::Diverged)?;
        let model = Weights { training, ..weights.clone() }.to_bytes().map_err(|_| TrainError::Diverged)?;
        self.write(MODEL, Ok(model))?;

        let curve = lineage.curve();
        let mut metrics = String::from("games,core_seconds,loss,points_per_game\n");
        for report in &curve {
            let _ = writeln!(
                metrics,
                "{},{:.1},{:.6},{:.3}",
                report.games, report.core_seconds, report.loss, report.points_per_game
            );
        }
        self.write("metrics.csv", Ok(metrics.into()))?;
        self.write(
            "curve.svg",
            learning_curve(&curve).map(Into::into).map_err(|error| io::Error::other(error.to_string())),
        )
    }

    fn write(&self, name: &str, contents: io::Result<Vec<u8>>) -> Result<(), TrainError> {
        let path = self.path.join(name);
        contents
            .and_then(|contents| write_atomically(&path, &contents))
            .map_err(|cause| TrainError::Write { path, cause })
    }
}
