"""What the engine answers. The fields are those of the command line's JSON."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Probabilities:
    """How a game would end without the cube. Each figure includes the larger sizes."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


@dataclass(frozen=True, kw_only=True)
class RankedPlay:
    """A play, judged for the player who makes it. Only rollouts have the last two fields."""

    play: str
    position_id: str
    equity: float
    cubeless_equity: float
    ply: int
    probabilities: Probabilities
    standard_error: float | None
    confidence: float | None


@dataclass(frozen=True, kw_only=True)
class CubeAction:
    """The right cube action, with the doubler's equities. Only rollouts have the last three fields."""

    no_double: float
    double_take: float
    double_pass: float
    double: bool
    take: bool
    beaver: bool
    too_good: bool
    action: str
    standard_error: float | None
    take_standard_error: float | None
    confidence: float | None


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A position before the roll. `cube` is None if the player on roll may not double."""

    probabilities: Probabilities
    cubeless_equity: float
    equity: float
    cube: CubeAction | None
    standard_error: float | None


@dataclass(frozen=True, kw_only=True)
class Rollout:
    """With dice, the plays, best first; without, the evaluation."""

    trials: int
    plays: list[RankedPlay]
    evaluation: Evaluation | None


@dataclass(frozen=True, kw_only=True)
class Reason:
    """One measured fact behind a verdict. `against` is the play that the best is compared with."""

    term: str
    text: str
    values: list[float]
    against: str | None


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """The best play and its rivals, or the cube action, with the reasons."""

    plays: list[RankedPlay]
    cube: CubeAction | None
    reasons: list[Reason]


@dataclass(frozen=True, kw_only=True)
class Tally:
    """A player's decisions of one kind."""

    pr: float
    decisions: int
    equity_lost: float


@dataclass(frozen=True, kw_only=True)
class PlayerReport:
    """One player's figures. Luck and results are in points, or in a match a share of winning it."""

    name: str
    pr: float
    decisions: int
    checker: Tally
    cube: Tally
    checker_plays: int
    doubles: int
    errors: int
    blunders: int
    missed_doubles: int
    wrong_doubles: int
    wrong_takes: int
    missed_beavers: int
    wrong_passes: int
    luck: float
    result: float
    luck_adjusted_result: float


@dataclass(frozen=True, kw_only=True)
class Slip:
    """An entry that cannot be read or cannot have happened. The rest of its game is not graded."""

    line: int
    xgid: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class GameReport:
    """One game, with the score before it and the left player's chances after each play."""

    score: tuple[int, int]
    crawford: bool
    winner: int | None
    points: int
    resigned: bool
    chances: list[float]
    slip: Slip | None


@dataclass(frozen=True, kw_only=True)
class Mistake:
    """A decision that lost 0.02 or more."""

    game: int
    roll: int
    line: int
    player: int
    kind: str
    xgid: str
    played: str
    best: str
    loss: float
    reasons: list[Reason]


@dataclass(frozen=True, kw_only=True)
class IllegalPlay:
    """A play that broke the rules."""

    game: int
    line: int
    player: int
    xgid: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class MatchReport:
    """The analysis of a match. Pairs list the file's left player first."""

    match_length: int
    ply: int
    finished: bool
    final_score: tuple[int, int]
    players: tuple[PlayerReport, PlayerReport]
    games: list[GameReport]
    errors: list[Mistake]
    illegal_plays: list[IllegalPlay]
    notes: list[str]
