#!/usr/bin/env python3
"""Measure what decides how many cores a learner can keep busy, for the long run's model and recipe.

It needs the Python package, and a quiet machine.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path
from typing import Any

import barpoint
from barpoint import _native

MODELS = Path(__file__).resolve().parents[1] / "models"


class Replayed:
    """Workers who take no time: they play a few orders once, and answer with those ever after."""

    ORDERS = 16

    def __init__(self) -> None:
        self.answers: list[bytes] = []
        self.model_bytes, self.cpu_s = 0, 0.0

    def room(self) -> int:
        return 1 if self.answers else self.ORDERS

    def send(self, model: bytes, orders: list[bytes], step: int) -> None:
        # The latest weights count: the first are a finished run's, in half precision.
        self.model_bytes = len(model)
        if not self.answers:
            before = time.process_time()
            self.answers = [_native.play_order(model, order) for order in orders]
            self.cpu_s = time.process_time() - before

    def receive(self, step: int) -> list[bytes]:
        return self.answers


def measure(recipe: str, games: int, device: Any) -> tuple[Replayed, barpoint.Status, float, float]:
    """The workers, the status after their first answers, and samples a second and a CPU second in the last third."""
    workers, seen = Replayed(), list[barpoint.Status]()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "recipe.toml").write_text(recipe)
        files: dict[str, Any] = {"recipe": Path(folder, "recipe.toml"), "start_from": MODELS / "checkpoint.safetensors"}
        barpoint.train(folder, games=games, **files, device=device, cluster=workers, on_progress=seen.append)
    first, last = next(status for status in seen if status.progress > 2 / 3), seen[-1]
    samples = last.samples - first.samples
    # The answers carry their workers' time, which was spent only once.
    cpu_s = last.core_seconds - first.core_seconds - workers.cpu_s * (last.games - first.games) / seen[1].games
    return workers, seen[1], samples / (last.seconds - first.seconds), samples / cpu_s


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", help="the learner's")
    device = parser.parse_args().device
    # A smaller buffer is full sooner, and from then on the learner works at its full pace.
    recipe = re.sub(r"replay = \d+", "replay = 100000", (MODELS / "recipe.toml").read_text())
    workers, played, learned, learned_by_a_core = measure(recipe, 6144, device)
    played_by_a_core = played.samples / workers.cpu_s
    print(f"weights, sent to each node in each round: {workers.model_bytes / 1e6:.1f} MB")
    print(f"bytes a sample: {sum(map(len, workers.answers)) / played.samples:.0f}")
    print(f"samples a second that one core plays: {played_by_a_core:,.0f}")
    print(f"samples a second that the learner takes: {learned:,.0f}, or {learned_by_a_core:,.0f} a core")
    print(f"cores that it keeps busy: {learned / played_by_a_core:.1f}")


if __name__ == "__main__":
    main()
