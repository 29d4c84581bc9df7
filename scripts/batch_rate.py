#!/usr/bin/env python3
"""Compare the installed Python package's batch call with the Rust library's, on the same boards."""

import gzip
import json
import statistics
import subprocess
import time
from pathlib import Path

import numpy as np

from barpoint import Engine, Position

ROOT = Path(__file__).resolve().parents[1]
NATIVE = ["cargo", "run", "--quiet", "--release", "--example", "batch"]


def main() -> None:
    rows = gzip.decompress((ROOT / "data/plays-cubeless.jsonl.gz").read_bytes()).splitlines()
    positions = [Position(json.loads(row)["xgid"]) for row in rows]
    # Distinct positions, so that the evaluation cache does not answer for the net.
    after = {position.after(play) for position in positions for play in position.legal_plays()}
    boards = np.array([position.board for position in after if position.points_lost is None], dtype=np.int8)
    ratios = []
    for _ in range(7):
        native = float(subprocess.check_output(NATIVE, input=boards.tobytes(), cwd=ROOT))
        engine, start = Engine(), time.perf_counter()
        engine.evaluate_batch(boards)
        ratios.append(len(boards) / (time.perf_counter() - start) / native)
    print(f"{len(boards):,} boards: Python runs at {statistics.median(ratios):.0%} of the native rate")


if __name__ == "__main__":
    main()
