//! `barpoint.Match`.

use barpoint::{Action, BySeat, Rules};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::position::Position;
use crate::{narrow, raise};

/// A match or a money session in progress. It knows whose turn it is, and refuses what is illegal.
///
/// It takes the fields of `Rules` as keywords. The players are 0, at the top, and 1.
#[pyclass(module = "barpoint")]
pub struct Match(pub barpoint::Match);

#[pymethods]
impl Match {
    #[new]
    #[pyo3(signature = (*, names = None, **rules))]
    fn new(py: Python, names: Option<[String; 2]>, rules: Option<&Bound<PyDict>>) -> PyResult<Self> {
        // NumPy's integers are no JSON as they stand.
        let style = [("default", py.import("operator")?.getattr("index")?)].into_py_dict(py)?;
        let json = rules
            .map(|rules| py.import("json")?.call_method("dumps", (rules,), Some(&style))?.extract::<String>())
            .transpose()?;
        let rules = serde_json::from_str::<Rules>(json.as_deref().unwrap_or("{}"));
        let game = barpoint::Match::new(rules.map_err(|error| PyValueError::new_err(error.to_string()))?)
            .map_err(raise)?;
        Ok(Self(game.with_names(BySeat(names.unwrap_or(["Top", "Bottom"].map(Into::into))), "")))
    }

    /// A match that goes on from any position, under the rules that it shows.
    #[staticmethod]
    fn from_position(position: &Position) -> PyResult<Self> {
        barpoint::Match::from_position(&position.0).map(Self).map_err(raise)
    }

    /// The present position, as the player on roll sees it.
    #[getter]
    fn position(&self) -> Position {
        Position(self.0.position())
    }

    /// What the present game is waiting for.
    #[getter]
    fn phase(&self) -> Option<String> {
        serde_json::to_value(self.0.phase()).ok()?.as_str().map(Into::into)
    }

    /// Who must act.
    #[getter]
    fn turn(&self) -> usize {
        self.0.turn().index()
    }

    /// Whether he may double.
    #[getter]
    fn may_double(&self) -> bool {
        self.0.may_double()
    }

    /// The points that each player has won.
    #[getter]
    fn score(&self) -> (u32, u32) {
        self.0.score().0.into()
    }

    /// Who has won the match, or None.
    #[getter]
    fn winner(&self) -> Option<usize> {
        self.0.winner().map(barpoint::Seat::index)
    }

    /// The legal plays, if there are dice to play.
    fn legal_plays(&self) -> Vec<String> {
        self.0.legal_plays().into_iter().map(|play| Action::Play(play).to_string()).collect()
    }

    /// The next roll, as an action, of the dice that the seed picks.
    fn roll(&self, seed: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.0.roll(narrow("a seed", seed)?).to_string())
    }

    /// Takes an action, such as "roll 31", "8/5 6/5", "double" or "take", for the player whose turn it is.
    fn act(&mut self, action: &str) -> PyResult<()> {
        self.0.parse(action).and_then(|action| self.0.act(&action)).map_err(raise)
    }

    /// Takes back the last action and gives it, or None.
    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|action| action.to_string())
    }

    /// All games so far as the text of a .mat file.
    fn to_mat(&self) -> String {
        self.0.record().to_mat()
    }
}
