#!/usr/bin/env python3
"""Measure the reasons and the flips on the errors in some match files."""

import argparse
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path
from typing import Any

BINARY = Path(__file__).resolve().parents[1] / "target/release/barpoint"
ERROR, BLUNDER = 0.02, 0.08
# These are worded only for the better play, so they could not speak against it.
ONE_SIDED = {"gammons", "score", "jacoby"}
# These are other words for a count.
COUNTS = {"duplication": "shots", "pay_later": "shots", "pay_now": "next_turn"}
Json = dict[str, Any]


def barpoint(*words: str) -> list[Json]:
    return [json.loads(line) for line in subprocess.check_output([BINARY, *words, "--json"], text=True).splitlines()]


def explain(xgid: str, play: str, *flags: str) -> Json:
    return barpoint("explain", *flags, xgid, *([play] if "/" in play else []))[0]


def count_of(reason: Json) -> str:
    return str(COUNTS.get(reason["term"], reason["term"]))


def agreement(others: list[tuple[str, str]]) -> dict[str, float]:
    """For each term, how often it favours the better play where the two differ in it."""
    favours: Counter[str] = Counter()
    differs: Counter[str] = Counter()
    for xgid, play in others:
        for difference in explain(xgid, play, "--no-flips")["differences"]:
            differs[count_of(difference)] += 1
            favours[count_of(difference)] += not str(difference["worth"]).startswith("-")
    return {term: favours[term] / count for term, count in differs.items() if term not in ONE_SIDED}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--others", type=int, default=600, help="the other decisions to test the terms on")
    parser.add_argument("--show", type=int, default=0, help="print so many explanations of blunders, picked at random")
    args = parser.parse_args()
    reports, chooser = barpoint("analyze", *args.files), random.Random(0)
    errors = [error for report in reports for error in report["errors"]]
    blunders = [error for error in errors if error["loss"] >= BLUNDER]
    for name, some in [("errors", errors), ("blunders", blunders)]:
        print(
            f"{sum(one['reasons'][0]['term'] == 'unexplained' for one in some)} of {len(some)} {name} are unexplained"
        )

    # Where the player was right, the best play is compared with the first that would have been an error.
    decisions = [decision for report in reports for game in report["games"] for decision in game["decisions"]]
    others = [
        (decision["xgid"], worse[0]["play"])
        for decision in decisions
        if decision["loss"] < ERROR
        and (worse := [play for play in decision["plays"] if decision["plays"][0]["equity"] - play["equity"] >= ERROR])
    ]
    rates, seconds, leading, drawn, flipped = (
        agreement(chooser.sample(others, min(args.others, len(others)))),
        [],
        [],
        [],
        0,
    )
    for blunder in blunders:
        began = time.perf_counter()
        explanation = explain(blunder["xgid"], blunder["played"])
        seconds.append(time.perf_counter() - began)
        flipped += bool(explanation["flips"])
        if blunder["kind"] == "play" and (term := count_of(blunder["reasons"][0])) in rates:
            leading.append(rates[term])
            drawn.append(
                statistics.mean(rates[count_of(one)] for one in explanation["differences"] if count_of(one) in rates)
            )
    print(
        f"On other decisions, the leading term of {len(leading)} blunders favours the better play in {statistics.mean(leading):.1%}"
    )
    print(f"  of cases, and a random one of the terms in which their plays differ in {statistics.mean(drawn):.1%}")
    print(
        f"{flipped} of {len(blunders)} blunders get a flip; `explain` takes a median of {statistics.median(seconds):.2f} s, and at most {max(seconds):.2f} s"
    )
    for blunder in chooser.sample(blunders, args.show):
        print(f"\n{blunder['xgid']}: {blunder['played']} loses {blunder['loss']:.3f}; best {blunder['best']}")
        for reason in blunder["reasons"]:
            print(f"  {reason.get('worth', 0):+.3f} {reason['text']}")


if __name__ == "__main__":
    main()
