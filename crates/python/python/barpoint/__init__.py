"""A backgammon engine with cube and match play, and its model built in.

>>> from barpoint import Engine, Position
>>> Engine().best_plays(Position("start").with_dice(3, 1))[0].play
'8/5 6/5'
"""

from ._engine import Engine, Rollout
from ._native import Match, Position, __version__
from ._types import (
    Converted,
    CubeAction,
    Decision,
    Evaluation,
    Explanation,
    GameReport,
    IllegalPlay,
    Level,
    MatchReport,
    MatchSummary,
    Mistake,
    Move,
    PlayerReport,
    Probabilities,
    RankedPlay,
    Reason,
    Slip,
    Tally,
)

__all__ = [
    "Converted",
    "CubeAction",
    "Decision",
    "Engine",
    "Evaluation",
    "Explanation",
    "GameReport",
    "IllegalPlay",
    "Level",
    "Match",
    "MatchReport",
    "MatchSummary",
    "Mistake",
    "Move",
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
