"""Match files from many programs and sites, listed with their contents in expected.tsv."""

import csv
import re
import statistics
import subprocess


def test_every_sample_holds_what_the_table_says(barpoint, matches):
    rows = list(csv.DictReader((matches / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) > 20
    for row in rows:
        report = barpoint("analyze", matches / row["file"], "--ply", 0)
        found = {
            "match_length": report["match_length"],
            "games": len(report["games"]),
            "final_score_capped": "{}-{}".format(*report["final_score"]),
            "checker_plays": sum(player["checker_plays"] for player in report["players"]),
            "doubles": sum(player["doubles"] for player in report["players"]),
        }
        assert {name: str(value) for name, value in found.items()} == {name: row[name] for name in found}, row["file"]


def test_illegal_plays_are_reported_with_their_lines(barpoint, matches):
    known = {"hedgehog-9pt-a.mat": [71, 98, 104], "snowie-11pt-a.txt": [262], "transcript-15pt-a.mat": [258]}
    for name, lines in known.items():
        assert [play["line"] for play in barpoint("analyze", matches / name, "--ply", 0)["illegal_plays"]] == lines


def test_resaving_changes_nothing(barpoint, matches, tmp_path):
    def essence(path):
        report = barpoint("analyze", path, "--ply", 0)
        return report["games"], [player | {"name": player["name"].lower()} for player in report["players"]]

    for sample in [*matches.glob("*.mat"), *matches.glob("*.txt")]:
        try:
            text = sample.read_text("utf-8-sig")
        except UnicodeDecodeError:
            text = sample.read_text("latin-1")
        expected = essence(sample)
        for resaved in [
            text.replace("\n", "\r\n").encode("utf-16"),
            text.upper().encode(),
            ("Last night's match\n\n" + text.replace("\n", "\n\n")).encode(),
            text.replace("    ", "\t").encode(),
            re.sub("  +", "\t", text).encode(),
        ]:
            (tmp_path / "match").write_bytes(resaved)
            assert essence(tmp_path / "match") == expected, (sample.name, resaved[-200:])


def test_edited_xg_files_are_read_right(barpoint, binary, matches):
    def analyze(name):
        return barpoint("analyze", matches.parent / "faults" / name)

    position = analyze("set-up-position.xg")
    assert position["notes"][0].endswith("XGID=aa-BbCC-D-A--B-b-b-cb---b-:0:0:1:00:1:0:0:5:6")
    assert [player["cube"]["decisions"] for player in position["players"]] == [1, 1]
    turned = analyze("set-up-cube.xg")
    assert turned["notes"] == [] and [player["missed_doubles"] for player in turned["players"]] == [0, 0]
    assert analyze("post-crawford.xg")["games"][0]["crawford"] is False
    raccoon = analyze("raccoon.xg")
    assert raccoon["notes"] == [] and raccoon["games"][2]["points"] == 24
    refused = subprocess.run(
        [binary, "analyze", matches.parent / "faults/variant.xg"], capture_output=True, check=False
    )
    assert refused.returncode == 2 and b"Hypergammon" in refused.stderr


def test_the_better_player_wins_a_resigned_match_once_luck_is_taken_out(barpoint, matches):
    better, worse = barpoint("analyze", matches / "galaxy-3pt-a.txt")["players"]
    assert worse["result"] == 1 and worse["pr"] > 15 > better["pr"] and better["luck_adjusted_result"] > 0.55


def test_every_sample_can_be_saved_and_gets_the_same_analysis(barpoint, matches, tmp_path):
    def essence(path):
        report = barpoint("analyze", path, "--ply", 0)
        games = [game | {"resigned": None} for game in report["games"]]
        for decision in (decision for game in games for decision in game["decisions"]):
            decision.pop("xg", None)
        players = [
            player | {"name": player["name"] or nameless}
            for player, nameless in zip(report["players"], ["(left)", "(right)"], strict=True)
        ]
        return games, players, report["date"], report["event"], len(report["illegal_plays"])

    faults = [matches.parent / "faults" / name for name in ["raccoon.xg", "set-up-cube.xg", "set-up-position.xg"]]
    # The transcript's illegal play is only miswritten, and leaves a legal board, so it is saved as legal.
    samples = [path for path in matches.iterdir() if path.name not in ("expected.tsv", "transcript-15pt-a.mat")]
    for sample in [*samples, *faults]:
        (tmp_path / "saved.mat").write_text(barpoint("convert", sample)["matches"][0])
        assert essence(tmp_path / "saved.mat") == essence(sample), sample.name


def test_xgs_verdicts_are_read_and_are_close_to_ours(barpoint, matches):
    report = barpoint("analyze", matches / "xg-5pt-a.xg", "--ply", 1)
    decisions = [decision for game in report["games"] for decision in game["decisions"] if decision["counts"]]
    for kind in ["play", "double"]:
        losses = [(decision["loss"], decision["xg"]["loss"]) for decision in decisions if decision["kind"] == kind]
        assert statistics.correlation(*zip(*losses, strict=True)) > 0.8
    assert statistics.mean(decision["best"].startswith(decision["xg"]["best"]) for decision in decisions) > 0.7
    assert not barpoint("analyze", matches / "gnubg-1pt-a.mat", "--ply", 0)["games"][0]["decisions"][0]["xg"]
