//! The engine behind `barpoint.Engine`.

use std::path::PathBuf;

use barpoint::{Error, Evaluation, Options};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict};
use rayon::prelude::*;
use serde::Serialize;

use crate::position::Position;
use crate::work::interruptible;
use crate::{narrow, raise};

/// The positions that one thread takes from a batch at a time.
const CHUNK: usize = 256;
/// A row of results: five probabilities and two equities.
const ROW_BYTES: usize = 7 * size_of::<f32>();

#[pyclass(frozen, module = "barpoint._native")]
pub struct Engine(barpoint::Engine);

type Settings<'py> = Bound<'py, PyDict>;

fn options(settings: Option<&Settings>) -> PyResult<Options> {
    let mut given = settings.into_iter().flatten().filter(|(_, value)| !value.is_none());
    given.try_fold(Options::new(), |options, (name, value)| {
        Ok(match name.to_string().as_str() {
            "ply" => options.ply(narrow("ply", &value)?),
            "top" => options.top(narrow("top", &value)?),
            "trials" => options.trials(narrow("trials", &value)?),
            "seed" => options.seed(narrow("seed", &value)?),
            "truncate" => options.truncate(narrow("truncate", &value)?),
            "cubeless" => options.cubeless(value.is_truthy()?),
            "jacoby" => options.jacoby(value.is_truthy()?),
            "beavers" => options.beavers(value.is_truthy()?),
            name => return Err(PyValueError::new_err(format!("there is no option {name}"))),
        })
    })
}

fn as_json<T: Serialize + Send>(
    py: Python,
    settings: Option<&Settings>,
    work: impl FnOnce(&Options) -> Result<T, Error> + Send,
) -> PyResult<String> {
    let result = interruptible(py, options(settings)?, work)?;
    serde_json::to_string(&result).map_err(|error| PyValueError::new_err(error.to_string()))
}

fn row(evaluation: &Evaluation) -> [[u8; 4]; 7] {
    let chances = evaluation.probabilities;
    let (wins, losses) = (
        [chances.win, chances.win_gammon, chances.win_backgammon],
        [chances.lose_gammon, chances.lose_backgammon],
    );
    [wins[0], wins[1], wins[2], losses[0], losses[1], evaluation.cubeless_equity, evaluation.equity]
        .map(f32::to_ne_bytes)
}

#[pymethods]
impl Engine {
    #[new]
    fn new(py: Python, model: Option<PathBuf>, match_table: Option<PathBuf>) -> PyResult<Self> {
        let load = || {
            let engine = model.map_or_else(|| Ok(barpoint::Engine::new()), barpoint::Engine::from_model)?;
            match_table.into_iter().try_fold(engine, barpoint::Engine::with_match_table)
        };
        py.detach(load).map(Self).map_err(raise)
    }

    #[pyo3(signature = (position, **settings))]
    fn evaluate(&self, py: Python, position: &Position, settings: Option<&Settings>) -> PyResult<String> {
        as_json(py, settings, |options| self.0.evaluate(&position.0, options))
    }

    #[pyo3(signature = (position, **settings))]
    fn best_plays(&self, py: Python, position: &Position, settings: Option<&Settings>) -> PyResult<String> {
        as_json(py, settings, |options| self.0.best_plays(&position.0, options))
    }

    #[pyo3(signature = (position, **settings))]
    fn rollout(&self, py: Python, position: &Position, settings: Option<&Settings>) -> PyResult<String> {
        as_json(py, settings, |options| self.0.rollout(&position.0, options))
    }

    #[pyo3(signature = (position, plays, **settings))]
    fn explain(
        &self,
        py: Python,
        position: &Position,
        plays: Vec<String>,
        settings: Option<&Settings>,
    ) -> PyResult<String> {
        let plays: Vec<&str> = plays.iter().map(String::as_str).collect();
        as_json(py, settings, |options| self.0.explain(&position.0, &plays, options))
    }

    #[pyo3(signature = (path, **settings))]
    fn analyze(&self, py: Python, path: PathBuf, settings: Option<&Settings>) -> PyResult<String> {
        as_json(py, settings, |options| self.0.analyze(path, options))
    }

    #[pyo3(signature = (path, **settings))]
    fn analyze_all(&self, py: Python, path: PathBuf, settings: Option<&Settings>) -> PyResult<String> {
        as_json(py, settings, |options| self.0.analyze_all(path, options))
    }

    #[pyo3(signature = (boards, **settings))]
    fn evaluate_batch<'py>(
        &self,
        py: Python<'py>,
        boards: &[u8],
        settings: Option<&Settings>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let (boards, options) = (boards.as_chunks::<26>().0, options(settings)?);
        let evaluate = |chunk: usize, boards: &[[u8; 26]], rows: &mut [u8], options: &Options| {
            let read = |(index, board): (usize, &[u8; 26])| {
                let position = barpoint::Position::from_board(&board.map(u8::cast_signed));
                position.map_err(|error| Error::Position(format!("row {index}: {error}")))
            };
            let positions = (chunk * CHUNK..).zip(boards).map(read).collect::<Result<Vec<_>, _>>()?;
            for (bytes, evaluation) in
                rows.chunks_mut(ROW_BYTES).zip(self.0.evaluate_batch(&positions, options)?)
            {
                bytes.copy_from_slice(row(&evaluation).as_flattened());
            }
            Ok(())
        };
        PyByteArray::new_with(py, boards.len() * ROW_BYTES, |rows| {
            interruptible(py, options, |options| {
                let chunks = boards.par_chunks(CHUNK).zip(rows.par_chunks_mut(CHUNK * ROW_BYTES)).enumerate();
                chunks.try_for_each(|(chunk, (boards, rows))| evaluate(chunk, boards, rows, options))
            })
        })
    }
}
