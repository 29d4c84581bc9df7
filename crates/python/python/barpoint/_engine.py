"""The engine."""

import json
from os import PathLike

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._decode import decode
from ._native import Position
from ._results import CubeAction, Evaluation, Explanation, MatchReport, RankedPlay, Rollout

_PLACES = 26
_COLUMNS = 7


def _position(position: Position | str) -> Position:
    return Position(position) if isinstance(position, str) else position


class Engine:
    """A model and a match equity table. Threads may share one.

    Wherever a position is wanted, its ID will do. Calls release the GIL and answer Ctrl-C.
    Bad input raises ValueError, and a file that cannot be opened OSError.
    """

    def __init__(
        self, model: str | PathLike[str] | None = None, *, match_table: str | PathLike[str] | None = None
    ) -> None:
        """Loads a model from `barpoint train` and a table in GNU Backgammon's XML, or the built-in ones."""
        self._engine = _native.Engine(model, match_table)

    def evaluate(self, position: Position | str, *, ply: int = 2) -> Evaluation:
        """Judges a position as it stands before the roll. Any dice are ignored."""
        return decode(Evaluation, json.loads(self._engine.evaluate(_position(position), ply=ply)))

    def cube_action(self, position: Position | str, *, ply: int = 2) -> CubeAction | None:
        """The cube action, or None if the player on roll may not double."""
        return self.evaluate(position, ply=ply).cube

    def best_plays(
        self, position: Position | str, *, ply: int = 2, top: int = 5, cubeless: bool = False
    ) -> list[RankedPlay]:
        """The `top` plays of the position's dice (0 lists all), best first; none if no checker can move."""
        plays = self._engine.best_plays(_position(position), ply=ply, top=top, cubeless=cubeless)
        return [decode(RankedPlay, play) for play in json.loads(plays)]

    def rollout(
        self,
        position: Position | str,
        *,
        trials: int = 1296,
        ply: int = 0,
        top: int = 5,
        seed: int = 0,
        truncate: int | None = None,
        cubeless: bool = False,
    ) -> Rollout:
        """Rolls out the `top` plays, or without dice the cube action, with variance reduction."""
        found = self._engine.rollout(
            _position(position), trials=trials, ply=ply, top=top, seed=seed, truncate=truncate, cubeless=cubeless
        )
        return decode(Rollout, json.loads(found))

    def explain(self, position: Position | str, *plays: str, ply: int = 2) -> Explanation:
        """Compares the best play with `plays` or the second best; without dice, explains the cube action."""
        return decode(Explanation, json.loads(self._engine.explain(_position(position), list(plays), ply=ply)))

    def analyze(
        self,
        path: str | PathLike[str],
        *,
        ply: int = 2,
        jacoby: bool | None = None,
        beavers: bool | None = None,
        cubeless: bool = False,
    ) -> MatchReport:
        """Analyses the match in a .mat, .txt, .sgf, .xg or .xgp file. Rules that are given override the file's."""
        report = self._engine.analyze(path, ply=ply, jacoby=jacoby, beavers=beavers, cubeless=cubeless)
        return decode(MatchReport, json.loads(report))

    def analyze_all(
        self,
        path: str | PathLike[str],
        *,
        ply: int = 2,
        jacoby: bool | None = None,
        beavers: bool | None = None,
        cubeless: bool = False,
    ) -> list[MatchReport]:
        """The same for a file that may hold several matches or money sessions."""
        reports = self._engine.analyze_all(path, ply=ply, jacoby=jacoby, beavers=beavers, cubeless=cubeless)
        return [decode(MatchReport, report) for report in json.loads(reports)]

    def evaluate_batch(self, boards: ArrayLike, *, ply: int = 0) -> NDArray[np.float32]:
        """Judges many money positions, each with a centred cube, on all cores.

        `boards` has shape (n, 26), each row like `Position.board`. The result has shape (n, 7): win,
        win gammon, win backgammon, lose gammon, lose backgammon, cubeless equity, cubeful equity.
        """
        given = np.asarray(boards)
        if given.ndim != 2 or given.shape[1] != _PLACES:
            raise ValueError(f"boards must have shape (n, {_PLACES}), not {given.shape}")
        if given.dtype.kind not in "iuf":
            raise ValueError(f"boards must hold numbers, not {given.dtype}")
        with np.errstate(invalid="ignore"):
            counts = given.astype(np.int8, copy=False)
        if counts is not given and (counts != given).any():
            row, place = np.argwhere(counts != given)[0]
            raise ValueError(f"row {row}: {given[row, place]} is not a number of checkers")
        rows = self._engine.evaluate_batch(counts.tobytes(), ply=ply)
        return np.frombuffer(rows, dtype=np.float32).reshape(-1, _COLUMNS)
