"""Match files from many programs and sites, listed with their contents in expected.tsv."""

import csv
import re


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
