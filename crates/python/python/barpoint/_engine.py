"""The engine."""

import json
import operator
from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _types
from ._native import Match, Position
from ._types import (
    Analysis,
    Answer,
    Card,
    Converted,
    CubeAction,
    Evaluation,
    Explanation,
    Level,
    MatchReport,
    Progress,
    RankedPlay,
    RollTable,
    ScoreTable,
)

T = TypeVar("T")
_PLACES = 26
_COLUMNS = 7


@dataclass(frozen=True, kw_only=True)
class Rollout(_types.Rollout):
    """What a rollout found."""

    @property
    def evaluation(self) -> Evaluation | None:
        """Without dice, the fields that `Engine.evaluate` gives."""
        return None if self.equity is None else msgspec.convert(self, Evaluation, from_attributes=True)

    def to_json(self) -> str:
        """The text of a file from which `Engine.extend` and the command line can go on."""
        return msgspec.json.encode(self).decode()


def _id(position: Position | str) -> str:
    if not isinstance(position, Position | str):
        raise TypeError(f"a position is a Position or its ID, not {type(position).__name__}; see Position.from_board")
    return position if isinstance(position, str) else position.xgid


def _plays(plays: Iterable[str]) -> list[str]:
    return [plays] if isinstance(plays, str) else list(plays)


def _file(path: str | PathLike[str]) -> dict[str, str]:
    return {"base64": b64encode(_native.read_match_file(path)).decode()}


def progress(reports: Iterable[MatchReport], *names: str) -> Progress:
    """The PR of the player who goes by `names`, by type of decision and by month, with his habits."""
    return msgspec.json.decode(_native.progress(msgspec.json.encode(list(reports)), list(names)), type=Progress)


def anki_deck(cards: Iterable[Card]) -> bytes:
    """The contents of an .apkg file."""
    return _native.anki_deck(msgspec.json.encode(list(cards)))


