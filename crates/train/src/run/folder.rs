//! A run's folder. The model file is the whole checkpoint; the other files are views of it.

use std::fmt::Write;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use barpoint_files::{Destination, OutputKind, OutputRule, PARTIAL_PREFIX};
use barpoint_net::Weights;

use super::chart::{TIME_AXIS, learning_curve};
use crate::{Lineage, TrainError};

const MODEL: OutputKind = OutputKind { extensions: &["safetensors"], mark: None };
const METRICS: OutputKind = OutputKind { extensions: &["csv"], mark: Some(COLUMNS) };
const CURVE: OutputKind = OutputKind { extensions: &["svg"], mark: Some(TIME_AXIS) };
const COLUMNS: &str = "games,core_seconds,loss,points_per_game";

pub(super) struct Folder {
    model: Destination,
    metrics: Destination,
    curve: Destination,
    /// The system releases it when the process ends, however that happens.
    _lock: File,
}

/// Reads a model to start or resume from.
pub fn load_model(path: &Path) -> Result<Weights, TrainError> {
    Weights::load(path).map_err(|cause| TrainError::Model { path: path.into(), cause })
}

fn model_path(folder: &Path) -> PathBuf {
    folder.join("model.safetensors")
}

impl Folder {
    /// The model in the folder at `path`. By force, a file that is no model counts as none.
    pub fn checkpoint(path: &Path, outputs: &OutputRule) -> Result<Option<Weights>, TrainError> {
        let path = model_path(path);
        let checkpoint = path.exists().then(|| load_model(&path));
        checkpoint.filter(|loaded| loaded.is_ok() || !outputs.force).transpose()
    }

    /// Takes the folder for a run. If that `resumes`, the model there is its own.
    pub fn open(path: &Path, outputs: &OutputRule, resumes: bool) -> Result<Self, TrainError> {
        let failed = |cause| TrainError::Folder { path: path.into(), cause };
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::options().append(true).create(true).open(path.join(".lock")).map_err(failed)?;
        // A file system without locks is no reason not to train.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(TrainError::Busy(path.into()));
        }
        let for_model = OutputRule { force: outputs.force || resumes, ..outputs.clone() };
        let folder = Self {
            model: for_model.destination(&model_path(path), MODEL)?,
            metrics: outputs.destination(&path.join("metrics.csv"), METRICS)?,
            curve: outputs.destination(&path.join("curve.svg"), CURVE)?,
            _lock: lock,
        };
        for entry in fs::read_dir(path).map_err(failed)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
                fs::remove_file(entry.path()).map_err(failed)?;
            }
        }
        Ok(folder)
    }

    pub fn model_path(&self) -> &Path {
        self.model.path()
    }

    pub fn save(&mut self, weights: &Weights, lineage: &Lineage) -> Result<(), TrainError> {
        let training = serde_json::to_string(lineage).expect("a lineage is plain data");
        let model = Weights { training, ..weights.clone() }.to_bytes();
        self.model.write(&model.map_err(|error| TrainError::Diverged(error.to_string()))?)?;

        let curve = lineage.curve();
        let mut metrics = format!("{COLUMNS}\n");
        for report in &curve {
            let _ = writeln!(
                metrics,
                "{},{:.1},{:.6},{:.3}",
                report.games, report.core_seconds, report.loss, report.points_per_game
            );
        }
        self.metrics.write(metrics.as_bytes())?;
        Ok(self.curve.write(learning_curve(&curve).expect("drawing into a string cannot fail").as_bytes())?)
    }
}
