import doctest
import multiprocessing
import os
import pickle
import signal
import threading
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import barpoint
from barpoint import Engine, Match, Position

ENGINE = Engine()
START = Position()


def test_the_documented_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("match.mat").write_text("1 point match\nGame 1\nAnn : 0  Bo : 0\n1) 31: 6/2  42: 8/4 6/4\n")
    pages = [Path(__file__).parents[3] / name for name in ["docs/python.md", "data/released/examples.md"]]
    for results in [doctest.testmod(barpoint), *(doctest.testfile(str(page), module_relative=False) for page in pages)]:
        assert results.attempted > 1 and results.failed == 0


def test_positions_go_to_and_from_ids_boards_and_pickles():
    position = START.with_match(7, (3, 1)).with_cube(2, "mover").with_dice(1, 3)
    assert {Position(position.xgid), Position(position.gnubg_id), pickle.loads(pickle.dumps(position))} == {position}
    assert (position.dice, position.cube, position.pips) == ((3, 1), (2, "mover"), (167, 167))
    assert Position.from_board(np.array(START.board)) == START
    finished = Position("-A----------------------a-:0:0:1:21:3:4:0:0:10").after("1/off")
    assert pickle.loads(pickle.dumps(finished)) == finished
    in_a_match = Position("-A----------------------a-:0:0:1:00:3:4:0:0:10").with_match(5, (0, 0))
    assert Position(in_a_match.xgid) == in_a_match
    assert ElementTree.fromstring(position._repr_svg_()).tag.endswith("svg")


def test_a_rollout_is_extended_from_memory_or_from_its_file(tmp_path):
    short, longer = (ENGINE.rollout("start 43", top=2, truncate=2, trials=trials) for trials in (6, 10))
    (tmp_path / "saved.json").write_text(short.to_json())
    assert ENGINE.extend(short, trials=4) == ENGINE.extend(tmp_path / "saved.json", trials=4) == longer


def test_a_batch_gives_what_single_calls_do():
    opening = START.with_dice(6, 2)
    positions = [opening.after(play) for play in opening.legal_plays()] * 50
    boards = np.array([position.board for position in positions])
    rows = ENGINE.evaluate_batch(boards)
    single = [ENGINE.evaluate(position, ply=0) for position in positions]
    assert rows.shape == (len(positions), 7) and rows.dtype == np.float32
    assert np.allclose(rows[:, [0, 6]], [(one.probabilities.win, one.equity) for one in single])
    assert (ENGINE.evaluate_batch(np.asfortranarray(boards, dtype=float)[::-1]) == rows[::-1]).all()
    assert ENGINE.evaluate_batch(boards[:0]).shape == (0, 7)


SIXTEEN = [0, 16, *[0] * 22, -1, 0]


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: START.with_dice(7, 1), "not 7"),
        (lambda: START.with_dice(-1, 1), "-1 is out of range for a die"),
        (lambda: START.with_dice(1.5, 1), "whole number"),
        (lambda: Position.from_board(SIXTEEN), "16 checkers"),
        (lambda: Position.from_board([1, 2]), "26 numbers"),
        (lambda: START.with_dice(3, 1).after("13/12 8/5"), "blocked"),
        (lambda: ENGINE.best_plays(START), "no dice"),
        (lambda: ENGINE.evaluate(START, ply=5), "0 to 4"),
        (lambda: ENGINE.evaluate_batch(np.zeros((3, 25))), r"shape \(n, 26\)"),
        (lambda: ENGINE.evaluate_batch([START.board, SIXTEEN]), "row 1: .*16 checkers"),
        (lambda: ENGINE.evaluate_batch(np.array([START.board]) + 256), "row 0: 256"),
        (lambda: ENGINE.evaluate(START, level="wizard"), "the levels are"),
        (lambda: ENGINE.rollout(START, trials=-1), "trials"),
        (lambda: Match(lenght=5), "unknown field"),
        (lambda: Match().roll(-1), "out of range for a seed"),
        (lambda: ENGINE.analyze(Match(), jacoby=True), "its own rules"),
        (lambda: Match().act("double"), "opening roll"),
        (lambda: Engine(__file__), "safetensors"),
        (lambda: ENGINE.analyze(__file__), "not a match file"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_rollout_of_the_cube_has_an_evaluation_and_one_of_plays_has_none():
    cube = ENGINE.rollout(START, trials=np.int64(4))
    assert cube.evaluation.cube == cube.cube and cube.evaluation.standard_error > 0
    plays = ENGINE.rollout(START.with_dice(3, 1), plays=["24/20"], trials=4)
    assert plays.evaluation is None and [play.play for play in plays.plays] == ["24/20"]


def test_a_match_is_played_taken_back_and_analysed():
    game = Match(length=3, nackgammon=True, names=("Ann, 1500", "Bo"))
    while game.winner is None:
        game.act(ENGINE.decide(game, level=["0-ply", "beginner"][game.turn]) or game.roll(seed=1))
    ann, bo = ENGINE.analyze(game, ply=0).players
    assert (ann.name, game.phase) == ("Ann, 1500", "over") and ann.pr < 1 and bo.pr > 5
    assert game.undo() and game.winner is None and game.position.score[0] == 3


def test_a_model_loads_from_a_file():
    model = Path(__file__).parents[3] / "models/default.safetensors"
    assert Engine(model).evaluate(START) == ENGINE.evaluate(START)
    with pytest.raises(FileNotFoundError):
        Engine("no such file")


@pytest.fixture
def ctrl_c():
    """Make Ctrl-C raise even in a background job, which starts with the signal ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(ctrl_c):
    # The timer's thread needs the GIL to send the signal, and the rollout would take days.
    threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENGINE.rollout(START, trials=10**9)


def equity():
    return ENGINE.evaluate(START).equity


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_child_can_use_the_engine():
    expected = equity()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(equity).get(timeout=60) == expected
