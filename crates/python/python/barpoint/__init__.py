"""A backgammon engine with cube and match play, and its model built in.

>>> from barpoint import Engine, Position
>>> Engine().best_plays(Position("start").with_dice(3, 1))[0].play
'8/5 6/5'
"""

from ._engine import Engine
from ._native import Position, __version__
from ._results import (
    CubeAction,
    Evaluation,
    Explanation,
    GameReport,
    IllegalPlay,
    MatchReport,
    Mistake,
    PlayerReport,
    Probabilities,
    RankedPlay,
    Reason,
    Rollout,
    Slip,
    Tally,
)

__all__ = [
    "CubeAction",
    "Engine",
    "Evaluation",
    "Explanation",
    "GameReport",
    "IllegalPlay",
    "MatchReport",
    "Mistake",
    "PlayerReport",
    "Position",
    "Probabilities",
    "RankedPlay",
    "Reason",
    "Rollout",
    "Slip",
    "Tally",
    "__version__",
]