class Engine:
    """A model and a match equity table. Threads may share one.

    Wherever a position is wanted, its ID will do, and a `level` wins over `ply`. Calls
    release the GIL and answer Ctrl-C.
    Bad input raises ValueError, and a file that cannot be opened OSError.
    """

    def __init__(
        self, model: str | PathLike[str] | None = None, *, match_table: str | PathLike[str] | None = None
    ) -> None:
        """Loads a model from `barpoint train` and a table in GNU Backgammon's XML, or the built-in ones."""
        self._engine = _native.Engine(model, match_table)

    def _respond(self, request: Mapping[str, object]) -> str:
        # NumPy's integers are no JSON as they stand.
        return self._engine.respond(json.dumps(request, default=operator.index))

    def _ask(self, kind: type[T], command: str, **fields: object) -> T:
        return msgspec.json.decode(self._respond({"command": command, **fields}), type=kind)

    def request(self, request: Mapping[str, object]) -> dict[str, Any]:
        """Answers any request of the JSON interface, such as {"command": "eval", "position": "start 31"}."""
        return msgspec.json.decode(self._respond(request), type=dict[str, Any])

    def evaluate(
        self, position: Position | str, *, ply: int = 2, level: Level | None = None, cubeless: bool = False
    ) -> Evaluation:
        """Judges a position as it stands before the roll. Any dice are ignored."""
        xgid = Position(_id(position)).without_dice().xgid
        return self._ask(Evaluation, "eval", position=xgid, ply=ply, level=level, cubeless=bool(cubeless))

    def cube_action(self, position: Position | str, *, ply: int = 2, level: Level | None = None) -> CubeAction | None:
        """The cube action, or None if the player on roll may not double."""
        return self.evaluate(position, ply=ply, level=level).cube

    def best_plays(
        self,
        position: Position | str,
        *,
        ply: int = 2,
        level: Level | None = None,
        top: int = 5,
        plays: Iterable[str] = (),
        cubeless: bool = False,
    ) -> list[RankedPlay]:
        """The `top` plays of the position's dice (0 lists all) and `plays`, best first; none if no checker can move."""
        if Position(_id(position)).dice is None:
            raise ValueError("the position has no dice to play")
        answer = self._ask(
            Answer,
            "eval",
            position=_id(position),
            ply=ply,
            level=level,
            top=top,
            plays=_plays(plays),
            cubeless=bool(cubeless),
        )
        return answer.plays or []

    def rollout(
        self,
        position: Position | str,
        *,
        plays: Iterable[str] = (),
        trials: int = 1296,
        ply: int = 0,
        level: Level | None = None,
        top: int = 5,
        seed: int = 0,
        truncate: int | None = None,
        cubeless: bool = False,
        until_settled: bool = False,
    ) -> Rollout:
        """Rolls out `plays` or the `top` ones, or without dice the cube action, with variance reduction."""
        return self._ask(
            Rollout,
            "rollout",
            position=_id(position),
            plays=_plays(plays),
            trials=trials,
            ply=ply,
            level=level,
            top=top,
            seed=seed,
            truncate=truncate,
            cubeless=bool(cubeless),
            until_settled=bool(until_settled),
        )

    def extend(
        self,
        *rollouts: Rollout | str | PathLike[str],
        trials: int = 1296,
        seed: int | None = None,
        until_settled: bool = False,
    ) -> Rollout:
        """Merges rollouts of one decision, or their files, and plays so many more trials, which may be 0."""
        records = [
            msgspec.to_builtins(one.record) if isinstance(one, Rollout) else json.loads(_native.read_rollout(one))
            for one in rollouts
        ]
        return self._ask(
            Rollout, "extend", records=records, trials=trials, seed=seed, until_settled=bool(until_settled)
        )

    def explain(
        self, position: Position | str, *plays: str, ply: int = 2, level: Level | None = None, flips: bool = True
    ) -> Explanation:
        """Compares the best play with `plays` or the second best; without dice, explains the cube action."""
        return self._ask(
            Explanation, "explain", position=_id(position), plays=plays, ply=ply, level=level, no_flips=not flips
        )

    def scores(
        self,
        position: Position | str,
        length: int | None = None,
        *,
        ply: int = 2,
        level: Level | None = None,
        top: int = 3,
    ) -> ScoreTable:
        """The position at every score of a match of `length` points, and with the cube in each place."""
        return self._ask(
            ScoreTable, "scores", position=_id(position), match_length=length, ply=ply, level=level, top=top
        )

    def rolls(
        self, position: Position | str, play: str | None = None, *, ply: int = 2, level: Level | None = None
    ) -> RollTable:
        """The mover's 21 rolls or, if he has dice, his opponent's after `play` or the best."""
        return self._ask(RollTable, "rolls", position=_id(position), play=play, ply=ply, level=level)

    def cards(self, reports: Iterable[MatchReport], *names: str, top: int = 50) -> list[Card]:
        """Questions made of the player's `top` errors (0 takes all) and their twins, each judged again more deeply."""
        return msgspec.json.decode(
            self._engine.cards(msgspec.json.encode(list(reports)), list(names), top), type=list[Card]
        )

    def decide(self, game: Match, *, level: Level = "2-ply") -> str | None:
        """The action of the player whose turn it is, or None where he should roll."""
        return self._engine.decide(game, level)

    def analyze(
        self,
        path: Match | str | PathLike[str],
        *,
        ply: int | None = None,
        level: Level | None = None,
        jacoby: bool | None = None,
        beavers: bool | None = None,
        cubeless: bool = False,
    ) -> MatchReport:
        """Analyses a match, or the one in a .mat, .txt, .sgf, .xg or .xgp file. Rules that are given override the file's.

        Without a `ply` or a `level` that is done at 2-ply, and each error is looked at again at `deep`.
        """
        reports = self.analyze_all(path, ply=ply, level=level, jacoby=jacoby, beavers=beavers, cubeless=cubeless)
        if len(reports) > 1:
            raise ValueError(f"the file holds {len(reports)} matches; use analyze_all")
        return reports[0]

    def analyze_all(
        self,
        path: Match | str | PathLike[str],
        *,
        ply: int | None = None,
        level: Level | None = None,
        jacoby: bool | None = None,
        beavers: bool | None = None,
        cubeless: bool = False,
    ) -> list[MatchReport]:
        """The same for a file that may hold several matches or money sessions."""
        if isinstance(path, Match):
            if jacoby is not None or beavers is not None or cubeless:
                raise ValueError("a Match has its own rules")
            named = level or (None if ply is None else str(ply))
            return [msgspec.json.decode(self._engine.analyze(path, named), type=MatchReport)]
        rules = {"jacoby": jacoby, "beavers": beavers, "cubeless": bool(cubeless)}
        return self._ask(Analysis, "analyze", **_file(path), ply=ply, level=level, **rules).matches

    def convert(
        self, path: str | PathLike[str], *, jacoby: bool | None = None, beavers: bool | None = None
    ) -> Converted:
        """Any match file as .mat text."""
        return self._ask(Converted, "convert", **_file(path), jacoby=jacoby, beavers=beavers)

    def evaluate_batch(self, boards: ArrayLike, *, ply: int = 0, level: Level | None = None) -> NDArray[np.float32]:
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
        rows = self._engine.evaluate_batch(counts.tobytes(), level or str(ply))
        return np.frombuffer(rows, dtype=np.float32).reshape(-1, _COLUMNS)
