//! `barpoint.Position`.

use std::hash::{DefaultHasher, Hash, Hasher};

use barpoint::{Error, Owner};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::{narrow, raise};

const OWNERS: [(&str, Owner); 3] =
    [("centre", Owner::Centre), ("mover", Owner::Mover), ("opponent", Owner::Opponent)];

/// The checkers, the cube, the score and any dice, seen by the player on roll.
///
/// It is made from an XGID, a GNU Backgammon ID, a bare Position ID or "start", and never changes.
#[pyclass(frozen, eq, module = "barpoint")]
#[derive(PartialEq)]
pub struct Position(pub barpoint::Position);

fn wrap(position: Result<barpoint::Position, Error>) -> PyResult<Position> {
    position.map(Position).map_err(raise)
}

type Number<'a, 'py> = &'a Bound<'py, PyAny>;

fn numbers<T: TryFrom<i128>, const N: usize>(what: &str, sequence: &Bound<PyAny>) -> PyResult<[T; N]> {
    let numbers = sequence
        .try_iter()?
        .take(N + 1)
        .map(|number| narrow(what, &number?))
        .collect::<PyResult<Vec<T>>>()?;
    numbers.try_into().map_err(|_| PyValueError::new_err(format!("{what} needs {N} numbers")))
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (id = "start"))]
    fn new(id: &str) -> PyResult<Self> {
        wrap(id.parse())
    }

    /// A money position from 26 counts: the opponent's bar, points 1 to 24, and the mover's bar.
    #[staticmethod]
    fn from_board(board: &Bound<PyAny>) -> PyResult<Self> {
        wrap(barpoint::Position::from_board(&numbers("a board", board)?))
    }

    /// The position with this roll to play.
    fn with_dice(&self, first: Number, second: Number) -> PyResult<Self> {
        wrap(self.0.with_dice(narrow("a die", first)?, narrow("a die", second)?))
    }

    /// The position before any dice were rolled.
    fn without_dice(&self) -> Self {
        Self(self.0.without_dice())
    }

    /// The position with this cube, owned by "centre", "mover" or "opponent".
    fn with_cube(&self, value: Number, owner: &str) -> PyResult<Self> {
        let unknown = || {
            PyValueError::new_err(format!(
                "the owner is \"centre\", \"mover\" or \"opponent\", not {owner:?}"
            ))
        };
        let (_, owner) = OWNERS
            .into_iter()
            .find(|(name, _)| *name == owner.replace("center", "centre"))
            .ok_or_else(unknown)?;
        wrap(self.0.with_cube(narrow("the cube", value)?, owner))
    }

    /// The position in a match. The score has the points of the player on roll first.
    #[pyo3(signature = (length, score, *, crawford = false))]
    fn with_match(&self, length: Number, score: &Bound<PyAny>, crawford: bool) -> PyResult<Self> {
        wrap(self.0.with_match(narrow("the match length", length)?, numbers("a score", score)?, crawford))
    }

    /// The position in money play with these rules.
    #[pyo3(signature = (*, jacoby = false, beavers = false))]
    fn with_money(&self, jacoby: bool, beavers: bool) -> PyResult<Self> {
        wrap(self.0.with_money(jacoby, beavers))
    }

    /// The XGID, with its prefix.
    #[getter]
    fn xgid(&self) -> String {
        self.0.xgid()
    }

    /// The GNU Backgammon ID.
    #[getter]
    fn gnubg_id(&self) -> String {
        self.0.gnubg_id()
    }

    /// The 26 counts that `from_board` reads.
    #[getter]
    fn board(&self) -> [i8; 26] {
        self.0.board()
    }

    /// The roll to play, the larger die first, or None.
    #[getter]
    fn dice(&self) -> Option<(u8, u8)> {
        self.0.dice().map(Into::into)
    }

    /// The cube's value and owner.
    #[getter]
    fn cube(&self) -> (u32, &'static str) {
        let (value, owner) = self.0.cube();
        (value, OWNERS.into_iter().find(|(_, known)| *known == owner).map_or("", |(name, _)| name))
    }

    /// In a match: its length, the points of the player on roll and of his opponent, and whether this is the Crawford game.
    #[getter]
    fn score(&self) -> Option<(u32, (u32, u32), bool)> {
        self.0.score().map(|score| (score.length, score.points.into(), score.crawford))
    }

    /// The pip counts of the player on roll and of his opponent.
    #[getter]
    fn pips(&self) -> (u32, u32) {
        self.0.pips().into()
    }

    /// If the last play ended the game, the points that the player now on roll has lost.
    #[getter]
    fn points_lost(&self) -> Option<u32> {
        self.0.points_lost()
    }

    /// The legal plays of the dice; none if no checker can move.
    fn legal_plays(&self) -> PyResult<Vec<String>> {
        self.0.legal_plays().map_err(raise)
    }

    /// The opponent's position after a play. A dance is the empty text.
    fn after(&self, play: &str) -> PyResult<Self> {
        wrap(self.0.after(play))
    }

    /// The board as an SVG picture.
    fn svg(&self) -> String {
        self.0.svg()
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position({:?})", self.0.xgid())
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.xgid().hash(&mut hasher);
        hasher.finish()
    }

    #[staticmethod]
    fn _unpickle(xgid: &str) -> PyResult<Self> {
        wrap(barpoint::Position::from_xgid(xgid))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (self.0.xgid(),)))
    }
}
