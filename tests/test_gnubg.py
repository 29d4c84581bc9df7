"""Barpoint against the real GNU Backgammon, on loopback."""

import gzip
import json
import re
import socket
import subprocess
import sys
import threading
from collections import Counter
from contextlib import contextmanager

import pytest


@contextmanager
def external_player(binary):
    """Barpoint's server behind a relay. Gives the relay's port and the list of requests and replies."""
    flags = ["--ply", "0", "--no-jacoby", "--no-beavers"]
    server = subprocess.Popen([binary, "external", "127.0.0.1:0", *flags], stderr=subprocess.PIPE, text=True)
    port = int(server.stderr.readline().rsplit(":")[-1])
    listener, exchanges = socket.create_server(("127.0.0.1", 0)), []

    def relay():
        with listener.accept()[0] as client, socket.create_connection(("127.0.0.1", port)) as engine:
            replies = engine.makefile("rb")
            for request in client.makefile("rb"):
                if request.strip(b"\0\n"):
                    engine.sendall(request)
                    reply = replies.readline()
                    exchanges.append((request.decode().split(":"), reply.decode().strip()))
                    client.sendall(reply)

    threading.Thread(target=relay, daemon=True).start()
    try:
        yield listener.getsockname()[1], exchanges
    finally:
        server.kill()
        server.wait()
        listener.close()


def net_change(pairs):
    change = Counter()
    for source, target in pairs:
        change[source] -= 1
        change[target] += 1
    return {point: count for point, count in change.items() if count}


def sent(request, reply):
    if request[33] == "0" or request[40] == "1":
        return reply
    pairs = re.findall(r"(\d+)/(\d+)", reply.replace("bar", "25").replace("off", "0"))
    return sorted(request[33:35]), net_change((int(source), int(target)) for source, target in pairs)


def recorded(action, seat):
    if not action[0].isdigit():
        return action
    board = "abcdefghijklmnopqrstuvwx"
    points = [("z" + (board[::-1] if seat else board) + "y").index(letter) for letter in action[2:]]
    return sorted(action[:2]), net_change(zip(points[::2], points[1::2], strict=True))


@pytest.mark.parametrize("seat", [0, 1])
def test_gnubg_records_everything_as_we_sent_it(binary, barpoint, gnubg, tmp_path, seat):
    files = [tmp_path / f"{number}.sgf" for number in range(7)]
    commands = [f"set player {1 - seat} gnubg", "set beavers 0", "set jacoby off", "set display off", "set seed 5"]
    commands += [f"set player {1 - seat} {kind} evaluation plies 0" for kind in ("chequerplay", "cubedecision")]
    with external_player(binary) as (port, exchanges):
        commands += [f"set player {seat} external 127.0.0.1:{port}", "set automatic game on"]
        for file in files[:-1]:
            commands += ["new match 5", f"save match {file}"]
        gnubg(*commands, "set automatic game off", "new session", *["new game"] * 10, f"save match {files[-1]}")

    text = "".join(file.read_text() for file in files)
    actions = [recorded(action, seat) for action in re.findall(rf";{'WB'[seat]}\[(\w+)\]", text)]
    assert actions == [sent(request, reply) for request, reply in exchanges if reply != "roll"]
    assert "CrawfordGame" in text and "double" in actions and "take" in actions
    assert any(action[1] == {} for action in actions), "no dance came up"

    # A score or a cube read the wrong way round would show as errors.
    reports = [barpoint("analyze", file, "--ply", 0) for file in files]
    assert all(report["finished"] for report in reports)
    ours = [report["players"][seat] for report in reports]
    assert all(player["cube"]["pr"] == 0 for player in ours)
    assert sum(player["pr"] for player in ours) / len(ours) < 0.5


@pytest.mark.parametrize("stakes", [["--games", 40], ["--match", 7, "--games", 1]])
def test_gnubg_imports_a_duel_against_itself_whole(barpoint, gnubg, tmp_path, stakes):
    ours, theirs = tmp_path / "duel.mat", tmp_path / "duel.sgf"
    barpoint("duel", "default:0", "gnubg:0", *stakes, "--save", ours)
    gnubg("set jacoby off", "set beavers 0", f"import mat {ours}", f"save match {theirs}")
    saved, imported = (barpoint("analyze", file, "--ply", 0) for file in (ours, theirs))
    assert saved["games"] == imported["games"]
    assert saved["players"][1]["pr"] < 10


def test_gnubg_follows_the_illegal_plays_of_a_converted_match(barpoint, gnubg, tmp_path):
    written, converted = tmp_path / "written.mat", tmp_path / "converted.mat"
    written.write_text(""" 3 point match

 Game 1
  : 0                            Bo : 0
  1) 31: 8/4 6/5                 42: 13/10 6/4
  2) 21: 5/3 4/3                 61: 10/4 8/7
""")
    converted.write_text(barpoint("convert", written)["matches"][0])
    assert converted.read_text().count("Illegal play") == 2
    gnubg(f"import mat {converted}", f"save match {tmp_path / 'imported.sgf'}")
    ours, theirs = (barpoint("analyze", file, "--ply", 0) for file in (written, tmp_path / "imported.sgf"))
    boards = [
        [turn["xgid"] for turn in report["games"][0]["decisions"] if turn["kind"] == "play"]
        for report in (ours, theirs)
    ]
    assert len(boards[0]) == 2 and boards[0] == boards[1]


@pytest.mark.parametrize("name", ["plays-cubeless", "plays-cubeful", "cube"])
def test_grade_agrees_with_the_referee(binary, barpoint, root, tmp_path, name):
    packed, plain = root / f"data/{name}.jsonl.gz", tmp_path / "set.jsonl"
    plain.write_bytes(gzip.decompress(packed.read_bytes()))
    command = [sys.executable, root / "scripts/referee.py", plain, "--barpoint", binary, "--ply", "1", "--every", "5"]
    referee, grade = json.loads(subprocess.check_output(command)), barpoint("grade", packed, "--ply", 1, "--every", 5)
    assert (grade["pr"], grade["decisions"]) == (pytest.approx(referee["pr"], abs=0.001), referee["decisions"])


@pytest.mark.parametrize("reply, cause", [("24/1", "illegal play"), (None, "stopped answering")])
def test_a_cheating_or_dying_opponent_is_an_error(binary, tmp_path, reply, cause):
    mock = tmp_path / "mock"
    mock.write_text(f"""#!{sys.executable}
import socket, sys
port = next(int(line.split(":")[1]) for line in sys.stdin if line.startswith("external"))
client = socket.create_server(("127.0.0.1", port)).accept()[0].makefile("rw")
while client.readline() and {reply!r}:
    print({reply!r}, file=client, flush=True)
""")
    mock.chmod(0o755)
    command = [binary, "duel", "default:0", "gnubg:0", "--cubeless", "--gnubg", mock]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr


def test_gnubg_counts_a_game_that_was_resigned_before_its_first_play(binary, gnubg, tmp_path):
    for seed in range(4):
        file = tmp_path / f"{seed}.mat"
        command = [binary, "play", "--match", "7", "--ply", "0", "--seed", str(seed), "--save", file]
        subprocess.run(command, input="resign backgammon\n" * 9, text=True, capture_output=True, check=True)
        points = sum(map(int, re.findall(r"Wins (\d+)", file.read_text())))
        assert points >= 7 and f"Barpoint {points}, Player 0" in gnubg(f"import mat {file}", "show score")
